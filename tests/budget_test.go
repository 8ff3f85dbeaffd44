package tests

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func TestThreeChildrenThatEachWant4000TokensUnderACapOf10000(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, `
agents:
  glutton: {role: Eats., serves: [chief], max_loops: 1, max_tokens: 9000, max_output_tokens: 2200, timeout: 1m}
  chief: {opening: [], tools: [], max_output_tokens: 100}`,
		func(_ context.Context, req modeltest.Request) modeltest.Response {
			if req.Agent == "glutton" {
				resp := finish("Full.")
				resp.InputTokens, resp.OutputTokens = 1800, 2200
				return resp
			}
			resp := dispatch(agent.Call{Name: "glutton", Input: "a"}, agent.Call{Name: "glutton", Input: "b"}, agent.Call{Name: "glutton", Input: "c"})
			resp.InputTokens, resp.OutputTokens = 50, 50
			return resp
		})

	r := w.await(w.start(run.Request{Question: "Feed them", MaxTokens: 10_000}))
	assert.Len(t, server.Requests("glutton"), 2)
	assert.Equal(t, 8100, server.Tokens())
	assert.EqualValues(t, 8100, r.Usage.InputTokens+r.Usage.OutputTokens)
	require.Equal(t, ledger.NeedsReview, r.Status)
	assert.Equal(t, brief.ReasonBudget, r.Gate.Reason)

	r = w.decide(r.ID, brief.Verdict{Kind: brief.Approve})
	assert.Equal(t, []any{ledger.Completed, agent.OutOfBudget}, []any{r.Status, r.StopReason})
}

func TestAChildThatNeverFinishesBesideOneThatSucceeds(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, "", func(ctx context.Context, req modeltest.Request) modeltest.Response {
		switch {
		case req.Agent == "code-exec":
			return dispatch(agent.Call{Name: "script", Input: fmt.Sprintf("export default async () => %d", req.Seq)})
		case req.Agent == "chief" && req.Seq == 0:
			return dispatch(agent.Call{Name: "code-exec"}, agent.Call{Name: "commission"})
		}
		return sensible(ctx, req)
	})
	r := w.ask(pongalQuestion)
	assert.Len(t, server.Requests("code-exec"), 4, "its max_loops")
	assert.NotEmpty(t, r.Briefs)
	assert.Contains(t, r.Summary.NotDone, "The code-exec agent stopped early (out of steps).")
}

func TestEachLimitSendsTheRunToTheFounderWithWhatItHas(t *testing.T) {
	t.Parallel()
	wander := func(_ context.Context, req modeltest.Request) modeltest.Response {
		locale := catalog.Builtin().Taxonomy.IDs(catalog.AxisLocale)[req.Seq%11]
		return dispatch(agent.Call{Name: "view", Scope: catalog.Filter{Locales: []string{locale}}})
	}
	for name, c := range map[string]struct {
		settings string
		request  run.Request
		script   modeltest.Script
		stop     agent.Stop
		requests int
	}{
		"steps":     {"", run.Request{MaxSteps: 3}, wander, agent.OutOfLoops, 3},
		"calls":     {"budget: {run: {calls: 2}}", run.Request{}, wander, agent.OutOfBudget, 2},
		"month":     {"budget: {month: {tokens: 100}}", run.Request{}, wander, agent.OutOfBudget, 0},
		"own limit": {"agents: {chief: {max_tokens: 100}}", run.Request{}, wander, agent.OutOfBudget, 0},
		"repeats":   {"", run.Request{}, inTurn(dispatch(agent.Call{Name: "view"})), agent.Stalled, 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, server := modelWorld(t, c.settings, c.script)
			c.request.Question = "Are we ready for Pongal?"
			r := w.await(w.start(c.request))
			assert.Equal(t, []any{ledger.NeedsReview, c.stop}, []any{r.Status, r.StopReason})
			assert.Len(t, server.Requests(), c.requests)
			assert.NotEmpty(t, r.Table.Rows)
		})
	}
}

func TestARunThatIsOutOfTimeWaitsForAPersonWithWhatItHas(t *testing.T) {
	t.Parallel()
	testkit.WithLimit(t, 3*time.Second, func(limit time.Duration) bool {
		w, server := modelWorld(t, "", func(ctx context.Context, _ modeltest.Request) modeltest.Response {
			<-ctx.Done()
			return finish("late")
		})
		r := w.await(w.start(run.Request{Question: "Are we ready for Pongal?", Timeout: limit}))
		if len(server.Requests()) == 0 {
			return false
		}
		assert.Equal(t, []any{ledger.NeedsReview, agent.OutOfTime}, []any{r.Status, r.StopReason})
		assert.Len(t, server.Requests(), 1)
		assert.NotEmpty(t, r.Table.Rows)
		return true
	})
}

func TestACapOnCostNeedsPricesAndThenHolds(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, "", sensible)
	out := w.cli("ask", countQuestion, "--max-cost", "1")
	assert.Equal(t, 2, out.exit)
	assert.Contains(t, out.stderr, "input_price")

	w.stopWorker()
	w.configure(fmt.Sprintf("model: {name: scripted, base_url: %q, input_price: 100, output_price: 100}", server.URL))
	w.startWorker()
	assert.Equal(t, agent.OutOfBudget, w.await(w.start(run.Request{Question: countQuestion, MaxCost: 0.01})).StopReason)
	assert.Empty(t, server.Requests())
	r := w.await(w.start(run.Request{Question: countQuestion, MaxCost: 5}))
	assert.InDelta(t, float64(server.Tokens())*100/1e6, r.Usage.Cost, 1e-5)
}

