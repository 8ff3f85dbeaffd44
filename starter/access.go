package starter

import (
	"context"
	"time"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/run"
)

// AskAs is Ask for a caller who showed a token. Auto mode can commit briefs, so only
// an approver gets it: for anyone else it is refused, or, as the Chief's default, set aside.
func (c *Client) AskAs(ctx context.Context, caller access.Caller, req run.Request) (id string, err error) {
	if refusal := caller.Require(access.Approver); refusal != nil {
		switch req.Mode {
		case agent.Auto:
			return "", fault.New(access.Forbidden, "auto mode can commit briefs, so %w", refusal)
		case "":
			registry, err := c.Registry(ctx)
			if err != nil {
				return "", err
			}
			// The mode is always named, since the worker that takes the run may have other manifests.
			req.Mode = agent.Proposes
			if chief, err := registry.Get(run.Chief); err == nil && chief.Autonomy == agent.Manual {
				req.Mode = agent.Manual
			}
		}
	}
	return c.Ask(ctx, req)
}

// DecideAs is Decide for a caller who showed a token. The verdict is theirs, and must
// say which proposal they read. It returns once the run has settled, or is busy for longer.
func (c *Client) DecideAs(ctx context.Context, caller access.Caller, runID string, v brief.Verdict, key string) error {
	if v.Digest == "" {
		return fault.New(fault.Invalid, "a verdict needs the digest of the proposal that you read: the run's gate.digest")
	}
	v.By = caller.Name
	if _, err := c.Decide(ctx, runID, v, key); err != nil {
		return err
	}
	c.Linger(ctx, runID, 3*time.Second)
	return nil
}

// Linger waits a while for a job to end or to wait for a person. The read that follows
// says how it stands.
func (c *Client) Linger(ctx context.Context, id string, limit time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	_, _ = c.Follow(ctx, id, Following{})
}
