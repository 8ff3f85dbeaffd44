package tests

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/starter"
)

// pongalGap reads the gap of Pongal in Tamil.
func (w *world) pongalGap() (gap view.Gap) {
	w.t.Helper()
	require.NoError(w.t, w.Tools.Desk.Read(w.ctx, asOf, func(_ pgx.Tx, board view.Board) error {
		gap, _ = board.Gap("pongal", "ta", asOf)
		return nil
	}))
	return gap
}

// deliver imports Tamil Pongal cards, for a brief or for none.
func (w *world) deliver(prefix string, cards int, briefID string) {
	csv := "id,title,occasion,locale,created_at,brief_id\n"
	for i := range cards {
		csv += fmt.Sprintf("%s-%d,Card %d,pongal,ta,%s,%s\n", prefix, i, i, asOf, briefID)
	}
	w.load(ingest.Assets, csv)
}

// waiting returns the inbox's items of one kind.
func (w *world) waiting(kind starter.ItemKind) []starter.Item {
	items, err := w.Inbox(w.ctx)
	require.NoError(w.t, err)
	return slices.DeleteFunc(items, func(item starter.Item) bool { return item.Kind != kind })
}

func TestApprovingSomeBriefsCommitsOnlyThose(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	shown := w.propose(pongalQuestion)
	chosen := shown.Briefs[1]

	r := cliJSON[run.Run](w, "approve", shown.ID, "--only", chosen.ID, "--by", "meena", "--note", "One will do")
	assert.Equal(t, []brief.Status{brief.Rejected, brief.Approved, brief.Rejected}, statusesOf(r.Briefs))
	chosen.Status = brief.Approved
	assert.Equal(t, chosen, r.Briefs[1], "what runs is what was shown")
	assert.Equal(t, brief.Verdict{Kind: brief.Approve, By: "meena", Note: "One will do", Digest: shown.Gate.Digest, Only: []string{chosen.ID}}, r.Verdicts[0].Verdict)
	assert.NotZero(t, r.Verdicts[0].DecidedAt)
	assert.Equal(t, chosen.Count, w.pongalGap().InFlight)
}

func TestAnEditIsFinalAndItsOriginalIsNotProposedAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	shown := w.propose(pongalQuestion)
	cut, reworded := shown.Briefs[0], shown.Briefs[1]

	r := cliJSON[run.Run](w, "approve", shown.ID, "--count", cut.ID+"=2", "--direction", reworded.ID+"=Cattle, in ink = no colour")
	w.requireBriefs(r, brief.Approved)
	assert.Equal(t, []int{2, 2, 1}, []int{r.Briefs[0].Version, r.Briefs[1].Version, r.Briefs[2].Version})
	assert.Equal(t, 2, r.Briefs[0].Count)
	assert.Equal(t, "Cattle, in ink = no colour", r.Briefs[1].Direction)
	versions, err := w.BriefVersions(w.ctx, cut.ID)
	require.NoError(t, err)
	assert.Equal(t, cut.Count, versions[1].Count, "the version that was shown is kept")

	assert.Empty(t, w.ask(pongalQuestion).Briefs)
	w.deliver("cut", 2, cut.ID)
	assert.Equal(t, brief.Done, w.await(r.ID).Briefs[0].Status, "assets with a brief_id fulfil their brief")
	assert.Empty(t, w.ask(pongalQuestion).Briefs, "nor once the smaller brief is delivered")
}

func TestARaisedCountIsNotCutToTheGapAndPushesNoOtherBriefOut(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	shown := w.propose(pongalQuestion)
	r := w.decide(shown.ID, brief.Verdict{Kind: brief.Approve, Edits: []brief.Edit{{Brief: shown.Briefs[0].ID, Count: 40}}})
	w.requireBriefs(r, brief.Approved)
	assert.Equal(t, 40, r.Briefs[0].Count)
}

