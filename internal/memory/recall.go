package memory

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/pgvector/pgvector-go"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Query says what a plan is about.
type Query struct {
	Scope  catalog.Filter
	Text   string
	Vector []float32 // Text's embedding, or nil
	Space  string    // the embedder that made Vector
	AsOf   date.Date
}

const (
	bytesPerToken = 3  // on the safe side for English, and about right for Indic scripts
	maxQueryWords = 16 // bounds the cost of matching by word
)

// recallSQL ranks the eligible lessons three ways, by standing, by word and by
// meaning, and fuses the ranks. The founder's own word comes before all of them.
// The vector's size is a literal, as the partial HNSW index for that size requires.
const recallSQL = `
	WITH eligible AS NOT MATERIALIZED (
		SELECT * FROM lessons WHERE state = 'active' AND ` + inScope + ` AND (NOT seasonal OR occasion = ANY($5))
	), ranked AS (
		SELECT id, 0.5 AS weight, row_number() OVER () AS rank FROM (
			SELECT id FROM eligible ORDER BY (pinned OR source = 'veto') DESC, confidence DESC, id LIMIT 40) standing
		UNION ALL
		SELECT id, 1, row_number() OVER () FROM (
			SELECT id FROM eligible, websearch_to_tsquery('simple', $6) query
			WHERE $6 <> '' AND words @@ query ORDER BY ts_rank(words, query) DESC, id LIMIT 20) by_word
		UNION ALL
		SELECT id, 1, row_number() OVER () FROM (
			SELECT id, embedding::halfvec({size}) <#> $7::halfvec AS distance FROM eligible
			WHERE $7::halfvec IS NOT NULL AND space = $8 AND vector_dims(embedding) = {size}
			ORDER BY distance LIMIT 20) by_meaning WHERE distance < 0
	)
	SELECT ` + briefColumns + ` FROM lessons
	JOIN (SELECT id, sum(weight / (10 + rank)) AS score FROM ranked GROUP BY id) fused USING (id)
	ORDER BY (pinned OR source = 'veto') DESC, score DESC, id`

// Recall returns the lessons that may influence a plan, best first, with as many
// as fit the token budget. It writes nothing, so to be recalled is never support.
func Recall(ctx context.Context, q postgres.Querier, ref *catalog.Reference, s Settings, query Query) ([]Lesson, error) {
	scope := query.Scope.Lists()
	var vector *string
	if len(query.Vector) > 0 {
		vector = new(pgvector.NewHalfVector(query.Vector).String())
	}
	var found []Lesson
	batch := &pgx.Batch{}
	// The best plan depends on the scope, and a filtered HNSW scan must go on until it has enough.
	batch.Queue(`SELECT set_config('plan_cache_mode', 'force_custom_plan', true), set_config('hnsw.iterative_scan', 'strict_order', true)`)
	batch.Queue(strings.ReplaceAll(recallSQL, "{size}", strconv.Itoa(max(len(query.Vector), 1))),
		scope.Occasions, scope.Locales, scope.Deities, scope.Themes, awake(ref, scope, query.AsOf), anyWord(query.Text), vector, query.Space,
	).Query(func(rows pgx.Rows) (err error) {
		found, err = pgx.CollectRows(rows, scan)
		return err
	})
	if err := q.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	recalled, budget := []Lesson{}, s.RecallTokens
	for _, lesson := range found {
		lesson = lesson.Faded(s, query.AsOf)
		if cost := lesson.Tokens(); lesson.State == Active && cost <= budget {
			recalled, budget = append(recalled, lesson), budget-cost
		}
	}
	return recalled, nil
}

// Tokens estimates what Line costs in a prompt.
func (l Lesson) Tokens() int { return len(l.Line())/bytesPerToken + 1 }

// anyWord returns a web-search query that matches any word of text.
func anyWord(text string) string {
	words := strings.Fields(strings.NewReplacer(`"`, " ", "-", " ").Replace(postgres.Text(text)))
	return strings.Join(words[:min(len(words), maxQueryWords)], " or ")
}

// minSeasonDays is the least time before an occasion for which its lessons are awake.
const minSeasonDays = 60

// awake returns the occasions whose seasonal lessons count: those that the scope
// names, or else those that are on or being prepared for.
func awake(ref *catalog.Reference, scope catalog.Filter, asOf date.Date) []string {
	if len(scope.Occasions) > 0 {
		return scope.Occasions
	}
	ids := []string{}
	for _, o := range ref.Taxonomy.Occasions {
		if slices.ContainsFunc(ref.Calendar.Events(o.ID), func(e catalog.Event) bool {
			return asOf >= e.Date.Add(-max(2*o.LeadDays, minSeasonDays)) && asOf < e.Date.Add(cmp.Or(o.Days, 1))
		}) {
			ids = append(ids, o.ID)
		}
	}
	return ids
}
