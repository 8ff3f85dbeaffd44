package search

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/sashabaranov/go-openai"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

var (
	assetCount     = flag.Int("assets", 100_000, "size of BenchmarkNearest's catalog")
	kuralPath      = flag.String("thirukkural", "", "JSON Lines with id, text (Tamil) and en, for BenchmarkEnglishToTamil")
	embeddingURL   = flag.String("embedding-url", "", "base URL of an embeddings server that needs no key; default the lexical embedder")
	embeddingModel = flag.String("embedding-model", "", "the model to ask it for")
)

// syntheticCards returns seeded greetings in every locale: an occasion's name among
// words of which, as in real text, a few are common and most are rare. One in 100
// has the theme "percent" and one in 2,000 the theme "sliver".
func syntheticCards(n int) []card {
	random := rand.New(rand.NewPCG(1, 2))
	syllables := strings.Fields("ka ki ku ma mi mu na ni ra ri ru sha shu ta ti pa pu la li va vi ja jo de do ga go ha be sun")
	words := make([]string, 5000)
	for i := range words {
		for range 2 + random.IntN(3) {
			words[i] += syllables[random.IntN(len(syllables))]
		}
	}
	frequency := rand.NewZipf(random, 1.1, 3, uint64(len(words)-1))
	t := catalog.Builtin().Taxonomy
	cards := make([]card, n)
	for i := range cards {
		o := t.Occasions[random.IntN(len(t.Occasions))]
		c := card{id: fmt.Sprint("card-", i), Cell: catalog.Cell{Occasion: o.ID, Locale: o.Locales[random.IntN(len(o.Locales))]}}
		c.title = t.Name(catalog.AxisOccasion, o.ID, c.Locale)
		for range 5 + random.IntN(8) {
			c.title += " " + words[frequency.Uint64()]
		}
		switch {
		case i%2000 == 1:
			c.Theme = "sliver"
		case i%100 == 0:
			c.Theme = "percent"
		default:
			c.Theme = o.Themes[random.IntN(len(o.Themes))]
		}
		cards[i] = c
	}
	return cards
}

func benchFixture(b *testing.B) *fixture {
	b.Helper()
	f := newFixture(b)
	if *embeddingURL == "" {
		return f
	}
	config := openai.DefaultConfig("")
	config.BaseURL = *embeddingURL
	client := openai.NewClientWithConfig(config)
	f.embedder = NewRemote(*embeddingModel, 0, func(ctx context.Context, texts []string) ([][]float32, error) {
		reply, err := client.CreateEmbeddings(ctx, openai.EmbeddingRequest{Input: texts, Model: openai.EmbeddingModel(*embeddingModel)})
		vectors := make([][]float32, len(reply.Data))
		for _, d := range reply.Data {
			vectors[d.Index] = d.Embedding
		}
		return vectors, err
	})
	return f
}

func p95(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)*95/100].Seconds() * 1000
}

// BenchmarkNearest compares the vector search with an exact scan, for queries that
// are not in the index. It also times the whole hybrid search. Run it with -benchtime 200x.
func BenchmarkNearest(b *testing.B) {
	const k, queryCount = 10, 200
	f, ctx := benchFixture(b), b.Context()
	cards := syntheticCards(*assetCount + queryCount)
	f.add(cards[:*assetCount]...)
	start := time.Now()
	f.catchUp()
	b.Logf("indexed %d assets in %s", *assetCount, time.Since(start).Round(time.Second))
	_, err := f.pool.Exec(ctx, `VACUUM ANALYZE`) // as autovacuum soon would
	require.NoError(b, err)

	for _, filter := range []struct {
		name   string
		themes []string
	}{{"100%", nil}, {"1%", []string{"percent"}}, {"0.05%", []string{"sliver"}}} {
		b.Run(filter.name, func(b *testing.B) {
			var vectorTimes, hybridTimes []time.Duration
			found, wanted := 0, 0
			for i := 0; b.Loop(); i++ {
				words := strings.Fields(cards[*assetCount+i%queryCount].title)
				query := Query{Text: strings.Join(words[:min(len(words), 6)], " "), Filter: catalog.Filter{Themes: filter.themes}}
				s := &searcher{taxonomy: f.taxonomy, query: query}
				require.NoError(b, s.understand(ctx, f.reader, f.embedder))
				require.NoError(b, postgres.Snapshot(ctx, f.reader, func(tx pgx.Tx) error {
					start := time.Now()
					require.NoError(b, s.begin(ctx, tx))
					got, err := s.nearest(ctx, k)
					require.NoError(b, err)
					vectorTimes = append(vectorTimes, time.Since(start))
					exact, err := s.nearestExactly(ctx, k)
					wanted += len(exact)
					found += len(slices.DeleteFunc(exact, func(id string) bool { return !slices.Contains(got, id) }))
					return err
				}))
				start := time.Now()
				f.search(query)
				hybridTimes = append(hybridTimes, time.Since(start))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(found)/float64(wanted), "recall@10")
			b.ReportMetric(p95(vectorTimes), "vector-p95-ms")
			b.ReportMetric(p95(hybridTimes), "hybrid-p95-ms")
		})
	}
}

// BenchmarkEnglishToTamil indexes the Tamil couplets alone, and searches for each
// by its English prose.
func BenchmarkEnglishToTamil(b *testing.B) {
	if *kuralPath == "" {
		b.Skip("its data is not in the repository; name the file with -args -thirukkural")
	}
	source, err := os.ReadFile(*kuralPath)
	require.NoError(b, err)
	var cards []card
	var english []string
	for line := range bytes.Lines(source) {
		var kural struct{ ID, Text, En string }
		require.NoError(b, json.Unmarshal(line, &kural))
		cards, english = append(cards, card{id: kural.ID, title: kural.Text}), append(english, kural.En)
	}
	f := benchFixture(b)
	f.add(cards...)
	f.catchUp()
	found := 0
	for b.Loop() {
		found = 0
		for i, text := range english {
			if slices.ContainsFunc(f.search(Query{Text: text}).Hits, func(h Hit) bool { return h.ID == cards[i].id }) {
				found++
			}
		}
	}
	b.ReportMetric(float64(found)/float64(len(cards)), "recall@10")
}
