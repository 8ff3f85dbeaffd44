package workflows

import (
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
)

var funnel *activities.Funnel

// Ingest runs one job of the funnel: an import, a search of the catalog, or some
// captions. The searches that follow an import are Ingest workflows that outlive it.
func Ingest(ctx workflow.Context, stage activities.Stage) error {
	err := performStage(ctx, stage)
	end := activities.StageEnd{Stage: stage, Status: ledger.Completed}
	switch failure, _ := activities.Cause(err); {
	case err == nil:
	case ctx.Err() != nil:
		end.Status, err = ledger.Cancelled, ctx.Err()
	default:
		end.Status, end.Error, end.Refused = ledger.Failed, message(err), failure == string(fault.Invalid)
	}

	ctx = regardless(ctx)
	next, endErr := local(ctx, funnel.EndStage, end)
	if endErr != nil {
		return endErr
	}
	var searches []workflow.ChildWorkflowFuture
	for _, search := range next {
		options := workflow.ChildWorkflowOptions{WorkflowID: search.JobID, ParentClosePolicy: enums.PARENT_CLOSE_POLICY_ABANDON, StaticSummary: search.Topic}
		searches = append(searches, workflow.ExecuteChildWorkflow(workflow.WithChildOptions(ctx, options), Ingest, search))
	}
	for _, search := range searches {
		if err := search.GetChildWorkflowExecution().Get(ctx, nil); err != nil {
			return err
		}
	}
	return err
}

// searchPause is how long a search that could not finish waits before it goes on.
const searchPause = time.Second

func performStage(ctx workflow.Context, stage activities.Stage) error {
	if err := workflow.Sleep(ctx, stage.Delay); err != nil {
		return err
	}
	plan, err := local(ctx, funnel.BeginStage, stage)
	if err != nil {
		return err
	}
	options := remoteOptions(plan.Timeout, stage.Topic)
	options.RetryPolicy.MaximumAttempts = int32(plan.MaxLoops)
	options.WaitForCancellation = true // only then is it known whether the import committed
	step := funnel.SearchCatalog
	switch stage.Topic {
	case ingest.StageImages:
		return captionAll(workflow.WithActivityOptions(ctx, options), stage, plan)
	case ingest.StageIngest:
		step = funnel.ImportFile
	}
	for {
		if more, err := remote(ctx, options, step, stage); err != nil || !more {
			return err
		}
		if err := workflow.Sleep(ctx, searchPause); err != nil {
			return err
		}
	}
}

// giveUpAfter is how many pictures may fail in a row before the model is taken to be down.
const giveUpAfter = 8

// captionAll goes on past a picture that fails, and then fails the job, so that none is skipped in silence.
func captionAll(ctx workflow.Context, stage activities.Stage, plan activities.StagePlan) error {
	var first error
	waiting, done, failing := plan.Pictures, 0, 0
	workers := workflow.NewWaitGroup(ctx)
	for range plan.Parallelism {
		workers.Add(1)
		workflow.Go(ctx, func(ctx workflow.Context) {
			defer workers.Done()
			for len(waiting) > 0 && failing < giveUpAfter && ctx.Err() == nil {
				shot := activities.Shot{Stage: stage, Picture: waiting[0]}
				waiting = waiting[1:]
				if err := workflow.ExecuteActivity(ctx, funnel.CaptionPicture, shot).Get(ctx, nil); err == nil {
					done, failing = done+1, 0
				} else if failing++; first == nil {
					first = err
				}
			}
		})
	}
	workers.Wait(ctx)
	switch {
	case done == len(plan.Pictures):
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return temporal.NewApplicationError(fmt.Sprintf("%d of %d images have no caption; `sutradhar jobs retry %s` tries those again. The first failure: %s",
		len(plan.Pictures)-done, len(plan.Pictures), stage.JobID, message(first)), activities.ErrAdapter)
}
