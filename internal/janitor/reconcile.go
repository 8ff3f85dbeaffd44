// Package janitor keeps the ledger true and bounded. It ends the jobs whose
// workflows could not, and deletes what is past its retention.
package janitor

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.temporal.io/api/enums/v1"
	"golang.org/x/sync/errgroup"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
)

// startGrace is how long a client may take between queueing a job and starting its workflow.
const startGrace = time.Minute

// openJob is a job that has not ended.
type openJob struct {
	ID         string
	Topic      string
	Status     ledger.Status
	UpdatedAt  time.Time
	Idle       time.Duration // since then, by the database's clock
	IsRun      bool
	ParentOpen bool
}

func openJobs(ctx context.Context, q postgres.Querier) ([]openJob, error) {
	return postgres.All[openJob](ctx, q, `
		WITH open AS (SELECT * FROM jobs WHERE status IN ('queued', 'running', 'needs_review'))
		SELECT id, topic, status, updated_at, now() - updated_at, id IN (SELECT id FROM runs),
		       coalesce(parent_id IN (SELECT id FROM open), false)
		FROM open`)
}

// Reconcile compares each open job with its workflow. It ends those that nothing
// else will end, which frees their claims. It returns the runs that wait for a
// verdict but have no workflow at all, as after a restore: their gates can be reopened.
func Reconcile(ctx context.Context, db *pgxpool.Pool, temporal *queue.Client, registry *agent.Registry) (gateless []string, err error) {
	jobs, err := openJobs(ctx, db)
	if err != nil {
		return nil, err
	}
	const atOnce = 4
	executions := make([]queue.Execution, len(jobs))
	var describing errgroup.Group
	describing.SetLimit(atOnce)
	for i, job := range jobs {
		describing.Go(func() (err error) {
			executions[i], err = temporal.Describe(ctx, job.ID)
			return err
		})
	}
	if err := describing.Wait(); err != nil {
		return nil, err
	}
	for i, job := range jobs {
		if job.IsRun && job.Status == ledger.NeedsReview && !executions[i].Ours {
			gateless = append(gateless, job.ID)
		} else if move, over := job.ending(executions[i], job.grace(registry)); over {
			err = errors.Join(err, job.end(ctx, db, move))
		}
	}
	return gateless, errors.Join(err, freeLateClaims(ctx, db))
}

// grace is how long a job may go without a workflow. An export runs in its client
// and never has one, so a running job is given its manifest's timeout.
func (j openJob) grace(registry *agent.Registry) time.Duration {
	if m, err := registry.Get(j.Topic); err == nil && j.Status == ledger.Running && !j.IsRun {
		return max(m.Timeout, startGrace)
	}
	return startGrace
}

// ending returns the last row of a job that its workflow will never write.
func (j openJob) ending(e queue.Execution, grace time.Duration) (move ledger.Move, over bool) {
	stopped := e.Status == enums.WORKFLOW_EXECUTION_STATUS_TERMINATED || e.Status == enums.WORKFLOW_EXECUTION_STATUS_CANCELED
	// A job that is queued for a retry still shows the workflow of its last attempt.
	unstarted := !e.Ours || j.Status == ledger.Queued && e.ClosedAt.Before(j.UpdatedAt)
	held := j.Status == ledger.NeedsReview && !j.IsRun // it starts when a person approves
	switch {
	case e.Ours && e.Running(), held, unstarted && (j.Idle < grace || j.ParentOpen):
		return move, false
	case unstarted && j.Status == ledger.Queued:
		return ledger.Move{Status: ledger.Failed, Error: "it was queued but never started; start it again"}, true
	case unstarted:
		return ledger.Move{Status: ledger.Failed, Error: "nothing is running it any more; start it again"}, true
	case stopped:
		return ledger.Move{Status: ledger.Cancelled, Error: "its workflow was stopped in Temporal"}, true
	}
	return ledger.Move{Status: ledger.Failed, Error: "its workflow ended in Temporal as " + e.Status.String() + " and recorded no result; start it again"}, true
}

// end leaves alone a job that has moved since it was read.
func (j openJob) end(ctx context.Context, db *pgxpool.Pool, move ledger.Move) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		same, err := tx.Exec(ctx, `SELECT FROM jobs WHERE id = $1 AND updated_at = $2 FOR NO KEY UPDATE`, j.ID, j.UpdatedAt)
		if err != nil || same.RowsAffected() == 0 {
			return err
		}
		slog.Warn("ending a job that has no workflow", "run_id", j.ID, "status", move.Status, "reason", move.Error)
		return run.Close(ctx, tx, j.ID, move)
	})
}

// freeLateClaims frees what a step in flight proposed after its run had been ended.
func freeLateClaims(ctx context.Context, q postgres.Querier) error {
	_, err := q.Exec(ctx, `
		UPDATE briefs b SET status = 'cancelled' FROM jobs j
		WHERE b.status = 'proposed' AND j.id = b.run_id AND j.status IN ('completed', 'failed', 'cancelled')`)
	return err
}
