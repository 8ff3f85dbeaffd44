package view

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Candidate is an asset that a search found.
type Candidate struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	catalog.Cell
	Matched bool `json:"matched"` // it has the words, and is not just the nearest there was
}

// CandidateSet is what a search found for a question. It is a fact about the
// catalog, never a model's opinion of it.
type CandidateSet struct {
	Key        string         `json:"key"`
	Words      string         `json:"words"`
	Scope      catalog.Filter `json:"scope"`
	Version    int64          `json:"version"` // of the view when it was found
	Behind     int64          `json:"behind"`  // assets that the index had not reached
	Candidates []Candidate    `json:"candidates"`
}

const maxCandidateSets = 1000

// Keep stores a set, unless it is incomplete or the view has moved on since.
func Keep(ctx context.Context, pool *pgxpool.Pool, set CandidateSet) error {
	if set.Behind > 0 {
		return nil
	}
	return postgres.Locked(ctx, pool, lockName, func(tx pgx.Tx) error {
		batch := &pgx.Batch{}
		batch.Queue(`
			INSERT INTO view_candidates (key, scope, document) SELECT $1, $2, $3 FROM view_state WHERE version = $4
			ON CONFLICT DO NOTHING`, set.Key, set.Scope, set, set.Version)
		batch.Queue(`DELETE FROM view_candidates WHERE key IN (SELECT key FROM view_candidates ORDER BY kept_at DESC OFFSET $1)`, maxCandidateSets)
		return tx.SendBatch(ctx, batch).Close()
	})
}

// Kept returns the set stored under key, or nil.
func Kept(ctx context.Context, q postgres.Querier, key string) (*CandidateSet, error) {
	var set *CandidateSet
	err := q.QueryRow(ctx, `SELECT document FROM view_candidates WHERE key = $1`, key).Scan(&set)
	if errors.Is(err, pgx.ErrNoRows) {
		err = nil
	}
	return set, err
}

func dropCandidates(ctx context.Context, tx pgx.Tx, dirty []catalog.Cell, all bool) error {
	sets, err := postgres.All[struct {
		Key   string
		Scope catalog.Filter
	}](ctx, tx, `SELECT key, scope FROM view_candidates`)
	if err != nil {
		return err
	}
	var stale []string
	for _, set := range sets {
		// A card filed under Lakshmi is also found under Ganesha when it shows both,
		// so only the occasion and the locale can rule a change out.
		wide := catalog.Filter{Occasions: set.Scope.Occasions, Locales: set.Scope.Locales}
		if all || slices.ContainsFunc(dirty, wide.Matches) {
			stale = append(stale, set.Key)
		}
	}
	_, err = tx.Exec(ctx, `DELETE FROM view_candidates WHERE key = ANY ($1)`, stale)
	return err
}

// Matches returns the candidates that have the words.
func (s *CandidateSet) Matches() []Candidate {
	return slices.DeleteFunc(slices.Clone(s.Candidates), func(c Candidate) bool { return !c.Matched })
}
