package catalog

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// BeginWrite returns the revision to stamp on every asset that tx changes. It
// holds off other writers until tx ends, so revisions become visible in order
// and whoever follows the catalog by revision misses none.
func BeginWrite(ctx context.Context, tx pgx.Tx) (revision int64, err error) {
	err = tx.QueryRow(ctx, `UPDATE catalog_state SET revision = revision + 1 RETURNING revision`).Scan(&revision)
	return revision, err
}

// MarkDirty records, in the writer's own transaction, the cells that the Steward
// has to count again: for a changed asset, both its old cell and its new one.
func MarkDirty(ctx context.Context, tx pgx.Tx, cells []Cell) error {
	_, err := tx.CopyFrom(ctx, pgx.Identifier{"dirty_cells"}, []string{"occasion", "locale", "deity", "theme"},
		pgx.CopyFromSlice(len(cells), func(i int) ([]any, error) {
			return []any{cells[i].Occasion, cells[i].Locale, cells[i].Deity, cells[i].Theme}, nil
		}))
	return err
}
