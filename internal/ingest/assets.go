package ingest

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/table"
	"github.com/sutradhar/sutradhar/internal/words"
)

// A batch ends at whichever of these comes first, which bounds an import's memory.
const (
	batchRows  = 5000
	batchBytes = 4 << 20
)

// assetImport reads a file of assets on one goroutine while another writes them.
type assetImport struct {
	*run
	sheet     *sheet
	axes      *axisReader
	extractor *extractor
	stocked   bool             // whether the catalog had any asset to compare with
	delivered map[string]bool  // the assets that a person has tied to a brief in review
	folders   map[int64]string // of the earlier imports, by revision
	seen      map[xxh3.Uint128]sighting
	briefs    map[string]struct{}
	nameless  int // unreadable rows whose id is not known
}

// sighting is where an id was first met, and a hash of that row.
type sighting struct{ line, hash uint32 }

type batch struct{ added, changed []asset }

func (r *run) newAssetImport(ctx context.Context, s *sheet) (in *assetImport, err error) {
	in = &assetImport{
		run: r, sheet: s, extractor: newExtractor(r.ref.Taxonomy, r.Extraction),
		seen: map[xxh3.Uint128]sighting{}, briefs: map[string]struct{}{},
	}
	if in.axes, err = newAxisReader(ctx, r.tx, r.ref.Taxonomy); err != nil {
		return nil, err
	}
	return in, r.tx.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM assets), (SELECT jsonb_object_agg(revision, folder) FROM imports WHERE kind = 'assets'), jsonb_object_agg(asset, true)
		FROM review_items, jsonb_array_elements_text(subject->'assets') AS asset WHERE kind = $1 AND status = $2`,
		review.Delivery, review.Accepted).Scan(&in.stocked, &in.folders, &in.delivered)
}

func (r *run) importAssets(ctx context.Context, s *sheet) error {
	if err := s.require(fieldID); err != nil {
		return err
	}
	in, err := r.newAssetImport(ctx, s)
	if err != nil {
		return err
	}
	w := newWriter(r.tx, r.revision)
	batches := make(chan batch, 1)
	// The writer keeps the outer context: cancelling a COPY would cost the transaction its connection.
	group, reading := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(batches)
		return in.read(reading, batches)
	})
	group.Go(func() error {
		for b := range batches {
			if err := w.add(ctx, b.added); err != nil {
				return err
			}
			if err := w.change(ctx, b.changed); err != nil {
				return err
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if err := r.refusal(); err != nil {
		return err
	}
	r.result.Values = in.axes.report()
	if !r.DryRun {
		if err := in.axes.save(ctx, r.tx); err != nil {
			return err
		}
		if err := w.finish(ctx); err != nil {
			return err
		}
	}
	if r.Replace {
		if err := in.retireMissing(ctx); err != nil {
			return err
		}
	}
	return in.checkBriefs(ctx)
}

func (in *assetImport) read(ctx context.Context, batches chan<- batch) error {
	var rows []table.Row
	size := 0
	flush := func() error {
		b, err := in.merge(ctx, rows)
		rows, size = rows[:0], 0
		if err != nil || in.DryRun || in.refused() {
			return err
		}
		select {
		case batches <- b:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	split := 0
	for row, err := range in.sheet.rows(ctx) {
		if err != nil {
			return err
		}
		split++
		rows = append(rows, row)
		for _, cell := range row.Cells {
			size += len(cell) + 16
		}
		if len(rows) == batchRows || size > batchBytes {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	in.nameless += in.result.Rows - split
	return flush()
}

// merge lays rows over the stored assets. It reads those on a second connection:
// other writers are held off, and no id reaches the writer twice.
func (in *assetImport) merge(ctx context.Context, rows []table.Row) (batch, error) {
	stored, err := in.stored(ctx, rows)
	if err != nil {
		return batch{}, err
	}
	b := batch{added: make([]asset, 0, max(len(rows)-len(stored), 0))}
	for _, row := range rows {
		id, err := in.sheet.id(row)
		if err != nil {
			in.nameless++
			in.bad(row.Line, "%v", err)
			continue
		}
		key, hash := xxh3.HashString128(id), hashRow(row)
		if first, repeated := in.seen[key]; repeated && first.hash == uint32(hash) {
			in.result.Skipped++
			continue
		} else if repeated {
			in.bad(row.Line, "the id %q is also on line %d, with other values", id, first.line)
			continue
		}
		in.seen[key] = sighting{uint32(row.Line), uint32(hash)}

		before, exists := stored[id]
		after := asset{ID: id, Status: published, AddedBy: pgtype.Int8{Int64: in.revision, Valid: true}}
		if exists {
			after = *before
		}
		if err := in.apply(row, &after); err != nil {
			if err := in.sheet.skip(row, err); err != nil {
				return b, err
			}
			continue
		}
		after.ChangedBy = pgtype.Int8{Int64: in.revision, Valid: true}
		after.Line, after.Hash = pgtype.Int4{Int32: int32(row.Line), Valid: true}, pgtype.Int8{Int64: int64(hash), Valid: true}
		if !exists {
			in.result.Added++
			b.added = append(b.added, after)
		} else if fields := before.differences(&after); len(fields) > 0 {
			in.result.Updated++
			in.changed(row.Line, "%s changes in %s", id, strings.Join(fields, ", "))
			b.changed = append(b.changed, after)
		} else {
			in.result.Unchanged++
			continue
		}
		if len(after.Inferred) > 0 {
			in.result.Inferred++
		}
	}
	return b, nil
}

func (in *assetImport) stored(ctx context.Context, rows []table.Row) (map[string]*asset, error) {
	if !in.stocked {
		return nil, nil
	}
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i], _ = in.sheet.id(row)
	}
	// One probe for each id, whatever the planner believes about the table's size.
	assets, err := postgres.All[asset](ctx, in.DB,
		`SELECT a.* FROM unnest($1::text[]) AS wanted (key), LATERAL (`+selectAssets+`WHERE id = wanted.key LIMIT 1) a`, ids)
	byID := make(map[string]*asset, len(assets))
	for i := range assets {
		byID[assets[i].ID] = &assets[i]
	}
	return byID, err
}

func hashRow(row table.Row) uint64 {
	var hash uint64
	for i, cell := range row.Cells {
		if cell != table.Absent {
			hash = xxh3.HashStringSeed(cell, hash+uint64(i))
		}
	}
	return hash
}

// retireMissing retires the imported assets that the file lacks. Cards made here were never in a file.
func (in *assetImport) retireMissing(ctx context.Context) error {
	switch {
	case in.nameless > 0:
		return refuse("--replace cannot tell what is missing while %s cannot be read as far as an id; fix the file first", words.Count(in.nameless, "row"))
	case len(in.seen) == 0:
		return refuse("the file has no rows, so --replace would retire the whole catalog")
	}
	const candidates = `added_by IS NOT NULL AND status <> 'retired' AND revision <> $1`
	missing := func(id string) bool {
		_, seen := in.seen[xxh3.HashString128(id)]
		return !seen
	}
	if in.DryRun {
		rows, err := in.tx.Query(ctx, `SELECT id FROM assets WHERE `+candidates, -1)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			if missing(string(rows.RawValues()[0])) {
				in.result.Retired++
			}
		}
		return rows.Err()
	}
	var err error
	in.result.Retired, err = rewrite(ctx, in.tx, in.revision, func(a *asset) {
		if missing(a.ID) {
			a.Status, a.DroppedAs = retired, pgtype.Text{String: a.Status, Valid: true}
		}
	}, candidates, in.revision)
	return err
}

// checkBriefs points out brief ids that name no brief. They are kept as given.
func (in *assetImport) checkBriefs(ctx context.Context) error {
	unknown, err := postgres.Column[string](ctx, in.tx,
		`SELECT given FROM unnest($1::text[]) given WHERE NOT EXISTS (SELECT FROM briefs WHERE id = given) ORDER BY 1`,
		slices.Collect(maps.Keys(in.briefs)))
	if len(unknown) > 0 {
		in.note("No brief has the id %.40q; the assets keep it, and fulfil nothing.", unknown[:min(len(unknown), 5)])
	}
	return err
}

var axisFields = map[catalog.Axis]field{
	catalog.AxisOccasion: fieldOccasion, catalog.AxisLocale: fieldLocale,
	catalog.AxisDeity: fieldDeity, catalog.AxisTheme: fieldTheme,
}
