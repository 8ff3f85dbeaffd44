package tests

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/starter"
)

var screenshots = flag.String("screenshots", "", "save a picture of every page of the console in this `folder`")

func TestAFounderAsksWatchesAndApprovesInABrowser(t *testing.T) {
	t.Parallel()
	watched := make(chan struct{})
	model := modeltest.New(t, func(ctx context.Context, req modeltest.Request) modeltest.Response {
		if req.Agent == "commission" {
			select {
			case <-watched:
			case <-ctx.Done():
			}
		}
		return sensible(ctx, req)
	})
	s := newWorld(t, modelSettings(model)).serve()
	b := s.signIn()
	b.visit("/roadmap")
	b.sees(".empty", "No briefs here")

	b.click(`nav a[href="/runs"]`)
	b.fill("#ask textarea", pongalQuestion)
	until[string](b, fmt.Sprintf(`document.querySelector("[name=as_of]").value = %q`, asOf))
	b.click("#ask .primary")
	b.sees(".timeline .depth-1.agent.open", "commission")
	b.sees("#standing", "Running")
	close(watched)
	b.sees("#standing", "Waiting for you")
	runs, err := s.Runs(s.ctx, run.Query{})
	require.NoError(t, err)
	id := runs[0].ID

	outdated := b.newTab()
	outdated.visit("/")
	outdated.sees(".proposal", pongalQuestion)
	b.fill("[name=note]", "Warmer colours")
	b.click("[value=revise]")
	b.sees(".ruling", "Warmer colours")
	b.sees("#standing", "Waiting for you")
	outdated.fill("[name=note]", "Looks fine")
	outdated.click("[value=approve]")
	outdated.sees(".verdict output", "stale")
	assert.Zero(t, s.count(`SELECT count(*) FROM briefs WHERE status = 'approved'`))

	b.click(".briefs li:first-child summary")
	b.click(".briefs li:first-child .evidence summary")
	b.sees(".briefs .evidence details[open]", "To make")
	b.fill(".briefs li:first-child [type=number]", "2")
	for n := 2; n <= len(s.await(id).Briefs); n++ {
		b.click(fmt.Sprintf(".briefs li:nth-child(%d) .tick input", n))
	}
	b.click("[value=approve]")
	b.sees(".ruling", "Approved · approver")
	b.sees("#standing", "Completed")
	b.click(".ruling a")
	b.sees("#approved", "2")
	b.sees(".milestone", "Pongal · Tamil")
	r := s.ended(id)
	assert.Equal(t, []string{r.Briefs[0].ID}, r.Verdicts[1].Only)
	assert.Equal(t, 1, s.count(`SELECT count(*) FROM briefs WHERE edited_by <> '' AND count = 2`))

	b.visit("/upload")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{s.write("cards.csv", siteCatalog)}))
	b.click("#upload .primary")
	b.sees("#outcome", "cards.csv is in the catalog")
	b.visit("/cards")
	b.click("[name=publish][value=s1]")
	s.eventually("the card is live", func() bool {
		return s.count(`SELECT count(*) FROM assets WHERE id = 's1' AND status = 'published'`) == 1
	})
}

