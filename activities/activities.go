// Package activities is Temporal's side of the packages under internal. Activities
// take and return ids and small values, and each may safely run twice.
package activities

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
)

// Env is what a worker's activities share. Each group of activities embeds it, so
// it must have no exported method: Temporal would register that as an activity.
type Env struct {
	DB       *pgxpool.Pool
	Desk     brief.Desk
	Tools    *tool.Box
	Models   *model.Client
	Temporal *queue.Client
	Config   *config.Config

	Registry       *agent.Registry // this worker's, with which new runs start
	RegistryDigest string

	recorded sync.Map // other registries, by digest
}

// manifest returns an agent's manifest as it was when the run started.
func (e *Env) manifest(ctx context.Context, setup agent.Setup, id string) (*agent.Registry, agent.Manifest, error) {
	registry := e.Registry
	if cached, ok := e.recorded.Load(setup.Registry); ok {
		registry = cached.(*agent.Registry)
	} else if setup.Registry != e.RegistryDigest {
		var err error
		if registry, err = run.Registry(ctx, e.DB, setup.Registry); err != nil {
			return nil, agent.Manifest{}, err
		}
		e.recorded.Store(setup.Registry, registry)
	}
	m, err := registry.Get(id)
	return registry, m, err
}

// write sends a batch, which Postgres applies as one transaction.
func (e *Env) write(ctx context.Context, batch *pgx.Batch) error {
	return e.DB.SendBatch(ctx, batch).Close()
}

// wake asks a standing workflow for a pass, unless it runs only when a person asks.
func (e *Env) wake(ctx context.Context, id string, pass queue.Pass) error {
	if m, err := e.Registry.Get(id); err != nil || m.Autonomy == agent.Manual {
		return nil //nolint:nilerr // an agent that is not registered has nothing to do
	}
	_, err := e.Temporal.Wake(ctx, id, pass)
	return err
}
