package tests

import (
	"context"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/starter"
)

const byModel = "production: model\n"

// tamilLine returns Tamil syllables that differ for each n.
func tamilLine(n int) string {
	rng, consonants, line := rand.New(rand.NewPCG(uint64(n), 1)), []rune("கசடதபறலளழவ"), "பொங்கல்"
	for range 4 {
		line += " "
		for range 6 {
			line += string(consonants[rng.IntN(len(consonants))]) + []string{"", "ி", "ு"}[rng.IntN(3)]
		}
	}
	return line
}

func writes(greeting string) modeltest.Response {
	return finishWith(card.Copy{Greeting: greeting, ShareText: "இனிய பொங்கல்", AltText: "பொங்கல் பானை", ImagePrompt: "A clay pot at dawn"})
}

func marks(mark float64, veto string) modeltest.Response {
	criteria := object{"language": mark, "cultural_fit": mark, "brief_fit": mark, "originality": mark, "shareability": mark}
	return finishWith(object{"criteria": criteria, "critique": "Name the harvest.", "veto": veto != "", "veto_reason": veto})
}

// studio is a model that writes a new card each time and marks it 0.9, except where
// script has an answer.
func studio(script func(context.Context, modeltest.Request) *modeltest.Response) modeltest.Script {
	return func(ctx context.Context, req modeltest.Request) modeltest.Response {
		switch scripted := script(ctx, req); {
		case scripted != nil:
			return *scripted
		case req.Agent == card.Creative:
			return writes(tamilLine(req.Seq))
		case req.Agent == card.Judge:
			return marks(0.9, "")
		}
		return sensible(ctx, req)
	}
}

// opening gives one agent's first requests these answers.
func opening(id string, responses ...modeltest.Response) modeltest.Script {
	return studio(func(_ context.Context, req modeltest.Request) *modeltest.Response {
		if req.Agent == id && req.Seq < len(responses) {
			return &responses[req.Seq]
		}
		return nil
	})
}

func orderOf(cards int) string { return fmt.Sprintf("Commission %d Pongal cards in Tamil", cards) }

// order commissions cards, approves them, and returns the run once it has ended.
func (w *world) order(cards int) run.Run {
	w.t.Helper()
	return w.decide(w.propose(orderOf(cards)).ID, brief.Verdict{Kind: brief.Approve})
}

func (w *world) cardsIn(state card.State) []card.Card {
	w.t.Helper()
	cards, err := w.ListCards(w.ctx, card.Query{State: state, Page: ledger.Page{Limit: 1000}})
	require.NoError(w.t, err)
	return cards
}

type cardList struct{ Cards []card.Card }

func TestAskApproveCreateJudgeReviseAndPublish(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, byModel, opening(card.Judge, marks(0.4, "")))
	w.deliver("stock", 21, "")
	shown := w.propose(pongalQuestion)
	require.Equal(t, 3, brief.Total(shown.Briefs))
	require.Equal(t, 3*w.Config.Budget.Card.Tokens, shown.Gate.Production.Tokens)
	assert.Empty(t, server.Requests(card.Creative), "nothing is made before the verdict")

	r := cliJSON[run.Run](w, "approve", shown.ID)
	require.Equal(t, ledger.Completed, r.Status, r.Error)
	assert.Contains(t, strings.Join(r.Summary.Changed, " "), "3 cards staged")
	w.requireWholeSteps(r.ID)
	written := server.Requests(card.Creative)
	require.Len(t, written, 4)
	assert.Contains(t, written[1].User, "Name the harvest.", "a revision has the critique")
	assert.Contains(t, written[3].User, tamilLine(1), "a later card knows the earlier ones")
	assert.Equal(t, 8, w.count(`SELECT calls FROM accounts WHERE id = 'production of ' || $1`, r.ID))
	assert.Equal(t, 3, w.waiting(starter.ItemStaged)[0].Count)
	_, err := w.Refresh(w.ctx, false)
	require.NoError(t, err)
	assert.Equal(t, 3, w.pongalGap().Shortfall, "staged cards are not live")
	assert.Zero(t, w.pongalGap().Open)

	assert.Equal(t, 2, w.cli("publish", r.ID, "card-none").exit)
	assert.Empty(t, w.cardsIn(card.Published), "a refused command publishes nothing")
	published := cliJSON[cardList](w, "publish", r.ID).Cards
	require.Len(t, published, 3)
	assert.Equal(t, view.Covered, w.pongalGap().State)
	w.requireBriefs(w.await(r.ID), brief.Done)
	assert.Empty(t, w.waiting(starter.ItemStaged))
	assert.Empty(t, cliJSON[cardList](w, "publish", r.ID).Cards)

	for _, c := range published {
		l, err := w.Card(w.ctx, c.ID)
		require.NoError(t, err)
		assert.Equal(t, card.Published, l.Card.State)
		assert.Equal(t, card.Top, l.Card.Tier)
		assert.Equal(t, r.ID, l.Brief.RunID)
		assert.Equal(t, pongalQuestion, l.Question)
		assert.Equal(t, shown.Gate.Digest, l.Verdict.Digest)
		assert.NotEmpty(t, l.Evidence)
		assert.Len(t, l.Evidence, len(l.Brief.Evidence))
	}
	trace := w.cli("cards", "show", published[0].ID).stdout
	for _, part := range []string{"Draft 1", "0.40, weak", "Draft 2", "0.90, top", r.Briefs[0].ID, "Evidence: [" + r.Briefs[0].Evidence[0]} {
		assert.Contains(t, trace, part)
	}
}

