package activities

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// Runs are the steps of a run that stand outside its agents' loops.
type Runs struct{ *Env }

// Start is a request and the id of its run.
type Start struct {
	ID      string      `json:"id"`
	Request run.Request `json:"request"`
}

// OpenRun fixes a run's setup and returns its top agent's task. It returns nil for
// a scheduled run while the last one's proposal still waits.
func (a *Runs) OpenRun(ctx context.Context, in Start) (*agent.Task, error) {
	req := in.Request
	if req.Scheduled {
		if waits, err := run.ScheduledOneWaits(ctx, a.DB, req.Agent); err != nil || waits {
			return nil, err
		}
		if _, err := run.Create(ctx, a.DB, in.ID, req); err != nil {
			return nil, err
		}
	}
	registry := cmp.Or(req.Registry, a.RegistryDigest)
	_, m, err := a.manifest(ctx, agent.Setup{Registry: registry}, req.Agent)
	if err != nil {
		return nil, err
	}
	ref, err := catalog.Load(ctx, a.DB)
	if err != nil {
		return nil, err
	}
	today, limit := a.Config.Today(), a.Config.Budget.Run
	limit.Tokens, limit.Cost = cmp.Or(req.MaxTokens, limit.Tokens), cmp.Or(req.MaxCost, limit.Cost)
	setup := agent.Setup{
		RunID: in.ID, Agent: m.ID, Adapter: m.Adapter, Registry: registry, Dir: req.Dir, Version: config.Version(),
		Mode: cmp.Or(req.Mode, m.Autonomy), Text: req.Question, AsOf: cmp.Or(req.AsOf, today),
		Budget: spend.Account{ID: in.ID, Cap: limit},
	}
	setup.Shift, setup.Question.Kind = setup.AsOf.Sub(today), scope.KindOther
	if req.Dir == "" {
		setup.Question = scope.Resolve(ref, req.Question, setup.AsOf)
	}

	batch := &pgx.Batch{}
	run.Start(batch, setup)
	runStep(setup).Start(batch, struct {
		Mode agent.Mode `json:"mode"`
		Kind scope.Kind `json:"kind"`
	}{setup.Mode, setup.Question.Kind})
	task := req.Task(setup)
	return &task, a.write(ctx, batch)
}

func runStep(setup agent.Setup) ledger.Step {
	return ledger.Step{RunID: setup.RunID, Agent: setup.Agent, ID: setup.RunID + "-run", Code: ledger.StepRun}
}

// Revision is a task and the founder's note on what it proposed.
type Revision struct {
	Task agent.Task `json:"task"`
	Note string     `json:"note"`
}

// Revise returns the task for the next round.
func (a *Runs) Revise(ctx context.Context, in Revision) (agent.Task, error) {
	task := in.Task
	ref, err := catalog.Load(ctx, a.DB)
	if err != nil {
		return task, err
	}
	setup := &task.Setup
	setup.AsOf, setup.Notes = setup.Today(a.Config.Now()), append(slices.Clone(setup.Notes), in.Note)
	setup.Question = run.Revised(setup.Question, scope.ResolveNote(ref, in.Note, setup.AsOf))
	task.Scope = setup.Question.Filter
	batch := &pgx.Batch{}
	run.Start(batch, *setup)
	return task, a.write(ctx, batch)
}

// Closing is how a run ended.
type Closing struct {
	RunID  string        `json:"run_id"`
	Status ledger.Status `json:"status"`
	Error  string        `json:"error,omitempty"`
	Keep   string        `json:"keep,omitempty"` // a finding whose candidate set the Steward should keep
}

// CloseRun ends a run in the ledger, and frees whatever it still claims.
func (a *Runs) CloseRun(ctx context.Context, in Closing) error {
	if in.Keep != "" {
		if err := a.wake(ctx, queue.Steward, queue.Pass{Keep: []string{in.Keep}}); err != nil {
			return err
		}
	}
	return run.Close(ctx, a.DB, in.RunID, ledger.Move{Status: in.Status, Error: in.Error})
}
