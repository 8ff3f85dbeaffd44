package tests

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/testkit"
	"github.com/sutradhar/sutradhar/starter"
)

func cardsByGap(r run.Run) map[string]int {
	cards := map[string]int{}
	for _, b := range r.Briefs {
		cards[b.Occasion+"/"+b.Locale] += b.Count
	}
	return cards
}

func TestAWideOrderIsKeptWhole(t *testing.T) {
	t.Parallel()
	r := newWorld(t, "").ask("Commission 60 Diwali cards in Hindi, Tamil, Telugu, Marathi and Bengali")
	assert.Equal(t, map[string]int{"diwali/hi": 12, "diwali/ta": 12, "diwali/te": 12, "diwali/mr": 12, "diwali/bn": 12}, cardsByGap(r))
}

func TestAnOrderIsDraftedBeforeTheChiefsFirstTurnAndARedraftReplacesIt(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, "", func(ctx context.Context, req modeltest.Request) modeltest.Response {
		switch {
		case req.Agent == "chief" && strings.Contains(req.User, "Onam") && strings.Contains(req.User, "Turn 1 of"):
			return dispatch(agent.Call{Name: "commission", Input: "Again, with boats"})
		case req.Agent == "commission" && strings.Contains(req.User, "with boats"):
			return finishWith(object{"directions": []object{{"draft": 1, "direction": "A boat race."}}})
		}
		return sensible(ctx, req)
	})
	r := w.ask("Commission 8 Holi cards in Marathi")
	assert.Equal(t, map[string]int{"holi/mr": 8}, cardsByGap(r))
	assert.Equal(t, "[commission #0 chief #0]", fmt.Sprint(server.Requests()))

	r = w.ask("Commission 4 Onam cards in Malayalam")
	require.Len(t, r.Briefs, 1)
	assert.Equal(t, 4, r.Briefs[0].Count)
	assert.Contains(t, r.Briefs[0].Direction, "A boat race.")
}

func TestAModelCanSplitAnOrderButNeitherDoubleNorRedirectIt(t *testing.T) {
	t.Parallel()
	w, _ := modelWorld(t, "", func(ctx context.Context, req modeltest.Request) modeltest.Response {
		switch {
		case req.Agent == "chief" && req.Seq == 0:
			return dispatch(
				agent.Call{Name: "commission", Scope: catalog.Filter{Occasions: []string{"holi"}, Locales: []string{"gu"}}},
				agent.Call{Name: "commission", Scope: catalog.Filter{Occasions: []string{"Deepavali", "nonsense"}}})
		case req.Agent == "commission":
			return finishWith(object{"directions": []object{{"draft": 1, "direction": "Hanuman on a lotus."}}})
		}
		return sensible(ctx, req)
	})
	r := w.ask("Commission 24 cards for Holi and Diwali in Hindi")
	assert.Equal(t, map[string]int{"holi/hi": 12, "diwali/hi": 12}, cardsByGap(r))
	for _, b := range r.Briefs {
		assert.NotContains(t, b.Direction, "Hanuman")
		assert.GreaterOrEqual(t, b.DueDate, asOf.Add(7), "no due date passes while the gate is open")
	}
	assert.Contains(t, strings.Join(r.Summary.NotDone, " "), "names Hanuman")
}

func TestABrokenRevisionOrReflectionLosesNoBrief(t *testing.T) {
	t.Parallel()
	w, _ := modelWorld(t, "", func(ctx context.Context, req modeltest.Request) modeltest.Response {
		if strings.Contains(req.User, "with this note") || strings.Contains(req.User, "Reflect.") {
			return modeltest.Response{Status: http.StatusUnauthorized}
		}
		return sensible(ctx, req)
	})
	first := w.await(w.start(run.Request{Question: pongalQuestion, ThinkLonger: true}))
	require.Equal(t, ledger.NeedsReview, first.Status)
	require.NotEmpty(t, first.Briefs)

	second := w.decide(first.ID, brief.Verdict{Kind: brief.Revise, Note: "Warmer, please"})
	require.Equal(t, ledger.NeedsReview, second.Status)
	assert.Equal(t, brief.IDs(first.Briefs), brief.IDs(second.Briefs))
	assert.Contains(t, second.Answer, "could not be made")
	assert.Contains(t, strings.Join(second.Summary.NotDone, " "), "refused the key")
	assert.Equal(t, brief.Approved, w.decide(first.ID, brief.Verdict{Kind: brief.Approve}).Briefs[0].Status)
}

func TestARevisionIntoAnUnknownLanguageKeepsTheBriefsAndSaysWhy(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	first := w.propose(pongalQuestion)
	second := w.decide(first.ID, brief.Verdict{Kind: brief.Revise, Note: "In Urdu instead"})
	assert.Equal(t, brief.IDs(first.Briefs), brief.IDs(second.Briefs))
	assert.Contains(t, second.Answer, "could not be made")
	assert.Contains(t, strings.Join(second.Summary.NotDone, " "), `no language called "Urdu"`)

	third := w.decide(first.ID, brief.Verdict{Kind: brief.Revise, Note: "Only family then"})
	waiting := slices.DeleteFunc(third.Briefs, func(b brief.Brief) bool { return b.Status != brief.Proposed })
	require.NotEmpty(t, waiting)
	assert.Equal(t, "family", waiting[0].Theme)
	assert.NotContains(t, waiting[0].Direction, "Urdu")
}

func TestTheChiefsFirstPromptIsSmallWhateverIsAsked(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, "", inTurn(reply(object{"action": "abort", "reason": "Seen."})))
	require.NoError(t, w.LoadSample(w.ctx, 1000))
	for _, question := range []string{
		"What should we make next?", "Which festivals have gaps?", "Share rate by occasion and language", "What is coming up this year?", "Judge tiers by occasion",
	} {
		w.ask(question)
	}
	for _, req := range server.Requests() {
		assert.LessOrEqual(t, agent.Tokens(req.System+req.User), 2500, req.User)
	}
}

func TestWithNoWorkerAnExpiredProposalClaimsNothingAndALateVerdictClosesIt(t *testing.T) {
	t.Parallel()
	testkit.WithLimit(t, 3*time.Second, func(limit time.Duration) bool {
		w := newIdleWorld(t, gateDeadline(limit))
		out := w.cli("ask", pongalQuestion, "--as-of", asOf.String(), "--key", "k")
		r := w.await(w.RunID(run.Request{Key: "k"}))
		if !stillWaits(r) {
			return false
		}
		require.Zero(t, out.exit, out.stderr)
		w.eventually("its gap is free", func() bool {
			gaps, err := w.Gaps(w.ctx, starter.Where{Filter: r.Scope.Filter, AsOf: asOf}, false)
			return err == nil && gaps.Gaps[0].InFlight == 0
		})
		items, err := w.Inbox(w.ctx)
		require.NoError(t, err)
		assert.Empty(t, items)
		assert.Equal(t, 1, w.cli("approve", r.ID).exit)
		assert.Equal(t, run.Expired, w.ended(r.ID).StopReason)
		return true
	})
}
