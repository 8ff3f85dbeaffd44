package view_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/testkit"
	"github.com/sutradhar/sutradhar/internal/view"
)

var today = date.New(2027, time.January, 2)

func load(t *testing.T, db *pgxpool.Pool, kind ingest.Kind, csv string) {
	t.Helper()
	_, err := ingest.New(db, ingest.DefaultSettings(), time.UTC).ImportReader(t.Context(), "t.csv", strings.NewReader(csv),
		ingest.Options{Kind: kind, Daily: kind == ingest.Signals})
	require.NoError(t, err)
}

func publish(t *testing.T, db *pgxpool.Pool, full bool) view.Published {
	t.Helper()
	p, err := view.Publish(t.Context(), db, full, func(pgx.Tx, view.Published) error { return nil })
	require.NoError(t, err)
	return p
}

func read(t *testing.T, db *pgxpool.Pool, period catalog.Period) (s view.Snapshot) {
	t.Helper()
	require.NoError(t, postgres.Snapshot(t.Context(), db, func(tx pgx.Tx) (err error) {
		if s, err = new(view.Reader).Read(t.Context(), tx); err == nil {
			s, err = s.During(t.Context(), tx, catalog.Filter{}, period)
		}
		return err
	}))
	return s
}

// shadow is the catalog as a test keeps it, with no SQL.
type shadow struct {
	cells   map[string]catalog.Cell
	live    map[string]bool
	signals map[string]map[date.Date][2]int64
}

func (s shadow) count(period catalog.Period) map[catalog.Cell][3]int64 {
	counts := map[catalog.Cell][3]int64{}
	for id, cell := range s.cells {
		c := counts[cell]
		if s.live[id] {
			c[0]++
		}
		for day, signal := range s.signals[id] {
			if period.Contains(day) {
				c[1], c[2] = c[1]+signal[0], c[2]+signal[1]
			}
		}
		counts[cell] = c
	}
	return counts
}

func (s shadow) randomImport(rng *rand.Rand) (ingest.Kind, string) {
	pick := func(values ...string) string { return values[rng.IntN(len(values))] }
	ids := rng.Perm(30)[:[]int{1, 1, 5, 20}[rng.IntN(4)]] // few dirty cells and many are counted in different ways
	if rng.IntN(2) == 0 {
		csv := "asset_id,date,impressions,shares\n"
		for _, n := range ids { // some are for assets that have not arrived
			id, day, shown := fmt.Sprint("a", n), today.Add(-1-rng.IntN(6)), 50+rng.Int64N(100)
			if s.signals[id] == nil {
				s.signals[id] = map[date.Date][2]int64{}
			}
			s.signals[id][day] = [2]int64{shown, shown / 10}
			csv += fmt.Sprintf("%s,%s,%d,%d\n", id, day, shown, shown/10)
		}
		return ingest.Signals, csv
	}
	csv, stay := "id,title,occasion,locale,deity,theme,status,expires_at,judge_score,brief_id\n", rng.IntN(2) == 0
	for _, n := range ids {
		id, status, expires := fmt.Sprint("a", n), pick("published", "published", "staged", "retired"), pick("", "", "2020-01-01", "2099-01-01")
		c := catalog.Cell{Occasion: pick("diwali", "holi", "zzyzx"), Locale: pick("hi", "ta"), Deity: pick("", "krishna"), Theme: pick("family", "")}
		if was, ok := s.cells[id]; ok && stay {
			c = was
		}
		s.cells[id], s.live[id] = c, status == "published" && expires != "2020-01-01"
		csv += strings.Join([]string{id, "x", c.Occasion, c.Locale, c.Deity, c.Theme, status, expires, pick("", "0.2", "0.7", "0.9"), pick("", "b1", "b2")}, ",") + "\n"
	}
	return ingest.Assets, csv
}

