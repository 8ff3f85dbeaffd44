package brief

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

const selectBriefs = `
	SELECT id, version, schema_version, run_id, round, status, occasion, locale, deity, theme, count, event_date, due_date,
	       direction, rationale, evidence, ordered, waived, edited_by, released, ` + delivered + ` FROM briefs b `

// insert queues a brief as the latest version of its id.
func insert(batch *pgx.Batch, b Brief) {
	batch.Queue(`UPDATE briefs SET latest = false WHERE id = $1 AND latest`, b.ID)
	batch.Queue(`
		INSERT INTO briefs (id, version, schema_version, run_id, round, status, occasion, locale, deity, theme, count,
		                    event_date, due_date, direction, rationale, evidence, ordered, waived, edited_by)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19)`,
		b.ID, b.Version, b.SchemaVersion, b.RunID, b.Round, b.Status, b.Occasion, b.Locale, b.Deity, b.Theme, b.Count,
		b.EventDate, b.DueDate, b.Direction, b.Rationale, b.Evidence, b.Ordered, b.Waived, b.EditedBy)
}

// OfRuns returns the briefs of each run's last round, in the order proposed.
func OfRuns(ctx context.Context, q postgres.Querier, runIDs ...string) ([]Brief, error) {
	return postgres.All[Brief](ctx, q, selectBriefs+`
		WHERE run_id = ANY ($1) AND latest AND round = (SELECT max(round) FROM proposals WHERE run_id = b.run_id)
		ORDER BY run_id, length(id), id`, runIDs)
}

// Owing returns the approved briefs that have cards still to come, the earliest due first.
func Owing(ctx context.Context, q postgres.Querier) ([]Brief, error) {
	return postgres.All[Brief](ctx, q, selectBriefs+`
		WHERE latest AND status = 'approved' AND count - released > `+delivered+` ORDER BY due_date, run_id, length(id), id`)
}

// Versions returns every version of a brief, the latest first.
func Versions(ctx context.Context, q postgres.Querier, id string) ([]Brief, error) {
	briefs, err := postgres.All[Brief](ctx, q, selectBriefs+`WHERE id = $1 ORDER BY version DESC`, postgres.Text(id))
	if err == nil && len(briefs) == 0 {
		return nil, fault.New(fault.NotFound, "no brief has the id %q; `sutradhar briefs` lists them", id)
	}
	return briefs, err
}

// Query selects briefs. An empty field selects all.
type Query struct {
	Status    Status
	DueBefore date.Date
	ledger.Page
}

// List returns the latest versions of briefs, newest first.
func List(ctx context.Context, q postgres.Querier, query Query) ([]Brief, error) {
	if query.Status != "" && !slices.Contains(Statuses, query.Status) {
		return nil, fault.New(fault.Invalid, "%q is not a status of a brief; use one of %v", query.Status, Statuses)
	}
	before, err := query.Before(ctx, q, `SELECT created_at FROM briefs WHERE id = $1 AND latest`)
	if err != nil {
		return nil, err
	}
	return postgres.All[Brief](ctx, q, selectBriefs+`
		WHERE latest AND $1 IN ('', status) AND due_date < coalesce($2::date, 'infinity')
		  AND created_at < coalesce($3::timestamptz, 'infinity')
		ORDER BY created_at DESC LIMIT $4`, query.Status, query.DueBefore, before, query.Size())
}

// Settle ends an approved brief as done or cancelled, and with it its claim. Doing
// so again changes nothing.
func Settle(ctx context.Context, q postgres.Querier, id string, status Status) (Brief, error) {
	_, err := q.Exec(ctx, `UPDATE briefs SET status = $2 WHERE id = $1 AND latest AND status = 'approved'`, postgres.Text(id), status)
	if err != nil {
		return Brief{}, err
	}
	versions, err := Versions(ctx, q, id)
	if err != nil {
		return Brief{}, err
	}
	b := versions[0]
	if b.Status != status {
		return b, fault.New(fault.Conflict, "brief %s is %s, and only an approved brief can be marked %s", id, b.Status, status)
	}
	return b, nil
}

// Fulfil marks as done the approved briefs whose cards are all live in the view.
func Fulfil(ctx context.Context, q postgres.Querier) error {
	_, err := q.Exec(ctx, `UPDATE briefs b SET status = 'done' WHERE status = 'approved' AND count - released <= `+delivered)
	return err
}

// Release frees the gaps that an ended run claims for nothing: those of its undecided
// briefs and, if a model was to make the cards, of each card that can no longer go
// live. A brief that is left with no card is cancelled.
func Release(batch *pgx.Batch, runID string) {
	batch.Queue(`UPDATE briefs SET status = 'cancelled' WHERE run_id = $1 AND status = 'proposed'`, runID)
	batch.Queue(`
		WITH made AS (
			SELECT b.id, `+delivered+` AS live,
			       (SELECT count(*) FROM cards WHERE brief_id = b.id AND state IN ('staged', 'escalated')) AS kept
			FROM briefs b JOIN proposals p USING (run_id, round)
			WHERE run_id = $1 AND status = 'approved' AND p.document ? 'production')
		UPDATE briefs SET released = count - kept,
		       status = CASE WHEN kept > live THEN 'approved' WHEN live > 0 THEN 'done' ELSE 'cancelled' END
		FROM made WHERE briefs.id = made.id AND status = 'approved'`, runID)
}