// furnish gives a site something for every page to show, and returns the pages by name.
func furnish(s site) map[string]string {
	if *screenshots != "" {
		require.NoError(s.t, s.LoadSample(s.ctx, 3000))
	}
	job := apiJSON[starter.Imported](s, "POST /api/imports/assets?name=cards.csv&map=Festival=occasion", siteCatalog).JobID
	s.eventually("the import has raised its question", func() bool {
		return s.count(`SELECT count(*) FROM review_items WHERE kind = 'unknown_value'`) > 0
	})
	approved := s.decide(s.ask(pongalQuestion).ID, brief.Verdict{Kind: brief.Approve})
	vetoed := s.decide(s.ask("Commission 2 Diwali cards in Hindi").ID, brief.Verdict{Kind: brief.Veto, Note: "Not <b>our</b> way"})
	lessons, err := s.Taught(s.ctx, vetoed.ID)
	require.NoError(s.t, err)
	_, err = s.EditLesson(s.ctx, memory.Edit{Verb: memory.Add, Text: "Cards about family travel furthest.", Stance: memory.Prefer, Scope: catalog.Cell{Theme: "family"}})
	require.NoError(s.t, err)
	require.NoError(s.t, s.Index(s.ctx))
	return map[string]string{
		"inbox": "/", "runs": "/runs", "run-waiting": "/runs/" + s.ask("What should we make next?").ID, "run-approved": "/runs/" + approved.ID,
		"run-table":  "/runs/" + s.ask("How many cards do we have by language?").ID,
		"run-found":  "/runs/" + s.ask("Find Pongal cards about script document").ID,
		"run-script": "/runs/" + s.ask("Analyze theme lift").ID,
		"coverage":   "/coverage", "cell": "/coverage/cell?occasion=pongal&locale=ta", "calendar": "/calendar", "roadmap": "/roadmap",
		"briefs": "/briefs", "brief": "/briefs/" + approved.Briefs[0].ID, "cards": "/cards", "card": "/card?id=s1",
		"search": "/search?q=script+document+pongal", "asset": "/asset?id=p2", "upload": "/upload", "review": "/review",
		"lessons": "/lessons", "lesson": "/lessons/" + lessons[0].ID, "jobs": "/jobs", "job": "/jobs/" + job, "agents": "/agents", "stats": "/stats",
	}
}

func TestEveryPageIsLabelledFitsAPhoneAndShowsMarkupAsText(t *testing.T) {
	t.Parallel()
	s := newWorld(t, "temporal_ui_url: http://127.0.0.1:8233").serve()
	for _, path := range []string{"/", "/runs", "/coverage", "/roadmap", "/cards", "/search?q=lamp", "/review", "/lessons", "/jobs", "/stats"} {
		assert.Equal(t, http.StatusOK, s.send("GET "+path, "").status, "%s with no data", path)
	}
	pages := furnish(s)
	assert.Contains(t, s.send("GET /search?q="+url.QueryEscape("সরস্বতী পূজার শুভেচ্ছা"), "").body, `class="tag staged"`)
	unlabelled := regexp.MustCompile(`\bui\.[a-z]|\{\d|%!|ZgotmplZ|<script>|<img src=x|<b>our`)
	for name, path := range pages {
		for role, language := range map[access.Role]string{access.Viewer: "hi", access.Approver: "en"} {
			a := s.as(role).send("GET "+path, "", "Accept-Language", language)
			require.Equal(t, http.StatusOK, a.status, "%s: %s", name, a.body)
			assert.Contains(t, a.body, `<html lang="`+language)
			assert.Empty(t, unlabelled.FindAllString(a.body, -1), name)
		}
	}

	b := s.signIn()
	for name, path := range pages {
		b.do(chromedp.EmulateViewport(390, 844))
		b.visit(path)
		overflow := read(b, chromedp.Evaluate[int](`document.documentElement.scrollWidth - document.documentElement.clientWidth`))
		assert.Zero(t, overflow, "%s is wider than a phone", name)
		if *screenshots != "" {
			b.photograph(name)
		}
	}
	for _, name := range []string{"asset", "search", "cell"} {
		b.visit(pages[name])
		b.sees("main", "<script>document.title='ran'</script>")
		assert.NotEqual(t, "ran", read(b, chromedp.Title()))
	}

	review := apiJSON[struct{ Items []struct{ ID string } }](s, "GET /api/review?kind=unknown_value", "").Items[0].ID
	for route, form := range map[string]string{
		"POST /review/" + review: "decision=accept&as=diwali", "POST " + pages["lesson"]: "verb=retract", "POST " + pages["brief"] + "/done": "",
		"POST /jobs/" + strings.TrimPrefix(pages["run-waiting"], "/runs/") + "/cancel": "", "POST /language": "language=hi", "POST /signout": "",
	} {
		assert.Equal(t, http.StatusSeeOther, s.send(route, form).status, route)
	}
	assert.Equal(t, 1, s.count(`SELECT count(*) FROM assets WHERE id = 'd2' AND occasion = 'diwali'`))
	assert.Contains(t, s.send("POST /export", "what=roadmap&format=ics").body, "BEGIN:VCALENDAR")
}

