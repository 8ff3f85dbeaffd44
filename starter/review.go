package starter

import (
	"context"
	"errors"

	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/review"
)

// ReviewItems lists the questions that imports have raised.
func (c *Client) ReviewItems(ctx context.Context, query review.Query) ([]review.Item, error) {
	return review.List(ctx, c.DB, query)
}

// ReviewItem returns one question.
func (c *Client) ReviewItem(ctx context.Context, id string) (review.Item, error) {
	return review.Get(ctx, c.DB, id)
}

// Review decides items, all or none. It returns once the view shows the result and
// any import that was approved has run.
func (c *Client) Review(ctx context.Context, decisions ...review.Decision) ([]review.Item, error) {
	if _, err := c.requireWorker(ctx); err != nil {
		return nil, err
	}
	items, err := ingest.Decide(ctx, c.DB, decisions...)
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		if item.Kind != review.Approval || item.Status != review.Accepted {
			continue
		}
		job, jobErr := ledger.Get(ctx, c.DB, item.Subject.JobID)
		if job.Topic == ingest.StageIngest && job.Status == ledger.NeedsReview {
			_, jobErr = c.resumeStage(ctx, job)
		}
		err = errors.Join(err, jobErr)
	}
	return items, errors.Join(err, c.runNow(ctx, queue.Steward, queue.Pass{}))
}

// Scan runs every search of the catalog now, the manual ones too, and waits for them.
func (c *Client) Scan(ctx context.Context) (jobs []ledger.Job, err error) {
	worker, err := c.requireWorker(ctx)
	if err != nil {
		return nil, err
	}
	for _, topic := range ingest.Searches {
		key := ledger.Key{Topic: topic, Subject: "catalog", InputHash: ledger.NewID("scan"), ConfigVersion: worker.Registry}
		job, _, err := c.enqueue(ctx, topic, key, ingest.Request{}, nil)
		if err == nil {
			job, err = c.finishStage(ctx, job.ID, nil)
		}
		if jobs = append(jobs, job); err != nil {
			return jobs, err
		}
	}
	return jobs, nil
}
