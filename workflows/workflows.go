// Package workflows is the durable, deterministic half of the system. Run is the
// root of a question, Agent is the one loop that every agent runs, and Gate waits
// for the founder. Steward, Indexer, Consolidation and Ingest work offline.
package workflows

import (
	"context"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
)

// These are nil: a workflow uses their methods only as the names of activities.
var (
	agents *activities.Agents
	runs   *activities.Runs
	gates  *activities.Gates
	upkeep *activities.Upkeep
)

// databaseOutage is how long a step waits for Postgres to come back.
const databaseOutage = 24 * time.Hour

func localOptions(ctx workflow.Context) workflow.Context {
	return workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{
		StartToCloseTimeout:    time.Minute,
		ScheduleToCloseTimeout: databaseOutage,
		RetryPolicy:            &temporal.RetryPolicy{InitialInterval: 50 * time.Millisecond, MaximumInterval: 30 * time.Second},
	})
}

// local runs a short database step inside the workflow task, which saves a round
// trip through the server.
func local[In, Out any](ctx workflow.Context, activity func(context.Context, In) (Out, error), in In) (out Out, err error) {
	err = workflow.ExecuteLocalActivity(localOptions(ctx), activity, in).Get(ctx, &out)
	return out, err
}

// localDo is local for a step that returns nothing.
func localDo[In any](ctx workflow.Context, activity func(context.Context, In) error, in In) error {
	return workflow.ExecuteLocalActivity(localOptions(ctx), activity, in).Get(ctx, nil)
}

// attempts bounds the tries of a step that may cost money.
const attempts = 4

// remoteOptions is for a step that may be slow. The worker heartbeats for it, so it
// can be cancelled, and is tried elsewhere if its worker dies.
func remoteOptions(timeout time.Duration, summary string) workflow.ActivityOptions {
	return workflow.ActivityOptions{
		StartToCloseTimeout: timeout,
		HeartbeatTimeout:    15 * time.Second,
		RetryPolicy:         &temporal.RetryPolicy{InitialInterval: time.Second, MaximumAttempts: attempts},
		Summary:             summary,
	}
}

// remote runs a regular activity.
func remote[In, Out any](ctx workflow.Context, options workflow.ActivityOptions, activity func(context.Context, In) (Out, error), in In) (out Out, err error) {
	err = workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), activity, in).Get(ctx, &out)
	return out, err
}

// regardless returns a context for the steps that must run even after a cancellation.
func regardless(ctx workflow.Context) workflow.Context {
	ctx, _ = workflow.NewDisconnectedContext(ctx)
	return ctx
}

// message returns an error's words without Temporal's wrappers.
func message(err error) string {
	_, cause := activities.Cause(err)
	return cause.Error()
}
