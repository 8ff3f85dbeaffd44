package starter

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/workflows"
)

// enqueue enters a job in the ledger and starts it, or with an approval to ask for, holds
// it. The same work is one job: it reports whether this request is the one that the job runs.
func (c *Client) enqueue(ctx context.Context, prefix string, key ledger.Key, request ingest.Request, approval *review.Item) (job ledger.Job, taken bool, err error) {
	id := ledger.NewID(prefix)
	err = pgx.BeginFunc(ctx, c.DB, func(tx pgx.Tx) (err error) {
		if job, err = ledger.Create(ctx, tx, id, key, ""); err != nil {
			return err
		}
		if job.Status == ledger.Failed || job.Status == ledger.Cancelled {
			if err := ledger.Requeue(ctx, tx, job.ID); err != nil {
				return err
			}
			job.Status = ledger.Queued
		} else if job.ID != id {
			return nil
		}
		if err := request.Save(ctx, tx, job.ID); err != nil {
			return err
		}
		if taken = true; approval == nil {
			return nil
		}
		job.Status = ledger.NeedsReview
		return review.Hold(ctx, tx, job.ID, *approval)
	})
	if err == nil && job.Status == ledger.Queued { // even another's, who may have died before starting it
		err = c.startStage(ctx, job, taken && job.ID != id)
	}
	return job, taken, err
}

// startStage starts a queued job's workflow, or fails the job so that it can be retried.
// When it runs again, an execution that is still open has already written its last row.
func (c *Client) startStage(ctx context.Context, job ledger.Job, again bool) error {
	const startTimeout = 15 * time.Second
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), startTimeout)
	defer cancel()
	c.statuses.start()
	options := client.StartWorkflowOptions{
		ID: job.ID, TaskQueue: c.Temporal.Offline(), StaticSummary: job.Topic + ": " + job.Subject,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}
	if again {
		options.WorkflowIDConflictPolicy = enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING
	}
	_, err := c.Temporal.ExecuteWorkflow(ctx, options, workflows.Ingest, activities.Stage{JobID: job.ID, Topic: job.Topic})
	if err == nil {
		return nil
	}
	err = unavailable(err, "start "+job.ID)
	return errors.Join(err, ledger.Advance(context.WithoutCancel(ctx), c.DB, job.ID, ledger.Move{Status: ledger.Failed, Error: err.Error()}))
}

// finishStage follows a job of the funnel to its end. Any end but completion is an error.
func (c *Client) finishStage(ctx context.Context, id string, each func(ledger.Event) error) (ledger.Job, error) {
	job, err := c.Follow(ctx, id, Following{Each: each, ToTheEnd: true})
	switch {
	case err != nil || job.Status == ledger.Completed:
		return job, err
	case job.Status == ledger.Cancelled:
		return job, fault.New(fault.Conflict, "%s was cancelled", id)
	}
	// The workflow's own error has the code that says whose move it is.
	return job, fault.New(fault.CodeOf(plain(c.Temporal.GetWorkflow(ctx, id, "").Get(ctx, nil))), "%s", job.Error)
}

// RetryJob runs a failed or cancelled job of the funnel again, and waits for it.
func (c *Client) RetryJob(ctx context.Context, id string) (ledger.Job, error) {
	job, err := ledger.Get(ctx, c.DB, id)
	if err != nil {
		return job, err
	}
	_, approved, err := ingest.LoadRequest(ctx, c.DB, id)
	if err != nil {
		return job, err
	}
	_, err = review.Get(ctx, c.DB, review.ID(review.Approval, id))
	if wasHeld := fault.CodeOf(err) != fault.NotFound; wasHeld && !approved || job.Topic == ingest.StageExport {
		return job, fault.New(fault.Conflict, "%s cannot be retried; `sutradhar review` has it if it waits for approval, and otherwise repeat the command that made it", id)
	}
	return c.resumeStage(ctx, job)
}

// resumeStage starts a job that has stopped or was held, and waits until the view shows its work.
func (c *Client) resumeStage(ctx context.Context, job ledger.Job) (ledger.Job, error) {
	if _, err := c.requireWorker(ctx); err != nil {
		return job, err
	}
	if err := ledger.Requeue(ctx, c.DB, job.ID); err != nil {
		return job, err
	}
	if err := c.startStage(ctx, job, true); err != nil {
		return job, err
	}
	job, err := c.finishStage(ctx, job.ID, nil)
	if err != nil {
		return job, err
	}
	done := Imported{JobID: job.ID}
	if job.Topic == ingest.StageIngest {
		err = json.Unmarshal(job.Result, &done.Result)
	}
	if err == nil {
		_, err = c.awaitEffects(ctx, done)
	}
	return job, err
}
