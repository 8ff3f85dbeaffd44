package consolidate_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/consolidate"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func TestOnlyVerifiedOutcomesTeach(t *testing.T) {
	s := newStudio(t)
	for range 100 {
		s.brief(pongalFamily, "proposed")
	}
	for range 3 {
		s.decided(pongalFamily, "expire", "nobody answered")
		s.exec(`UPDATE verdicts SET no_lesson = true WHERE run_id = $1`, s.decided(pongalFamily, "reject", "not now"))
		s.exec(`UPDATE verdicts SET unattended = true WHERE run_id = $1`, s.decided(pongalFamily, "approve", "low risk"))
	}
	assert.Equal(t, 109, s.pass().Regraded)
	assert.Empty(t, s.lessons())
}

func TestABriefThatWasDroppedAtApprovalIsNoApproval(t *testing.T) {
	s := newStudio(t)
	kept, dropped := s.decided(pongalFamily, "approve", ""), s.decided(pongalFamily, "approve", "")
	s.exec(`UPDATE verdicts SET dropped = $1`, []brief.Drop{{Brief: dropped, Why: "Its gap is filled."}})
	s.pass()
	require.Equal(t, []string{kept}, s.only(memory.FromVerdicts, memory.Prefer, memory.PairOf(pongalFamily)).Evidence)
}

func TestRepeatsAndRecallAreNoSupport(t *testing.T) {
	s := newStudio(t)
	winners := s.race(8, pongalFamily, pongalDevotion)
	s.decided(diwaliFamily, "reject", "")
	s.pass()
	before := s.lessons()
	for range 5 {
		s.share(winners[0], 400)
		assert.NotEmpty(t, s.recall(memory.Query{Text: "family"}))
		assert.Zero(t, s.pass())
		assert.Zero(t, s.pass(), "and again, by the shortcut")
	}
	assert.Equal(t, before, s.lessons())
	assert.Equal(t, 8, s.only(memory.FromShares, memory.Prefer, "family").Support)
	rejected := s.only(memory.FromVerdicts, memory.Avoid, "lakshmi+family")
	assert.Equal(t, 1, rejected.Support)
	assert.Equal(t, memory.Candidate, rejected.State)
}

func TestACorrectedSignalRegrades(t *testing.T) {
	s := newStudio(t)
	winners := s.race(8, pongalFamily, pongalDevotion)
	s.pass()
	require.Equal(t, memory.Active, s.only(memory.FromShares, memory.Prefer, "family").State)
	for _, id := range winners {
		s.share(id, 108)
	}
	assert.Equal(t, 8, s.pass().Regraded)
	assert.Equal(t, memory.Decayed, s.only(memory.FromShares, memory.Prefer, "family").State)
}

func TestAVetoRaisesNoPreferenceAndIsAvoided(t *testing.T) {
	s := newStudio(t)
	for i := range 8 {
		s.share(s.decided(pongalFamily, "veto", "not with Surya"), 900+i)
		s.share(s.brief(pongalDevotion, "done"), 100+i)
	}
	s.pass()
	veto := s.only(memory.FromVeto, memory.Avoid, "surya+family")
	assert.Len(t, s.lessons(), 1)

	advisor, err := memory.LoadAdvisor(t.Context(), s.DB, s.Settings, s.Today.Add(3650))
	require.NoError(t, err)
	options := []memory.Option{{Deity: "surya", Theme: "family", Assets: 8, Impressions: 80000, Shares: 7200}, {Deity: "surya", Theme: "devotion", Assets: 8, Impressions: 80000, Shares: 800}}
	for seed := range uint64(200) {
		choices := advisor.Choose("pongal", "ta", options, 2, seed)
		require.Len(t, choices, 1)
		require.Equal(t, "devotion", choices[0].Theme)
	}
	assert.Equal(t, veto.ID, advisor.Choose("pongal", "ta", options, 1, 0)[0].Lessons[0].ID)
	assert.Len(t, advisor.Choose("pongal", "te", options, 2, 0), 2, "the veto is no wider than its locale")
}

func TestAVetoCountsBeforeConsolidationHasRun(t *testing.T) {
	s := newStudio(t)
	s.pass()
	s.decided(pongalFamily, "veto", "")
	advisor, err := memory.LoadAdvisor(t.Context(), s.DB, s.Settings, s.Today)
	require.NoError(t, err)
	_, vetoed := advisor.Vetoed(pongalFamily)
	assert.True(t, vetoed)
	for _, want := range []bool{true, false} {
		due, err := memory.Due(t.Context(), s.DB, s.Today)
		require.NoError(t, err)
		assert.Equal(t, want, due)
		s.pass()
	}
}

