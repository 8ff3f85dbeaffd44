// Package worker registers the workflows and activities on their task queues, and
// keeps the schedules in step with the manifests.
package worker

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/agents"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/workflows"
)

// Worker polls both task queues until it is stopped.
type Worker struct {
	env      *activities.Env
	presence run.Worker
	stops    []func() // in the order of starting
}

// drainTimeout is how long a stopping worker lets its activities finish.
const drainTimeout = 25 * time.Second

// Start validates the registry and starts polling. tools must be on a read-only pool.
func Start(ctx context.Context, cfg *config.Config, db *pgxpool.Pool, tools *tool.Box, temporal *queue.Client) (_ *Worker, err error) {
	env := &activities.Env{DB: db, Desk: tools.Desk, Tools: tools, Models: tools.Models, Temporal: temporal, Config: cfg}
	env.Desk.DB = db
	if env.Registry, err = agents.LoadForWorker(cfg); err != nil {
		return nil, err
	}
	if env.RegistryDigest, err = run.SaveRegistry(ctx, db, env.Registry); err != nil {
		return nil, err
	}

	w := &Worker{env: env}
	for _, plane := range []struct {
		queue      string
		activities int // at once; the offline plane must not take every database connection
	}{{temporal.Online(), 256}, {temporal.Offline(), 4}} {
		poller := worker.New(temporal.Client, plane.queue, worker.Options{
			MaxConcurrentActivityExecutionSize: plane.activities,
			MaxHeartbeatThrottleInterval:       2 * heartbeatInterval,
			WorkerStopTimeout:                  drainTimeout,
			DeadlockDetectionTimeout:           10 * time.Second, // a starved machine is no deadlock
			Interceptors:                       []interceptor.WorkerInterceptor{&activityInterceptor{db: db}, &workflowLog{}},
		})
		Register(poller, env)
		if err := poller.Start(); err != nil {
			w.Stop()
			return nil, err
		}
		w.stops = append(w.stops, poller.Stop)
	}
	if err := w.attend(ctx); err != nil {
		w.Stop()
		return nil, err
	}
	return w, nil
}

// Register adds every workflow and activity to a worker.
func Register(r worker.Registry, env *activities.Env) {
	r.RegisterWorkflow(workflows.Run)
	r.RegisterWorkflow(workflows.Agent)
	r.RegisterWorkflow(workflows.Gate)
	r.RegisterWorkflowWithOptions(workflows.Steward, workflow.RegisterOptions{Name: queue.Steward})
	r.RegisterWorkflowWithOptions(workflows.Indexer, workflow.RegisterOptions{Name: queue.Indexer})
	r.RegisterActivity(&activities.Agents{Env: env})
	r.RegisterActivity(&activities.Runs{Env: env})
	r.RegisterActivity(&activities.Gates{Env: env})
	r.RegisterActivity(&activities.Upkeep{Env: env})
	registerIngest(r, env)
	registerConsolidation(r, env)
	registerProduction(r, env)
	registerOperations(r, env)
}

// attend keeps this worker in the list that commands check before they wait for one.
func (w *Worker) attend(ctx context.Context) error {
	db := w.env.DB
	presence := run.Worker{ID: ledger.NewID("worker"), Registry: w.env.RegistryDigest, Models: w.env.Config.ModelNames(), Unpriced: w.env.Config.Unpriced()}
	w.presence = presence
	if err := presence.Attend(ctx, db); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var ticking sync.WaitGroup
	ticking.Go(func() {
		every(ctx, run.PresenceInterval, func() {
			if err := presence.Attend(ctx, db); err != nil && ctx.Err() == nil {
				slog.Warn("the database does not answer", "error", err)
			}
		})
	})
	w.stops = append(w.stops, func() {
		cancel()
		ticking.Wait()
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = presence.Leave(ctx, db) // failing that, it is soon too stale to count
	})
	return nil
}

// Stop takes no more work, and waits for what is in hand.
func (w *Worker) Stop() {
	var stopping sync.WaitGroup
	for _, stop := range w.stops {
		stopping.Go(stop)
	}
	stopping.Wait()
	w.stops = nil
}

// every calls fn at each interval until ctx ends.
func every(ctx context.Context, interval time.Duration, fn func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			fn()
		}
	}
}
