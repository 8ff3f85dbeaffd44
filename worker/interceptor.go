package worker

import (
	"context"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"

	"github.com/sutradhar/sutradhar/activities"
)

// A cancellation reaches an activity only in the reply to a heartbeat.
const heartbeatInterval = 250 * time.Millisecond

// activityInterceptor heartbeats for every regular activity, and classifies every error.
type activityInterceptor struct {
	interceptor.WorkerInterceptorBase
}

func (*activityInterceptor) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	return &activityCall{interceptor.ActivityInboundInterceptorBase{Next: next}}
}

type activityCall struct {
	interceptor.ActivityInboundInterceptorBase
}

func (c *activityCall) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	if activity.GetInfo(ctx).HeartbeatTimeout > 0 {
		beating, stop := context.WithCancel(ctx)
		defer stop()
		go every(beating, heartbeatInterval, func() { activity.RecordHeartbeat(ctx) })
	}
	result, err := c.Next.ExecuteActivity(ctx, in)
	return result, activities.Classify(err)
}
