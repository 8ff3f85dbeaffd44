package brief

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Desk reads the planning board: the view, with the live claims upon it.
type Desk struct {
	DB    *pgxpool.Pool
	Views *view.Reader
}

// Read calls fn with the board of one moment.
func (d Desk) Read(ctx context.Context, today date.Date, fn func(pgx.Tx, view.Board) error) error {
	return postgres.Snapshot(ctx, d.DB, d.with(ctx, today, fn))
}

// Hold is Read under the lock that every change of claims takes, so that two runs
// cannot both claim one gap.
func (d Desk) Hold(ctx context.Context, today date.Date, fn func(pgx.Tx, view.Board) error) error {
	return postgres.Locked(ctx, d.DB, "claims", d.with(ctx, today, fn))
}

func (d Desk) with(ctx context.Context, today date.Date, fn func(pgx.Tx, view.Board) error) func(pgx.Tx) error {
	return func(tx pgx.Tx) (err error) {
		board := view.Board{Today: today}
		if board.Reference, err = catalog.Load(ctx, tx); err != nil {
			return err
		}
		if board.View, err = d.Views.Read(ctx, tx); err != nil {
			return err
		}
		if board.Claims, err = claims(ctx, tx, board); err != nil {
			return err
		}
		return fn(tx, board)
	}
}

// delivered is the live assets of brief b in the view version being read.
const delivered = `(SELECT coalesce(sum(assets), 0)::int FROM view_deliveries d WHERE d.brief_id = b.id)`

// claims returns the holds on events that have not ended. A proposal past its
// deadline holds nothing, even before a worker has expired it. What a person cut from
// an everyday occasion's brief stays waived for a season.
func claims(ctx context.Context, tx pgx.Tx, board view.Board) ([]view.Claim, error) {
	all, err := postgres.All[view.Claim](ctx, tx, `
		SELECT occasion, locale, event_date, id, deity, theme, due_date, status <> 'proposed',
		       CASE WHEN status = 'done' THEN 0 ELSE greatest(count - released - `+delivered+`, 0) END, waived
		FROM briefs b
		WHERE (status IN ('proposed', 'approved') OR waived > 0 AND status = 'done' AND coalesce(event_date, due_date) > $1::date - 90)
		  AND (event_date IS NULL OR event_date > $1::date - 366)
		  AND (status <> 'proposed' OR (SELECT expires_at > now() FROM proposals p WHERE (p.run_id, p.round) = (b.run_id, b.round)))`, board.Today)
	return slices.DeleteFunc(all, func(c view.Claim) bool {
		o, _ := board.Taxonomy.Occasion(c.Occasion)
		return !c.EventDate.IsZero() && c.EventDate.Add(max(o.Days, 1)) <= board.Today
	}), err
}