func TestAPerfectCardWithAVetoIsNeverStaged(t *testing.T) {
	t.Parallel()
	for _, mode := range []agent.Mode{agent.Manual, agent.Proposes, agent.Auto} {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			w, server := modelWorld(t, byModel+commissionIsAuto+"gate: {low_risk: {deities: true}}", opening(card.Judge, marks(1, "It mocks the sun.")))
			r := w.await(w.start(run.Request{Question: orderOf(1), Mode: mode}))
			if mode == agent.Manual {
				assert.Empty(t, r.Briefs)
				assert.Empty(t, server.Requests(card.Creative))
				return
			}
			if mode == agent.Proposes {
				r = w.decide(r.ID, brief.Verdict{Kind: brief.Approve})
			}
			require.Equal(t, ledger.Completed, r.Status, r.Error)
			assert.Len(t, server.Requests(card.Creative), 1, "a veto is not revised")
			assert.Equal(t, "It mocks the sun.", w.waiting(starter.ItemVetoed)[0].Reason)
			vetoed := w.cardsIn(card.Vetoed)[0]
			assert.Equal(t, 1.0, *vetoed.Score)

			_, err := w.AcceptCard(w.ctx, vetoed.ID, "founder")
			assert.Equal(t, fault.Conflict, fault.CodeOf(err))
			_, err = w.Publish(w.ctx, "founder", vetoed.ID)
			assert.Equal(t, fault.Conflict, fault.CodeOf(err))
			assert.Zero(t, w.count(`SELECT count(*) FROM assets`))
			w.requireBriefs(r, brief.Cancelled)

			_, err = w.DiscardCard(w.ctx, vetoed.ID, "founder")
			require.NoError(t, err)
			assert.Empty(t, w.waiting(starter.ItemVetoed))
		})
	}
}

func TestChecksInCodeComeFirstAndNobodyOverrulesThem(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, byModel+"agents: {creative: {max_loops: 4}}", opening(card.Creative,
		writes("पोंगल की शुभकामनाएँ"), writes(strings.Repeat("பொங்கல் ", 40)), writes(tamilLine(100)+" நலம்"), writes(tamilLine(101)),
		writes(tamilLine(102)), writes(tamilLine(102)+"!")))
	w.load(ingest.Assets, fmt.Sprintf("id,text,occasion,locale\nsame,%s,pongal,ta\nelsewhere,%s,diwali,ta\n", tamilLine(100), tamilLine(101)))
	require.NoError(t, w.Index(w.ctx))
	r := w.order(3)

	assert.Len(t, server.Requests(card.Judge), 2, "the Judge sees only drafts that passed the checks")
	failed, err := w.Card(w.ctx, card.ID(r.Briefs[0].ID, 1))
	require.NoError(t, err)
	require.Len(t, failed.Attempts, 4)
	for i, problem := range []string{"Script", "Length", "that of same", "that of elsewhere"} {
		assert.Contains(t, failed.Attempts[i].Fault(), problem)
	}
	sibling, err := w.Card(w.ctx, card.ID(r.Briefs[0].ID, 3))
	require.NoError(t, err)
	assert.Contains(t, sibling.Attempts[0].Fault(), card.ID(r.Briefs[0].ID, 2))

	out := w.cli("cards", "accept", failed.Card.ID)
	assert.Equal(t, 1, out.exit)
	assert.Contains(t, out.stderr, "check in code")
	assert.Len(t, w.cardsIn(card.Escalated), 1)
}