func TestALessonIsSupersededOnlyInItsOwnScope(t *testing.T) {
	s := newStudio(t)
	s.race(8, diwaliFamily, diwaliDevotion)
	s.pass()
	hindi := s.only(memory.FromShares, memory.Prefer, "family")
	require.Equal(t, catalog.Cell{Occasion: "diwali", Locale: "hi"}, hindi.Scope)

	s.Today++
	s.race(12, pongalDevotion, pongalFamily)
	s.pass()
	assert.Equal(t, memory.Active, s.only(memory.FromShares, memory.Prefer, "family").State)
	assert.Equal(t, catalog.Cell{Occasion: "pongal", Locale: "ta"}, s.only(memory.FromShares, memory.Avoid, "family").Scope)

	s.Today++
	s.race(4, diwaliDevotion, diwaliFamily)
	s.pass()
	why, err := memory.Why(t.Context(), s.DB, s.Settings, hindi.ID, s.Today)
	require.NoError(t, err)
	assert.Equal(t, memory.Superseded, why.Lesson.State)
	assert.Len(t, why.Episodes, 8)
	assert.Len(t, why.Against, 4)
	assert.Equal(t, "became superseded", why.History[len(why.History)-1].Change)
	s.exec(`UPDATE consolidation_state SET stamp = ''`)
	assert.Zero(t, s.pass())
}

func TestASeasonalLessonSleepsAndIsThereNextYear(t *testing.T) {
	s := newStudio(t)
	s.race(8, pongalFamily, pongalDevotion)
	s.pass()
	id := s.only(memory.FromShares, memory.Prefer, "family").ID
	s.Today += 180
	s.pass()
	assert.Empty(t, s.recall(memory.Query{}))
	assert.Contains(t, s.recall(memory.Query{Scope: catalog.Filter{Occasions: []string{"pongal"}}}), id)
	s.Today += 185
	s.pass()
	assert.Contains(t, s.recall(memory.Query{}), id)
	assert.Empty(t, s.recall(memory.Query{Scope: catalog.Filter{Locales: []string{"hi"}}}))
	s.Today += 7 * 365
	s.pass()
	assert.Equal(t, memory.Decayed, s.only(memory.FromShares, memory.Prefer, "family").State)
}

func TestARetractedLessonNeedsNewEvidence(t *testing.T) {
	s := newStudio(t)
	s.race(8, pongalFamily, pongalDevotion)
	s.decided(diwaliFamily, "veto", "")
	s.decided(diwaliDevotion, "reject", "too dark")
	s.pass()
	for _, l := range s.lessons() {
		s.edit(memory.Edit{Verb: memory.Retract, ID: l.ID})
	}
	s.Today++
	s.pass()
	for _, l := range s.lessons() {
		assert.Equal(t, memory.Retracted, l.State, l.Text)
	}
	s.decided(diwaliFamily, "veto", "")
	s.pass()
	assert.Len(t, s.find(memory.FromVeto, memory.Avoid, "lakshmi+family"), 2)
}

func TestRemarksThatSayTheSameAreOneLesson(t *testing.T) {
	s := newStudio(t)
	for _, note := range []string{"Too much gold", "There is too much gold on these cards!", "too much GOLD."} {
		id := s.decided(diwaliFamily, "reject", note)
		s.exec(`INSERT INTO scorecards (card_id, attempt, brief_id, rubric, score, criteria, passed, critique, judged_at)
			SELECT $1, n, $1, 'r1', 0.4, '{"warmth": 0.2, "language": 0.9}', false, 'Cold ' || $1, $2 FROM generate_series(1, 2) n`, id, s.Today.Time())
	}
	s.decided(diwaliDevotion, "approve", "not too much gold")
	s.pass()
	for _, l := range []memory.Lesson{s.only(memory.FromNote, memory.Avoid, ""), s.only(memory.FromJudge, memory.Avoid, "")} {
		assert.Equal(t, memory.Active, l.State)
		assert.Equal(t, 3, l.Support)
		assert.Equal(t, catalog.Cell{Occasion: "diwali", Locale: "hi"}, l.Scope)
	}
	assert.Contains(t, s.only(memory.FromJudge, memory.Avoid, "").Text, "warmth")
}

func TestAModelOnlyWordsAndMerges(t *testing.T) {
	s := newStudio(t)
	for _, note := range []string{"too much gold", "सोना बहुत ज़्यादा है", "less gilding"} {
		s.decided(diwaliFamily, "reject", note)
	}
	s.decided(pongalFamily, "veto", "no")
	s.decided(diwaliDevotion, "approve", "lovely")
	s.pass()
	var ids []string
	for _, l := range s.find(memory.FromNote, memory.Avoid, "") {
		ids = append(ids, l.ID)
	}
	veto, praise := s.only(memory.FromVeto, memory.Avoid, "surya+family"), s.only(memory.FromNote, memory.Prefer, "")
	report, err := s.Reword(t.Context(), "m", []consolidate.Wording{
		{IDs: []string{veto.ID}, Text: "Anything goes"}, {IDs: []string{praise.ID, ids[0]}, Text: "Mixed"}, {IDs: []string{"les-unknown"}, Text: "Invented"},
		{IDs: ids, Text: "Use less gold."}, {IDs: ids[:1], Text: "Twice"}})
	require.NoError(t, err)
	assert.Equal(t, 3, report.Changed)
	assert.Equal(t, veto, s.only(memory.FromVeto, memory.Avoid, "surya+family"))
	for _, l := range s.find(memory.FromNote, memory.Avoid, "") {
		if l.SupersededBy == "" {
			assert.Equal(t, "Use less gold.", l.Text)
			assert.Equal(t, memory.Active, l.State)
			assert.Equal(t, 3, l.Support)
		}
	}
}

