package catalog_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func load(t *testing.T, q postgres.Querier) *catalog.Reference {
	t.Helper()
	ref, err := catalog.Load(t.Context(), q)
	require.NoError(t, err)
	return ref
}

func save(t *testing.T, db *pgxpool.Pool, source string) (changes catalog.Changes, err error) {
	t.Helper()
	err = pgx.BeginFunc(t.Context(), db, func(tx pgx.Tx) (err error) {
		changes, err = catalog.SaveTaxonomy(t.Context(), tx, []byte(source))
		return err
	})
	return changes, err
}

const extension = `
locales:
  - {id: or, names: {en: [Odia], or: [ଓଡ଼ିଆ]}, script: Oriya, regions: [IN-OD]}
occasions:
  - {id: diwali, target: 60, names: {or: [ଦୀପାବଳି]}}
  - {id: mattu-pongal, names: {en: [Mattu Pongal]}, locales: [ta]}
  - {id: holi}
never:
  - {id: no-kali-at-dawn, occasions: [good-morning], deities: [kali], reason: Ours.}
`

func TestAFileExtendsTheTaxonomyFieldByField(t *testing.T) {
	t.Parallel()
	db := testkit.DB(t)
	for _, want := range []catalog.Changes{{Added: 3, Updated: 1, Unchanged: 1}, {Unchanged: 5}} {
		changes, err := save(t, db, extension)
		require.NoError(t, err)
		assert.Equal(t, want, changes)
	}
	taxonomy := load(t, db).Taxonomy
	assert.Same(t, taxonomy, load(t, db).Taxonomy)
	diwali, _ := taxonomy.Occasion("diwali")
	builtin, _ := catalog.Builtin().Taxonomy.Occasion("diwali")
	assert.Equal(t, []int{60, builtin.Fresh, 40}, []int{diwali.Target, diwali.Fresh, builtin.Target})
	assert.NotContains(t, builtin.Names, "or")
	for name, id := range map[string]string{"ଦୀପାବଳି": "diwali", "दिवाली": "diwali", "mattu pongal": "mattu-pongal"} {
		assert.Equal(t, id, taxonomy.Canonical(catalog.AxisOccasion, name))
	}
	assert.Equal(t, "pongal", catalog.Builtin().Taxonomy.Canonical(catalog.AxisOccasion, "mattu pongal"))
	_, forbidden := taxonomy.Forbids(catalog.Cell{Occasion: "good-morning", Deity: "kali"})
	assert.True(t, forbidden)

	_, err := save(t, db, "replace: true\nlocales: [{id: sw}]\noccasions: [{id: jamhuri}]")
	require.NoError(t, err)
	taxonomy = load(t, db).Taxonomy
	require.Len(t, taxonomy.Occasions, 1)
	assert.Equal(t, []string{"sw"}, taxonomy.Occasions[0].Locales)
	assert.Empty(t, taxonomy.Never)
}

func TestOnlyNamesScriptsAndRulesChangeHowAssetsAreFiled(t *testing.T) {
	t.Parallel()
	db := testkit.DB(t)
	for source, alike := range map[string]bool{
		"occasions: [{id: onam, target: 99, tone: Calm., locales: [ml, ta]}]":  true,
		"locales: [{id: ta, reach: 0.3, regions: [IN-KL]}]":                    true,
		"deities: [{id: kali, locales: [hi]}]":                                 true,
		"occasions: [{id: onam, names: {en: [Thiruvonam Day]}}]":               false,
		"themes: [{id: family, loose: [kin]}]":                                 false,
		"deities: [{id: indra}]":                                               false,
		"locales: [{id: mr, script: Modi}]":                                    false,
		"locales: [{id: en, endings: [ish]}]":                                  false,
		"never: [{id: ours, occasions: [onam], deities: [kali], reason: No.}]": false,
	} {
		before := load(t, db).Taxonomy
		_, err := save(t, db, source)
		require.NoError(t, err)
		assert.Equal(t, alike, load(t, db).Taxonomy.FilesAlike(before), source)
	}
}

func TestABadFileChangesNothing(t *testing.T) {
	t.Parallel()
	db := testkit.DB(t)
	for source, want := range map[string]string{
		"":                                              "it is empty",
		"occasions: [":                                  "line 1",
		"festivals: []":                                 `line 1: unknown key "festivals"`,
		"occasions:\n- id: holi\n  taget: 3":            `line 3: unknown key "taget"`,
		"occasions:\n- id: holi\n  target: lots":        "line 3",
		"occasions:\n- id: holi\n- id: holi":            `line 3, "holi" in occasions: line 2 has the same id`,
		"occasions: [{id: holi, days: 0}]":              "days must be",
		"occasions: [{id: holi, reach: .nan}]":          "reach must be",
		"occasions: [{target: 3}]":                      "an id is",
		"occasions: [~]":                                "an id is",
		"occasions: [{id: Holi}]":                       "already names holi",
		"occasions: [{id: x, locales: [Tamil]}]":        "did you mean ta?",
		"occasions: [{id: christmas, deities: [rama]}]": "a never rule",
		"occasions: [{id: x, target: 3, fresh: 9}]":     "fresh must be",
		"themes: [{id: x, names: {en: [Family]}}]":      "already names family",
		"locales: [{id: or, script: Odia}]":             "not a Unicode script",
		"never: [{id: x, deities: [rama]}]":             "needs a reason",
		"replace: true":                                 "at least one locale",
		"themes: []\n---\nthemes: []":                   "more than one",
	} {
		_, err := save(t, db, source)
		assert.ErrorContains(t, err, want, source)
		assert.Equal(t, fault.Invalid, fault.CodeOf(err), source)
	}
	assert.Same(t, catalog.Builtin(), load(t, db))
}

