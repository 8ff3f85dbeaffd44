package starter

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/serviceerror"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
)

// Jobs lists the job ledger.
func (c *Client) Jobs(ctx context.Context, query ledger.Query) ([]ledger.Job, error) {
	return ledger.List(ctx, c.DB, query)
}

// Job returns one job, which may be a run.
func (c *Client) Job(ctx context.Context, id string) (ledger.Job, error) {
	return ledger.Get(ctx, c.DB, id)
}

// Events returns a job's events with ids above after.
func (c *Client) Events(ctx context.Context, id string, after int64) ([]ledger.Event, error) {
	if _, err := ledger.Get(ctx, c.DB, id); err != nil {
		return nil, err
	}
	return ledger.Events(ctx, c.DB, id, after)
}

// Following says how to follow a job.
type Following struct {
	After int64                    // the id of the last event already seen
	Each  func(ledger.Event) error // nil when only the end matters
	// ToTheEnd goes on through a wait for a person.
	ToTheEnd bool
}

const pollInterval = 150 * time.Millisecond

// Follow passes on a job's events, each once and in order, until the job ends or
// waits for a person. It gives up when no worker is there to move the job.
func (c *Client) Follow(ctx context.Context, id string, f Following) (ledger.Job, error) {
	changed, stop := c.statuses.watch(id)
	defer stop()
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()

	for outage := newOutage(); ; {
		// The status is read first, so no event that came before it can be missed.
		job, err := ledger.Get(ctx, c.DB, id)
		var events []ledger.Event
		if err == nil && f.Each != nil {
			events, err = ledger.Events(ctx, c.DB, id, f.After)
		}
		for _, e := range events {
			if err := f.Each(e); err != nil {
				return job, err
			}
			f.After = e.ID
		}
		switch {
		case err == nil && (job.Status.Ended() || job.Status == ledger.NeedsReview && !f.ToTheEnd):
			return job, nil
		case fault.CodeOf(err) == fault.NotFound:
			return job, err
		}
		if err := outage.outlasts(func() error {
			if err == nil && job.Status.Active() {
				return c.anyWorker(ctx, id)
			}
			return err
		}); err != nil {
			return job, err
		}
		select {
		case <-ctx.Done():
			return job, ctx.Err()
		case <-changed:
		case <-ticker.C:
		}
	}
}

// CancelJob stops a job's whole tree of workflows, and waits until it has ended.
func (c *Client) CancelJob(ctx context.Context, id string) (ledger.Job, error) {
	job, err := ledger.Get(ctx, c.DB, id)
	switch {
	case err != nil || job.Status == ledger.Cancelled:
		return job, err
	case job.Status.Ended():
		return job, fault.New(fault.Conflict, "%s has already %s, so there is nothing to cancel", id, job.Status)
	}
	err = c.Temporal.CancelWorkflow(ctx, id, "")
	if _, gone := errors.AsType[*serviceerror.NotFound](err); gone {
		// Nothing will write its last row but us.
		if err := run.Close(ctx, c.DB, id, ledger.Move{Status: ledger.Cancelled}); err != nil {
			return job, err
		}
	} else if err != nil {
		return job, unavailable(err, "cancel "+id)
	}
	if err := c.anyWorker(ctx, id); err != nil {
		if job, _ = ledger.Get(ctx, c.DB, id); !job.Status.Ended() {
			return job, fault.New(fault.Unavailable, "no worker is polling; %s will stop as soon as one starts", id)
		}
	}
	return c.Follow(ctx, id, Following{ToTheEnd: true})
}

func unavailable(err error, doing string) error {
	return fault.New(fault.Unavailable, "could not %s, because Temporal did not answer; try again: %w", doing, err)
}