func TestProducedCardsShowTheirScorecardsAndArePublishedFromTheInbox(t *testing.T) {
	t.Parallel()
	w, _ := modelWorld(t, byModel, opening(card.Judge, marks(0.4, "")))
	s := w.serve()
	w.order(2)
	staged := w.cardsIn(card.Staged)
	require.Len(t, staged, 2)

	inbox := s.send("GET /", "").body
	assert.Contains(t, inbox, "Publish these 2")
	assert.NotContains(t, s.as(access.Operator).send("GET /", "").body, `name="publish"`)
	var scorecards string
	for _, c := range staged {
		assert.Contains(t, inbox, c.Copy.Greeting)
		scorecards += s.send("GET /card?id="+c.ID, "").body
	}
	for _, words := range []string{"Draft 2", "Score 0.40", "Score 0.90", "Cultural fit", "Name the harvest."} {
		assert.Contains(t, scorecards, words)
	}
	assert.Contains(t, s.send("GET /stats", "").body, `class="spent"`)
	if *screenshots != "" {
		b := s.signIn()
		for name, path := range map[string]string{"inbox": "/", "card": "/card?id=" + staged[0].ID, "run": "/runs/" + staged[0].RunID, "stats": "/stats", "signin": "/signin"} {
			b.visit(path)
			b.photograph("produced-" + name)
		}
	}

	assert.Equal(t, http.StatusSeeOther, s.send("POST /cards", "publish="+staged[0].ID).status)
	assert.Equal(t, http.StatusSeeOther, s.send("POST /cards", "discard="+staged[1].ID).status)
	assert.Equal(t, "approver", w.cardsIn(card.Published)[0].SettledBy)
	assert.Len(t, w.cardsIn(card.Discarded), 1)
	assert.Contains(t, s.send("GET /asset?id="+staged[0].ID, "").body, "<dd>0.90</dd>")
}

// photograph saves the page wide and narrow, light and dark.
func (b tab) photograph(name string) {
	require.NoError(b.site.t, os.MkdirAll(*screenshots, 0o750))
	for _, width := range []int64{390, 1360} {
		for _, scheme := range []string{"light", "dark"} {
			b.do(chromedp.EmulateViewport(width, 880),
				protocol(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}))
			picture := read(b, chromedp.FullScreenshot(100))
			require.NoError(b.site.t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d-%s.png", name, width, scheme)), picture, 0o600))
		}
	}
}

func TestCommissionThisOrdersExactlyTheCellThatWasChosen(t *testing.T) {
	t.Parallel()
	s := newWorld(t, "").serve()
	for _, cell := range []catalog.Cell{
		{Occasion: "diwali", Locale: "hi", Deity: "lakshmi", Theme: "prosperity"},
		{Occasion: "good-morning", Locale: "hi-Latn", Theme: "health"},
		{Occasion: "pongal", Locale: "ta"},
	} {
		form := url.Values{"count": {"3"}, "key": {"once"}, "occasion": {cell.Occasion}, "locale": {cell.Locale}, "deity": {cell.Deity}, "theme": {cell.Theme}}.Encode()
		location := s.send("POST /coverage/cell", form).header.Get("Location")
		assert.Equal(t, location, s.send("POST /coverage/cell", form).header.Get("Location"), "a form sent twice is one run")
		r := s.await(strings.TrimPrefix(location, "/runs/"))
		require.Equal(t, ledger.NeedsReview, r.Status, r.Answer)
		assert.Equal(t, 3, brief.Total(r.Briefs), r.Question)
		for _, b := range r.Briefs {
			assert.True(t, memory.Covers(cell, b.Cell), "%s gave %v", r.Question, b.Cell)
		}
	}
}
