package search

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Query is a search. With no Text it lists what passes the Filter.
type Query struct {
	Text   string
	Filter catalog.Filter // also passes an asset by its second or later value of an axis
	Limit  int            // 0 means DefaultLimit
}

// Hit is an asset that a search found.
type Hit struct {
	ID    string  `json:"id"`
	Title string  `json:"title"`
	Score float64 `json:"score"` // from 0 to 1
	// Status is the asset's own, or "expired" for a published one past its expiry.
	// Only a "published" hit is in stock.
	Status string `json:"status"`
	catalog.Cell
	// Matched means that the asset holds most of the query's words, the rare ones
	// counting for more. Any other hit is only the nearest that there was.
	Matched bool `json:"matched"`
}

// Results is one page of hits, best first.
type Results struct {
	Hits []Hit `json:"hits"`
	// Behind counts the assets that the index has yet to take in. MaxBehind means that many or more.
	Behind int64 `json:"behind"`
}

// The limits of a search.
const (
	DefaultLimit = 10
	MaxLimit     = 1000
	MaxBehind    = 10_000

	maxQueryBytes = 4000
	maxUnindexed  = 2000 // assets of the backlog that a search reads for itself
	vectorShare   = 0.6  // of a score; the keywords have the rest
	otherSpelling = 0.85 // of its score is left to an asset that has a name only in another spelling
)

// Search returns the assets nearest to a query by vector and by keyword together.
// The page is full whenever that many assets pass the filter, retired ones aside.
// A query that holds an asset's id finds that asset, even if retired, then others like it.
func Search(ctx context.Context, pool *pgxpool.Pool, t *catalog.Taxonomy, e Embedder, query Query) (Results, error) {
	query.Text, query.Limit = postgres.Text(strings.TrimSpace(query.Text)), cmp.Or(query.Limit, DefaultLimit)
	if query.Limit < 0 || query.Limit > MaxLimit {
		return Results{}, fault.New(fault.Invalid, "cannot return %d hits; set a limit from 1 to %d", query.Limit, MaxLimit)
	}
	if len(query.Text) > maxQueryBytes {
		return Results{}, fault.New(fault.Invalid, "the query is over %d bytes; shorten it", maxQueryBytes)
	}
	s := &searcher{taxonomy: t, space: e.Space(), query: query, found: map[string]*candidate{}}
	if err := s.understand(ctx, pool, e); err != nil {
		return Results{}, err
	}
	var results Results
	err := postgres.Snapshot(ctx, pool, func(tx pgx.Tx) (err error) {
		results, err = s.run(ctx, tx)
		return err
	})
	if err != nil {
		return Results{}, fmt.Errorf("search the catalog: %w", err)
	}
	return results, nil
}

// searcher is one search in progress.
type searcher struct {
	taxonomy *catalog.Taxonomy
	space    string
	query    Query
	named    string // the id of an asset that the query holds
	vector   []float32
	keywords []keyword
	spelt    keyword // the query's own spelling of the names in it

	tx    pgx.Tx
	state state
	found map[string]*candidate
}

type candidate struct {
	ID         string
	Terms      []int32
	Similarity float64
}

// understand does all that comes before the snapshot, so that none is held open
// while a model is called.
func (s *searcher) understand(ctx context.Context, q postgres.Querier, e Embedder) error {
	text := s.query.Text
	if text == "" {
		return nil
	}
	named, err := postgres.All[asset](ctx, q, `SELECT `+assetColumns+` FROM assets a WHERE id = ANY($1) ORDER BY length(id) DESC, id LIMIT 1`, possibleIDs(text))
	if err != nil {
		return fmt.Errorf("look up the query as an asset id: %w", err)
	}
	if len(named) > 0 {
		s.named, text = named[0].ID, named[0].text(s.taxonomy)
	}
	s.keywords, s.spelt = keywordsOf(s.taxonomy, text)
	vectors, err := e.Embed(ctx, []string{text})
	if err != nil {
		return err
	}
	s.vector = vectors[0]
	return nil
}

// possibleIDs returns the whole text, and those of its words that are neither a
// plain word nor a small number.
func possibleIDs(text string) []string {
	ids := []string{text}
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimFunc(word, unicode.IsPunct)
		isNumber := strings.TrimFunc(word, unicode.IsDigit) == ""
		if strings.ContainsAny(word, "0123456789-_") && (!isNumber || len(word) > len("2027")) {
			ids = append(ids, word, strings.ToLower(word), strings.ToUpper(word))
		}
	}
	return ids
}

func (s *searcher) begin(ctx context.Context, tx pgx.Tx) (err error) {
	s.tx = tx
	// The best plan depends on the words and the filter, and none runs long enough to repay compiling it.
	if _, err := tx.Exec(ctx, `SET LOCAL plan_cache_mode = force_custom_plan; SET LOCAL jit = off`); err != nil {
		return err
	}
	s.state, err = readState(ctx, tx)
	return err
}

func (s *searcher) run(ctx context.Context, tx pgx.Tx) (results Results, err error) {
	if err := s.begin(ctx, tx); err != nil {
		return results, err
	}
	if results.Behind, err = s.behind(ctx); err != nil {
		return results, err
	}
	if s.query.Text != "" {
		if err := s.gather(ctx, results.Behind); err != nil {
			return results, err
		}
	}
	if results.Hits, err = s.rank(ctx); err != nil {
		return results, err
	}
	if len(results.Hits) < s.query.Limit && (results.Behind > 0 || !s.comparable()) {
		results.Hits, err = s.fill(ctx, results.Hits)
	}
	return results, err
}

