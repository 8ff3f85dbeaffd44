package ingest

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

const (
	published = "published"
	retired   = "retired"
)

// asset is the part of a row of assets that this package writes, in the order of assetColumns.
type asset struct {
	ID          string
	Title       string
	Text        string
	Description string
	catalog.Cell
	AlsoUnder  []string
	Score      pgtype.Float8
	Status     string
	CreatedAt  date.Date
	ExpiresAt  pgtype.Timestamptz
	Image      string
	BriefID    pgtype.Text
	Attributes map[string]string
	Inferred   map[catalog.Axis]inference
	DroppedAs  pgtype.Text
	AddedBy    pgtype.Int8
	ChangedBy  pgtype.Int8
	ImageFrom  pgtype.Int8
	Line       pgtype.Int4
	Hash       pgtype.Int8
}

var assetColumns = []string{
	"id", "title", "text", "description", "occasion", "locale", "deity", "theme", "also_under",
	"judge_score", "status", "created_at", "expires_at", "image", "brief_id", "attributes", "inferred",
	"dropped_as", "added_by", "changed_by", "image_from", "source_line", "source_hash",
}

var selectAssets = "SELECT " + strings.Join(assetColumns, ", ") + " FROM assets "

// differences names the fields in which b is not a. The file and line that each came from are no difference.
func (a *asset) differences(b *asset) []string {
	var names []string
	for i, same := range []bool{
		true, a.Title == b.Title, a.Text == b.Text, a.Description == b.Description,
		a.Occasion == b.Occasion, a.Locale == b.Locale, a.Deity == b.Deity, a.Theme == b.Theme,
		slices.Equal(a.AlsoUnder, b.AlsoUnder), a.Score == b.Score, a.Status == b.Status, a.CreatedAt == b.CreatedAt,
		a.ExpiresAt.Time.Equal(b.ExpiresAt.Time), a.Image == b.Image && a.ImageFrom == b.ImageFrom, a.BriefID == b.BriefID,
		maps.Equal(a.Attributes, b.Attributes), maps.Equal(a.Inferred, b.Inferred), a.DroppedAs == b.DroppedAs,
	} {
		if !same {
			names = append(names, assetColumns[i])
		}
	}
	return names
}

// file puts the asset under values on an axis: it counts under the first.
func (a *asset) file(axis catalog.Axis, values []string) {
	prefix := string(axis) + ":"
	*a.At(axis) = ""
	if len(a.AlsoUnder) > 0 {
		a.AlsoUnder = slices.DeleteFunc(slices.Clone(a.AlsoUnder), func(s string) bool { return strings.HasPrefix(s, prefix) })
	}
	for i, value := range values {
		if i == 0 {
			*a.At(axis) = value
		} else if value != values[0] && !slices.Contains(a.AlsoUnder, prefix+value) {
			a.AlsoUnder = append(a.AlsoUnder, prefix+value)
		}
	}
	if slices.Sort(a.AlsoUnder); len(a.AlsoUnder) == 0 {
		a.AlsoUnder = nil
	}
}

// under returns the asset's values on an axis.
func (a *asset) under(axis catalog.Axis) []string {
	if *a.At(axis) == "" {
		return nil
	}
	values := []string{*a.At(axis)}
	for _, other := range a.AlsoUnder {
		if value, ok := strings.CutPrefix(other, string(axis)+":"); ok {
			values = append(values, value)
		}
	}
	return values
}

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

// finish applies the changes, and marks the cells that assets left and entered.
func (w *writer) finish(ctx context.Context) error {
	cells := slices.Collect(maps.Keys(w.dirty))
	if w.gathered {
		if _, err := w.tx.Exec(ctx, `ANALYZE changed_assets (id)`); err != nil {
			return err
		}
	}
	since, err := w.firstMovedSignal(ctx)
	if err != nil {
		return err
	}
	if !w.gathered {
		return catalog.MarkDirty(ctx, w.tx, cells, since)
	}
	left, err := postgres.All[catalog.Cell](ctx, w.tx, `SELECT DISTINCT a.occasion, a.locale, a.deity, a.theme FROM assets a JOIN changed_assets USING (id)`,
		pgx.QueryExecModeDescribeExec)
	if err != nil {
		return err
	}
	if _, err := w.tx.Exec(ctx, `
		UPDATE assets a SET (`+strings.Join(assetColumns[1:], ", ")+`, revision, caption) =
			(c.`+strings.Join(assetColumns[1:], ", c.")+`, c.revision, CASE WHEN a.image = c.image THEN a.caption ELSE '' END)
		FROM changed_assets c WHERE c.id = a.id;
		DROP TABLE changed_assets`); err != nil {
		return err
	}
	return catalog.MarkDirty(ctx, w.tx, append(cells, left...), since)
}

// firstMovedSignal returns the first day of the signals that new and refiled assets
// take with them into a cell. For many assets, finding out costs more than it saves.
func (w *writer) firstMovedSignal(ctx context.Context) (since date.Date, err error) {
	const many = 10_000
	if w.written > many {
		return catalog.AllSignals, nil
	}
	moved := `SELECT id FROM assets WHERE revision = $1`
	if w.gathered {
		moved += ` UNION ALL SELECT id FROM changed_assets c JOIN assets a USING (id)
			WHERE (a.occasion, a.locale, a.deity, a.theme) <> (c.occasion, c.locale, c.deity, c.theme)`
	}
	err = w.tx.QueryRow(ctx, `SELECT min(date) FROM signals WHERE asset_id = ANY (ARRAY(`+moved+`))`, pgx.QueryExecModeDescribeExec, w.revision).Scan(&since)
	return since, err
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