func TestRevisionsFollowTheNoteAndAreBounded(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	first := w.propose(pongalQuestion)

	second := cliJSON[run.Run](w, "revise", first.ID, "--note", "Only the family theme")
	require.Equal(t, 2, second.Gate.Round)
	assert.NotEqual(t, first.Gate.Digest, second.Gate.Digest)
	assert.Equal(t, first.Briefs[0].ID, second.Briefs[0].ID)
	assert.Equal(t, 2, second.Briefs[0].Version)
	for _, b := range second.Briefs {
		assert.Equal(t, "pongal/ta/family", b.Occasion+"/"+b.Locale+"/"+b.Theme)
	}

	third := w.decide(first.ID, brief.Verdict{Kind: brief.Revise, Note: "Make it 6 cards"})
	assert.Equal(t, 6, brief.Total(third.Briefs))
	assert.Equal(t, "family", third.Briefs[0].Theme, "the earlier note still holds")
	assert.Equal(t, 6, w.pongalGap().InFlight, "earlier rounds claim nothing")

	out := w.cli("revise", first.ID, "--note", "Once more")
	assert.Equal(t, 1, out.exit)
	assert.Contains(t, out.stderr, "last of 3 rounds")
	w.requireBriefs(w.decide(first.ID, brief.Verdict{Kind: brief.Approve}), brief.Approved)
	w.requireWholeSteps(first.ID)
}

func TestRevisingOneBriefKeepsTheOthers(t *testing.T) {
	t.Parallel()
	for note, holds := range map[string]func(before, after brief.Brief) bool{
		"Use the blessing theme": func(before, after brief.Brief) bool { return after.Theme == "blessing" && after.Count == before.Count },
		"Make it 3 cards":        func(before, after brief.Brief) bool { return after.Cell == before.Cell && after.Count == 3 },
		"Less formal please": func(before, after brief.Brief) bool {
			return after.Cell == before.Cell && after.Count == before.Count && strings.Contains(after.Direction, "Less formal please")
		},
	} {
		t.Run(note, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, "")
			first := w.propose(pongalQuestion)
			second := w.decide(first.ID, brief.Verdict{Kind: brief.Revise, Note: note, Only: []string{first.Briefs[1].ID}})

			require.Equal(t, brief.IDs(first.Briefs), brief.IDs(second.Briefs))
			for _, i := range []int{0, 2} {
				kept := first.Briefs[i]
				kept.Version, kept.Round = 2, 2
				assert.Equal(t, kept, second.Briefs[i])
			}
			assert.True(t, holds(first.Briefs[1], second.Briefs[1]), "%+v became %+v", first.Briefs[1], second.Briefs[1])
		})
	}
}

func TestANoteOnOneBriefReachesNoOtherGapAndNoLaterRound(t *testing.T) {
	t.Parallel()
	for _, question := range []string{"What should we make next?", "Commission 20 Pongal cards in Tamil and English"} {
		t.Run(question, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, "")
			first := w.propose(question)
			last := len(first.Briefs) - 1
			second := w.decide(first.ID, brief.Verdict{Kind: brief.Revise, Note: "Make it 2 cards", Only: []string{first.Briefs[last].ID}})
			require.Equal(t, brief.IDs(first.Briefs), brief.IDs(second.Briefs))
			assert.Equal(t, first.Briefs[last].Cell, second.Briefs[last].Cell)
			assert.Equal(t, brief.Total(first.Briefs[:last])+2, brief.Total(second.Briefs))

			third := w.decide(first.ID, brief.Verdict{Kind: brief.Revise, Note: "Warmer"})
			assert.Equal(t, brief.Total(first.Briefs), brief.Total(third.Briefs))
		})
	}
}

func TestAVetoFreesTheGapAndIsNotProposedAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	shown := w.propose(pongalQuestion)

	r := cliJSON[run.Run](w, "veto", shown.ID, "--only", shown.Briefs[0].ID, "--note", "Not how we show Surya")
	assert.Equal(t, ledger.Completed, r.Status)
	assert.EqualValues(t, brief.Veto, r.StopReason)
	assert.Equal(t, []brief.Status{brief.Vetoed, brief.Cancelled, brief.Cancelled}, statusesOf(r.Briefs))
	assert.Equal(t, "Not how we show Surya", r.Verdicts[0].Note)
	assert.Zero(t, w.pongalGap().InFlight)
	for _, b := range w.propose(pongalQuestion).Briefs {
		assert.NotEqual(t, shown.Briefs[0].Cell, b.Cell)
	}
}

func TestCommitDropsABriefThatNoLongerFitsAndResizesNone(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	shown := w.propose(pongalQuestion)
	w.deliver("meanwhile", 3, "")

	r := w.decide(shown.ID, brief.Verdict{Kind: brief.Approve})
	assert.Equal(t, []brief.Status{brief.Approved, brief.Approved, brief.Cancelled}, statusesOf(r.Briefs))
	assert.Equal(t, brief.Total(shown.Briefs), brief.Total(r.Briefs))
	assert.Contains(t, strings.Join(r.Summary.NotDone, " "), shown.Briefs[2].ID)
	require.Len(t, r.Verdicts[0].Dropped, 1)
	assert.Equal(t, shown.Briefs[2].ID, r.Verdicts[0].Dropped[0].Brief)
}

