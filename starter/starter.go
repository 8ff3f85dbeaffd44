// Package starter is the one client. The CLI, the API, the console and MCP all call
// it and hold no rules of their own. It reads Postgres directly, and sends only
// durable work through Temporal.
package starter

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/queue"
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

// plain strips Temporal's wrappers from the error of a workflow or an update.
func plain(err error) error {
	_, cause := activities.Cause(err)
	return cause
}
