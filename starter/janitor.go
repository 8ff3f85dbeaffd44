package starter

import (
	"context"

	"github.com/sutradhar/sutradhar/internal/queue"
)

// Tidy runs the janitor now and waits for it. The ledger then agrees with Temporal,
// and every run that shows as waiting can take a verdict.
func (c *Client) Tidy(ctx context.Context) error {
	return c.runNow(ctx, queue.Janitor, queue.Pass{Asked: true})
}