func TestACardThatKeepsFailingEscalatesAndAPersonSettlesIt(t *testing.T) {
	t.Parallel()
	weak := marks(0.6, "")
	w, server := modelWorld(t, byModel, opening(card.Judge, weak, weak, weak, weak, weak, weak))
	r := w.order(2)
	assert.Len(t, server.Requests(card.Creative), 6)
	item := w.waiting(starter.ItemEscalated)[0]
	assert.Contains(t, item.Reason, "Name the harvest.")
	held := cliJSON[cardList](w, strings.Fields(item.Command)[1:]...).Cards
	require.Len(t, held, 2)
	assert.Equal(t, 2, w.pongalGap().InFlight)

	assert.Equal(t, card.Staged, cliJSON[cardList](w, "cards", "accept", held[0].ID).Cards[0].State)
	assert.Equal(t, card.Discarded, cliJSON[cardList](w, "cards", "discard", held[1].ID).Cards[0].State)
	assert.Empty(t, w.waiting(starter.ItemEscalated))
	assert.Equal(t, 1, w.pongalGap().InFlight)
	_, err := w.Publish(w.ctx, "founder", held[0].ID)
	require.NoError(t, err)
	w.requireBriefs(w.await(r.ID), brief.Done)
}

func TestACardThatTheJudgeWillNotScoreGoesToAPerson(t *testing.T) {
	t.Parallel()
	w, _ := modelWorld(t, byModel, opening(card.Judge, reply(object{"action": "abort", "reason": "I cannot read it."})))
	w.order(1)
	assert.Contains(t, w.cardsIn(card.Escalated)[0].Reason, "I cannot read it.")
	assert.Zero(t, w.count(`SELECT count(*) FROM assets`))
}

