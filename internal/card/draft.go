package card

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/search"
)

// Attempt is one draft of a card, with what the checks and the Judge said of it.
type Attempt struct {
	Number    int        `json:"number"`
	Copy      Copy       `json:"copy"`
	Problems  []string   `json:"problems"`            // with any, the Judge was not asked
	Scorecard *Scorecard `json:"scorecard,omitempty"` // nil when it was not judged
}

// Attempts returns a card's drafts in order.
func Attempts(ctx context.Context, q postgres.Querier, id string) ([]Attempt, error) {
	attempts, err := postgres.All[Attempt](ctx, q, `
		SELECT attempt, copy, problems, to_jsonb(s) FROM drafts LEFT JOIN scorecards s USING (card_id, attempt)
		WHERE card_id = $1 ORDER BY attempt`, id)
	for _, a := range attempts {
		if a.Scorecard != nil {
			a.Scorecard.Tier = TierOf(a.Scorecard.Score)
		}
	}
	return attempts, err
}

// Submit checks a draft and stores it, unless that attempt is stored already. A
// draft that comes with problems is stored unchecked.
func Submit(ctx context.Context, pool *pgxpool.Pool, t *catalog.Taxonomy, b brief.Brief, id string, a Attempt) error {
	nearest, err := nearestAssets(ctx, pool, t, b.Locale, a.Copy.Greeting)
	if err != nil {
		return err
	}
	// Under the lock, of two cards that come out alike at once, the second sees the first.
	return postgres.Locked(ctx, pool, "drafts "+b.Locale, func(tx pgx.Tx) error {
		if len(a.Problems) == 0 {
			known, err := rivals(ctx, tx, id, b.Cell, nearest)
			if err != nil {
				return err
			}
			a.Problems = a.Copy.Check(t, b.Cell, known)
		}
		_, err := tx.Exec(ctx, `
			INSERT INTO drafts (card_id, attempt, brief_id, run_id, locale, copy, problems)
			VALUES ($1, $2, $3, $4, $5, $6, coalesce($7::text[], '{}')) ON CONFLICT DO NOTHING`,
			id, a.Number, b.ID, b.RunID, b.Locale, a.Copy, a.Problems)
		return err
	})
}

// nearestAssets asks the search index, by the built-in embedder so that it costs nothing.
func nearestAssets(ctx context.Context, pool *pgxpool.Pool, t *catalog.Taxonomy, locale, greeting string) (ids []string, err error) {
	const wanted, longest = 30, 400
	text := []rune(greeting)
	if len(text) == 0 {
		return nil, nil
	}
	results, err := search.Search(ctx, pool, t, search.Lexical(t), search.Query{
		Text: string(text[:min(len(text), longest)]), Filter: catalog.Filter{Locales: []string{locale}}, Limit: wanted,
	})
	for _, hit := range results.Hits {
		ids = append(ids, hit.ID)
	}
	return ids, err
}

// standing is true of a draft d that passed the checks and that no Judge has failed.
const standing = `d.problems = '{}' AND NOT EXISTS (SELECT FROM scorecards s WHERE (s.card_id, s.attempt) = (d.card_id, d.attempt) AND NOT s.passed)`

// rivals returns a bounded set of texts that a card might copy: the assets that search
// found nearest, others of its occasion in case the index is behind, and the
// drafts of the runs in progress.
func rivals(ctx context.Context, q postgres.Querier, id string, cell catalog.Cell, nearest []string) ([]Known, error) {
	const columns = `SELECT id, left(coalesce(nullif(text, ''), title), 1000) FROM assets WHERE status <> 'retired' AND `
	known, err := postgres.All[Known](ctx, q, `
		`+columns+`id = ANY ($1)
		UNION ALL (`+columns+`occasion = $2 AND locale = $3 LIMIT 2000)
		UNION ALL SELECT card_id, copy->>'greeting' FROM drafts d
		WHERE run_id IN (SELECT id FROM jobs WHERE status = 'running') AND locale = $3 AND `+standing,
		nearest, cell.Occasion, cell.Locale)
	return slices.DeleteFunc(known, func(k Known) bool { return k.ID == id }), err
}

// Neighbours returns the greetings that a card should differ from in idea: the latest
// of its run in its language, its own brief's first, then some from the catalog.
func Neighbours(ctx context.Context, q postgres.Querier, b brief.Brief, id string) ([]string, error) {
	return postgres.Column[string](ctx, q, `
		(SELECT copy->>'greeting' FROM drafts d WHERE run_id = $1 AND locale = $2 AND card_id <> $3 AND `+standing+`
		 ORDER BY brief_id = $4 DESC, written_at DESC LIMIT 10)
		UNION ALL
		(SELECT left(coalesce(nullif(text, ''), title), 200) FROM assets
		 WHERE (occasion, locale, deity, theme) = ($5, $2, $6, $7) AND status = 'published' AND id <> $3 LIMIT 4)`,
		b.RunID, b.Locale, id, b.ID, b.Occasion, b.Deity, b.Theme)
}

// SaveScorecard stores the Judge's word on an attempt. The first one stands.
func SaveScorecard(ctx context.Context, q postgres.Querier, briefID, id string, attempt int, s Scorecard) error {
	_, err := q.Exec(ctx, `
		INSERT INTO scorecards (card_id, attempt, brief_id, rubric, score, criteria, passed, veto, critique)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`,
		id, attempt, briefID, s.Rubric, s.Score, s.Criteria, s.Passed, s.Veto, s.Critique)
	return err
}
