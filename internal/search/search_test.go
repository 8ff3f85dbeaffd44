package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
)

var shelf = []card{
	{"en-1", "Happy Deepavali to you", catalog.Cell{Locale: "en"}},
	{"hi-1", "दिवाली की शुभकामनाएं", catalog.Cell{Locale: "hi"}},
	{"ta-1", "இனிய தீபாவளி வாழ்த்துகள்", catalog.Cell{Locale: "ta"}},
	{"filed-1", "Light and joy", catalog.Cell{Occasion: "diwali", Deity: "lakshmi"}},
	{"bird-1", "A peacock feather and a flute", catalog.Cell{Occasion: "janmashtami"}},
	{"bird-2", "Dancing peacocks with a flute", catalog.Cell{}},
	{"aarti-1", "सुखकर्ता दुःखहर्ता", catalog.Cell{Locale: "mr"}},
	{"emoji-1", "🪔", catalog.Cell{}},
}

func stocked(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t)
	f.add(shelf...)
	f.catchUp()
	return f
}

func TestSpellingsFindOneAnother(t *testing.T) {
	t.Parallel()
	f := stocked(t)
	for _, text := range []string{"deepavali", "दिवाली", "தீபாவளி", "DIWALI", "dipavaly"} {
		assert.ElementsMatch(t, []string{"en-1", "hi-1", "ta-1", "filed-1"}, f.matches(text), text)
	}
	assert.ElementsMatch(t, []string{"bird-1", "bird-2"}, f.matches("peacock"))
	assert.Empty(t, f.matches("diwali submarine"))
	assert.Equal(t, "aarti-1", f.search(Query{Text: "sukhkarta dukhharta"}).Hits[0].ID)
}

func TestTheQuerysOwnSpellingComesFirst(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	cards := []card{{"z", "शुभ दीपावली मित्रों", catalog.Cell{Occasion: "diwali", Theme: "family"}}}
	for i := range 3 * perKeyword {
		cards = append(cards, card{fmt.Sprint(i), "தீபாவளி", catalog.Cell{Occasion: "diwali"}})
	}
	f.add(cards...)
	f.catchUp()
	hits := f.search(Query{Text: "दीपावली"}).Hits
	assert.Equal(t, "z", hits[0].ID)
	assert.True(t, hits[1].Matched)
}

func TestAnyTextGivesAFullPage(t *testing.T) {
	t.Parallel()
	f := stocked(t)
	for _, text := range []string{"", "?!", "'; DROP TABLE assets; --", "a\x00\xff", "@ids $1", strings.Repeat("word ", 700)} {
		results := f.search(Query{Text: text, Limit: 5})
		assert.Len(t, results.Hits, 5, text)
		assert.Zero(t, results.Behind)
	}
	for _, query := range []Query{{Limit: -1}, {Limit: MaxLimit + 1}, {Text: strings.Repeat("a", maxQueryBytes+1)}} {
		_, err := Search(t.Context(), f.reader, f.taxonomy, f.embedder, query)
		assert.Equal(t, fault.Invalid, fault.CodeOf(err))
	}
}

func TestAnIDFindsTheAssetAndItsLike(t *testing.T) {
	t.Parallel()
	hits := stocked(t).search(Query{Text: "cards similar to BIRD-2."}).Hits
	assert.Equal(t, []string{"bird-2", "bird-1"}, []string{hits[0].ID, hits[1].ID})
}

func TestAHitSaysWhetherItIsInStock(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	changes := map[string]string{
		"published": `expires_at = now() + interval '1 day'`, "expired": `expires_at = now()`,
		"draft": `status = 'draft'`, "staged": `status = 'staged'`, "retired": `status = 'retired'`,
	}
	for status, change := range changes {
		f.add(card{id: status + "-1", title: "Lamp"})
		f.update(status+"-1", change)
	}
	f.catchUp()
	for query, want := range map[string]int{"lamp": len(changes) - 1, "retired-1": len(changes)} {
		hits := f.search(Query{Text: query}).Hits
		assert.Len(t, hits, want, query)
		for _, hit := range hits {
			assert.Equal(t, hit.ID, hit.Status+"-1")
		}
	}
}

func TestChangesShowBeforeAndAfterIndexing(t *testing.T) {
	t.Parallel()
	f := stocked(t)
	f.add(card{id: "new-1", title: "A peacock at dawn"})
	f.update("bird-1", `status = 'retired'`)
	f.update("bird-2", `title = 'An elephant'`)
	f.update("emoji-1", `caption = 'a clay lamp beside a peacock'`)
	f.update("filed-1", `also_under = '{deity:ganesha}'`)
	for _, behind := range []int64{5, 0} {
		assert.Equal(t, behind, f.search(Query{Text: "peacock"}).Behind)
		assert.ElementsMatch(t, []string{"new-1", "emoji-1"}, f.matches("peacock"))
		hits := f.search(Query{Text: "joy", Filter: catalog.Filter{Deities: []string{"ganesha"}}}).Hits
		require.Len(t, hits, 1)
		assert.Equal(t, "lakshmi", hits[0].Deity)
		f.catchUp()
	}
}