func TestARolledBackNameIsForgotten(t *testing.T) {
	t.Parallel()
	db, ctx := testkit.DB(t), t.Context()
	tx, err := db.Begin(ctx)
	require.NoError(t, err)
	require.NoError(t, catalog.AddName(ctx, tx, catalog.AxisOccasion, "diwali", "Tihar"))
	assert.Equal(t, "diwali", load(t, tx).Taxonomy.Canonical(catalog.AxisOccasion, "tihar"))
	assert.Equal(t, fault.Conflict, fault.CodeOf(catalog.AddName(ctx, tx, catalog.AxisOccasion, "holi", "Tihar")))
	assert.Equal(t, fault.NotFound, fault.CodeOf(catalog.AddName(ctx, tx, catalog.AxisOccasion, "bihu", "Rongali")))
	require.NoError(t, tx.Rollback(ctx))

	_, err = save(t, db, "themes: [{id: romance}]")
	require.NoError(t, err)
	assert.Equal(t, "tihar", load(t, db).Taxonomy.Canonical(catalog.AxisOccasion, "tihar"))
}

func day(t *testing.T, s string) date.Date {
	t.Helper()
	d, err := date.Parse(s)
	require.NoError(t, err)
	return d
}

func TestNextAndPrevious(t *testing.T) {
	t.Parallel()
	ref := catalog.Builtin()
	for _, c := range []struct{ occasion, region, asOf, next, previous string }{
		{"pongal", "IN-TN", "2027-01-02", "2027-01-15", "2026-01-14"},
		{"pongal", "IN-TN", "2027-01-18", "2027-01-15", "2027-01-15"}, // its fourth day
		{"holi", "IN-MH", "2026-03-01", "2026-03-03", ""},
		{"holi", "IN-UP", "2026-03-04", "2026-03-04", ""},
		{"puthandu", "", "2026-01-01", "2026-04-14", ""}, // dated for Tamil Nadu alone
		{"dhanteras", "", "2029-01-01", "", "2028-10-16"},
		{"good-morning", "", "2027-01-02", "", ""},
	} {
		o, _ := ref.Taxonomy.Occasion(c.occasion)
		next, ok := ref.Calendar.Next(o, []string{c.region}, day(t, c.asOf))
		assert.Equal(t, c.next, next.Date.String(), c)
		assert.Equal(t, c.next != "", ok, c)
		previous, _ := ref.Calendar.Previous(o, []string{c.region}, day(t, c.asOf))
		assert.Equal(t, c.previous, previous.Date.String(), c)
	}
	for _, o := range ref.Taxonomy.Occasions {
		assert.Equal(t, o.Undated, len(ref.Calendar.Events(o.ID)) == 0, o.ID)
	}
}

func TestASavedDateReplacesOnlyItsOwnOccurrence(t *testing.T) {
	t.Parallel()
	db := testkit.DB(t)
	_, err := save(t, db, "occasions: [{id: sankashti, per_year: 12}]")
	require.NoError(t, err)
	require.NoError(t, pgx.BeginFunc(t.Context(), db, func(tx pgx.Tx) error {
		return catalog.SaveEvents(t.Context(), tx, []catalog.Event{
			{Occasion: "pongal", Date: day(t, "2027-01-13")}, {Occasion: "pongal", Date: day(t, "2027-01-14")},
			{Occasion: "eid-al-fitr", Date: day(t, "2033-01-02")}, {Occasion: "eid-al-fitr", Date: day(t, "2033-12-23")},
			{Occasion: "sankashti", Date: day(t, "2027-01-25")}, {Occasion: "sankashti", Date: day(t, "2027-02-24")},
		})
	}))
	calendar := load(t, db).Calendar
	known, _ := calendar.Occurrence(catalog.Event{Occasion: "pongal", Date: day(t, "2027-01-15")})
	assert.Equal(t, "2027-01-14", known.Date.String())
	for occasion, added := range map[string]int{"pongal": 0, "eid-al-fitr": 2, "sankashti": 2} {
		assert.Len(t, calendar.Events(occasion), len(catalog.Builtin().Calendar.Events(occasion))+added, occasion)
	}
}
