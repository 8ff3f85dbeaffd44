package search

import (
	"context"
	"strconv"

	"github.com/jackc/pgx/v5"
	"github.com/pgvector/pgvector-go"

	"github.com/sutradhar/sutradhar/internal/postgres"
)

// breadth is HNSW's ef_search: more finds more of the true nearest, and takes longer.
const breadth = 400

func (s *searcher) halfVector() pgvector.HalfVector { return pgvector.NewHalfVector(s.vector) }

// nearest returns the ids of the n nearest vectors that pass the filter. HNSW
// filters what it has already found, so it serves only a wide filter, and an exact
// scan takes over whenever it comes back short.
func (s *searcher) nearest(ctx context.Context, n int) ([]string, error) {
	if !s.state.HasHNSW {
		return s.nearestExactly(ctx, n)
	}
	args := pgx.NamedArgs{"vector": s.halfVector(), "n": n, "few": exactBelow}
	passes := s.passes(args)
	if !s.query.Filter.IsEmpty() {
		var few bool
		err := s.tx.QueryRow(ctx, `SELECT count(*) < @few FROM (SELECT FROM search_documents WHERE `+passes+` LIMIT @few) d`, args).Scan(&few)
		if err != nil {
			return nil, err
		}
		if few {
			return s.nearestExactly(ctx, n)
		}
	}
	_, err := s.tx.Exec(ctx, `SELECT set_config('hnsw.ef_search', $1, true), set_config('hnsw.iterative_scan', 'relaxed_order', true)`, strconv.Itoa(breadth))
	if err != nil {
		return nil, err
	}
	ids, err := postgres.Column[string](ctx, s.tx, `
		SELECT asset_id FROM search_documents WHERE `+s.state.current()+` AND `+passes+`
		ORDER BY `+s.state.vector()+` <#> @vector LIMIT @n`, args)
	if err != nil || len(ids) == n {
		return ids, err
	}
	return s.nearestExactly(ctx, n)
}

// nearestExactly leaves out the cast that HNSW is built on, and so never uses it.
func (s *searcher) nearestExactly(ctx context.Context, n int) ([]string, error) {
	args := pgx.NamedArgs{"vector": s.halfVector(), "n": n}
	return postgres.Column[string](ctx, s.tx, `
		SELECT asset_id FROM search_documents WHERE `+s.state.current()+` AND `+s.passes(args)+`
		ORDER BY embedding <#> @vector LIMIT @n`, args)
}