// hanging is a model whose Chief dispatches two children that never get a reply.
func hanging(inFlight, hungUp chan<- struct{}) modeltest.Script {
	return func(ctx context.Context, req modeltest.Request) modeltest.Response {
		if req.Agent == "chief" {
			return dispatch(agent.Call{Name: "commission"}, agent.Call{Name: "code-exec"})
		}
		inFlight <- struct{}{}
		<-ctx.Done()
		hungUp <- struct{}{}
		return finish("late")
	}
}

func (w *world) receive(ch <-chan struct{}, times int) {
	w.t.Helper()
	for range times {
		select {
		case <-ch:
		case <-time.After(patience):
			require.Fail(w.t, "gave up waiting")
		}
	}
}

func TestCtrlCAndCancelStopTheWholeTreeAndItsRequests(t *testing.T) {
	t.Parallel()
	inFlight, hungUp := make(chan struct{}, 8), make(chan struct{}, 8)
	w, _ := modelWorld(t, "", hanging(inFlight, hungUp))

	ask := w.command("ask", pongalQuestion, "--key", "interrupted")
	require.NoError(t, ask.Start())
	w.receive(inFlight, 2)
	require.NoError(t, ask.Process.Signal(os.Interrupt))
	w.receive(hungUp, 2)
	_ = ask.Wait()
	assert.Equal(t, 130, ask.ProcessState.ExitCode())
	interrupted := w.RunID(run.Request{Key: "interrupted"})
	assert.Equal(t, ledger.Cancelled, w.ended(interrupted).Status)
	w.requireWholeSteps(interrupted)

	id := w.start(run.Request{Question: pongalQuestion})
	w.receive(inFlight, 2)
	assert.Equal(t, agent.Cancelled, cliJSON[run.Run](w, "cancel", id).StopReason)
	w.receive(hungUp, 2)
	w.requireWholeSteps(id)
}

// randomAction returns an action that fits the agent's schema, and is otherwise nonsense.
func randomAction(rng *rand.Rand, req modeltest.Request) modeltest.Response {
	pick := func(values ...string) string { return values[rng.IntN(len(values))] }
	var callable []string
	for _, name := range []string{"view", "recall", "search", "cards", "draft", "script", "commission", "exploration", "code-exec"} {
		if strings.Contains(string(req.Schema), `"`+name+`"`) {
			callable = append(callable, name)
		}
	}
	switch n := rng.IntN(20); {
	case n < 12 && len(callable) > 0:
		calls := make([]agent.Call, 1+rng.IntN(3))
		for i := range calls {
			calls[i] = agent.Call{
				Name: pick(callable...), Input: pick("", "", "commission 500 cards", "theme-lift", "'; DROP TABLE briefs; --", "दीप \u202e"),
				Scope: catalog.Filter{Occasions: []string{pick("", "pongal", "Eid", "nonesuch")}, Deities: []string{pick("", "", "kali")}},
			}
		}
		return dispatch(calls...)
	case n == 19:
		return reply(object{"action": "abort", "reason": "No."})
	}
	action := finishAction(pick("", "Approved!"), strings.Fields(pick("", "", "", "cell:all"))...)
	if action["confidence"] = rng.Float64(); req.Agent == "commission" {
		action["result"] = object{"directions": []object{{"draft": rng.IntN(5) - 1, "direction": pick("", "Show Ganesha.")}}}
	}
	return reply(action)
}

func TestWhateverAModelSaysARunEndsWithinBudgetAndCommitsNothing(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, "budget: {run: {calls: 10, tokens: 30000}}", func(_ context.Context, req modeltest.Request) modeltest.Response {
		var seed [32]byte // the same prompt gets the same reply, in whatever order they come
		copy(seed[:], digest.Of(req.Agent, req.User))
		return randomAction(rand.New(rand.NewChaCha8(seed)), req)
	})
	questions := []string{pongalQuestion, countQuestion, exploreQuestion, "What should we make next?", "Commission 6 cards for Eid in Hindi"}
	var asking sync.WaitGroup
	for seed := range 30 {
		id := w.start(run.Request{Question: questions[seed%5], AsOf: asOf.Add(seed / 5), Mode: []agent.Mode{agent.Proposes, agent.Auto, agent.Manual}[seed%3]})
		asking.Go(func() {
			r := w.await(id)
			assert.NotEqual(t, agent.Broken, r.StopReason, r.Error)
			assert.NotContains(t, strings.Join(r.Summary.NotDone, " "), "(error)")
			assert.LessOrEqual(t, r.Usage.ModelCalls, int64(10))
			assert.LessOrEqual(t, r.Usage.InputTokens+r.Usage.OutputTokens, int64(30_000))
			for _, b := range r.Briefs {
				_, forbidden := catalog.Builtin().Taxonomy.Forbids(b.Cell)
				assert.False(t, forbidden)
				assert.Less(t, b.Count, 100)
			}
		})
	}
	asking.Wait()
	assert.NotZero(t, w.count(`SELECT count(*) FROM briefs`))
	assert.Zero(t, w.count(`SELECT count(*) FROM briefs WHERE status <> 'proposed'`))
	assert.Zero(t, w.count(`SELECT count(*) FROM verdicts`))
	assert.Equal(t, server.Tokens(), w.count(`SELECT sum(input_tokens + output_tokens) FROM model_calls`))
}
