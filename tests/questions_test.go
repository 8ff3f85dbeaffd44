package tests

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/starter"
)

// smallCatalog gives a world a catalog small enough to count by eye.
func (w *world) smallCatalog() {
	w.load(ingest.Assets, `id,title,occasion,locale,deity,theme,judge_score,created_at,expires_at
d1,Lamps on the step,diwali,hi,lakshmi,prosperity,0.9,2026-10-20,
d2,A peacock of light,diwali,hi,ganesha,family,0.7,2026-10-20,
d3,Sweets for all,diwali,ta,,family,,2026-10-20,
d4,Last year's date,diwali,ta,,blessing,,2025-10-01,2025-12-01
p1,The pot boils over,pongal,ta,surya,gratitude,0.5,2026-12-20,
`)
	w.load(ingest.Signals, `asset_id,date,impressions,shares
d1,2026-11-08,10000,800
d1,2026-12-15,1000,10
d2,2026-11-08,10000,300
d3,2026-11-08,5000,100
d4,2025-10-20,3,2
`)
}

func TestRulesAnswersFromTheView(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.smallCatalog()
	for question, want := range map[string]string{
		countQuestion: "Diwali: 3 live cards.",
		"How many Diwali cards do we have, except Tamil?":     "Diwali (except Tamil): 2 live cards.",
		"दिवाली के लिए हमारे पास कितने कार्ड हैं?":            "3 कार्ड लाइव हैं",
		"Are we ready for Pongal in Tamil?":                   "has 1 of 24 cards, so it is 23 short. The festival is on 15 January 2027, in 13 days",
		"What is coming up in the next 20 days?":              "Lohri is on 14 January 2027, in 12 days.",
		"Which theme is shared most?":                         "Prosperity (7.4% of 11,000 impressions) does best",
		"Which theme has the worst share rate?":               "Family (2.7% of 15,000 impressions) does worst",
		"Diwali share rate, Hindi vs Tamil":                   "Hindi (5.3% of 21,000 impressions) does best and Tamil",
		"What was the share rate of Diwali cards last month?": "10 shares on 1,000 impressions",
		"How many cards have expired?":                        "1 card has expired and 4 are live",
		"What share of our Diwali cards are in the top tier?": "1 is in the top tier (33.3%)",
		"What should we make for Pongal in Punjabi?":          "sets no target there",
	} {
		r := w.ask(question)
		assert.Contains(t, r.Answer, want, question)
		assert.Equal(t, []any{ledger.Completed, true, agent.Rules}, []any{r.Status, r.ViewHit, r.Adapter}, question)
		assert.NotNil(t, r.View, question)
	}
}

func TestRulesSaysWhatItCannotDo(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.smallCatalog()
	for _, question := range []string{"How do I reset my laptop password?", "Does Judge score correlate with share rate?", "Which Holi cards are still in draft?"} {
		r := w.ask(question)
		assert.Equal(t, []any{ledger.Completed, agent.Declined, false}, []any{r.Status, r.StopReason, r.ViewHit}, question)
		assert.Contains(t, r.Answer, "SUTRADHAR_MODEL_NAME")
		assert.Nil(t, r.Table)
	}
	for question, want := range map[string]string{
		"Commission 5 Ganesha cards for Bakrid in Hindi": "cannot be drafted as asked",
		"Commission 9000 cards for Holi in Hindi":        "limited to 500",
	} {
		r := w.ask(question)
		assert.Contains(t, r.Answer, want)
		assert.Empty(t, r.Briefs)
	}
	r := w.await(w.start(run.Request{Question: "What should we make for Dhanteras?", AsOf: date.New(2029, 1, 1)}))
	assert.Contains(t, r.Answer, "no coming date for Dhanteras")
	assert.Empty(t, r.Briefs)
}

func TestProposalsAreSmallVariedAndNeverOverlap(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	first, second := w.ask("What should we make next?"), w.ask("What should we make next?")
	assert.LessOrEqual(t, len(first.Briefs), 12)
	assert.NotEmpty(t, first.Summary.Deferred)
	require.NotEmpty(t, second.Briefs)
	seen := map[catalog.Cell]bool{}
	for _, b := range first.Briefs {
		assert.False(t, seen[b.Cell], "two briefs for %v", b.Cell)
		seen[b.Cell] = true
		for _, other := range second.Briefs {
			assert.NotEqual(t, b.Need(), other.Need())
		}
	}

	gaps := cliJSON[starter.Gaps](w, "gaps", "--occasion", first.Briefs[0].Occasion, "--locale", first.Briefs[0].Locale, "--as-of", asOf.String())
	assert.Equal(t, gaps.Gaps[0].Target, gaps.Gaps[0].InFlight)
	cliJSON[run.Run](w, "cancel", first.ID)
	assert.Equal(t, first.Briefs[0].Need(), w.ask("What should we make next?").Briefs[0].Need(), "cancelling frees the gap")
}

