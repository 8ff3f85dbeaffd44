package ingest_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/sample"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

var catalogSize = flag.Int("assets", 200_000, "assets in the catalog of BenchmarkSearches")

// BenchmarkSearches times each search after a whole catalog is imported, and after 100 of its rows change.
func BenchmarkSearches(b *testing.B) {
	ctx, im := b.Context(), ingest.New(testkit.DB(b), ingest.DefaultSettings(), kolkata)
	load := func(opts ingest.Options, file io.Reader) {
		_, err := im.ImportReader(ctx, "sample.csv", file, opts)
		require.NoError(b, err)
	}
	search := func() map[string]time.Duration {
		took := map[string]time.Duration{}
		for _, stage := range ingest.Searches {
			start := time.Now()
			if stage == ingest.StageRelationships {
				_, err := review.Relate(ctx, im.DB, nil)
				require.NoError(b, err)
			}
			require.NoError(b, pgx.BeginFunc(ctx, im.DB, func(tx pgx.Tx) error { return review.Refresh(ctx, tx, ingest.Questions[stage]...) }))
			took[stage] = time.Since(start)
		}
		return took
	}
	var cards, shares bytes.Buffer
	require.NoError(b, sample.Catalog{Seed: 1, Assets: *catalogSize, SignalsPerCard: 2, Today: date.New(2027, 1, 2)}.Write(&cards, &shares))
	load(assets, &cards)
	load(ingest.Options{Kind: ingest.Signals, Daily: true}, &shares)
	whole := search()

	var small map[string]time.Duration
	for round := 1; b.Loop(); round++ {
		cards.Reset()
		cards.WriteString("id,title\n")
		for i := range 100 {
			fmt.Fprintf(&cards, "sample-%07d,Card %d of round %d\n", i**catalogSize/100+round, i, round)
		}
		load(assets, &cards)
		small = search()
	}
	b.ReportMetric(0, "ns/op")
	for stage := range whole {
		b.ReportMetric(float64(whole[stage].Milliseconds()), stage+"-all-ms")
		b.ReportMetric(float64(small[stage].Milliseconds()), stage+"-100-ms")
	}
}