// comparable reports whether the query's vector is of the index's own space.
func (s *searcher) comparable() bool {
	return s.space == s.state.Space && len(s.vector) == s.state.Dimensions && len(s.vector) > 0
}

// unindexed selects up to @most ids of assets that have changed since they were indexed.
const unindexed = `(SELECT id FROM assets WHERE revision > @revision ORDER BY revision DESC LIMIT @most)
	UNION (SELECT asset_id FROM search_backlog ORDER BY asset_id LIMIT @most)`

func (s *searcher) behind(ctx context.Context) (n int64, err error) {
	args := pgx.NamedArgs{"revision": s.state.Revision, "most": MaxBehind}
	if s.space != s.state.Space || s.vector != nil && s.state.Dimensions != 0 && !s.comparable() {
		args["revision"] = -1
	}
	err = s.tx.QueryRow(ctx, `SELECT least(count(*), @most) FROM (`+unindexed+`) u`, args).Scan(&n)
	return n, err
}

// gather collects the candidates of each kind.
func (s *searcher) gather(ctx context.Context, behind int64) error {
	ids, err := s.withKeywords(ctx)
	if err != nil {
		return err
	}
	similarity, args := "0::float8", pgx.NamedArgs{}
	if s.comparable() {
		near, err := s.nearest(ctx, max(2*s.query.Limit, 40))
		if err != nil {
			return err
		}
		ids, args["vector"] = append(ids, near...), s.halfVector()
		similarity = `CASE WHEN ` + s.state.current() + ` THEN -(embedding <#> @vector) ELSE 0 END`
	}
	args["ids"] = ids
	indexed, err := postgres.All[candidate](ctx, s.tx, `SELECT asset_id, terms, `+similarity+` FROM search_documents WHERE asset_id = ANY(@ids)`, args)
	if err != nil {
		return err
	}
	for _, c := range indexed {
		s.found[c.ID] = &c
	}
	if behind == 0 {
		return nil
	}
	args = pgx.NamedArgs{"revision": s.state.Revision, "most": maxUnindexed}
	if behind == MaxBehind {
		args["most"] = maxUnindexed / 4 // what it can read is then only a sample, which is not worth a wait
	}
	recent, err := postgres.All[asset](ctx, s.tx, `SELECT `+assetColumns+` FROM assets a WHERE id IN (`+unindexed+`) AND `+s.passesAsset(args), args)
	for _, a := range recent {
		if s.found[a.ID] == nil {
			s.found[a.ID] = &candidate{ID: a.ID}
		}
		s.found[a.ID].Terms = a.document(s.taxonomy).terms
	}
	return err
}

// rank scores the candidates, and returns the best that the catalog itself, which
// may be ahead of the index, still passes.
func (s *searcher) rank(ctx context.Context) ([]Hit, error) {
	weights := weigh(s.keywords, s.found)
	scored := map[string]Hit{}
	for id, c := range s.found {
		covered := coverage(s.keywords, weights, c.Terms)
		// Squared, so that a few common words cannot outweigh a model's judgement.
		score := vectorShare*min(max(c.Similarity, 0), 1) + (1-vectorShare)*covered*covered
		if len(s.spelt) > 0 && !s.spelt.in(c.Terms) {
			score *= otherSpelling
		}
		scored[id] = Hit{Score: score, Matched: covered > 0.5}
	}
	ids := slices.SortedFunc(maps.Keys(scored), func(a, b string) int {
		return cmp.Or(cmp.Compare(scored[b].Score, scored[a].Score), cmp.Compare(a, b))
	})
	if s.named != "" {
		scored[s.named] = Hit{Score: 1, Matched: true}
		ids = slices.Insert(slices.DeleteFunc(ids, func(id string) bool { return id == s.named }), 0, s.named)
	}
	hits := []Hit{}
	for some := range slices.Chunk(ids, 2*s.query.Limit) {
		page, err := s.assets(ctx, `JOIN unnest(@ids::text[]) WITH ORDINALITY c (id, place) USING (id) WHERE true`, `ORDER BY place`, some, s.query.Limit-len(hits))
		if err != nil {
			return nil, err
		}
		for _, hit := range page {
			hit.Score, hit.Matched = scored[hit.ID].Score, scored[hit.ID].Matched
			hits = append(hits, hit)
		}
		if len(hits) == s.query.Limit {
			break
		}
	}
	return hits, nil
}

// fill completes a page with assets that the index could not offer.
func (s *searcher) fill(ctx context.Context, hits []Hit) ([]Hit, error) {
	taken := []string{}
	for _, hit := range hits {
		taken = append(taken, hit.ID)
	}
	rest, err := s.assets(ctx, `WHERE id <> ALL(@ids)`, `ORDER BY id`, taken, s.query.Limit-len(hits))
	return append(hits, rest...), err
}

func (s *searcher) assets(ctx context.Context, where, order string, ids []string, limit int) ([]Hit, error) {
	args := pgx.NamedArgs{"ids": ids, "limit": limit, "named": s.named}
	return postgres.All[Hit](ctx, s.tx, `
		SELECT a.id, `+assetTitle+`, 0::float8, CASE WHEN status = 'published' AND expires_at <= now() THEN 'expired' ELSE status END,
		       occasion, locale, deity, theme, false FROM assets a
		`+where+` AND (status <> 'retired' OR id = @named) AND `+s.passesAsset(args)+` `+order+` LIMIT @limit`, args)
}
