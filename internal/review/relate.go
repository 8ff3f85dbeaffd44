package review

import (
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

const (
	pageRows  = 2000
	pageBytes = 4 << 20
)

// Relate looks for duplicates and translations of the assets that have changed
// since it last ran, and reports whether it reached their end. Each is compared with at
// most one asset for each of its few keys, so the cost follows the change and not
// the catalog. It commits page by page, stops early once stop is closed, and
// resumes from there.
func Relate(ctx context.Context, db *pgxpool.Pool, stop <-chan struct{}) (done bool, err error) {
	ref, err := catalog.Load(ctx, db)
	if err != nil {
		return false, err
	}
	revision, id, err := relatedUpTo(ctx, db)
	if err != nil {
		return false, err
	}
	reading, abandon := context.WithCancel(ctx)
	rows, err := db.Query(reading, `SELECT `+likenessColumns+` FROM assets WHERE `+afterPlace+` ORDER BY revision, id`, revision, id)
	if err != nil {
		abandon()
		return false, err
	}
	defer rows.Close()
	defer abandon() // or Close would first read all the rest
	for {
		var page []*likeness
		for size := 0; len(page) < pageRows && size < pageBytes && rows.Next(); {
			asset, err := scanLikeness(rows, ref.Taxonomy)
			if err != nil {
				return false, err
			}
			page, size = append(page, asset), size+len(asset.Text)+len(asset.Title)
		}
		if err := rows.Err(); err != nil {
			return false, err
		}
		if len(page) == 0 {
			// Past the last revision that was read, or the next run would scan its assets only to skip them.
			_, err := db.Exec(ctx, `UPDATE likeness_progress SET revision = revision + 1, asset_id = '' WHERE (revision, asset_id) = ($1, $2) AND asset_id <> ''`, revision, id)
			return err == nil, err
		}
		revision, id = page[len(page)-1].Revision, page[len(page)-1].ID
		if err := pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error { return relatePage(ctx, tx, ref.Taxonomy, page) }); err != nil {
			return false, err
		}
		select {
		case <-stop:
			return false, nil
		default:
		}
	}
}

// afterPlace selects the assets that come after a revision and an id.
const afterPlace = `revision >= $1 AND (revision, id) > ($1, $2)`

func relatedUpTo(ctx context.Context, q postgres.Querier) (revision int64, id string, err error) {
	err = q.QueryRow(ctx, `SELECT revision, asset_id FROM likeness_progress`).Scan(&revision, &id)
	return revision, id, err
}

func relatePage(ctx context.Context, tx pgx.Tx, taxonomy *catalog.Taxonomy, page []*likeness) error {
	if err := takeTurn(ctx, tx); err != nil {
		return err
	}
	ids := make([]string, len(page))
	for i, asset := range page {
		ids[i] = asset.ID
	}
	if _, err := tx.Exec(ctx, lapse(`SELECT unnest($1::text[])`), ids); err != nil {
		return err
	}
	// Those that were compared with a changed asset may have lost it, and still be like one another.
	bereft, err := postgres.Column[string](ctx, tx, `
		SELECT DISTINCT asset_id FROM unnest($1::text[]) changed,
		LATERAL (SELECT asset_id FROM relationships WHERE other_id = changed AND (lapsed OR status = 'accepted') OFFSET 0) r ORDER BY 1`, ids)
	if err != nil {
		return err
	}
	for some := range slices.Chunk(bereft, pageRows) {
		rows, _ := tx.Query(ctx, `SELECT a.* FROM unnest($1::text[]) wanted, LATERAL (SELECT `+likenessColumns+` FROM assets WHERE id = wanted LIMIT 1) a`, some)
		again, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (*likeness, error) { return scanLikeness(row, taxonomy) })
		if err == nil {
			err = compare(ctx, tx, taxonomy, again)
		}
		if err != nil {
			return err
		}
	}
	if err := compare(ctx, tx, taxonomy, page); err != nil {
		return err
	}
	last := page[len(page)-1]
	_, err = tx.Exec(ctx, `UPDATE likeness_progress SET revision = $1, asset_id = $2`, last.Revision, last.ID)
	return err
}