func TestOverdueBriefsWaitInTheInboxUntilTheyAreSettled(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.decide(w.propose(pongalQuestion).ID, brief.Verdict{Kind: brief.Approve})
	w.exec(`UPDATE briefs SET due_date = $1`, w.Config.Today())
	assert.Empty(t, w.waiting(starter.ItemOverdue))
	w.exec(`UPDATE briefs SET due_date = due_date - 1`)
	assert.Len(t, w.waiting(starter.ItemOverdue), 3)

	assert.Zero(t, w.cli("briefs", "done", r.Briefs[0].ID).exit)
	assert.Zero(t, w.cli("briefs", "cancel", r.Briefs[1].ID).exit)
	assert.Equal(t, 1, w.cli("briefs", "done", r.Briefs[1].ID).exit)
	w.deliver("late", 1, r.Briefs[2].ID)
	left := w.waiting(starter.ItemOverdue)
	require.Len(t, left, 1)
	assert.Equal(t, r.Briefs[2].Count-1, left[0].Count)
	assert.Equal(t, left[0].Count, w.pongalGap().InFlight)
}

const commissionIsAuto = "agents: {commission: {autonomy: auto}}\n"

func TestAutoModeApprovesOnlyLowRiskBriefsAndOnlyIfCommissionMay(t *testing.T) {
	t.Parallel()
	const small = "Commission 4 Eid al-Fitr cards in Hindi"
	for name, c := range map[string]struct {
		settings, question string
		mode               agent.Mode
		waits              brief.Reason
	}{
		"low risk":             {commissionIsAuto, small, agent.Auto, ""},
		"the run proposes":     {commissionIsAuto, small, agent.Proposes, brief.ReasonBriefs},
		"commission proposes":  {"", small, agent.Auto, brief.ReasonBriefs},
		"too many cards":       {commissionIsAuto + "gate: {low_risk: {max_cards: 3}}", small, agent.Auto, brief.ReasonRisk},
		"too near the day":     {commissionIsAuto + "gate: {low_risk: {min_days_left: 400}}", small, agent.Auto, brief.ReasonRisk},
		"an unapplied wish":    {commissionIsAuto, small + ", 2 of them funny", agent.Auto, brief.ReasonRisk},
		"a deity":              {commissionIsAuto, "Commission 4 Surya cards for Pongal in Tamil", agent.Auto, brief.ReasonRisk},
		"a deity, and allowed": {commissionIsAuto + "gate: {low_risk: {deities: true}}", "Commission 4 Surya cards for Pongal in Tamil", agent.Auto, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, c.settings)
			r := w.await(w.start(run.Request{Question: c.question, Mode: c.mode}))
			if c.waits != "" {
				w.requireBriefs(r, brief.Proposed)
				assert.Equal(t, c.waits, r.Gate.Reason)
				return
			}
			w.requireBriefs(r, brief.Approved)
			assert.Equal(t, ledger.Completed, r.Status)
			assert.True(t, r.Verdicts[0].Unattended)
		})
	}
}

func TestAutoModeSendsDoubtAndAnExhaustedBudgetToTheFounder(t *testing.T) {
	t.Parallel()
	unsure := func(ctx context.Context, req modeltest.Request) modeltest.Response {
		if req.Agent != run.Chief || !hasRead(req, "commission") {
			return sensible(ctx, req)
		}
		action := finishAction("Perhaps these.")
		action["confidence"] = 0.2
		return reply(action)
	}
	for reason, settings := range map[brief.Reason]string{brief.ReasonLowConfidence: "", brief.ReasonBudget: "budget: {run: {calls: 2}}"} {
		t.Run(string(reason), func(t *testing.T) {
			t.Parallel()
			w, _ := modelWorld(t, commissionIsAuto+settings, unsure)
			r := w.await(w.start(run.Request{Question: "Commission 4 Eid al-Fitr cards in Hindi", Mode: agent.Auto}))
			w.requireBriefs(r, brief.Proposed)
			assert.Equal(t, reason, r.Gate.Reason)
		})
	}
}