func TestAnOrderIsNotCutToTheGapButACeilingIsKept(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.ask("Commission 60 Diwali cards in Hindi with Lakshmi")
	assert.Equal(t, 60, brief.Total(r.Briefs))
	for _, b := range r.Briefs {
		assert.Equal(t, "diwali/hi/lakshmi", b.Occasion+"/"+b.Locale+"/"+b.Deity)
	}
	assert.Equal(t, 25, brief.Total(w.ask("We can only afford 25 new cards this month. Where should they go?").Briefs))
}

func TestTheSameKeyIsTheSameRun(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	first := cliJSON[run.Run](w, "ask", pongalQuestion, "--key", "k")
	assert.Equal(t, first.ID, cliJSON[run.Run](w, "ask", pongalQuestion, "--key", "k").ID)
	assert.Equal(t, 2, w.cli("ask", countQuestion, "--key", "k").exit)
	assert.Equal(t, 1, w.count(`SELECT count(*) FROM runs`))
}

func TestAMissIsAHitUntilItsCellsChange(t *testing.T) {
	t.Parallel()
	const question = "Which Diwali cards show a peacock?"
	w := newWorld(t, "")
	w.smallCatalog()
	ask := func() run.Run {
		require.NoError(t, w.Index(w.ctx))
		r := w.ask(question)
		_, err := w.Settle(w.ctx)
		require.NoError(t, err)
		assert.Contains(t, r.Evidence, "asset:d2")
		return r
	}
	assert.False(t, ask().ViewHit)
	assert.True(t, ask().ViewHit)

	w.load(ingest.Assets, "id,title,occasion,locale\nh1,A peacock in colour,holi,hi\n")
	assert.True(t, ask().ViewHit, "Holi is outside its scope")
	w.load(ingest.Assets, "id,title,occasion,locale\nd5,Another peacock,diwali,mr\n")
	r := ask()
	assert.False(t, r.ViewHit)
	assert.Contains(t, r.Evidence, "asset:d5")

	stats := cliJSON[run.Stats](w, "stats")
	assert.Equal(t, 0.5, stats.HitRate)
	assert.Equal(t, run.Miss{Kind: "explore", Words: "peacock", Count: 2, Example: question}, stats.Misses[0])
	assert.Positive(t, stats.TokensKeptOut)
}

func TestAForeseenMissStartsExplorationBesideTheFirstTurn(t *testing.T) {
	t.Parallel()
	exploring := make(chan struct{})
	w, server := modelWorld(t, "", func(ctx context.Context, req modeltest.Request) modeltest.Response {
		if req.Agent == "exploration" {
			close(exploring)
		}
		select { // the Chief's first reply waits for a child that it has not dispatched
		case <-exploring:
		case <-ctx.Done():
		}
		return sensible(ctx, req)
	})
	assert.Equal(t, ledger.Completed, w.ask(exploreQuestion).Status)
	assert.Len(t, server.Requests("exploration"), 1)
}

func TestCodeExecSeesItsErrorsAndItsScriptIsTheEvidence(t *testing.T) {
	t.Parallel()
	const good = `export default async (c: Catalog) => (await c.cells({by: ["locale"]})).map(r => r.locale + "=" + r.assets).join()`
	w, server := modelWorld(t, "agents: {code-exec: {catalog: [cells]}}", func(ctx context.Context, req modeltest.Request) modeltest.Response {
		if req.Agent != "code-exec" {
			return sensible(ctx, req)
		}
		_, id, _ := strings.Cut(req.User, "[script:")
		return inTurn(
			dispatch(agent.Call{Name: "script", Input: "export default async (c: Catalog) => c.assets({})"}),
			dispatch(agent.Call{Name: "script", Input: good}),
			finish("They differ.", "script:"+fmt.Sprintf("%.8s", id)))(ctx, req)
	})
	w.smallCatalog()

	r := w.ask("Does Judge score correlate with share rate?")
	assert.Equal(t, []any{ledger.Completed, false}, []any{r.Status, r.ViewHit})
	assert.Contains(t, server.Requests("code-exec")[1].User, "error: ", "assets was not granted")
	assert.Equal(t, 1, w.count(`SELECT count(*) FROM evidence WHERE data->>'source' = $1 AND data->>'result' = 'hi=2,ta=2'`, good))
	assert.NotContains(t, server.Requests("chief")[1].User, "export default")
}

