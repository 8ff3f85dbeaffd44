package search

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/script"
)

// keyword is a word or a name of the query, as the terms of which any one finds it.
type keyword []int32

const (
	maxKeywords = 16
	// perKeyword bounds the candidates that one keyword brings. A rare word brings
	// all of its assets; among a common word's, the vectors choose.
	perKeyword = 100
	// minGuess is the shortest word, in Latin letters, to be read as a misspelt name.
	minGuess = 6
)

// keywordsOf makes one keyword of each name in text, whatever its spelling or
// number of words, and one of each other word. spelt finds the names as text has them.
func keywordsOf(t *catalog.Taxonomy, text string) (keywords []keyword, spelt keyword) {
	var seen []string
	for _, m := range t.Mentions(text) {
		keywords = append(keywords, keyword{termOf(label(m.Axis, m.ID))})
		seen = append(seen, script.Words(m.Words)...)
	}
	for _, word := range seen {
		spelt = append(spelt, termOf(soundOf(word)))
	}
	for _, word := range script.Words(text) {
		if slices.Contains(seen, word) || len(keywords) >= maxKeywords {
			continue
		}
		seen = append(seen, word)
		k := keyword{termOf(soundOf(word))}
		for _, axis := range catalog.Axes {
			id, ok := t.Lookup(axis, word)
			if !ok && len(script.Roman(word)) >= minGuess {
				id, ok = t.Suggest(axis, word)
			}
			if ok && axis != catalog.AxisLocale {
				k = append(k, termOf(label(axis, id)))
			}
		}
		keywords = append(keywords, k)
	}
	return keywords[:min(len(keywords), maxKeywords)], spelt
}

func (k keyword) in(terms []int32) bool {
	return slices.ContainsFunc(k, func(term int32) bool {
		_, found := slices.BinarySearch(terms, term)
		return found
	})
}

// withKeywords returns the ids of assets that hold all the keywords, and of some that hold each.
func (s *searcher) withKeywords(ctx context.Context) ([]string, error) {
	if len(s.keywords) == 0 {
		return nil, nil
	}
	args := pgx.NamedArgs{"most": max(perKeyword, s.query.Limit)}
	var conditions []string
	for i, k := range s.keywords {
		args[fmt.Sprint("k", i)] = []int32(k)
		conditions = append(conditions, fmt.Sprintf("terms && @k%d::int[]", i))
	}
	all := strings.Join(conditions, " AND ")
	if len(conditions) > 1 {
		conditions = append(conditions, all)
	}
	if args["spelt"] = []int32(s.spelt); len(s.spelt) > 0 {
		conditions = append(conditions, all+" AND terms @> @spelt::int[]")
	}
	passes := s.passes(args)
	for i, condition := range conditions {
		conditions[i] = `(SELECT asset_id FROM search_documents WHERE ` + condition + ` AND ` + passes + ` LIMIT @most)`
	}
	// Under a LIMIT, Postgres would gamble on a sequential scan, and lose on a rare word.
	if _, err := s.tx.Exec(ctx, `SET LOCAL enable_seqscan = off`); err != nil {
		return nil, err
	}
	ids, err := postgres.Column[string](ctx, s.tx, strings.Join(conditions, " UNION "), args)
	if err != nil {
		return nil, err
	}
	_, err = s.tx.Exec(ctx, `SET LOCAL enable_seqscan TO DEFAULT`)
	return ids, err
}

// weigh gives each keyword a weight that falls with the number of candidates that hold it.
func weigh(keywords []keyword, found map[string]*candidate) []float64 {
	weights := make([]float64, len(keywords))
	for i, k := range keywords {
		holders := 0
		for _, c := range found {
			if k.in(c.Terms) {
				holders++
			}
		}
		weights[i] = math.Log(1 + 2*perKeyword/float64(min(max(holders, 1), perKeyword)))
	}
	return weights
}

// coverage is the share of the keywords' weight that terms hold.
func coverage(keywords []keyword, weights []float64, terms []int32) float64 {
	var held, total float64
	for i, k := range keywords {
		if total += weights[i]; k.in(terms) {
			held += weights[i]
		}
	}
	if total == 0 {
		return 0
	}
	return held / total
}
