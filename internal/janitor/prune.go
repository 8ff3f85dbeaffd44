package janitor

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/queue"
)

// needed selects the jobs that are open, or that ended after the cutoff $1.
const needed = `(SELECT id FROM jobs WHERE updated_at >= $1 OR status IN ('queued', 'running', 'needs_review'))`

// Prune deletes the working papers of the jobs that ended before cutoff. Their runs,
// events, evidence, proposals, verdicts and briefs stay, and so does what each call cost.
func Prune(ctx context.Context, db *pgxpool.Pool, cutoff time.Time) error {
	for _, sql := range []string{
		`DELETE FROM findings WHERE created_at < $1 AND run_id NOT IN ` + needed,
		`DELETE FROM turns WHERE created_at < $1 AND run_id NOT IN ` + needed,
		`UPDATE model_calls SET reply = NULL WHERE started_at < $1 AND reply IS NOT NULL AND job_id NOT IN ` + needed,
		`DELETE FROM accounts WHERE NOT starts_with(id, 'month ') AND id NOT IN (
			SELECT unnest(accounts) FROM model_calls WHERE started_at >= $1 OR job_id IN ` + needed + `)`,
		`WITH versions AS (DELETE FROM jobs WHERE topic = '` + queue.Steward + `' AND updated_at < $1 RETURNING id)
			DELETE FROM events WHERE run_id IN (SELECT id FROM versions)`,
	} {
		if _, err := db.Exec(ctx, sql, cutoff); err != nil {
			return fmt.Errorf("delete what is past its retention: %w", err)
		}
	}
	return nil
}