// compare relates each asset to the holders of its keys, and gives it the keys that are free.
func compare(ctx context.Context, tx pgx.Tx, taxonomy *catalog.Taxonomy, page []*likeness) error {
	firsts, err := firstIn(ctx, tx, taxonomy, page)
	if err != nil {
		return err
	}
	claimed := map[int64]string{}
	var ids, kinds, others, evidences []string
	var revisions, otherRevisions []int64
	for _, asset := range page {
		related := map[Kind]bool{}
		for _, k := range asset.keys {
			first := firsts[k.hash]
			if first == nil && !related[k.kind] {
				firsts[k.hash], claimed[k.hash] = asset, asset.ID
			} else if first != nil && first.ID != asset.ID {
				if kind, evidence := asset.relate(k, first); kind != "" && !related[kind] {
					related[kind] = true
					ids, kinds, others, evidences = append(ids, asset.ID), append(kinds, string(kind)), append(others, first.ID), append(evidences, evidence)
					revisions, otherRevisions = append(revisions, asset.Revision), append(otherRevisions, first.Revision)
				}
			}
		}
	}
	keys := slices.Sorted(maps.Keys(claimed))
	holders := make([]string, len(keys))
	for i, k := range keys {
		holders[i] = claimed[k]
	}
	var batch pgx.Batch
	batch.Queue(`
		INSERT INTO likeness_keys SELECT * FROM unnest($1::bigint[], $2::text[])
		ON CONFLICT (key) DO UPDATE SET asset_id = excluded.asset_id`, keys, holders)
	// An import may have changed either asset since it was read. Such a pair is born
	// lapsed, and is compared again when Relate reaches that change.
	batch.Queue(`
		INSERT INTO relationships (asset_id, kind, other_id, evidence, basis, lapsed)
		SELECT asset_id, kind, other_id, evidence, coalesce(basis, ''), basis IS NULL
		FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::bigint[], $6::bigint[]) AS r (asset_id, kind, other_id, evidence, read_at, other_read_at)
		LEFT JOIN LATERAL (SELECT likeness_basis(a, b) AS basis FROM assets a, assets b
		                   WHERE a.id = asset_id AND b.id = other_id AND a.revision <= read_at AND b.revision <= other_read_at LIMIT 1) unchanged ON true
		WHERE NOT EXISTS (SELECT FROM relationships back WHERE (back.asset_id, back.kind, back.other_id) = (r.other_id, r.kind, r.asset_id) AND NOT back.lapsed OFFSET 0)
		ON CONFLICT (asset_id, kind, other_id) DO UPDATE
		SET evidence = excluded.evidence, basis = excluded.basis, lapsed = excluded.lapsed AND relationships.status = 'open'`,
		ids, kinds, others, evidences, revisions, otherRevisions)
	return tx.SendBatch(ctx, &batch).Close()
}

// firstIn returns the asset that holds each of the page's keys. One that has since
// been retired or rewritten no longer has the key, and leaves it free.
func firstIn(ctx context.Context, tx pgx.Tx, taxonomy *catalog.Taxonomy, page []*likeness) (map[int64]*likeness, error) {
	var hashes []int64
	for _, asset := range page {
		for _, k := range asset.keys {
			hashes = append(hashes, k.hash)
		}
	}
	slices.Sort(hashes)
	// LATERAL with a limit makes each a probe, whatever the planner believes about these growing tables.
	rows, err := tx.Query(ctx, `
		SELECT a.*, held FROM (
			SELECT asset_id, array_agg(wanted) AS held
			FROM unnest($1::bigint[]) wanted, LATERAL (SELECT asset_id FROM likeness_keys WHERE key = wanted LIMIT 1) k GROUP BY asset_id
		) holders, LATERAL (SELECT `+likenessColumns+` FROM assets WHERE id = asset_id LIMIT 1) a`, slices.Compact(hashes))
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	firsts := map[int64]*likeness{}
	for rows.Next() {
		var held []int64
		holder, err := scanLikeness(rows, taxonomy, &held)
		if err != nil {
			return nil, err
		}
		for _, k := range holder.keys {
			if slices.Contains(held, k.hash) {
				firsts[k.hash] = holder
			}
		}
	}
	return firsts, rows.Err()
}

// scanLikeness reads likenessColumns, and any columns after them into more.
func scanLikeness(row pgx.Row, taxonomy *catalog.Taxonomy, more ...any) (*likeness, error) {
	l := &likeness{}
	err := row.Scan(append([]any{
		&l.ID, &l.Revision, &l.Retired, &l.Title, &l.Text, &l.Image, &l.Occasion, &l.Locale, &l.Deity, &l.Theme, &l.Attributes,
	}, more...)...)
	l.sketch(taxonomy)
	return l, err
}