func TestProductionThatStopsShortFreesWhatItDidNotMake(t *testing.T) {
	t.Parallel()
	// second has the request for the second card answered by fn.
	second := func(fn func(context.Context) *modeltest.Response) modeltest.Script {
		return studio(func(ctx context.Context, req modeltest.Request) *modeltest.Response {
			if req.Agent == card.Creative && req.Seq == 1 {
				return fn(ctx)
			}
			return nil
		})
	}
	keepsOnly := func(w *world, r run.Run, cards int) {
		assert.Len(w.t, w.cardsIn(card.Staged), cards)
		assert.Equal(w.t, cards, w.pongalGap().InFlight)
		b := w.await(r.ID).Briefs[0]
		assert.Equal(w.t, []int{4, 4 - cards, cards}, []int{b.Count, b.Released, b.Owed()})
		assert.Contains(w.t, w.cli("briefs").stdout, fmt.Sprintf("0/4, %d given up", 4-cards))
		roadmap := w.serve().send("GET /roadmap", "").body
		assert.Contains(w.t, roadmap, fmt.Sprintf(`id="approved">%d<`, cards))
		assert.Contains(w.t, roadmap, fmt.Sprint(4-cards, " given up"))
		w.exec(`UPDATE briefs SET due_date = '2020-01-01'`)
		assert.Equal(w.t, cards, w.waiting(starter.ItemOverdue)[0].Count)
		w.requireWholeSteps(r.ID)
	}
	t.Run("out of budget", func(t *testing.T) {
		t.Parallel()
		w, server := modelWorld(t, byModel+"budget: {card: {calls: 1}}", opening(""))
		r := w.order(4)
		assert.Equal(t, ledger.Completed, r.Status)
		assert.Equal(t, agent.OutOfBudget, r.StopReason)
		assert.Contains(t, strings.Join(r.Summary.NotDone, " "), "2 cards not made")
		assert.Len(t, server.Requests(card.Creative, card.Judge), 4, "the cap that was shown")
		keepsOnly(w, r, 2)
	})
	t.Run("the model fails", func(t *testing.T) {
		t.Parallel()
		w, _ := modelWorld(t, byModel, second(func(context.Context) *modeltest.Response { return &modeltest.Response{Status: http.StatusUnauthorized} }))
		r := w.order(4)
		assert.Equal(t, ledger.Failed, r.Status)
		assert.Contains(t, r.Error, "refused the key")
		keepsOnly(w, r, 1)
	})
	t.Run("the run is cancelled", func(t *testing.T) {
		t.Parallel()
		inFlight, hungUp := make(chan struct{}), make(chan struct{})
		w, _ := modelWorld(t, byModel, second(func(ctx context.Context) *modeltest.Response {
			close(inFlight)
			<-ctx.Done()
			close(hungUp)
			return nil
		}))
		r := w.propose(orderOf(4))
		_, err := w.Decide(w.ctx, r.ID, brief.Verdict{Kind: brief.Approve}, "")
		require.NoError(t, err)
		w.receive(inFlight, 1)
		r, err = w.Cancel(w.ctx, r.ID)
		require.NoError(t, err)
		assert.Equal(t, ledger.Cancelled, r.Status)
		w.receive(hungUp, 1)
		keepsOnly(w, r, 1)
	})
	t.Run("the brief is cancelled", func(t *testing.T) {
		t.Parallel()
		var w *world
		w, server := modelWorld(t, byModel, second(func(ctx context.Context) *modeltest.Response {
			_, err := w.DB.Exec(ctx, `UPDATE briefs SET status = 'cancelled'`)
			assert.NoError(t, err)
			return nil
		}))
		r := w.order(4)
		assert.Equal(t, ledger.Completed, r.Status)
		assert.Len(t, server.Requests(card.Creative), 2)
		assert.Zero(t, w.pongalGap().InFlight)
		_, err := w.Publish(w.ctx, "founder", r.ID)
		assert.Equal(t, fault.Conflict, fault.CodeOf(err))
	})
}

func TestImagesAreMeteredAndKeptInTheDatabase(t *testing.T) {
	t.Parallel()
	const png = "\x89PNG\r\n\x1a\n"
	server := modeltest.New(t, opening(""))
	pictures := make(chan string, 2)
	pictures <- png
	pictures <- "<svg onload=alert(1)>"
	server.Mux.HandleFunc("POST /v1/images/generations", func(rw http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(rw, `{"data":[{"b64_json":%q}]}`, base64.StdEncoding.EncodeToString([]byte(<-pictures)))
	})
	w := newWorld(t, modelSettings(server)+byModel+fmt.Sprintf("image: {name: painter, base_url: %q, image_price: 0.25}", server.URL))
	r := w.order(2)

	image, err := w.Image(w.ctx, w.cardsIn(card.Staged)[0].Image)
	require.NoError(t, err)
	assert.Equal(t, card.Image{MediaType: "image/png", Data: []byte(png)}, image)
	assert.Contains(t, w.cardsIn(card.Escalated)[0].Reason, "has no image")
	assert.InDelta(t, 0.5, r.Usage.Cost, 1e-9)
}

func TestCardsAreMadeOnlyWhenTheSettingsSaySo(t *testing.T) {
	t.Parallel()
	w, server := modelWorld(t, "", opening(""))
	w.requireBriefs(w.order(2), brief.Approved)
	assert.Empty(t, server.Requests(card.Creative, card.Judge))
	assert.Equal(t, 2, w.pongalGap().InFlight)

	modelless := newIdleWorld(t, byModel)
	out := modelless.cli("ask", pongalQuestion)
	assert.Equal(t, 2, out.exit)
	assert.Contains(t, out.stderr, "needs a model")
	assert.Zero(t, modelless.count(`SELECT count(*) FROM proposals`))
}
