package scope_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/scope"
)

func TestPeriods(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"shares last month":                     "2026-12-01 2026-12-31",
		"shares last week":                      "2026-12-21 2026-12-27",
		"shares in the past week":               "2026-12-27 2027-01-02",
		"shares in the last 30 days":            "2026-12-04 2027-01-02",
		"shares last quarter":                   "2026-10-01 2026-12-31",
		"shares two months ago":                 "2026-11-01 2026-11-30",
		"shares yesterday":                      "2027-01-01 2027-01-01",
		"shares in March":                       "2026-03-01 2026-03-31",
		"shares since October":                  "2026-10-01 ",
		"shares before October":                 " 2026-09-30",
		"shares after October":                  "2026-11-01 ",
		"shares until October":                  " 2026-10-31",
		"shares in 2026":                        "2026-01-01 2026-12-31",
		"shares from 2026-11-01 to 2026-11-09":  "2026-11-01 2026-11-09",
		"shares from October to December":       "2026-10-01 2026-12-31",
		"How did last Diwali go?":               "2026-10-04 2026-11-16",
		"which festivals are in March":          "2027-03-01 2027-03-31",
		"what is coming up in the next 30 days": "2027-01-02 2027-02-01",
		"gaps within six weeks":                 "2027-01-02 2027-02-13",
		"agle mahine kaunse tyohar hain":        "2027-02-01 2027-02-28",
		"पिछले ३ महीनों में शेयर दर क्या थी":      "2026-10-03 2027-01-02",
		"how many Holi cards do we have today":    " ",
		"when is the next Pongal":                 " ",
		"gaps for Holi for next week's standup":   " ",
		"I was on leave last week. Any Holi gaps": " ",
	} {
		q := resolve(text)
		assert.Equal(t, want, q.Period.Since.String()+" "+q.Period.Until.String(), text)
		assert.Equal(t, scope.KindView, q.Kind, "%s: %v", text, q.Unapplied)
	}
}

func TestOrders(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]struct {
		count  int
		budget bool
	}{
		"Commission 24 Pongal cards":                        {count: 24},
		"commission 1,200 Pongal cards":                     {count: 1200},
		"commission 2050 cards for Holi":                    {count: 2050},
		"make twenty-five Holi cards in the next 10 days":   {count: 25},
		"order two dozen Onam cards":                        {count: 24},
		"make a dozen for Diwali 2027":                      {count: 12},
		"make one Holi card":                                {count: 1},
		"होली के १५ कार्ड बनवाओ":                            {count: 15},
		"holi ke do card bana do":                           {count: 2},
		"রথযাত্রার ১২টা কার্ড বানাও":                        {count: 12},
		"We can only afford 25 cards. Where should they go": {25, true},
		"What should we make for 15 August?":                {},
		"I have two designers free, what do I give them?":   {},
	} {
		q := resolve(text)
		assert.Equal(t, scope.KindCommission, q.Kind, text)
		assert.Equal(t, want.count, q.Count, text)
		assert.Equal(t, want.budget, q.Budget, text)
		assert.Empty(t, q.Unapplied, text)
	}
}

func TestExclusions(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]catalog.Filter{
		"Diwali gaps except Tamil and Telugu":      {Locales: []string{"ta", "te"}},
		"Diwali gaps, but not in Tamil":            {Locales: []string{"ta"}},
		"Diwali cards not in Tamil, how many":      {Locales: []string{"ta"}},
		"make 10 Diwali cards, no Lakshmi":         {Deities: []string{"lakshmi"}},
		"tamil ke alawa diwali ke kitne card hain": {Locales: []string{"ta"}},
		"தமிழ் தவிர தீபாவளி கார்டுகள் எத்தனை":       {Locales: []string{"ta"}},
		"is Diwali short or not, no need to detail": {},
	} {
		q := resolve(text)
		assert.Equal(t, want, q.Except, text)
		assert.Equal(t, catalog.Filter{Occasions: []string{"diwali"}}, q.Filter, text)
	}
	assert.Equal(t, []string{"kn"}, resolve("Which festivals have no Kannada cards?").Filter.Locales)
}

func TestRankings(t *testing.T) {
	t.Parallel()
	q := resolve("Which language has the worst share rate, Holi vs Diwali?")
	assert.Equal(t, []catalog.Axis{catalog.AxisOccasion, catalog.AxisLocale}, q.By)
	assert.True(t, q.Worst)
	assert.Empty(t, resolve("share rate of the prosperity theme").By)
}

func TestAQualifierThatIsNotAppliedIsNeverAHit(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"How many Diwali cards with peacocks?":            "peacocks",
		"How many Diwali cards? Only ones with peacocks.": "peacocks",
		"How many Diwali cards did we have last month?":   "last month",
		"How many cards are there without a deity?":       "without",
		"Is Pongal covered in Odia?":                      "Odia",
		"How many Holi cards have more than 100 shares?":  "100",
		"Share rate of Holi cards next month":             "next month",
		"How many holy cards do we have?":                 "holy",
		"How many Holi cards score above 0.8?":            "0.8",
		"How many Holi cards have 0 shares?":              "0",
	} {
		q := resolve(text)
		assert.Equal(t, scope.KindExplore, q.Kind, text)
		assert.Equal(t, want, strings.Join(q.Unapplied, " "), text)
	}
}

func TestEveryNameOfTheTaxonomyResolves(t *testing.T) {
	t.Parallel()
	for _, axis := range catalog.Axes {
		for _, term := range catalog.Builtin().Taxonomy.Terms(axis) {
			for _, names := range term.Names {
				for _, name := range names {
					var want catalog.Filter
					*want.At(axis) = []string{term.ID}
					assert.Equal(t, want, resolve("how many "+name+" cards").Filter, name)
				}
			}
		}
	}
}

func FuzzResolve(f *testing.F) {
	for _, l := range readQuestions(f, ownQuestions) {
		f.Add(l.Question)
	}
	for _, seed := range []string{"", "?", "\xff\x00", "except", "no no", "last", "9999999999999999999999 dozen", "next 999 years", "ि्", "1,1,1", "for meeting"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		q := resolve(text)
		require.Equal(t, q, resolve(text))
		require.NotEmpty(t, q.Kind)
		require.GreaterOrEqual(t, scope.ResolveNote(catalog.Builtin(), text, today).Count, 0)
		require.GreaterOrEqual(t, q.Count, 0)
		if q.Kind == scope.KindView {
			require.Empty(t, q.Unapplied)
			require.NotEmpty(t, q.Topic)
			require.True(t, q.Period.Until.IsZero() || q.Period.Since <= q.Period.Until)
		}
		for _, axis := range catalog.Axes {
			require.Subset(t, catalog.Builtin().Taxonomy.IDs(axis), append(*q.Filter.At(axis), *q.Except.At(axis)...))
		}
	})
}
