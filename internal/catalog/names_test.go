package catalog_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

func TestEveryValueHasANameInEveryLocale(t *testing.T) {
	t.Parallel()
	taxonomy := catalog.Builtin().Taxonomy
	for _, axis := range catalog.Axes {
		for _, term := range taxonomy.Terms(axis) {
			for _, locale := range taxonomy.IDs(catalog.AxisLocale) {
				assert.NotEmpty(t, term.Names[locale], "%s in %s", term.ID, locale)
				assert.Equal(t, term.ID, taxonomy.Canonical(axis, strings.ToUpper(taxonomy.Name(axis, term.ID, locale))))
			}
		}
	}
	assert.Equal(t, "Diwali", taxonomy.Name(catalog.AxisOccasion, "diwali", "or"))
	assert.Equal(t, "bihu", taxonomy.Name(catalog.AxisOccasion, "bihu", "hi"))
}

func TestLookupIsExactAndSuggestIsNot(t *testing.T) {
	t.Parallel()
	taxonomy := catalog.Builtin().Taxonomy
	for text, want := range map[string]string{
		"hi_IN": "hi", "HI-in": "hi", "hi-Deva": "hi", "hi-Latn-IN": "hi-Latn", "tam": "ta", " தமிழ் ": "ta",
		"ta-Latn": "ta-Latn", " Odia ": "Odia", "Tamill": "Tamill", "und": "und", "": "",
	} {
		assert.Equal(t, want, taxonomy.Canonical(catalog.AxisLocale, text), text)
	}
	for text, want := range map[string]string{"Diwlai": "diwali", "janmastami": "janmashtami", "Bihu": "", "Easter": "", "": ""} {
		got, _ := taxonomy.Suggest(catalog.AxisOccasion, text)
		assert.Equal(t, want, got, text)
	}
}

func TestMentions(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Happy Ram Navami":                "ram-navami",
		"Ramadan, a ram and a holiday":    "",
		"Tamil New Year":                  "puthandu",
		"Ganesha's blessings; Jai Ganesh": "ganesha blessing",
		"काली रात":                        "",
		"जय माँ काली":                     "kali",
		"आरती विठ्ठलाची":                  "vitthal",
		"शिवाजी महाराज":                   "",
		"দীপাবলির শুভেচ্ছা":               "diwali",
		"இனிய தமிழ்ப் புத்தாண்டு வாழ்த்துகள்": "puthandu",
	} {
		var ids []string
		for _, m := range catalog.Builtin().Taxonomy.Mentions(text) {
			ids = append(ids, m.ID)
			assert.Contains(t, text, m.Words)
		}
		assert.Equal(t, want, strings.Join(ids, " "), text)
	}
}

func TestForbids(t *testing.T) {
	t.Parallel()
	for cell, want := range map[catalog.Cell]bool{
		{Occasion: "eid-al-fitr", Deity: "ganesha"}:           true,
		{Occasion: "christmas", Deity: "someone unlisted"}:    true,
		{Occasion: "holi", Deity: "krishna", Theme: "humour"}: true,
		{Occasion: "diwali", Deity: "guru-nanak"}:             true,
		{Occasion: "guru-nanak-jayanti", Deity: "guru-nanak"}: false,
		{Occasion: "eid-al-fitr", Theme: "family"}:            false,
		{Occasion: "holi", Theme: "humour"}:                   false,
		{}:                                                    false,
	} {
		reason, forbidden := catalog.Builtin().Taxonomy.Forbids(cell)
		assert.Equal(t, want, forbidden, cell)
		assert.Equal(t, want, reason != "", cell)
	}
}

func BenchmarkMentions(b *testing.B) {
	taxonomy := catalog.Builtin().Taxonomy
	for b.Loop() {
		taxonomy.Mentions("आपको और आपके परिवार को दिवाली की शुभकामनाएं")
	}
}
