package search

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/pgvector/pgvector-go"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

const (
	// batchSize texts of maxTextBytes stay under an embeddings request's 300,000 tokens.
	batchSize = 256
	// exactBelow is how many vectors can be compared one by one in about the time
	// of an HNSW search. Fewer get no index, and a filter that leaves fewer skips it.
	exactBelow = 2500
	// maxIndexedDimensions is HNSW's limit for halfvec. Larger vectors are scanned.
	maxIndexedDimensions = 4000
)

// state is the row of search_state, with what is derived from it.
type state struct {
	Step, Revision, Taxonomy int64
	Space                    string
	Dimensions, Generation   int
	Latest                   int64 // the catalog's revision
	HasHNSW                  bool
}

func readState(ctx context.Context, q postgres.Querier) (state, error) {
	s, err := postgres.One[state](ctx, q, `
		SELECT step, s.revision, taxonomy, space, dimensions, generation, c.revision, to_regclass('search_nearest') IS NOT NULL
		FROM search_state s, catalog_state c`)
	if err != nil {
		return s, fmt.Errorf("read the search index's state: %w", err)
	}
	return s, nil
}

// vector is the expression that search_nearest is built on, which a query has to
// repeat, with the predicate of current, for Postgres to use the index.
func (s state) vector() string  { return fmt.Sprintf("(embedding::halfvec(%d))", s.Dimensions) }
func (s state) current() string { return fmt.Sprintf("generation = %d", s.Generation) }

// Advance does the next piece of indexing and reports whether more is left. Each
// piece commits alone, so it can be stopped at any point, and it is safe to run
// twice at once. The last piece of a large catalog builds the HNSW index, which
// takes minutes for a million assets.
func Advance(ctx context.Context, pool *pgxpool.Pool, t *catalog.Taxonomy, e Embedder) (more bool, err error) {
	s, err := readState(ctx, pool)
	if err != nil {
		return false, err
	}
	x := indexer{pool, t, e, s}
	switch {
	case s.Space != e.Space():
		return true, x.changeSpace(ctx, 0)
	case s.Revision < s.Latest || s.Taxonomy != namesHash(t):
		return true, x.enqueue(ctx)
	}
	batch, err := postgres.All[pending](ctx, pool, `
		SELECT `+assetColumns+`, (SELECT text_hash FROM search_documents WHERE asset_id = a.id AND generation = $2)
		FROM (SELECT asset_id FROM search_backlog ORDER BY asset_id LIMIT $1) b JOIN assets a ON a.id = b.asset_id`,
		batchSize, s.Generation)
	if err != nil {
		return false, fmt.Errorf("read assets to index: %w", err)
	}
	if len(batch) > 0 {
		return true, x.index(ctx, batch)
	}
	return x.settle(ctx)
}

type indexer struct {
	pool     *pgxpool.Pool
	taxonomy *catalog.Taxonomy
	embedder Embedder
	state    state
}

// pending is an asset of the backlog.
type pending struct {
	asset
	Embedded *int64 // the hash of the text that its vector in this space was made from
}

// write commits statements, unless another indexer has written since the state was
// read. They are then dropped, and the next call starts from what that one left.
func (x indexer) write(ctx context.Context, statements *pgx.Batch) error {
	err := pgx.BeginFunc(ctx, x.pool, func(tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, `UPDATE search_state SET step = step + 1 WHERE step = $1`, x.state.Step)
		if err != nil || tag.RowsAffected() == 0 {
			return err
		}
		return tx.SendBatch(ctx, statements).Close()
	})
	if err != nil {
		return fmt.Errorf("write the search index: %w", err)
	}
	return nil
}

// changeSpace starts every vector afresh. Until an asset's turn comes, its keywords still find it.
func (x indexer) changeSpace(ctx context.Context, dimensions int) error {
	var b pgx.Batch
	b.Queue(`DROP INDEX IF EXISTS search_nearest`)
	b.Queue(`UPDATE search_state SET space = $1, dimensions = $2, generation = generation + 1, revision = -1`, x.embedder.Space(), dimensions)
	return x.write(ctx, &b)
}

