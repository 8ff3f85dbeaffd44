package catalog

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/date"
)

// BeginWrite returns the revision to stamp on every asset that tx changes. It
// holds off other writers until tx ends, so revisions become visible in order
// and whoever follows the catalog by revision misses none.
func BeginWrite(ctx context.Context, tx pgx.Tx) (revision int64, err error) {
	err = tx.QueryRow(ctx, `UPDATE catalog_state SET revision = revision + 1 RETURNING revision`).Scan(&revision)
	return revision, err
}

// The two ends of MarkDirty's since.
const (
	NoSignals  date.Date = 0
	AllSignals date.Date = 1
)

// MarkDirty records, in a transaction that has called BeginWrite, the cells that
// have to be counted again: for a changed asset, both its old cell and its new one.
// since is the first day on which any of them has gained, lost or changed a signal.
func MarkDirty(ctx context.Context, tx pgx.Tx, cells []Cell, since date.Date) error {
	var values Filter
	for _, cell := range cells {
		for _, axis := range Axes {
			*values.At(axis) = append(*values.At(axis), *cell.At(axis))
		}
	}
	_, err := tx.Exec(ctx, `
		WITH marked AS (
			INSERT INTO dirty_cells SELECT DISTINCT *, $5::date FROM unnest($1::text[], $2::text[], $3::text[], $4::text[])
			RETURNING occasion, locale, deity, theme)
		INSERT INTO cell_revisions SELECT marked.*, revision FROM marked, catalog_state
		ON CONFLICT (occasion, locale, deity, theme) DO UPDATE SET revision = excluded.revision`,
		values.Occasions, values.Locales, values.Deities, values.Themes, since)
	return err
}
