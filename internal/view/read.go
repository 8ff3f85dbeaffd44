package view

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// MaxLag is how far behind the catalog the view may be before it says so.
const MaxLag = time.Minute

// Stamp says which version an answer came from and how current it is.
type Stamp struct {
	Version    int64     `json:"version"`
	BuiltAt    time.Time `json:"built_at"`
	AgeSeconds int64     `json:"age_seconds"`
	Pending    bool      `json:"pending"`     // the catalog has changes that this version lacks
	LagSeconds int64     `json:"lag_seconds"` // how long the oldest of them has waited
	Behind     bool      `json:"behind"`      // longer than MaxLag
}

// ReadStamp returns the stamp of the current version.
func ReadStamp(ctx context.Context, q postgres.Querier) (Stamp, error) {
	var s Stamp
	var now time.Time
	var waiting *time.Time
	err := q.QueryRow(ctx, `
		SELECT version, built_at, now(),
		       least((SELECT min(marked_at) FROM dirty_cells), CASE WHEN next_expiry <= now() THEN next_expiry END)
		FROM view_state`).Scan(&s.Version, &s.BuiltAt, &now, &waiting)
	s.AgeSeconds = int64(now.Sub(s.BuiltAt).Seconds())
	if waiting != nil {
		s.Pending, s.LagSeconds, s.Behind = true, int64(now.Sub(*waiting).Seconds()), now.Sub(*waiting) > MaxLag
	}
	return s, err
}

// Snapshot is one whole version of the view, in memory. Its size follows the
// number of cells, not of assets, and it never changes.
type Snapshot struct {
	Stamp
	cells    []cell // sorted, so the cells of one occasion and locale are adjacent
	byLocale []Row  // over all time
}

type cell struct {
	Row
	MadeMonths, MadeCounts []int32
}

// Reader reads snapshots, and keeps the last so that a version is loaded once.
type Reader struct {
	mu   sync.Mutex
	last Snapshot
}

// Read returns the version that tx sees. tx must be repeatable read.
func (r *Reader) Read(ctx context.Context, tx pgx.Tx) (Snapshot, error) {
	stamp, err := ReadStamp(ctx, tx)
	if err != nil {
		return Snapshot{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if stamp.Version != r.last.Version {
		cells, err := readCells(ctx, tx)
		if err != nil {
			return Snapshot{}, err
		}
		r.last.cells = cells
		r.last.byLocale = r.last.Rollup(Selection{}, catalog.AxisLocale)
	}
	r.last.Stamp = stamp
	return r.last, nil
}

func readCells(ctx context.Context, tx pgx.Tx) ([]cell, error) {
	rows, err := tx.Query(ctx, `
		SELECT occasion, locale, deity, theme, assets, top, good, weak, unscored, expired, staged,
		       impressions, shares, rated_shares, made_months, made_counts
		FROM view_cells ORDER BY occasion, locale, deity, theme`)
	if err != nil {
		return nil, err
	}
	var cells []cell
	var c cell
	_, err = pgx.ForEachRow(rows, []any{
		&c.Occasion, &c.Locale, &c.Deity, &c.Theme, &c.Assets, &c.Tiers.Top, &c.Tiers.Good, &c.Tiers.Weak, &c.Tiers.Unscored,
		&c.Expired, &c.Staged, &c.Impressions, &c.Shares, &c.RatedShares, &c.MadeMonths, &c.MadeCounts,
	}, func() error {
		c.rate()
		cells = append(cells, c)
		return nil
	})
	return cells, err
}

// During returns the snapshot with the performance of the cells in scope cut to
// the period. tx must be the transaction that read the snapshot.
func (s Snapshot) During(ctx context.Context, tx pgx.Tx, scope catalog.Filter, period catalog.Period) (Snapshot, error) {
	if period.IsZero() {
		return s, nil
	}
	if period.Until.IsZero() {
		period.Until = date.New(9999, time.December, 31)
	}
	scope = scope.Lists()
	sums, err := postgres.All[struct {
		catalog.Cell
		Impressions, Shares, RatedShares int64
	}](ctx, tx, `
		SELECT occasion, locale, deity, theme, sums.*
		FROM view_cells,
		     LATERAL (SELECT coalesce(width_bucket($1::date - 1, days), 0) + 1 AS lo, width_bucket($2::date, days) AS hi OFFSET 0) span,
		     LATERAL (SELECT sum(i)::bigint, sum(s)::bigint, sum(r)::bigint
		              FROM (SELECT unnest(day_impressions[lo:hi]) i, unnest(day_shares[lo:hi]) s, unnest(day_rated_shares[lo:hi]) r) d) sums
		WHERE lo <= hi
		  AND (cardinality($3::text[]) = 0 OR occasion = ANY ($3)) AND (cardinality($4::text[]) = 0 OR locale = ANY ($4))
		  AND (cardinality($5::text[]) = 0 OR deity = ANY ($5)) AND (cardinality($6::text[]) = 0 OR theme = ANY ($6))`,
		period.Since, period.Until, scope.Occasions, scope.Locales, scope.Deities, scope.Themes)
	if err != nil {
		return s, err
	}
	s.cells = slices.Clone(s.cells)
	for i := range s.cells {
		s.cells[i].Impressions, s.cells[i].Shares, s.cells[i].RatedShares, s.cells[i].ShareRate = 0, 0, 0, 0
	}
	for _, sum := range sums {
		if i, ok := s.find(sum.Cell); ok {
			s.cells[i].Impressions, s.cells[i].Shares, s.cells[i].RatedShares = sum.Impressions, sum.Shares, sum.RatedShares
			s.cells[i].rate()
		}
	}
	return s, nil
}