// enqueue moves what the catalog has changed into the backlog; after a change of names, everything.
func (x indexer) enqueue(ctx context.Context) error {
	since, names := x.state.Revision, namesHash(x.taxonomy)
	if names != x.state.Taxonomy {
		since = -1
	}
	var b pgx.Batch
	b.Queue(`INSERT INTO search_backlog SELECT id FROM assets WHERE revision > $1 ON CONFLICT DO NOTHING`, since)
	b.Queue(`UPDATE search_state SET revision = $1, taxonomy = $2`, x.state.Latest, names)
	b.Queue(`ANALYZE search_backlog`)
	// Building HNSW once is several times quicker than adding as many rows to it.
	if x.state.HasHNSW {
		var doubles bool
		err := x.pool.QueryRow(ctx, `
			SELECT count(*) > (SELECT greatest(reltuples, $2) FROM pg_class WHERE oid = 'search_documents'::regclass)
			FROM assets WHERE revision > $1`, x.state.Revision, exactBelow).Scan(&doubles)
		if err != nil {
			return fmt.Errorf("count assets to index: %w", err)
		}
		if doubles {
			b.Queue(`DROP INDEX IF EXISTS search_nearest`)
		}
	}
	return x.write(ctx, &b)
}

func (x indexer) index(ctx context.Context, batch []pending) error {
	var b pgx.Batch
	var ids, texts []string
	var changed []pending
	var documents []document
	for _, p := range batch {
		ids = append(ids, p.ID)
		switch d := p.document(x.taxonomy); {
		case p.Retired:
			b.Queue(`DELETE FROM search_documents WHERE asset_id = $1`, p.ID)
		case p.Embedded != nil && *p.Embedded == d.hash:
			b.Queue(`UPDATE search_documents SET labels = $2, terms = $3 WHERE asset_id = $1 AND (labels <> $2 OR terms <> $3)`, p.ID, p.Labels, d.terms)
		default:
			changed, documents, texts = append(changed, p), append(documents, d), append(texts, d.text)
		}
	}
	vectors, err := x.embedder.Embed(ctx, texts)
	if err != nil {
		return err
	}
	if len(vectors) > 0 && len(vectors[0]) != x.state.Dimensions {
		if x.state.Dimensions != 0 { // another model now answers to the same name
			return x.changeSpace(ctx, len(vectors[0]))
		}
		b.Queue(`UPDATE search_state SET dimensions = $1`, len(vectors[0]))
	}
	for i, d := range documents {
		b.Queue(`
			INSERT INTO search_documents AS d (asset_id, labels, terms, text_hash, space, generation, embedding)
			VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (asset_id) DO UPDATE SET labels = excluded.labels, terms = excluded.terms, text_hash = excluded.text_hash,
				space = excluded.space, generation = excluded.generation, embedding = excluded.embedding`,
			changed[i].ID, changed[i].Labels, d.terms, d.hash, x.state.Space, x.state.Generation, pgvector.NewHalfVector(vectors[i]))
	}
	b.Queue(`DELETE FROM search_backlog WHERE asset_id = ANY($1)`, ids)
	return x.write(ctx, &b)
}

// settle readies a caught-up index for queries.
func (x indexer) settle(ctx context.Context) (more bool, err error) {
	var b pgx.Batch
	b.Queue(`SELECT gin_clean_pending_list('search_labels'), gin_clean_pending_list('search_terms')`)
	if !x.state.HasHNSW && x.state.Dimensions <= maxIndexedDimensions {
		var vectors int
		if err := x.pool.QueryRow(ctx, `SELECT count(*) FROM search_documents`).Scan(&vectors); err != nil {
			return false, fmt.Errorf("count indexed assets: %w", err)
		}
		if vectors >= exactBelow {
			// The build is far slower once the graph outgrows this memory. A parallel
			// one would need as much shared memory, which containers seldom allow.
			const perVector, leastMB, mostMB = 800, 64, 2048
			megabytes := min(leastMB+vectors*(2*x.state.Dimensions+perVector)>>20, mostMB)
			b.Queue(`SELECT set_config('maintenance_work_mem', $1, true), set_config('max_parallel_maintenance_workers', '0', true)`,
				fmt.Sprintf("%dMB", megabytes))
			b.Queue(`CREATE INDEX search_nearest ON search_documents USING hnsw (` + x.state.vector() + ` halfvec_ip_ops) WHERE ` + x.state.current())
			b.Queue(`ANALYZE search_documents`)
		}
	}
	if err := x.write(ctx, &b); err != nil {
		return false, err
	}
	after, err := readState(ctx, x.pool)
	return after.Step != x.state.Step+1 || after.Revision < after.Latest, err
}
