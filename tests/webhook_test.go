package tests

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/workflowservice/v1"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/notify"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

const hookPath, hookSecret = "/services/T0-private-path", "a-shared-secret"

// receiver is a webhook that checks signatures as docs/approvals.md says to.
type receiver struct {
	settings string
	mu       sync.Mutex
	notices  []notify.Notice
}

func newReceiver(t *testing.T, answer http.HandlerFunc) *receiver {
	r := &receiver{}
	server := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		mac := hmac.New(sha256.New, []byte(hookSecret))
		mac.Write([]byte(req.Header.Get("X-Sutradhar-Timestamp") + "." + string(body)))
		assert.Equal(t, fmt.Sprintf("v1=%x", mac.Sum(nil)), req.Header.Get("X-Sutradhar-Signature"))
		var n notify.Notice
		assert.NoError(t, json.Unmarshal(body, &n))
		r.mu.Lock()
		r.notices = append(r.notices, n)
		r.mu.Unlock()
		answer(rw, req)
	}))
	t.Cleanup(server.Close)
	r.settings = fmt.Sprintf("public_url: https://cards.example.com\nwebhook: {url: %q, secret: %s}\n", server.URL+hookPath, hookSecret)
	return r
}

func accepts(http.ResponseWriter, *http.Request) {}

func (r *receiver) got(kind notify.Kind) []notify.Notice {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.notices), func(n notify.Notice) bool { return n.Kind != kind })
}

func TestTheWebhookSaysThatAProposalWaitsAndRemindsOnce(t *testing.T) {
	t.Parallel()
	testkit.WithLimit(t, 5*time.Second, func(limit time.Duration) bool {
		hook := newReceiver(t, accepts)
		w := newWorld(t, hook.settings+gateDeadline(limit))
		r := w.ended(w.start(run.Request{Question: orderOf(2) + " <!channel> @here"}))
		if len(hook.got(notify.ProposalWaits)) == 0 || len(hook.got(notify.Reminder)) == 0 {
			return false
		}

		require.Equal(t, run.Expired, r.StopReason)
		assert.Equal(t, 1, w.finished(r.ID, ledger.StepRemind))
		for _, kind := range []notify.Kind{notify.ProposalWaits, notify.Reminder} {
			require.Len(t, hook.got(kind), 1)
			text := hook.got(kind)[0].Text
			assert.Contains(t, text, "https://cards.example.com/runs/"+r.ID)
			assert.Contains(t, text, "&lt;!channel&gt;")
			assert.NotContains(t, text, "@here")
		}
		return true
	})
}

func TestACommandWithNoUpStillSendsItsNotices(t *testing.T) {
	t.Parallel()
	hook := newReceiver(t, accepts)
	w, _ := modelWorld(t, hook.settings+byModel, opening(""))
	w.stopWorker()

	r := cliJSON[run.Run](w, "ask", orderOf(2), "--as-of", asOf.String())
	assert.Len(t, hook.got(notify.ProposalWaits), 1)
	cliJSON[run.Run](w, "approve", r.ID)
	require.Len(t, hook.got(notify.CardsWait), 1)
	assert.Contains(t, hook.got(notify.CardsWait)[0].Text, "2 cards staged")
}

func TestAFailingWebhookHoldsUpNoGateAndItsAddressIsRecordedNowhere(t *testing.T) {
	t.Parallel()
	released := make(chan struct{})
	var once sync.Once
	hook := newReceiver(t, func(http.ResponseWriter, *http.Request) {
		once.Do(func() { panic(http.ErrAbortHandler) }) // the first attempt is cut off, and the second hangs
		<-released
	})
	defer close(released)
	w := newWorld(t, hook.settings)
	r := w.propose(pongalQuestion)
	w.eventually("the notice is tried again", func() bool { return len(hook.got(notify.ProposalWaits)) >= 2 })

	w.requireBriefs(w.decide(r.ID, brief.Verdict{Kind: brief.Approve}), brief.Approved)
	events, err := w.Events(w.ctx, r.ID, 0)
	require.NoError(t, err)
	recorded, err := json.Marshal(events)
	require.NoError(t, err)
	assert.Contains(t, string(recorded), "could not be reached")
	stored, err := w.Temporal.WorkflowService().GetWorkflowExecutionHistory(w.ctx, &workflowservice.GetWorkflowExecutionHistoryRequest{
		Namespace: w.Temporal.Namespace, Execution: &common.WorkflowExecution{WorkflowId: r.Gate.WorkflowID},
	})
	require.NoError(t, err)
	history, err := stored.Marshal()
	require.NoError(t, err)
	require.Contains(t, string(history), "waits for your verdict")
	for _, private := range []string{hookPath, hookSecret} {
		assert.NotContains(t, string(recorded)+string(history), private)
	}
}

func TestTheLookoutWarnsOnceForEachFestivalAndDate(t *testing.T) {
	t.Parallel()
	var refusing sync.Once
	hook := newReceiver(t, func(rw http.ResponseWriter, _ *http.Request) {
		refusing.Do(func() { rw.WriteHeader(http.StatusForbidden) })
	})
	w := newWorld(t, hook.settings)
	// Only the festivals below are kept in the one locale that is stocked.
	taxonomy, calendar := "locales:\n  - {id: or, names: {en: [Odia]}, script: Oriya, regions: [IN-OR], reach: 0.1}\noccasions:\n", "occasion,date\n"
	for id, daysLeft := range map[string]int{"near": 12, "far": 40, "stocked": 11} {
		taxonomy += fmt.Sprintf("  - {id: %s-fair, names: {en: [The %[1]s fair]}, days: 1, lead_days: 10, target: 1, fresh: 0, reach: 1, locales: [or], themes: [family]}\n", id)
		calendar += fmt.Sprintf("%s-fair,%s\n", id, w.Config.Today().Add(daysLeft))
	}
	require.Zero(t, w.cli("import", "taxonomy", w.write("taxonomy.yaml", taxonomy)).exit)
	w.load(ingest.Calendar, calendar)
	w.load(ingest.Assets, "id,title,occasion,locale\na,A card,stocked-fair,or\n")

	look := func() error { return w.Temporal.Await(w.ctx, notify.Lookout, queue.Pass{Scheduled: true}) }
	require.Error(t, look(), "a refused alert stays due")
	require.NoError(t, look())
	require.NoError(t, look())
	alerts := hook.got(notify.StartDate)
	require.Len(t, alerts, 2)
	assert.Equal(t, alerts[0], alerts[1])
	assert.Contains(t, alerts[1].Text, "The near fair is on "+w.Config.Today().Add(12).String())
	assert.Equal(t, "https://cards.example.com/calendar", alerts[1].Link)
}
