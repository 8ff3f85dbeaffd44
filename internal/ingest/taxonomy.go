package ingest

import (
	"context"
	"io"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/table"
	"github.com/sutradhar/sutradhar/internal/words"
)

func (r *run) importTaxonomy(ctx context.Context) error {
	if r.Replace || len(r.Map) > 0 {
		return refuse("--replace and --map are not for a taxonomy; to replace the built-in one, write `replace: true` in the file")
	}
	file, err := r.src.Open()
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	text, err := table.Text(file, r.Encoding)
	if err != nil {
		return err
	}
	source, err := io.ReadAll(io.LimitReader(text, catalog.MaxTaxonomyBytes+1))
	if err != nil {
		return err
	}
	if r.DryRun { // it writes and rolls back, so it takes the locks in a writer's order
		if r.revision, err = catalog.BeginWrite(ctx, r.tx); err != nil {
			return err
		}
	}
	changes, err := catalog.SaveTaxonomy(ctx, r.tx, source)
	if err != nil {
		return err
	}
	r.result.Added, r.result.Updated, r.result.Unchanged = changes.Added, changes.Updated, changes.Unchanged
	r.result.Rows = changes.Added + changes.Updated + changes.Unchanged
	ref, err := catalog.Load(ctx, r.tx)
	if err != nil || ref.Taxonomy.FilesAlike(r.ref.Taxonomy) {
		return err
	}
	extractor := newExtractor(ref.Taxonomy, r.Extraction)
	moved, err := refile(ctx, r.tx, r.revision, ref.Taxonomy, extractor, `true`)
	if moved > 0 {
		r.note("Filed again under the new names: %s.", words.Count(moved, "asset"))
	}
	return err
}

// refile reads the stored axis values of the assets that meet the SQL condition
// again, through a taxonomy that has changed. With an extractor it also reads their words again.
func refile(ctx context.Context, tx pgx.Tx, revision int64, taxonomy *catalog.Taxonomy, x *extractor, where string, args ...any) (int, error) {
	axes, err := newAxisReader(ctx, tx, taxonomy)
	if err != nil {
		return 0, err
	}
	moved, err := rewrite(ctx, tx, revision, func(a *asset) {
		reread := x != nil && a.AddedBy.Valid // a card made here was filed by its brief
		var applied catalog.Cell
		if reread {
			applied = a.retract()
		}
		for _, axis := range catalog.Axes {
			var values []string
			for _, value := range a.under(axis) {
				ids, err := axes.read(axis, value)
				if err != nil {
					ids = []string{value}
				}
				values = append(values, ids...)
			}
			a.file(axis, values)
		}
		if reread {
			x.fill(a, applied)
		}
	}, where, args...)
	if err != nil {
		return 0, err
	}
	return moved, axes.save(ctx, tx)
}