// model is a remote embedder that records its inputs.
type model struct {
	dimensions int
	texts      []string
	err        error
}

func (m *model) named(name string) Embedder {
	return NewRemote(name, 0, func(ctx context.Context, texts []string) ([][]float32, error) {
		if m.err != nil {
			return nil, m.err
		}
		m.texts = append(m.texts, texts...)
		vectors, err := Lexical(catalog.Builtin().Taxonomy).Embed(ctx, texts)
		for i := range vectors {
			vectors[i] = vectors[i][:m.dimensions]
		}
		return vectors, err
	})
}

func TestOnlyChangedTextIsEmbeddedAgain(t *testing.T) {
	t.Parallel()
	f, m := newFixture(t), &model{dimensions: 64}
	f.embedder = m.named("small")
	f.add(shelf...)
	f.catchUp()
	require.Len(t, m.texts, len(shelf))

	m.texts = nil
	f.update("en-1", `judge_score = 0.9, locale = 'hi-Latn'`)
	f.update("hi-1", `title = 'शुभ दीपावली'`)
	require.NoError(t, pgx.BeginFunc(t.Context(), f.pool, func(tx pgx.Tx) error {
		_, err := catalog.SaveTaxonomy(t.Context(), tx, []byte(`deities: [{id: ganesha, names: {mr: [सुखकर्ता]}}]`))
		return err
	}))
	ref, err := catalog.Load(t.Context(), f.pool)
	require.NoError(t, err)
	f.taxonomy = ref.Taxonomy
	f.catchUp()
	assert.ElementsMatch(t, []string{"शुभ दीपावली", "सुखकर्ता दुःखहर्ता"}, m.texts)
	assert.Equal(t, []string{"aarti-1"}, f.matches("Ganpati"))
}

func TestSpacesAreNeverMixed(t *testing.T) {
	t.Parallel()
	f, m := stocked(t), &model{dimensions: 64}
	check := func(behind int) {
		t.Helper()
		assert.EqualValues(t, behind, f.search(Query{Text: "peacock"}).Behind)
		assert.ElementsMatch(t, []string{"bird-1", "bird-2"}, f.matches("peacock"))
	}
	f.embedder = m.named("other")
	check(len(shelf))

	m.err = errors.New("the server is down")
	var err error
	for err == nil {
		_, err = Advance(t.Context(), f.pool, f.taxonomy, f.embedder)
	}
	require.ErrorIs(t, err, m.err)
	m.err = nil
	check(len(shelf))
	f.catchUp()
	check(0)

	m.dimensions = 32 // under the same name
	check(len(shelf))
	f.update("en-1", `title = 'Changed'`)
	f.catchUp()
	check(0)
	var others int
	require.NoError(t, f.pool.QueryRow(t.Context(), `SELECT count(*) FROM search_documents WHERE space <> 'other' OR vector_dims(embedding) <> 32`).Scan(&others))
	assert.Zero(t, others)
}

func TestFilteredPagesAreFullOnALargeIndex(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	cards := syntheticCards(exactBelow + 500)
	for i := range 12 {
		cards[i].Occasion = "rare"
	}
	for i := range cards {
		cards[i].Theme = "common"
	}
	f.add(cards...)
	var indexers errgroup.Group
	for range 2 {
		indexers.Go(func() (err error) {
			for more := true; more && err == nil; {
				more, err = Advance(t.Context(), f.pool, f.taxonomy, f.embedder)
			}
			return err
		})
	}
	require.NoError(t, indexers.Wait())
	s, err := readState(t.Context(), f.pool)
	require.NoError(t, err)
	require.True(t, s.HasHNSW)

	for _, filter := range []catalog.Filter{{}, {Occasions: []string{"rare"}}, {Themes: []string{"common"}}} {
		results := f.search(Query{Text: "nothing like it", Filter: filter, Limit: 12})
		require.Len(t, results.Hits, 12)
		assert.Zero(t, results.Behind)
		for _, hit := range results.Hits {
			assert.True(t, filter.Matches(hit.Cell))
		}
	}
	assert.Equal(t, cards[77].id, f.search(Query{Text: cards[77].title}).Hits[0].ID)
}

func TestRemoteGuardsBothDirections(t *testing.T) {
	t.Parallel()
	m := &model{dimensions: 8}
	_, err := m.named("m").Embed(t.Context(), []string{" ", strings.Repeat("த", 5000)})
	require.NoError(t, err)
	for _, sent := range m.texts {
		assert.True(t, sent != "" && len(sent) <= maxTextBytes && utf8.ValidString(sent))
	}
	for _, reply := range [][][]float32{nil, {{}}, {{1, 2, 3}}, {{1, float32(math.NaN())}}} {
		e := NewRemote("m", 2, func(context.Context, []string) ([][]float32, error) { return reply, nil })
		_, err := e.Embed(t.Context(), []string{"text"})
		assert.ErrorContains(t, err, "the embedding model m gave", fmt.Sprint(reply))
	}
}
