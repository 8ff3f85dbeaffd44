package activities

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"go.temporal.io/sdk/client"
	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/janitor"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
)

// Chores are the work of the janitor.
type Chores struct {
	*Env
	pruning rate.Sometimes
}

// NewChores returns chores that apply retention on their first pass, and then hourly.
func NewChores(env *Env) *Chores {
	return &Chores{Env: env, pruning: rate.Sometimes{Interval: time.Hour}}
}

// Tidy makes one pass of the janitor, which never leaves more to do.
func (a *Chores) Tidy(ctx context.Context, _ queue.Pass) (more bool, err error) {
	gateless, err := janitor.Reconcile(ctx, a.DB, a.Temporal, a.Registry)
	const atOnce = 8
	var reopening errgroup.Group
	reopening.SetLimit(atOnce)
	for _, id := range gateless {
		reopening.Go(func() error { return a.reopen(ctx, id) })
	}
	err = errors.Join(err, reopening.Wait())
	a.pruning.Do(func() { err = errors.Join(err, janitor.Prune(ctx, a.DB, time.Now().Add(-a.Config.Retention))) })
	return false, err
}

// Waiting is a run at its gate.
type Waiting struct {
	Task     agent.Task     `json:"task"`
	Proposal brief.Proposal `json:"proposal"`
}

// reopen resumes a waiting run, and returns once its gate can take a verdict.
func (a *Chores) reopen(ctx context.Context, id string) error {
	stored, err := run.Load(ctx, a.DB, id)
	if err != nil {
		return err
	}
	rounds, err := brief.Rounds(ctx, a.DB, id)
	if err != nil {
		return err
	}
	at := Waiting{Task: stored.Request.Task(*stored.Setup), Proposal: rounds[len(rounds)-1].Proposal}
	slog.Info("reopening a gate", "run_id", id)
	const summaryTokens = 40
	options := client.StartWorkflowOptions{ID: id, TaskQueue: a.Temporal.Online(), StaticSummary: agent.Clip(stored.Request.Question, summaryTokens)}
	if _, err := a.Temporal.ExecuteWorkflow(ctx, options, queue.Resume, at); err != nil {
		return err
	}

	const patience, pause = 20 * time.Second, 25 * time.Millisecond
	for start := time.Now(); time.Since(start) < patience; time.Sleep(pause) {
		if gate, err := a.Temporal.Describe(ctx, brief.GateID(id, at.Proposal.Round)); err != nil || gate.Ours && (gate.Running() || gate.ClosedAt.After(start)) {
			return err
		}
	}
	return fault.New(fault.Unavailable, "the gate of %s has not reopened yet; Temporal's Web UI shows why", id)
}
