package worker

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/queue"
)

// A cancellation reaches an activity only in the reply to a heartbeat.
const heartbeatInterval = 250 * time.Millisecond

// activityInterceptor heartbeats for every regular activity, and classifies every error.
type activityInterceptor struct {
	interceptor.WorkerInterceptorBase
	db *pgxpool.Pool // if set, a retry waits until it answers
}

func (i *activityInterceptor) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	return &activityCall{interceptor.ActivityInboundInterceptorBase{Next: next}, i.db}
}

type activityCall struct {
	interceptor.ActivityInboundInterceptorBase
	db *pgxpool.Pool
}

func (c *activityCall) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	if info := activity.GetInfo(ctx); info.HeartbeatTimeout > 0 {
		var heart sync.WaitGroup
		defer heart.Wait() // a beat that outlived its activity would be logged as a failure
		beating, stop := context.WithCancel(ctx)
		defer stop()
		heart.Go(func() { every(beating, heartbeatInterval, func() { activity.RecordHeartbeat(ctx) }) })
		// A step that may cost money has few attempts. An outage is to use one of them, not all.
		for info.Attempt > 1 && c.db != nil && c.db.Ping(ctx) != nil && ctx.Err() == nil {
			time.Sleep(heartbeatInterval)
		}
	}
	result, err := c.Next.ExecuteActivity(ctx, in)
	return result, activities.Classify(err)
}

// workflowLog logs the start and the end of every workflow.
type workflowLog struct {
	interceptor.WorkerInterceptorBase
}

func (*workflowLog) InterceptWorkflow(_ workflow.Context, next interceptor.WorkflowInboundInterceptor) interceptor.WorkflowInboundInterceptor {
	return &workflowCall{interceptor.WorkflowInboundInterceptorBase{Next: next}}
}

type workflowCall struct {
	interceptor.WorkflowInboundInterceptorBase
}

// routine workflows run so often that they would drown the log.
var routine = []string{queue.Steward, queue.Indexer, queue.Janitor}

func (c *workflowCall) ExecuteWorkflow(ctx workflow.Context, in *interceptor.ExecuteWorkflowInput) (any, error) {
	logger := workflow.GetLogger(ctx) // silent during a replay
	note := logger.Info
	if slices.Contains(routine, workflow.GetInfo(ctx).WorkflowType.Name) {
		note = logger.Debug
	}
	note("started")
	result, err := c.Next.ExecuteWorkflow(ctx, in)
	switch {
	case err == nil || workflow.IsContinueAsNewError(err):
		note("ended")
	case temporal.IsCanceledError(err):
		note("cancelled")
	default:
		logger.Warn("failed", "error", err)
	}
	return result, err
}
