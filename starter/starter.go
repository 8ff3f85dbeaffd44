// Package starter is the one client. The CLI, the API, the console and MCP all call
// it and hold no rules of their own. It reads Postgres directly, and sends only
// durable work through Temporal.
package starter

import (
	"context"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/agents"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/schema"
)

// Client is safe for concurrent use.
type Client struct {
	Config *config.Config
	DB     *pgxpool.Pool
	Tools  *tool.Box
	// Temporal is nil until Connect. Reads do not need it.
	Temporal *queue.Client

	statuses *watcher
}

// Open connects to the database and brings its schema up to date.
func Open(ctx context.Context, cfg *config.Config, databaseURL string) (*Client, error) {
	db, err := postgres.Open(ctx, databaseURL)
	if err != nil {
		return nil, err
	}
	readOnly, err := postgres.OpenReadOnly(ctx, databaseURL)
	if err != nil {
		db.Close()
		return nil, err
	}
	c := &Client{Config: cfg, DB: db, Tools: tool.NewBox(cfg, db, readOnly), statuses: newWatcher(db)}
	if err := schema.Migrate(ctx, db); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Connect dials Temporal. private says that the server is the home's own.
func (c *Client) Connect(ctx context.Context, address string, private bool, logger *slog.Logger) error {
	options, err := queue.Options(address, private, logger)
	if err == nil {
		c.Temporal, err = queue.Dial(ctx, c.DB, options)
	}
	return err
}

// Close releases the connections.
func (c *Client) Close() {
	c.statuses.close()
	if c.Temporal != nil {
		c.Temporal.Close()
	}
	c.Tools.Desk.DB.Close()
	c.DB.Close()
}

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

// plain strips Temporal's wrappers from the error of a workflow or an update.
func plain(err error) error {
	_, cause := activities.Cause(err)
	return cause
}
