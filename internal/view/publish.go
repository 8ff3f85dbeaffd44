// Package view builds and reads the Catalog View: counts, tiers and share totals
// for each cell, from which gaps and upcoming festivals are worked out at read time.
package view

import (
	"cmp"
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// The lowest Judge score of each tier. Below them a card is weak.
const (
	TopScore  = 0.85
	GoodScore = 0.65
)

// Published describes one pass of the Steward.
type Published struct {
	Version    int64 `json:"version"`
	Changed    bool  `json:"changed"`
	Cells      int64 `json:"cells"`      // how many were counted again
	Deliveries bool  `json:"deliveries"` // some of them hold, or held, a brief's cards
}

const lockName = "view"

// Publish counts the dirty cells again, or all cells when full, and makes them the
// next version. Marks are consumed in the publishing transaction, so one that a
// writer commits meanwhile waits for the next pass. then runs in that transaction.
func Publish(ctx context.Context, pool *pgxpool.Pool, full bool, then func(pgx.Tx, Published) error) (Published, error) {
	var p Published
	err := postgres.Locked(ctx, pool, lockName, func(tx pgx.Tx) error {
		var since date.Date
		if err := tx.QueryRow(ctx, `SELECT min(since) FROM dirty_cells`).Scan(&since); err != nil {
			return err
		}
		dirty, err := postgres.All[catalog.Cell](ctx, tx, `
			WITH marks AS (DELETE FROM dirty_cells RETURNING occasion, locale, deity, theme)
			SELECT * FROM marks
			UNION SELECT occasion, locale, deity, theme FROM view_cells WHERE next_expiry <= now()`)
		if err != nil {
			return err
		}
		if len(dirty) == 0 && !full {
			return tx.QueryRow(ctx, `SELECT version FROM view_state`).Scan(&p.Version)
		}
		if p, err = recount(ctx, tx, dirty, since, full); err != nil {
			return err
		}
		return then(tx, p)
	})
	return p, err
}

func recount(ctx context.Context, tx pgx.Tx, dirty []catalog.Cell, since date.Date, full bool) (Published, error) {
	p := Published{Changed: true}
	within, from, args := "true", "-infinity", []any(nil)
	if !full {
		from = cmp.Or(since.String(), "infinity")
		// Planned anew each time: one cell wants the index and a thousand want a scan.
		within, args = `(occasion, locale, deity, theme) IN (SELECT * FROM `+dirtyCells+`)`, columns(dirty)
	}
	signals, few := scanSignals, false
	if err := tx.QueryRow(ctx, `SELECT count(*) >= 8 * $1 FROM view_cells`, len(dirty)).Scan(&few); err != nil {
		return p, err
	} else if few && !full {
		signals = probeSignals
	}
	exec := func(sql string) (int64, error) {
		sql = strings.NewReplacer("{dirty}", within, "{since}", "date '"+from+"'").Replace(strings.ReplaceAll(sql, "{signals}", signals))
		tag, err := tx.Exec(ctx, sql, append([]any{pgx.QueryExecModeDescribeExec}, args...)...)
		return tag.RowsAffected(), err
	}

	if _, err := tx.Exec(ctx, `SET LOCAL work_mem = '256MB'; SET LOCAL random_page_cost = 1.1`); err != nil {
		return p, err
	}
	var rows [4]int64
	for i, sql := range [...]string{
		clearCells, countCells,
		`DELETE FROM view_deliveries WHERE {dirty}`, countDeliveries,
	} {
		var err error
		if rows[i], err = exec(sql); err != nil {
			return p, err
		}
	}
	p.Cells, p.Deliveries = max(rows[0], rows[1]), rows[2]+rows[3] > 0

	if err := dropCandidates(ctx, tx, dirty, full); err != nil {
		return p, err
	}
	err := tx.QueryRow(ctx, `
		UPDATE view_state SET version = version + 1, built_at = now(), next_expiry = (SELECT min(next_expiry) FROM view_cells)
		RETURNING version`).Scan(&p.Version)
	return p, err
}

const dirtyCells = `unnest($1::text[], $2::text[], $3::text[], $4::text[])`

// columns lays cells out as the arguments of dirtyCells.
func columns(cells []catalog.Cell) []any {
	args := make([]any, len(catalog.Axes))
	for i, axis := range catalog.Axes {
		values := make([]string, len(cells))
		for j := range cells {
			values[j] = *cells[j].At(axis)
		}
		args[i] = values
	}
	return args
}
