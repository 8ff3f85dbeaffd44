package tests

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/consolidate"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/starter"
	"github.com/sutradhar/sutradhar/workflows"
)

const tamilPongalPlan = "What should we make for Pongal in Tamil?"

type lessonList struct{ Lessons []memory.Lesson }

func TestTheNextPlanAvoidsAVetoUntilItIsRetracted(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	first := w.ask(tamilPongalPlan)
	require.NotEmpty(t, first.Briefs)
	vetoed := first.Briefs[0]
	out := w.cli("veto", first.ID, "--only", vetoed.ID, "--note", "not this pair")
	require.Zero(t, out.exit, out.stderr)

	lessons := cliJSON[lessonList](w, "lessons", "--locale", "Tamil").Lessons
	require.Len(t, lessons, 1)
	veto := lessons[0]
	assert.Equal(t, vetoed.Cell, veto.Scope)
	assert.Contains(t, out.stderr, veto.ID)
	why := w.cli("lessons", "why", veto.ID)
	assert.Contains(t, why.stdout, vetoed.ID)
	assert.Contains(t, why.stdout, "not this pair")

	second := w.ask(tamilPongalPlan)
	var cited []string
	for _, b := range second.Briefs {
		assert.NotEqual(t, vetoed.Cell, b.Cell)
		cited = append(cited, b.Evidence...)
	}
	assert.Contains(t, cited, "lesson:"+veto.ID)
	w.decide(second.ID, brief.Verdict{Kind: brief.Reject, NoLesson: true})

	assert.Equal(t, memory.Retracted, cliJSON[memory.Lesson](w, "lessons", "retract", veto.ID).State)
	assert.Zero(t, cliJSON[workflows.Learned](w, "consolidate").Warning, "no model is needed")
	assert.Len(t, cliJSON[lessonList](w, "lessons").Lessons, 1)
	assert.Equal(t, vetoed.Cell, w.ask(tamilPongalPlan).Briefs[0].Cell)
}

func TestTheFounderTeachesALesson(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	added := cliJSON[memory.Lesson](w, "lessons", "add", "Thank the farmers", "--occasion", "pongal", "--theme", "gratitude", "--stance", "prefer")
	assert.Equal(t, "gratitude", w.ask(tamilPongalPlan).Briefs[0].Theme)
	assert.Equal(t, "Thank the cattle", cliJSON[memory.Lesson](w, "lessons", "edit", added.ID, "Thank the cattle").Text)
	assert.Equal(t, 1, w.count(`SELECT count(*) FROM lessons WHERE space <> ''`))
	assert.Equal(t, 2, w.cli("lessons", "add", "x", "--locale", "Klingon").exit)
	assert.Contains(t, w.cli("lessons", "pin", "les-none").stderr, "no lesson has the id")
}

func TestAModelWordsLessonsOnlyAtNight(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, "agents:\n  chief: {adapter: rules}\n  commission: {adapter: rules}\n", func(_ context.Context, req modeltest.Request) modeltest.Response {
		var drafts []consolidate.Draft
		assert.NoError(t, json.Unmarshal([]byte(req.User), &drafts))
		return modeltest.Response{Content: `{"lessons": [{"ids": ["` + drafts[0].ID + `"], "text": "Use less gold."}]}`}
	})
	w.decide(w.ask(tamilPongalPlan).ID, brief.Verdict{Kind: brief.Reject, Note: "too much gold"})
	w.eventually("the verdict has woken Consolidation", func() bool { return w.count(`SELECT count(*) FROM lessons WHERE source = 'note'`) == 1 })
	require.NoError(t, w.Temporal.Idle(w.ctx, queue.Consolidation))
	assert.Empty(t, server.Requests())

	for range 2 {
		require.NoError(t, w.Temporal.Await(w.ctx, queue.Consolidation, queue.Pass{Scheduled: true}))
	}
	assert.Len(t, server.Requests(queue.Consolidation), 1)
	assert.Equal(t, 1, w.count(`SELECT support FROM lessons WHERE text = 'Use less gold.'`), "one note on many briefs is one support")
	active, err := w.Lessons(w.ctx, starter.Where{}, memory.Active)
	require.NoError(t, err)
	assert.Empty(t, active)
}

