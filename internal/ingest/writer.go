package ingest

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// writer writes assets in a transaction that has called catalog.BeginWrite. New
// ones go by COPY straight into the table; changed ones are gathered for one UPDATE.
type writer struct {
	tx       pgx.Tx
	revision int64
	dirty    map[catalog.Cell]struct{}
	written  int
	gathered bool
}

func newWriter(tx pgx.Tx, revision int64) *writer {
	return &writer{tx: tx, revision: revision, dirty: map[catalog.Cell]struct{}{}}
}

func (w *writer) add(ctx context.Context, assets []asset) error { return w.copy(ctx, "assets", assets) }

func (w *writer) change(ctx context.Context, assets []asset) error {
	if len(assets) > 0 && !w.gathered {
		w.gathered = true
		if _, err := w.tx.Exec(ctx, `CREATE TEMP TABLE changed_assets (LIKE assets INCLUDING DEFAULTS) ON COMMIT DROP`); err != nil {
			return err
		}
	}
	return w.copy(ctx, "changed_assets", assets)
}

func (w *writer) copy(ctx context.Context, into string, assets []asset) error {
	if len(assets) == 0 {
		return nil
	}
	w.written += len(assets)
	var values []any
	_, err := w.tx.CopyFrom(ctx, pgx.Identifier{into}, append(slices.Clone(assetColumns), "revision"),
		pgx.CopyFromSlice(len(assets), func(i int) ([]any, error) {
			a := &assets[i]
			w.dirty[a.Cell] = struct{}{}
			values = append(values[:0], a.ID, a.Title, a.Text, a.Description, a.Occasion, a.Locale, a.Deity, a.Theme, a.AlsoUnder,
				a.Score, a.Status, a.CreatedAt, a.ExpiresAt, a.Image, a.BriefID, a.Attributes, a.Inferred,
				a.DroppedAs, a.AddedBy, a.ChangedBy, a.ImageFrom, a.Line, a.Hash, w.revision)
			return values, nil
		}))
	return err
}

// The ids of the assets that enter a cell, until the changes are applied.
const (
	addedIDs   = `SELECT id FROM assets WHERE revision = $1`
	refiledIDs = `SELECT id FROM changed_assets c JOIN assets a USING (id)
		WHERE (a.occasion, a.locale, a.deity, a.theme) <> (c.occasion, c.locale, c.deity, c.theme)`
)

// finish applies the changes, and marks the cells that assets left and entered.
func (w *writer) finish(ctx context.Context) error {
	if !w.gathered {
		return w.mark(ctx, addedIDs)
	}
	if _, err := w.tx.Exec(ctx, `ANALYZE changed_assets (id)`); err != nil {
		return err
	}
	left, err := postgres.All[catalog.Cell](ctx, w.tx, `SELECT DISTINCT a.occasion, a.locale, a.deity, a.theme FROM assets a JOIN changed_assets USING (id)`,
		pgx.QueryExecModeDescribeExec)
	if err != nil {
		return err
	}
	for _, cell := range left {
		w.dirty[cell] = struct{}{}
	}
	if err := w.mark(ctx, addedIDs+" UNION ALL "+refiledIDs); err != nil {
		return err
	}
	_, err = w.tx.Exec(ctx, `
		UPDATE assets a SET (`+strings.Join(assetColumns[1:], ", ")+`, revision, caption) =
			(c.`+strings.Join(assetColumns[1:], ", c.")+`, c.revision, CASE WHEN a.image = c.image THEN a.caption ELSE '' END)
		FROM changed_assets c WHERE c.id = a.id;
		DROP TABLE changed_assets`)
	return err
}

// mark marks the cells dirty, from the first day of the signals that the moved assets
// take with them. For many assets, finding that day costs more than it saves.
func (w *writer) mark(ctx context.Context, movedIDs string) error {
	const many = 10_000
	since := catalog.AllSignals
	if w.written <= many {
		if err := w.tx.QueryRow(ctx, `SELECT min(date) FROM signals WHERE asset_id = ANY (ARRAY(`+movedIDs+`))`,
			pgx.QueryExecModeDescribeExec, w.revision).Scan(&since); err != nil {
			return err
		}
	}
	return catalog.MarkDirty(ctx, w.tx, slices.Collect(maps.Keys(w.dirty)), since)
}

// rewrite passes each asset that meets the SQL condition through edit, and returns
// how many that changed. edit replaces a map or a slice; it never alters one in place.
func rewrite(ctx context.Context, tx pgx.Tx, revision int64, edit func(*asset), where string, args ...any) (int, error) {
	if _, err := tx.Exec(ctx, `DECLARE rewriting CURSOR FOR `+selectAssets+`WHERE `+where, args...); err != nil {
		return 0, err
	}
	w, total := newWriter(tx, revision), 0
	for {
		assets, err := postgres.All[asset](ctx, tx, `FETCH 2000 FROM rewriting`, pgx.QueryExecModeDescribeExec)
		if err != nil {
			return 0, err
		}
		if len(assets) == 0 {
			break
		}
		var changed []asset
		for _, before := range assets {
			after := before
			if edit(&after); len(before.differences(&after)) > 0 {
				changed = append(changed, after)
			}
		}
		total += len(changed)
		if err := w.change(ctx, changed); err != nil {
			return 0, err
		}
	}
	if _, err := tx.Exec(ctx, `CLOSE rewriting`); err != nil {
		return 0, err
	}
	return total, w.finish(ctx)
}