func TestAnalysisWithoutAModel(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	require.NoError(t, w.LoadSample(w.ctx, 400))
	r := w.ask("Rank themes by share lift in Hindi with 95% confidence intervals.")
	assert.Equal(t, ledger.Completed, r.Status)
	require.Len(t, r.Evidence, 1)
	assert.Contains(t, r.Evidence[0], "script:")
	assert.NotEmpty(t, r.Table.Rows)

	script := w.write("count.ts", "\uFEFFexport default async function (catalog: Catalog) {\r\n  return (await catalog.cells({ by: [\"occasion\"] })).length;\r\n}")
	assert.Equal(t, w.count(`SELECT count(DISTINCT occasion) FROM assets`), cliJSON[struct{ Result int }](w, "analyze", "--script", script).Result)
	assert.Equal(t, 1, w.cli("analyze", "--script", w.write("bad.ts", "export default async () => { throw new Error('no') }")).exit)
}

func TestAScriptsTableShowsNamesAndNotIDs(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.load(ingest.Assets, "id,title,occasion,locale\na,Moon,eid-al-fitr,hi\nb,Swings,Teej,ta\nc,Swings,Teej,ta\n")
	out, err := w.Tools.Call(w.ctx, tool.Request{Manifest: agent.Manifest{Catalog: []string{"cells"}},
		Task: agent.Task{Setup: agent.Setup{AsOf: asOf}}, Call: agent.Call{Name: tool.Script, Input: "coverage-grid"}})
	require.NoError(t, err)
	eid := catalog.Builtin().Taxonomy.Name(catalog.AxisOccasion, "eid-al-fitr", "en")
	assert.Equal(t, &tool.Table{
		Columns: []string{"occasion", "Hindi", "Tamil", "total"}, Rows: [][]string{{"Teej", "0", "2", "2"}, {eid, "1", "0", "1"}},
	}, out.Table, out.Text)
}

func TestEveryFilterFindsAnUnlistedValueInAnySpellingAndRefusesATypo(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.load(ingest.Assets, "id,title,occasion,locale\na,Swings,Hariyali Teej,hi\n")
	count := func(occasion string) string {
		return `export default async (c: Catalog) => (await c.cells({by: ["locale"], occasion: "` + occasion + `"})).length`
	}

	v, err := w.View(w.ctx, starter.Where{Filter: catalog.Filter{Occasions: []string{"hariyali-teej"}}}, nil, catalog.Period{})
	require.NoError(t, err)
	assert.Len(t, v.Cells, 1)
	cells, err := w.Analyze(w.ctx, starter.Where{}, count("HARIYALI  teej"))
	require.NoError(t, err)
	assert.Equal(t, "1", string(cells))

	_, err = w.Analyze(w.ctx, starter.Where{}, count("diwalli"))
	assert.ErrorContains(t, err, "did you mean diwali?")
	out, err := w.Tools.Call(w.ctx, tool.Request{Call: agent.Call{Name: tool.View, Scope: catalog.Filter{Occasions: []string{"diwalli"}}}})
	require.NoError(t, err)
	assert.True(t, out.Failed)
	assert.Contains(t, out.Text, "did you mean diwali?")
}

func TestAnAnswerSaysWhichCardsAreNotLive(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.load(ingest.Assets, "id,title,occasion,locale,status\na,A peacock,diwali,en,draft\n")
	require.NoError(t, w.Index(w.ctx))
	r := w.ask("Which cards show a peacock?")
	assert.Contains(t, r.Answer, `(draft) A peacock`)
}

func TestAListRefusesAnUnknownCursorOrStatus(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	first, second := w.ask(pongalQuestion), w.ask(countQuestion)
	older := cliJSON[struct{ Runs []run.Run }](w, "runs", "--after", second.ID).Runs
	require.Len(t, older, 1)
	assert.Equal(t, first.ID, older[0].ID)
	for _, list := range []string{"runs", "jobs", "briefs"} {
		for _, flag := range []string{"--after", "--status"} {
			out := w.cli(list, flag, "typo")
			assert.Equal(t, 2, out.exit, "%s %s", list, flag)
			assert.Contains(t, out.stderr, `"typo"`)
		}
	}
}

func TestToolsCannotWrite(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "")
	_, err := w.Tools.Desk.DB.Exec(w.ctx, `DELETE FROM briefs`)
	assert.ErrorContains(t, err, "read-only")
}

func TestBadUsageExits2AndSaysWhy(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	for want, args := range map[string][]string{
		"did you mean diwali": {"view", "--occasion", "diwalli"},
		"not an axis":         {"view", "--by", "colour"},
		"YYYY-MM-DD":          {"gaps", "--as-of", "tomorrow"},
		"question is empty":   {"ask", " "},
		"manual, proposes":    {"ask", "x", "--mode", "yolo"},
		"above zero":          {"ask", "x", "--max-steps", "0"},
		"no run has the id":   {"show", "run-none"},
		"unknown command":     {"frobnicate"},
	} {
		out := w.cli(args...)
		assert.Equal(t, 2, out.exit, args)
		assert.Contains(t, out.stderr, want)
	}
}
