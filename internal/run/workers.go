package run

import (
	"context"
	"encoding/json"
	"os"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// PresenceInterval is how often a worker says that it is there. Temporal's own
// list of pollers keeps a dead worker for minutes, too long to wait on.
const PresenceInterval = 3 * time.Second

// absence is how long a worker may be silent before it counts as gone.
const absence = 4 * PresenceInterval

// Worker is a process that takes up runs.
type Worker struct {
	ID       string   `json:"id"`
	Registry string   `json:"registry"`
	Models   []string `json:"models"`
	Unpriced []string `json:"unpriced"` // the models whose cost it cannot know
}

// SaveRegistry records manifests for the runs that will start with them, and returns their digest.
func SaveRegistry(ctx context.Context, q postgres.Querier, registry *agent.Registry) (string, error) {
	document, err := json.Marshal(registry)
	if err != nil {
		return "", err
	}
	id := digest.Of(string(document))
	_, err = q.Exec(ctx, `INSERT INTO registries (digest, document) VALUES ($1, $2) ON CONFLICT DO NOTHING`, id, document)
	return id, err
}

// Attend says that the worker is there, and forgets those that have long been gone.
func (w Worker) Attend(ctx context.Context, q postgres.Querier) error {
	batch := &pgx.Batch{}
	batch.Queue(`INSERT INTO workers (id, registry, models, unpriced) VALUES ($1, $2, $3, $4) ON CONFLICT (id) DO UPDATE SET seen_at = now()`, w.ID, w.Registry, w.Models, w.Unpriced)
	batch.Queue(`DELETE FROM workers WHERE seen_at < now() - interval '1 day'`)
	return q.SendBatch(ctx, batch).Close()
}

// Leave says that the worker has stopped.
func (w Worker) Leave(ctx context.Context, q postgres.Querier) error {
	_, err := q.Exec(ctx, `DELETE FROM workers WHERE id = $1`, w.ID)
	return err
}

// Workers returns the workers that are there, the most lately seen first.
func Workers(ctx context.Context, q postgres.Querier) ([]Worker, error) {
	return postgres.All[Worker](ctx, q, `SELECT id, registry, models, unpriced FROM workers WHERE seen_at > now() - $1::interval ORDER BY seen_at DESC`, absence)
}

// Stand marks the worker as one that stays, from `up` or `worker`, and is not just
// there for one command.
func (w Worker) Stand(ctx context.Context, q postgres.Querier) error {
	_, err := q.Exec(ctx, `UPDATE workers SET standing = true, pid = $2 WHERE id = $1`, w.ID, os.Getpid())
	return err
}

// Standing returns the process ids of the workers that stay, each on its own machine.
func Standing(ctx context.Context, q postgres.Querier) ([]int, error) {
	return postgres.Column[int](ctx, q, `SELECT pid FROM workers WHERE standing AND seen_at > now() - $1::interval`, absence)
}
