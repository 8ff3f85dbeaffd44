// Package ledger is the readable record of what was done: jobs, their events,
// and what their model calls cost. Temporal is the queue; this is not a second one.
package ledger

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Status is the state of a job.
type Status string

// The states of a job.
const (
	Queued      Status = "queued"
	Running     Status = "running"
	NeedsReview Status = "needs_review"
	Completed   Status = "completed"
	Failed      Status = "failed"
	Cancelled   Status = "cancelled"
)

// Ended reports whether the job's workflow has nothing more to do.
func (s Status) Ended() bool { return s == Completed || s == Failed || s == Cancelled }

// Active reports whether a worker, not a person, has the next move.
func (s Status) Active() bool { return s == Queued || s == Running }

// Validate refuses a status that no job has. An empty one, which selects all, passes.
func (s Status) Validate() error {
	if s != "" && !s.Active() && !s.Ended() && s != NeedsReview {
		return fault.New(fault.Invalid, "%q is not a status; use queued, running, needs_review, completed, failed or cancelled", s)
	}
	return nil
}

// Key identifies a piece of work, so that the same work is one job.
type Key struct {
	Topic         string `json:"topic"`
	Subject       string `json:"subject"`
	InputHash     string `json:"input_hash"`
	ConfigVersion string `json:"config_version"`
}

// Job is one row of the ledger. Its id is the id of its workflow.
type Job struct {
	ID string `json:"id"`
	Key
	ParentID  string          `json:"parent_id,omitempty"`
	Status    Status          `json:"status"`
	Error     string          `json:"error,omitempty"`
	Result    json.RawMessage `json:"result,omitempty"`
	CreatedAt time.Time       `json:"created_at"`
	UpdatedAt time.Time       `json:"updated_at"`
}

const jobColumns = `id, topic, subject, input_hash, config_version, coalesce(parent_id, ''),
	status, error, result, created_at, updated_at`

// StatusChannel is notified, with the job's id, of each change of status. It only wakes readers.
const StatusChannel = "job_status"

// NewID returns a fresh id that a person can read out, such as run-k3v9q2xd7a.
func NewID(prefix string) string { return prefix + "-" + strings.ToLower(rand.Text()[:10]) }

// Create queues a job, or returns the one that already has the key. The caller
// can tell which from the id.
func Create(ctx context.Context, q postgres.Querier, id string, key Key, parentID string) (Job, error) {
	return postgres.One[Job](ctx, q, `
		INSERT INTO jobs (id, topic, subject, input_hash, config_version, parent_id)
		VALUES ($1, $2, $3, $4, $5, nullif($6, ''))
		ON CONFLICT (topic, subject, input_hash, config_version) DO UPDATE SET topic = jobs.topic
		RETURNING `+jobColumns,
		id, key.Topic, postgres.Text(key.Subject), key.InputHash, key.ConfigVersion, parentID)
}

// Move is a change of a job's status.
type Move struct {
	Status Status
	Error  string
	Result json.RawMessage // nil keeps the stored one
}

// Advance moves a job that has not ended, and does nothing to one that has. When
// the move ends the job, every step that it left open gets its finishing event.
func Advance(ctx context.Context, q postgres.Querier, id string, move Move) error {
	batch := &pgx.Batch{}
	QueueAdvance(batch, id, move)
	return q.SendBatch(ctx, batch).Close()
}

// QueueAdvance is Advance as part of a batch.
func QueueAdvance(batch *pgx.Batch, id string, move Move) {
	batch.Queue(`
		WITH moved AS (
			UPDATE jobs SET status = $2, error = $3, result = coalesce($4, result), updated_at = clock_timestamp()
			WHERE id = $1 AND status IN ('queued', 'running', 'needs_review')
			RETURNING id)
		SELECT pg_notify('`+StatusChannel+`', id) FROM moved WHERE $2 <> 'running'`,
		id, move.Status, postgres.Text(move.Error), move.Result)
	if move.Status.Ended() {
		batch.Queue(finishOpenSteps, id, move.Status)
	}
}

// Requeue makes a failed, cancelled or held job queued again, for a retry.
func Requeue(ctx context.Context, q postgres.Querier, id string) error {
	tag, err := q.Exec(ctx, `
		UPDATE jobs SET status = 'queued', error = '', updated_at = clock_timestamp()
		WHERE id = $1 AND status IN ('failed', 'cancelled', 'needs_review')`, id)
	if err == nil && tag.RowsAffected() == 0 {
		return fault.New(fault.Conflict, "job %s has not failed, so there is nothing to retry", id)
	}
	return err
}

// Get returns one job.
func Get(ctx context.Context, q postgres.Querier, id string) (Job, error) {
	job, err := postgres.One[Job](ctx, q, `SELECT `+jobColumns+` FROM jobs WHERE id = $1`, postgres.Text(id))
	if errors.Is(err, pgx.ErrNoRows) {
		return job, fault.New(fault.NotFound, "no run or job has the id %q; `sutradhar runs` and `sutradhar jobs` list them", id)
	}
	return job, err
}

// Page selects part of a list that runs from newest to oldest.
type Page struct {
	After string // the id of the last item of the page before
	Limit int    // zero means DefaultLimit
}

// DefaultLimit is the size of a page when none is given.
const DefaultLimit = 100

// Size returns the number of items to read.
func (p Page) Size() int { return cmp.Or(max(p.Limit, 0), DefaultLimit) }

// Before returns the time that the page's items are older than, or nil for the first
// page. createdAt is the query for the time of the item whose id is $1.
func (p Page) Before(ctx context.Context, q postgres.Querier, createdAt string) (before *time.Time, err error) {
	if p.After == "" {
		return nil, nil
	}
	if err = q.QueryRow(ctx, createdAt, postgres.Text(p.After)).Scan(&before); errors.Is(err, pgx.ErrNoRows) {
		err = fault.New(fault.Invalid, "this list has no %q to go on after; give the last id of the page before", p.After)
	}
	return before, err
}

// Query selects jobs. An empty field selects all.
type Query struct {
	Topic    string
	Status   Status
	ParentID string
	Page
}

// List returns jobs, newest first.
func List(ctx context.Context, q postgres.Querier, query Query) ([]Job, error) {
	if err := query.Status.Validate(); err != nil {
		return nil, err
	}
	before, err := query.Before(ctx, q, `SELECT created_at FROM jobs WHERE id = $1`)
	if err != nil {
		return nil, err
	}
	return postgres.All[Job](ctx, q, `
		SELECT `+jobColumns+` FROM jobs
		WHERE $1 IN ('', topic) AND $2 IN ('', status) AND $3 IN ('', parent_id) AND created_at < coalesce($4::timestamptz, 'infinity')
		ORDER BY created_at DESC LIMIT $5`,
		postgres.Text(query.Topic), query.Status, query.ParentID, before, query.Size())
}
