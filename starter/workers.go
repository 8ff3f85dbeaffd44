package starter

import (
	"context"
	"slices"
	"time"

	"github.com/sutradhar/sutradhar/agents"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/run"
)

// requireWorker returns a worker that is there, so that a command which would wait
// for one says so instead.
func (c *Client) requireWorker(ctx context.Context) (run.Worker, error) {
	workers, err := run.Workers(ctx, c.DB)
	if err != nil {
		return run.Worker{}, err
	}
	if len(workers) == 0 {
		return run.Worker{}, fault.New(fault.Unavailable, "no worker is polling; start one with `sutradhar up` or `sutradhar worker`")
	}
	var lacking string
	for _, w := range workers {
		i := slices.IndexFunc(c.Config.ModelNames(), func(name string) bool { return !slices.Contains(w.Models, name) })
		if i < 0 {
			return w, nil
		}
		lacking = c.Config.ModelNames()[i]
	}
	return run.Worker{}, fault.New(fault.Invalid, "this command names the model %q, which the running worker lacks; restart `sutradhar up` with that model, or unset it here", lacking)
}

// Registry returns the agents that a new run would start with: a running worker's,
// or else those of this process's settings.
func (c *Client) Registry(ctx context.Context) (*agent.Registry, error) {
	workers, err := run.Workers(ctx, c.DB)
	if err != nil {
		return nil, err
	}
	if len(workers) == 0 {
		return agents.Load(c.Config)
	}
	return run.Registry(ctx, c.DB, workers[0].Registry)
}

// anyWorker returns an error if no worker is there to move what is waited for.
func (c *Client) anyWorker(ctx context.Context, waitedFor string) error {
	workers, err := run.Workers(ctx, c.DB)
	if err == nil && len(workers) == 0 {
		return fault.New(fault.Unavailable, "no worker is polling, so %s is paused; it goes on when `sutradhar up` or `sutradhar worker` runs", waitedFor)
	}
	return err
}

// outage lets a wait bear with no worker or no database for as long as a restart takes.
type outage struct{ lastHealthy time.Time }

func newOutage() *outage { return &outage{time.Now()} }

// outlasts runs check now and then, and returns its error once it has failed for too long.
func (o *outage) outlasts(check func() error) error {
	const patience = 20 * time.Second
	if time.Since(o.lastHealthy) < run.PresenceInterval {
		return nil
	}
	if err := check(); err == nil {
		o.lastHealthy = time.Now()
	} else if time.Since(o.lastHealthy) > patience {
		return err
	}
	return nil
}
