package sandbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func seeded(t *testing.T, sql string) *pgxpool.Pool {
	t.Helper()
	db := testkit.DB(t)
	_, err := db.Exec(t.Context(), sql)
	require.NoError(t, err)
	return db
}

const smallCatalog = `
	INSERT INTO assets (id, title, occasion, locale, theme, judge_score, status, created_at, expires_at) VALUES
		('a', 'A', 'diwali', 'hi', 'family', 0.79, 'published', '2026-01-01', NULL),
		('b', 'B', 'diwali', 'ta', 'family', NULL, 'published', '2026-01-01', NULL),
		('c', 'C', 'pongal', 'ta', '', 0.3, 'published', NULL, '2020-01-01'),
		('d', 'D', 'pongal', 'ta', '', NULL, 'draft', NULL, NULL);
	INSERT INTO signals (asset_id, date, shares, impressions) VALUES
		('a', '2026-01-02', 10, 100), ('a', '2026-02-02', 50, NULL), ('b', '2026-01-09', 30, 100),
		('c', '2026-01-09', 1, 0), ('unknown', '2026-01-09', 999, 999)`

func TestAssetsAndSignals(t *testing.T) {
	t.Parallel()
	api := sandbox.Catalog(sandbox.Source{DB: seeded(t, smallCatalog)})
	box := sandbox.New(sandbox.DefaultSettings())
	for _, c := range []struct{ call, fields, want string }{
		{`assets()`, `r.id, r.shares, r.impressions, r.rate`, `[["a", 60, 100, 0.1], ["b", 30, 100, 0.3]]`},
		{`assets({status: "any", locale: "ta", order: "rate"})`, `r.id`, `[["b"], ["c"], ["d"]]`},
		{`assets({status: "any", order: "shares", ascending: true, limit: 2, offset: 1})`, `r.id`, `[["c"], ["b"]]`},
		{`assets({status: "any", min_impressions: 1, ids: ["b", "c"]})`, `r.id, r.created_at`, `[["b", "2026-01-01"]]`},
		{`assets({ids: []})`, `r.id`, `[]`},
		{`assets({occasion: "it's"})`, `r.id`, `[]`},
		{`signals()`, `r.assets, r.rated_assets, r.asset_days, r.shares, r.impressions, r.rate, +r.rate_error.toFixed(9)`, `[[3, 2, 4, 91, 200, 0.2, 0.1]]`},
		{`signals({theme: "humour"})`, `r.assets, r.shares, r.rate, r.rate_error`, `[[0, 0, null, null]]`},
		{`signals({by: ["month", "occasion", "month"]})`, `r.month, r.occasion, r.shares`, `[["2026-01", "diwali", 40], ["2026-01", "pongal", 1], ["2026-02", "diwali", 50]]`},
		{`signals({by: "age_weeks"})`, `r.age_weeks, r.shares`, `[[0, 10], [1, 30], [4, 50], [null, 1]]`},
		{`signals({by: "judge_tier"})`, `r.judge_tier, r.shares`, `[["good", 60], ["unscored", 30], ["weak", 1]]`},
		{`signals({by: "judge_band"})`, `r.judge_band, r.shares`, `[[0.3, 1], [0.7, 60], [null, 30]]`},
		{
			`signals({by: ["asset", "date", "week", "weekday", "year", "brief"], since: "2026-01-09", until: "2026-01-09", status: "live"})`,
			`r.asset, r.date, r.week, r.weekday, r.year, r.brief`, `[["b", "2026-01-09", "2026-01-05", 5, 2026, null]]`,
		},
	} {
		got, err := box.Run(t.Context(), script(fmt.Sprintf(`return (await catalog.%s).map((r: any) => [%s])`, c.call, c.fields)), api, nil)
		require.NoError(t, err, c.call)
		require.JSONEq(t, c.want, string(got), c.call)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	t.Parallel()
	api := sandbox.Catalog(sandbox.Source{DB: seeded(t, smallCatalog)})
	settings := sandbox.DefaultSettings()
	settings.Rows = 3
	box := sandbox.New(settings)
	for call, want := range map[string]string{
		`cells({locales: "ta"})`:                            `no option "locales"; use occasion, locale, deity, theme, since, until, by`,
		`cells({by: ["colour"]})`:                           `"colour" is not an axis`,
		`cells({locale: 5})`:                                "locale must be a string or a list of strings",
		`cells({locale: []})`:                               "locale is an empty list",
		`cells({since: "monday"})`:                          "YYYY-MM-DD",
		`cells({since: 2026})`:                              "since must be a date",
		`cells({since: "2026-02-01", until: "2026-01-01"})`: "is after until",
		`assets({limit: -1})`:                               "limit must be a whole number",
		`assets({order: "best"})`:                           `order cannot be "best"`,
		`assets({ids: "\0"})`:                               "NUL",
		`assets({status: "any"})`:                           "more than 3 rows",
		`signals({by: "a.title"})`:                          `by cannot be "a.title"`,
		`search("lamps")`:                                   "must be an object",
		`search({query: "lamp", deity: ""})`:                "cannot filter by",
		`search({query: " "})`:                              "give the words",
	} {
		_, err := box.Run(t.Context(), script("return catalog."+call), api, nil)
		require.Contains(t, scriptError(t, err), want, call)
	}
}

func TestCallsReachTheirSourceWithIDs(t *testing.T) {
	t.Parallel()
	api := sandbox.Catalog(sandbox.Source{
		Resolve: func(_ context.Context, f catalog.Filter) (catalog.Filter, error) {
			require.Equal(t, []string{"Tamil"}, f.Locales)
			return catalog.Filter{Locales: []string{"ta"}}, nil
		},
		Calendar: func(_ context.Context, f catalog.Filter, days int) ([]sandbox.Festival, error) {
			return []sandbox.Festival{{Region: f.Locales[0], DaysLeft: days, Date: date.New(2027, 1, 15)}}, nil
		},
		Search: func(_ context.Context, query string, f catalog.Filter, limit int) ([]sandbox.Hit, error) {
			return []sandbox.Hit{{ID: f.Locales[0], Title: query, Score: float64(limit), Status: "staged"}}, nil
		},
	})
	got, err := sandbox.New(sandbox.DefaultSettings()).Run(t.Context(), script(`
		const [day] = await catalog.calendar({locale: "Tamil"});
		return [day.region, day.days_left, day.date, await catalog.search({locale: "Tamil", query: "pot", limit: 3})]`), api, nil)
	require.NoError(t, err)
	require.JSONEq(t, `["ta", 90, "2027-01-15", [{"id": "ta", "title": "pot", "score": 3, "status": "staged"}]]`, string(got))
}

type report[Row any] struct {
	Findings []finding
	Rows     []Row
}

type finding struct {
	Code string
	catalog.Cell
	Figures []float64
}

func runBundled[Row any](t *testing.T, name string, from sandbox.Source, f catalog.Filter) report[Row] {
	t.Helper()
	source, ok := sandbox.Bundled(name)
	require.True(t, ok)
	data, err := sandbox.New(sandbox.DefaultSettings()).Run(t.Context(), source, sandbox.Catalog(from), sandbox.Params(f, catalog.Period{}))
	require.NoError(t, err)
	var r report[Row]
	require.NoError(t, json.Unmarshal(data, &r))
	return r
}

func TestCoverageGridShowsZeros(t *testing.T) {
	t.Parallel()
	cells := func(context.Context, []catalog.Axis, catalog.Filter, catalog.Period) ([]sandbox.Cell, error) {
		return []sandbox.Cell{
			{Cell: catalog.Cell{Occasion: "diwali", Locale: "hi"}, Assets: 2},
			{Cell: catalog.Cell{Occasion: "pongal", Locale: "ta"}, Assets: 5},
		}, nil
	}
	got := runBundled[json.RawMessage](t, "coverage-grid", sandbox.Source{Cells: cells}, catalog.Filter{Locales: []string{"hi", "ta", "bn"}})
	require.Equal(t, []finding{
		{Code: "grid.filled", Figures: []float64{7, 2, 6}},
		{Code: "grid.fullest", Cell: catalog.Cell{Occasion: "pongal", Locale: "ta"}, Figures: []float64{5}},
	}, got.Findings)
	require.JSONEq(t, `{"occasion": "pongal", "bn": 0, "hi": 0, "ta": 5, "total": 5}`, string(got.Rows[0]))
}

type lift struct {
	Theme           string
	Lift, Low, High float64
	Clear           bool
}

func TestThemeLiftIsNotFooledByAFestivalOrAViralCard(t *testing.T) {
	t.Parallel()
	db := testkit.DB(t)
	random := rand.New(rand.NewPCG(1, 2))
	var batch pgx.Batch
	add := func(cards int, occasion, theme string, rate float64) {
		for range cards {
			id := fmt.Sprint(batch.Len())
			batch.Queue(`INSERT INTO assets (id, occasion, theme) VALUES ($1, $2, $3)`, id, occasion, theme)
			batch.Queue(`INSERT INTO signals (asset_id, date, shares, impressions) VALUES ($1, '2026-01-01', $2, 100000)`, id, int(100000*rate*(0.5+random.Float64())))
		}
	}
	add(100, "diwali", "prosperity", 0.10) // high only because Diwali is
	add(100, "diwali", "family", 0.10)
	add(200, "holi", "family", 0.02)
	add(30, "holi", "humour", 0.04)
	add(200, "onam", "family", 0.02)
	add(9, "onam", "nature", 0.02)
	add(1, "onam", "nature", 0.50)
	require.NoError(t, db.SendBatch(t.Context(), &batch).Close())

	got := runBundled[lift](t, "theme-lift", sandbox.Source{DB: db}, catalog.Filter{Themes: []string{"prosperity", "humour", "nature"}})
	require.Equal(t, []string{"lift.more", "humour"}, []string{got.Findings[0].Code, got.Findings[0].Theme})
	require.Len(t, got.Rows, 3)
	truth := map[string]float64{"prosperity": 1, "humour": 2, "nature": 1}
	for _, row := range got.Rows {
		require.True(t, row.Low <= truth[row.Theme] && truth[row.Theme] <= row.High, "%+v", row)
		require.Equal(t, row.Theme == "humour", row.Clear, "%+v", row)
	}
}

func TestFreshnessDecayFindsTheHalfLife(t *testing.T) {
	t.Parallel()
	db := seeded(t, `
		INSERT INTO assets (id, locale, created_at) SELECT i, CASE WHEN i < 5 THEN 'hi' ELSE 'ta' END, '2026-01-01'::date + i FROM generate_series(1, 8) i;
		INSERT INTO signals (asset_id, date, shares, impressions)
		SELECT id, created_at + 7 * week, 800 * 0.5 ^ (week / 3.0), CASE WHEN locale = 'hi' THEN 10000 END FROM assets, generate_series(0, 6) week`)
	got := runBundled[struct{ Relative float64 }](t, "freshness-decay", sandbox.Source{DB: db}, catalog.Filter{})
	require.Equal(t, []finding{{Code: "decay.rate", Figures: []float64{8, 0, 2, 6}}, {Code: "decay.halved", Figures: []float64{3}}}, got.Findings)
	require.InDelta(t, 0.25, got.Rows[6].Relative, 0.001)

	unrated := runBundled[struct{}](t, "freshness-decay", sandbox.Source{DB: db}, catalog.Filter{Locales: []string{"ta"}})
	require.Equal(t, finding{Code: "decay.shares", Figures: []float64{800, 0, 200, 6}}, unrated.Findings[0])
}

func TestBundledScriptsSayWhenThereIsNoData(t *testing.T) {
	t.Parallel()
	empty := sandbox.Source{DB: testkit.DB(t), Cells: func(context.Context, []catalog.Axis, catalog.Filter, catalog.Period) ([]sandbox.Cell, error) {
		return nil, nil
	}}
	for name, want := range map[string]string{"coverage-grid": "grid.empty", "theme-lift": "lift.too_few", "freshness-decay": "decay.too_few"} {
		got := runBundled[struct{}](t, name, empty, catalog.Filter{})
		require.Equal(t, want, got.Findings[0].Code)
		require.Empty(t, got.Rows)
	}
}