func TestAfterAnyImportsTheViewEqualsARebuildAndAPlainCount(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			db, rng := testkit.DB(t), rand.New(rand.NewPCG(seed, 0))
			s := shadow{map[string]catalog.Cell{}, map[string]bool{}, map[string]map[date.Date][2]int64{}}
			deliveries := func() []string {
				rows, err := postgres.Column[string](t.Context(), db, `SELECT d::text FROM view_deliveries d ORDER BY 1`)
				require.NoError(t, err)
				return rows
			}
			for range 6 {
				for range 1 + rng.IntN(5) {
					kind, csv := s.randomImport(rng)
					load(t, db, kind, csv)
					if rng.IntN(2) == 0 {
						publish(t, db, false)
					}
				}
				publish(t, db, false)
				for _, period := range []catalog.Period{{}, {Since: today.Add(-4)}, {Since: today.Add(-5), Until: today.Add(-3)}, {Until: today.Add(-6)}} {
					got := map[catalog.Cell][3]int64{}
					for row := range read(t, db, period).Cells() {
						got[row.Cell] = [3]int64{int64(row.Assets), row.Impressions, row.Shares}
						require.Equal(t, row.Assets, row.Tiers.Top+row.Tiers.Good+row.Tiers.Weak+row.Tiers.Unscored)
					}
					require.Equal(t, s.count(period), got, "period %v", period)
				}
			}
			incremental, delivered := read(t, db, catalog.Period{}).Rollup(view.Selection{}, catalog.Axes...), deliveries()
			publish(t, db, true)
			assert.Equal(t, read(t, db, catalog.Period{}).Rollup(view.Selection{}, catalog.Axes...), incremental)
			assert.Equal(t, deliveries(), delivered)
		})
	}
}

func TestAnExpiryThatPassesDirtiesItsCell(t *testing.T) {
	t.Parallel()
	db := testkit.DB(t)
	load(t, db, ingest.Assets, "id,title,occasion,expires_at\na,x,holi,2099-01-01\nb,x,diwali,\n")
	publish(t, db, false)
	assert.False(t, publish(t, db, false).Changed, "a pass with nothing to do makes no version")

	// Time passes: the stored instants move into the past, and no writer marks anything.
	_, err := db.Exec(t.Context(), `
		UPDATE assets SET expires_at = now() - interval '2 minutes' WHERE id = 'a';
		UPDATE view_cells SET next_expiry = now() - interval '2 minutes' WHERE next_expiry IS NOT NULL;
		UPDATE view_state SET next_expiry = now() - interval '2 minutes'`)
	require.NoError(t, err)
	assert.True(t, read(t, db, catalog.Period{}).Behind)

	assert.EqualValues(t, 1, publish(t, db, false).Cells)
	s := read(t, db, catalog.Period{})
	assert.False(t, s.Pending)
	assert.Equal(t, 1, s.Total(view.Selection{}).Assets)
	assert.Equal(t, 1, s.Total(view.Selection{}).Expired)
}

func TestAReaderNeitherWaitsForAVersionNorSeesHalfOfOne(t *testing.T) {
	t.Parallel()
	db := testkit.DB(t)
	load(t, db, ingest.Assets, "id,title,occasion\na,x,holi\n")
	publish(t, db, false)
	load(t, db, ingest.Assets, "id,title,occasion\na,x,diwali\nb,x,diwali\n")

	_, err := view.Publish(context.WithoutCancel(t.Context()), db, false, func(pgx.Tx, view.Published) error {
		during := read(t, db, catalog.Period{})
		assert.EqualValues(t, 1, during.Version)
		assert.Equal(t, 1, during.Cell(catalog.Cell{Occasion: "holi"}).Assets)
		load(t, db, ingest.Assets, "id,title,occasion\nc,x,diwali\n") // nor does a writer wait
		return nil
	})
	require.NoError(t, err)
	after := read(t, db, catalog.Period{})
	assert.Equal(t, 2, after.Total(view.Selection{}).Assets)
	assert.True(t, after.Pending, "the mark made meanwhile waits for the next pass")
}
