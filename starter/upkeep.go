package starter

import (
	"cmp"
	"context"
	"time"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Refresh runs the Steward now and waits for it. With full, it counts every cell again.
func (c *Client) Refresh(ctx context.Context, full bool) (view.Stamp, error) {
	if err := c.runNow(ctx, queue.Steward, queue.Pass{Asked: true, Full: full}); err != nil {
		return view.Stamp{}, err
	}
	return view.ReadStamp(ctx, c.DB)
}

// Index waits until the search index has every asset.
func (c *Client) Index(ctx context.Context) error {
	return c.runNow(ctx, queue.Indexer, queue.Pass{Asked: true})
}

// runNow wakes a standing workflow and waits for it.
func (c *Client) runNow(ctx context.Context, agent string, pass queue.Pass) error {
	if _, err := c.requireWorker(ctx); err != nil {
		return err
	}
	done := make(chan error, 1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() { done <- c.Temporal.Await(ctx, agent, pass) }()
	for outage := newOutage(); ; {
		select {
		case err := <-done:
			return cmp.Or(ctx.Err(), plain(err))
		case <-time.After(run.PresenceInterval):
			if err := outage.outlasts(func() error { return c.anyWorker(ctx, "the "+agent) }); err != nil {
				return err
			}
		}
	}
}

// CatchUp does what the schedules would have done, for a home that has no `up`.
func (c *Client) CatchUp(ctx context.Context) error {
	if err := c.Tidy(ctx); err != nil {
		return err
	}
	stamp, err := view.ReadStamp(ctx, c.DB)
	if err != nil {
		return err
	}
	if stamp.Pending {
		if err := c.runNow(ctx, queue.Steward, queue.Pass{}); err != nil {
			return err
		}
	}
	return c.consolidateIfOverdue(ctx)
}

// indexGrace is how long a command with no `up` stays for the indexer, which goes
// on from the same place next time. A large catalog would not be done by then in any case.
func (c *Client) indexGrace(ctx context.Context) (time.Duration, error) {
	const large = 20_000
	var assets int
	err := c.DB.QueryRow(ctx, `SELECT coalesce(sum(assets), 0) FROM view_cells`).Scan(&assets)
	if assets > large {
		return 300 * time.Millisecond, err
	}
	return 10 * time.Second, err
}

// CloseExpired waits a moment for the runs whose deadline passed while no worker
// ran, so that a command's own worker does not stop with them half closed.
func (c *Client) CloseExpired(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	ids, _ := postgres.Column[string](ctx, c.DB, `
		SELECT j.id FROM jobs j JOIN proposals p ON p.run_id = j.id LEFT JOIN verdicts v USING (run_id, round)
		WHERE j.status IN ('running', 'needs_review') AND p.expires_at <= now() AND coalesce(v.verdict, 'expire') = 'expire'`)
	for _, id := range ids {
		_, _ = c.Follow(ctx, id, Following{ToTheEnd: true}) // one that is slower is closed by the next worker
	}
}

// Settle waits for the upkeep that a write has caused, before its worker stops.
// It reports whether the search index is still behind.
func (c *Client) Settle(ctx context.Context) (indexing bool, err error) {
	for _, agent := range []string{queue.Steward, queue.Consolidation} {
		if err := c.Temporal.Idle(ctx, agent); err != nil {
			return false, plain(err)
		}
	}
	wait, err := c.indexGrace(ctx)
	if err != nil {
		return false, err
	}
	// Not a deadline: the server would get that too, and might end the call first, with an error.
	grace, cancel := context.WithCancel(ctx)
	defer time.AfterFunc(wait, cancel).Stop()
	defer cancel()
	err = c.Temporal.Idle(grace, queue.Indexer)
	if grace.Err() != nil && ctx.Err() == nil {
		return true, nil
	}
	return false, plain(err)
}
