package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/testkit"
	"github.com/sutradhar/sutradhar/internal/view"
)

func occasions(ids ...string) view.Selection {
	return view.Selection{Filter: catalog.Filter{Occasions: ids}}
}

func TestLastYearsCardsDoNotHideThisYearsNeed(t *testing.T) {
	t.Parallel()
	db, ref := testkit.DB(t), catalog.Builtin()
	pongal, _ := ref.Taxonomy.Occasion("pongal")
	var csv strings.Builder
	csv.WriteString("id,title,occasion,locale,created_at\nnew,x,pongal,ta,2026-12-01\n")
	for i := range 2 * pongal.Target {
		fmt.Fprintf(&csv, "old%d,x,pongal,ta,2026-01-05\n", i)
	}
	load(t, db, ingest.Assets, csv.String())
	publish(t, db, false)

	need := view.Need{Occasion: "pongal", Locale: "ta", EventDate: date.New(2027, time.January, 15)}
	board := view.Board{Reference: ref, View: read(t, db, catalog.Period{}), Today: today, Claims: []view.Claim{
		{Need: need, Cards: 1, Waived: 1},
		{Need: view.Need{Occasion: "pongal", Locale: "ta", EventDate: need.EventDate.Add(-1)}, Cards: 1}, // before the date was corrected
		{Need: view.Need{Occasion: "pongal", Locale: "ta", EventDate: date.New(2028, time.January, 15)}, Cards: 9},
	}}
	gaps := board.Gaps(occasions("pongal"), catalog.Period{}).Gaps
	require.Len(t, gaps, 1, "only the locale that the catalog stocks")
	g := gaps[0]
	assert.Equal(t, need, g.Need)
	assert.Equal(t, view.Thin, g.State)
	assert.Equal(t, []int{1, pongal.Fresh - 1, 2, pongal.Fresh - 4, 13}, []int{g.Fresh, g.Shortfall, g.InFlight, g.Open, g.DaysLeft})
}

func TestAnEmptyCatalogPlansForEveryLocaleThatKeepsAnOccasion(t *testing.T) {
	board := view.Board{Reference: catalog.Builtin(), Today: today}
	var locales []string
	for _, g := range board.Gaps(occasions("pongal"), catalog.Period{}).Gaps {
		locales = append(locales, g.Locale)
		assert.Equal(t, view.Missing, g.State)
	}
	assert.Equal(t, "ta", locales[0])
	assert.NotContains(t, locales, "pa")

	all := board.Gaps(view.Selection{}, catalog.Period{}).Gaps
	at := func(occasion string) int {
		return slices.IndexFunc(all, func(g view.Gap) bool { return g.Occasion == occasion })
	}
	assert.Less(t, at("pongal"), at("holi"))
	assert.Less(t, at("holi"), at("diwali"))
}

func TestADateIsNeverGuessed(t *testing.T) {
	board := view.Board{Reference: catalog.Builtin(), Today: date.New(2029, time.January, 1)}
	m := board.Gaps(occasions("dhanteras"), catalog.Period{})
	assert.Empty(t, m.Gaps)
	assert.Equal(t, []string{"dhanteras"}, m.NoDate)
}

func TestALocaleTakesItsRegionalDate(t *testing.T) {
	board := view.Board{Reference: catalog.Builtin(), Today: date.New(2026, time.February, 1)}
	marathi, _ := board.Gap("holi", "mr", 0)
	hindi, _ := board.Gap("holi", "hi", 0)
	assert.Equal(t, "2026-03-03", marathi.EventDate.String())
	assert.Equal(t, "2026-03-04", hindi.EventDate.String())
}

func TestTwoSharesOfThreeDoesNotWin(t *testing.T) {
	lucky, proven := view.Row{Impressions: 3, RatedShares: 2}, view.Row{Impressions: 10_000, RatedShares: 600}
	assert.Less(t, lucky.Shrunk(0.04), proven.Shrunk(0.04))
}
