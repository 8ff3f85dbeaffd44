package starter

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	enums "go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/workflows"
)

// Ask starts a run and returns its id. With a key that was used before, it returns
// that run's id and starts nothing.
func (c *Client) Ask(ctx context.Context, req run.Request) (id string, err error) {
	req.Agent = cmp.Or(req.Agent, run.Chief)
	if err := req.Validate(); err != nil {
		return "", err
	}
	worker, err := c.requireWorker(ctx)
	if err != nil {
		return "", err
	}
	if req.MaxCost > 0 && len(worker.Unpriced) > 0 {
		return "", fault.New(fault.Invalid, "a cap on cost needs prices, and the model %q has none; set its input_price and output_price in %s", worker.Unpriced[0], c.Config.File)
	}
	c.statuses.start()
	id = c.RunID(req)
	created, err := run.Create(ctx, c.DB, id, req)
	if err != nil {
		return "", err
	}
	if !created {
		// The first asker may have died between queueing the run and starting it.
		if job, err := ledger.Get(ctx, c.DB, id); err != nil || job.Status != ledger.Queued {
			return id, err
		}
	}

	const startTimeout, summaryTokens = 15 * time.Second, 40
	startCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), startTimeout)
	defer cancel()
	_, err = c.Temporal.ExecuteWorkflow(startCtx, client.StartWorkflowOptions{
		ID: id, TaskQueue: c.Temporal.Online(), EnableEagerStart: true,
		WorkflowIDReusePolicy: enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		StaticSummary:         agent.Clip(req.Question, summaryTokens),
	}, workflows.Run, req)
	if _, started := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err); err == nil || started {
		return id, nil
	}
	err = unavailable(err, "start the run")
	if req.Key == "" { // with a key, asking again starts this same run
		_ = run.Close(context.WithoutCancel(ctx), c.DB, id, ledger.Move{Status: ledger.Failed, Error: err.Error()})
	}
	return "", err
}

// RunID returns the id that a request's run gets. Without a key, each call gives another.
func (c *Client) RunID(req run.Request) string { return req.NewID(string(c.Temporal.Names)) }

// Run returns one run.
func (c *Client) Run(ctx context.Context, id string) (r run.Run, err error) {
	err = postgres.Snapshot(ctx, c.DB, func(tx pgx.Tx) error {
		r, err = run.Get(ctx, tx, id)
		return err
	})
	return r, err
}

// Await follows a run until it ends or waits for a person, and returns it.
func (c *Client) Await(ctx context.Context, id string, f Following) (run.Run, error) {
	if _, err := c.Follow(ctx, id, f); err != nil {
		return run.Run{}, err
	}
	return c.Run(ctx, id)
}

// Cancel stops a run's whole tree, and returns the run once it has ended.
func (c *Client) Cancel(ctx context.Context, id string) (run.Run, error) {
	if _, err := run.Load(ctx, c.DB, id); err != nil {
		return run.Run{}, err
	}
	if _, err := c.CancelJob(ctx, id); err != nil {
		return run.Run{}, err
	}
	return c.Run(ctx, id)
}

// Runs lists runs, newest first.
func (c *Client) Runs(ctx context.Context, query run.Query) (runs []run.Run, err error) {
	err = postgres.Snapshot(ctx, c.DB, func(tx pgx.Tx) error {
		runs, err = run.List(ctx, tx, query)
		return err
	})
	return runs, err
}

// Evidence returns all that a run's tools issued.
func (c *Client) Evidence(ctx context.Context, id string) ([]tool.Evidence, error) {
	if _, err := run.Load(ctx, c.DB, id); err != nil {
		return nil, err
	}
	return run.Evidence(ctx, c.DB, id)
}

// Transcript returns the turns and results of a run's whole tree.
func (c *Client) Transcript(ctx context.Context, id string) ([]run.Entry, error) {
	stored, err := run.Load(ctx, c.DB, id)
	if err != nil {
		return nil, err
	}
	entries, err := run.Transcript(ctx, c.DB, id)
	if err == nil && len(entries) == 0 && time.Since(stored.CreatedAt) > c.Config.Retention {
		err = fault.New(fault.NotFound, "the transcript of %s is past the retention of %s; its briefs, verdicts and evidence remain", id, c.Config.Retention)
	}
	return entries, err
}

// Stats covers that many days, today included.
func (c *Client) Stats(ctx context.Context, days int) (run.Stats, error) {
	if days < 1 || days > maxDays {
		return run.Stats{}, fault.New(fault.Invalid, "the number of days must be from 1 to %d", maxDays)
	}
	return run.ReadStats(ctx, c.DB, c.Config.Today().Add(1-days).In(c.Config.Zone))
}
