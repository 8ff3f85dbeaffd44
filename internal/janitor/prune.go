package janitor

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/queue"
)

// needed is true if the job whose id is in the column is open, or ended after the cutoff $1.
// It is no NOT IN, which Postgres runs in quadratic time once the list outgrows work_mem.
func needed(column string) string {
	return `EXISTS (SELECT FROM jobs j WHERE j.id = ` + column + ` AND (j.updated_at >= $1 OR j.status IN ('queued', 'running', 'needs_review')))`
}

// Prune deletes the working papers of the jobs that ended before cutoff. Their runs, events,
// evidence, proposals, verdicts and briefs stay, and so does what each call cost: those are
// the record, which a run's page, the spend and the metrics' counters are all read from.
func Prune(ctx context.Context, db *pgxpool.Pool, cutoff time.Time) error {
	for _, sql := range []string{
		`DELETE FROM findings WHERE created_at < $1 AND NOT ` + needed("run_id"),
		`DELETE FROM turns WHERE created_at < $1 AND NOT ` + needed("run_id"),
		`UPDATE model_calls SET reply = NULL WHERE started_at < $1 AND reply IS NOT NULL AND NOT ` + needed("job_id"),
		`DELETE FROM accounts a WHERE NOT starts_with(id, 'month ') AND NOT EXISTS (
			SELECT FROM (SELECT unnest(accounts) FROM model_calls WHERE started_at >= $1
			             UNION ALL SELECT unnest(accounts) FROM model_calls WHERE started_at < $1 AND ` + needed("job_id") + `) AS used (id)
			WHERE used.id = a.id)`,
		`WITH versions AS (DELETE FROM jobs WHERE topic = '` + queue.Steward + `' AND updated_at < $1 RETURNING id)
			DELETE FROM events WHERE run_id IN (SELECT id FROM versions)`,
	} {
		if _, err := db.Exec(ctx, sql, cutoff); err != nil {
			return fmt.Errorf("delete what is past its retention: %w", err)
		}
	}
	return nil
}
