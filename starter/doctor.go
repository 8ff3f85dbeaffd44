package starter

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"go.temporal.io/sdk/client"

	"github.com/sutradhar/sutradhar/agents"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Check is one thing that `doctor` looked at.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// NewCheck returns a check that passed with the detail, or failed with the error.
func NewCheck(name, detail string, err error) Check {
	if err != nil {
		detail = err.Error()
	}
	return Check{Name: name, OK: err == nil, Detail: detail}
}

// CheckDatabase looks at Postgres, pgvector and the view.
func (c *Client) CheckDatabase(ctx context.Context) Check {
	var postgres, vector string
	err := c.DB.QueryRow(ctx, `SELECT current_setting('server_version'), extversion FROM pg_extension WHERE extname = 'vector'`).Scan(&postgres, &vector)
	var stamp view.Stamp
	if err == nil {
		stamp, err = view.ReadStamp(ctx, c.DB)
	}
	return NewCheck("database", fmt.Sprintf("Postgres %s, pgvector %s, view version %d", postgres, vector, stamp.Version), err)
}

// CheckTemporal asks Temporal whether it is well.
func (c *Client) CheckTemporal(ctx context.Context) Check {
	_, err := c.Temporal.CheckHealth(ctx, &client.CheckHealthRequest{})
	return NewCheck("temporal", "namespace "+c.Temporal.Namespace, err)
}

// CheckWorker looks for a worker that has this process's models.
func (c *Client) CheckWorker(ctx context.Context) Check {
	w, err := c.requireWorker(ctx)
	return NewCheck("worker", w.ID+" is polling", err)
}

// CheckRegistry validates the manifests, and looks for the programs that a worker would run.
func (c *Client) CheckRegistry() Check {
	registry, err := agents.LoadForWorker(c.Config)
	if err != nil {
		return NewCheck("registry", "", err)
	}
	return NewCheck("registry", fmt.Sprintf("%d agents", len(registry.Agents)), nil)
}

// CheckModels makes one small, real, metered call to each configured model.
func (c *Client) CheckModels(ctx context.Context) (checks []Check) {
	cfg, models := c.Config, c.Tools.Models
	bill := func() model.Bill { return model.Bill{Key: ledger.NewID("doctor"), Agent: "doctor"} }
	chats := map[string]model.Settings{"model": cfg.Model, "vision": cfg.Vision}
	for key, s := range cfg.Models {
		chats["models."+key] = s
	}
	for _, key := range slices.Sorted(maps.Keys(chats)) {
		if s := chats[key]; s.Configured() {
			reply, err := models.Chat(ctx, s, bill(), model.Chat{
				System: "Reply with JSON.", User: `Reply with {"ok":true}.`, MaxOutput: 200,
				Schema: json.RawMessage(`{"type":"object","properties":{"ok":{"type":"boolean"}},"required":["ok"],"additionalProperties":false}`),
			})
			checks = append(checks, NewCheck(key, reply.Revision+" answered", err))
		}
	}
	if len(checks) == 0 {
		why := "none is configured"
		if cfg.Model.BaseURL != "" || cfg.Model.APIKeyEnv != "" {
			why = "model.name (SUTRADHAR_MODEL_NAME) is not set"
		}
		checks = append(checks, NewCheck("model", why+", so the rules adapter runs", nil))
	}
	if s := cfg.Embedding; s.Configured() {
		vectors, err := models.Embed(ctx, s, bill(), []string{"lamp"})
		checks = append(checks, NewCheck("embedding", fmt.Sprintf("%s gave %d dimensions", s.Name, len(slices.Concat(vectors...))), err))
	}
	return checks
}