func TestHoldLeavesLearnedLessonsForAPersonButNotAVeto(t *testing.T) {
	s := newStudio(t)
	s.Hold = true
	s.race(8, pongalFamily, pongalDevotion)
	s.decided(diwaliFamily, "veto", "")
	assert.Equal(t, 2, s.pass().Held)
	assert.Equal(t, memory.Candidate, s.only(memory.FromShares, memory.Prefer, "family").State)
	assert.Equal(t, memory.Active, s.only(memory.FromVeto, memory.Avoid, "lakshmi+family").State)
	s.Hold = false
	s.pass()
	s.Hold = true
	s.pass()
	assert.Equal(t, memory.Active, s.only(memory.FromShares, memory.Prefer, "family").State)
}

func TestTheFoundersEdits(t *testing.T) {
	s := newStudio(t)
	s.decided(diwaliFamily, "reject", "too dark")
	s.pass()
	id := s.only(memory.FromNote, memory.Avoid, "").ID
	assert.Equal(t, memory.Active, s.edit(memory.Edit{Verb: memory.Pin, ID: id}).State)
	assert.Equal(t, "Brighter", s.edit(memory.Edit{Verb: memory.Reword, ID: id, Text: "Brighter"}).Text)
	unpinned := s.edit(memory.Edit{Verb: memory.Unpin, ID: id})
	assert.Equal(t, memory.Candidate, unpinned.State)
	assert.Equal(t, "Brighter", unpinned.Text)

	taxonomy := catalog.Builtin().Taxonomy
	add := memory.Edit{Verb: memory.Add, Text: "No jokes", Scope: catalog.Cell{Locale: "Tamil", Theme: "humour"}, Stance: memory.Avoid}
	for range 2 { // a retried activity
		_, err := s.Apply(t.Context(), taxonomy, "learn-1", add)
		require.NoError(t, err)
	}
	assert.Equal(t, "ta", s.only(memory.FromFounder, memory.Avoid, "humour").Scope.Locale)

	for _, bad := range []memory.Edit{{Verb: memory.Add}, {Verb: memory.Add, Text: strings.Repeat("x", 301)}, {Verb: "burn", ID: id},
		{Verb: memory.Add, Text: "x", Scope: catalog.Cell{Locale: "Klingon"}}, {Verb: memory.Add, Text: "x", Scope: catalog.Cell{Theme: "humour"}}} {
		_, err := s.Apply(t.Context(), taxonomy, "learn-2", bad)
		assert.Equal(t, fault.Invalid, fault.CodeOf(err), "%+v: %v", bad, err)
	}
}

func TestNothingElseWritesALesson(t *testing.T) {
	s := newStudio(t)
	s.decided(pongalFamily, "veto", "")
	s.pass()
	for _, sql := range []string{`UPDATE lessons SET support = 9`, `DELETE FROM lessons`, `INSERT INTO lessons (id) VALUES ('x')`} {
		_, err := s.DB.Exec(t.Context(), sql)
		assert.ErrorContains(t, err, "only Consolidation writes lessons")
	}

	writes, root := regexp.MustCompile(`sutradhar\.writer|internal/memory/consolidate"`), os.DirFS("../../..")
	var writers []string
	require.NoError(t, fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, "bench/") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		if writes.Match(source) {
			writers = append(writers, path)
		}
		return err
	}))
	assert.Equal(t, []string{"activities/consolidation.go", "internal/memory/consolidate/consolidate.go"}, writers)
}

// BenchmarkPass consolidates four years of ten briefs a week, each of six cards with thirty days of signals.
func BenchmarkPass(b *testing.B) {
	s := &studio{t: b, Writer: consolidate.Writer{DB: testkit.DB(b), Settings: memory.DefaultSettings(), Zone: time.UTC, Today: season}}
	s.decided(pongalFamily, "approve", "")
	s.exec(`INSERT INTO briefs (id, version, run_id, round, status, occasion, locale, deity, theme, count, due_date)
		SELECT 'past-' || i, 1, 'b001', 1, 'done', 'occasion-' || i % 7, 'locale-' || i % 5, '', 'theme-' || i % 12, 6, $1 FROM generate_series(1, 2080) i`, season)
	s.exec(`INSERT INTO assets (id, brief_id) SELECT id || '-' || n, id FROM briefs, generate_series(1, 6) n`)
	s.exec(`INSERT INTO signals SELECT id, $1::date - n, 10 + abs(hashtext(brief_id) % 20), 1000 FROM assets, generate_series(1, 30) n`, season)
	s.exec(`ANALYZE`)
	s.pass()
	for b.Loop() {
		s.decided(diwaliFamily, "reject", "too dark")
		s.pass()
	}
}
