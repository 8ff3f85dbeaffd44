package ingest_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/review"
)

// findings searches the catalog, and returns what it asks without the times of asking.
func (f fixture) findings() (all []string) {
	for _, kind := range []review.Kind{review.UnknownValue, review.Inference, review.Orphans, review.Outlier} {
		for _, item := range f.open(kind) {
			all = append(all, fmt.Sprint(item.ID, item.Summary, item.Count))
		}
	}
	return all
}

func TestSearchingAfterEachImportFindsWhatOneSearchOfAllDoes(t *testing.T) {
	f := newFixture(t)
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func(values ...string) string { return values[rng.IntN(len(values))] }
	for round := range 8 {
		cards, shares := "id,title,occasion,theme,status\n", "asset_id,date,shares,impressions\n"
		for _, id := range rng.Perm(60)[:40>>round+1] {
			cards += fmt.Sprintf("%d,%s,%s,%q,%s\n", id, pick("Card", "Head of Shiva"), pick("holi", "Teej"), pick("family", "family, Swings"), pick("live", "live", "live", "retired"))
		}
		for _, id := range rng.Perm(70)[:60>>round+1] {
			shares += fmt.Sprintf("%d,2027-01-0%d,%s,2000\n", id, 1+round%2, pick("40", "42", "45", "38", "900"))
		}
		f.load(ingest.Options{Kind: ingest.Signals, Daily: true}, shares)
		f.load(ingest.Options{Kind: ingest.Assets, Extraction: ingest.ExtractPropose}, cards)
		stepwise := f.findings()
		require.Greater(t, len(stepwise), 4)
		assert.Equal(t, f.rows(`asset_id, count(*)`, `signals WHERE asset_id NOT IN (SELECT id FROM assets) GROUP BY asset_id`), f.rows(`asset_id, signals`, `awaited_assets`))

		f.exec(`DELETE FROM cell_filings; DELETE FROM cell_outliers; UPDATE summary_progress SET revision = -1`)
		require.Equal(t, f.findings(), stepwise, "round %d", round)
	}
}

func TestASearchLeavesUnchangedCellsUnread(t *testing.T) {
	f := newFixture(t)
	f.load(assets, "id,title,occasion\na,Card,Teej\nb,Card,Nuakhai\n")
	f.open(review.UnknownValue)
	f.exec(`UPDATE assets SET status = 'retired' WHERE id = 'a'`) // only a search that read its cell would see this
	f.load(assets, "id,title,occasion\nc,Card,Nuakhai\n")
	f.open(review.UnknownValue)
	assert.Equal(t, []string{"Nuakhai|2", "Teej|1"}, f.rows(`subject->>'value', count`, `review_items`))
}

func TestHonestDailyFilesAreSeldomTakenForTotals(t *testing.T) {
	f := newFixture(t)
	const files = 100
	rng, refused := rand.New(rand.NewPCG(3, 4)), 0
	for range files {
		var file strings.Builder
		file.WriteString("asset_id,date,shares\n")
		days := 2 + rng.IntN(6)
		for asset := range 1 + rng.IntN(8) {
			most := 2 << rng.IntN(8)
			for day := range days {
				fmt.Fprintf(&file, "%d,2027-01-0%d,%d\n", asset, day+1, rng.IntN(most))
			}
		}
		_, err := f.ImportReader(t.Context(), "file", strings.NewReader(file.String()), ingest.Options{Kind: ingest.Signals, DryRun: true})
		if err != nil {
			require.Equal(t, fault.Invalid, fault.CodeOf(err), err)
			refused++
		}
	}
	assert.LessOrEqual(t, refused, files/100)
}

func TestAnAssetRewrittenDuringASearchIsJudgedByItsNewWords(t *testing.T) {
	t.Parallel()
	for rewritten, want := range map[string][]string{"a": {"b", "c"}, "b": {"a", "c"}} {
		t.Run(rewritten, func(t *testing.T) {
			f := newFixture(t)
			f.load(assets, "id,text\na,"+wish+"\nb,"+wish+"\nc,"+wish+"\n")
			turn, err := f.DB.Begin(t.Context())
			require.NoError(t, err)
			require.NoError(t, review.Refresh(t.Context(), turn))
			var search errgroup.Group
			search.Go(func() error {
				_, err := review.Relate(t.Context(), f.DB, nil)
				return err
			})
			assert.Eventually(t, func() bool {
				return len(f.rows(`pid`, `pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`)) > 0
			}, time.Minute, 10*time.Millisecond, "it has read the assets, and waits for its turn")
			f.load(assets, "id,text\n"+rewritten+",Something else altogether\n")
			require.NoError(t, turn.Commit(t.Context()))
			require.NoError(t, search.Wait())
			assert.Equal(t, want, f.only(review.Duplicate).Choices)
		})
	}
}

func TestFormerDuplicatesAreFoundAgainWhicheverIsRewrittenFirst(t *testing.T) {
	f := newFixture(t)
	const other = "Let every colour of spring find its way to your door and stay there all year"
	f.load(assets, "id,text\na,"+wish+"\nb,"+wish+"\n")
	f.only(review.Duplicate)
	f.load(assets, "id,text\nb,"+other+"\n")
	assert.Empty(t, f.open(review.Duplicate))
	f.load(assets, "id,text\na,"+other+"\n")
	assert.Equal(t, []string{"b", "a"}, f.only(review.Duplicate).Choices)
}
