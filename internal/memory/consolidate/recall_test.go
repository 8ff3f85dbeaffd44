package consolidate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/search"
)

// stock stores n active lessons, spread over the taxonomy, and embeds them. Lesson 7 is the least confident.
func (s *studio) stock(n int) search.Embedder {
	taxonomy := catalog.Builtin().Taxonomy
	tx, err := s.DB.Begin(s.t.Context())
	require.NoError(s.t, err)
	_, err = tx.Exec(s.t.Context(), `SET LOCAL sutradhar.writer = 'consolidation'`)
	require.NoError(s.t, err)
	_, err = tx.Exec(s.t.Context(), `
		INSERT INTO lessons (`+memory.Columns+`)
		SELECT 'les-' || i, i, 'active', 'note', o[1 + i % cardinality(o)], l[1 + i % cardinality(l)], '', '', 'avoid', '', '',
			CASE i WHEN 7 THEN 'Lakshmi needs a peacock' ELSE 'Cards about ' || t[1 + i % cardinality(t)] || ' read badly, as in batch ' || i END,
			'', CASE i WHEN 7 THEN 0.5 ELSE 0.8 END, 0, 3, false, false, NULL, NULL, NULL, '', '{}', '{}'
		FROM generate_series(1, $1::int) i, (SELECT $2::text[] o, $3::text[] l, $4::text[] t) ids`,
		n, taxonomy.IDs(catalog.AxisOccasion), taxonomy.IDs(catalog.AxisLocale), taxonomy.IDs(catalog.AxisTheme))
	require.NoError(s.t, err)
	require.NoError(s.t, tx.Commit(s.t.Context()))
	embedder := search.Lexical(taxonomy)
	require.NoError(s.t, s.Embed(s.t.Context(), embedder))
	return embedder
}

func (s *studio) embedded(embedder search.Embedder, text string) memory.Query {
	vectors, err := embedder.Embed(s.t.Context(), []string{text})
	require.NoError(s.t, err)
	return memory.Query{Text: text, Vector: vectors[0], Space: embedder.Space()}
}

func TestRecallIsHybridAndFitsItsBudget(t *testing.T) {
	s := newStudio(t)
	embedder := s.stock(200)
	plain := s.recall(memory.Query{})
	assert.NotContains(t, plain, "les-7")
	assert.LessOrEqual(t, len(plain)*len("Cards about family read badly, as in batch 1"), 3*s.Settings.RecallTokens)
	assert.Equal(t, "les-7", s.recall(memory.Query{Text: `any "peacock -ideas?` + "\x00"})[0], "by word")
	inHindi := s.embedded(embedder, "लक्ष्मी")
	assert.Contains(t, s.recall(inHindi), "les-7", "by meaning")
	inHindi.Space = "another model"
	assert.Equal(t, plain, s.recall(inHindi), "vectors of two spaces are never compared")
}