// decisions returns what each of a run's briefs was told, round by round, as Consolidation graded it.
func (w *world) decisions(briefs []brief.Brief) (all [][]memory.Verdict) {
	_, err := w.Consolidate(w.ctx)
	require.NoError(w.t, err)
	for _, b := range briefs {
		var e memory.Episode
		require.NoError(w.t, w.DB.QueryRow(w.ctx, `SELECT document FROM episodes WHERE id = $1`, b.ID).Scan(&e))
		verdicts := []memory.Verdict{}
		for _, d := range e.Decisions {
			verdicts = append(verdicts, d.Verdict)
		}
		all = append(all, verdicts)
	}
	return all
}

func TestEachBriefIsGradedByWhatTheVerdictDidToIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.ask(tamilPongalPlan)
	require.GreaterOrEqual(t, len(r.Briefs), 2)
	w.decide(r.ID, brief.Verdict{Kind: brief.Approve, Only: []string{r.Briefs[0].ID}, Note: "lovely"})
	assert.Equal(t, [][]memory.Verdict{{memory.Approved}, {memory.Rejected}}, w.decisions(r.Briefs[:2]))
	assert.Equal(t, 1, w.count(`SELECT count(*) FROM lessons WHERE source = 'note'`), "praise is no objection to the briefs left out")

	r = w.ask("What should we make for Pongal in English?")
	w.decide(r.ID, brief.Verdict{Kind: brief.Revise, Note: "warmer, please"})
	assert.Equal(t, [][]memory.Verdict{{memory.Revised}}, w.decisions(r.Briefs[:1]))
}

func TestImportedSharesBecomeALessonUnasked(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.ask(tamilPongalPlan)
	w.decide(r.ID, brief.Verdict{Kind: brief.Approve, NoLesson: true})
	assets, signals := "id,title,occasion,locale,brief_id,style\n", "asset_id,date,shares,impressions\n"
	for i := range 10 {
		id := fmt.Sprint("past-", i)
		w.exec(`INSERT INTO briefs (id, version, run_id, round, status, occasion, locale, deity, theme, count, event_date, due_date)
			SELECT $1, 1, run_id, round, 'done', occasion, locale, deity, theme, 2, event_date, due_date FROM briefs WHERE id = $2`, id, r.Briefs[0].ID)
		assets += fmt.Sprintf("%[1]s-a,A,pongal,ta,%[1]s,plain\n%[1]s-b,B,pongal,ta,%[1]s,ornate\n", id)
		signals += fmt.Sprintf("%[1]s-a,%[2]s,%[3]d,9000\n%[1]s-b,%[2]s,%[4]d,9000\n", id, w.Config.Today().Add(-1), 400+9*i, 130-3*i)
	}
	w.load(ingest.Assets, assets)
	w.load(ingest.Signals, signals)
	w.eventually("plain cards are preferred", func() bool {
		return w.count(`SELECT count(*) FROM lessons WHERE state = 'active' AND (stance, attribute, value, support) = ('prefer', 'style', 'plain', 10)`) == 1
	})
}

func TestALessonThatIsHeldForReviewWaitsInTheInbox(t *testing.T) {
	t.Parallel()
	s := newWorld(t, "learning: {min_support: 1}\nagents: {consolidation: {autonomy: proposes}}").serve()
	r := s.ask("Commission 2 Pongal cards in Tamil, theme family")
	s.decide(r.ID, brief.Verdict{Kind: brief.Reject})
	taught, err := s.Taught(s.ctx, r.ID)
	require.NoError(t, err)
	require.Len(t, taught, 1)
	lesson := taught[0]
	requireHeld := func() {
		t.Helper()
		require.Equal(t, []starter.Item{{Kind: starter.ItemLesson, ID: lesson.ID, Title: lesson.Text, Count: 1, Command: "sutradhar consolidate"}}, s.waiting(starter.ItemLesson))
	}
	activate := func() {
		t.Helper()
		require.Equal(t, http.StatusSeeOther, s.send("POST /consolidate", "").status)
		assert.Empty(t, s.waiting(starter.ItemLesson))
		assert.Equal(t, 1, s.count(`SELECT count(*) FROM lessons WHERE state = 'active'`))
	}
	requireHeld()
	page := s.send("GET /", "").body
	assert.Contains(t, page, `href="/lessons/`+lesson.ID)
	assert.Contains(t, page, "Activate 1 lesson<")
	activate()

	// An edit holds it again, with no new outcome and on the same day.
	for _, verb := range []memory.Verb{memory.Pin, memory.Unpin} {
		_, err := s.EditLesson(s.ctx, memory.Edit{Verb: verb, ID: lesson.ID})
		require.NoError(t, err)
	}
	requireHeld()
	activate()
}
