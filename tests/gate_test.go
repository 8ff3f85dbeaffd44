package tests

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/converter"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/testkit"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/starter"
	"github.com/sutradhar/sutradhar/workflows"
)

// propose asks a question that must end at the gate.
func (w *world) propose(question string) run.Run {
	w.t.Helper()
	r := w.ask(question)
	require.Equal(w.t, ledger.NeedsReview, r.Status, "%s %s", r.Answer, r.Error)
	return r
}

func gateDeadline(limit time.Duration) string { return "gate: {deadline: " + limit.String() + "}" }

// stillWaits reports whether the deadline of the gate at which the run was read has yet to pass.
func stillWaits(r run.Run) bool { return r.Gate != nil && time.Now().Before(r.Gate.ExpiresAt) }

// finished counts a run's finished steps of one kind.
func (w *world) finished(runID string, code ledger.Code) int {
	return w.count(`SELECT count(*) FROM events WHERE run_id = $1 AND step = $2 AND complete`, runID, code)
}

func statusesOf(briefs []brief.Brief) (statuses []brief.Status) {
	for _, b := range briefs {
		statuses = append(statuses, b.Status)
	}
	return statuses
}

func (w *world) requireBriefs(r run.Run, status brief.Status) {
	w.t.Helper()
	require.NotEmpty(w.t, r.Briefs)
	for _, b := range r.Briefs {
		require.Equal(w.t, status, b.Status, b.ID)
	}
}

func TestTenApprovalsRacingTenRejectionsGiveOneVerdict(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.propose(pongalQuestion)

	var racing sync.WaitGroup
	outcomes, verbs := make([]outcome, 20), []string{"approve", "reject"}
	for i := range outcomes {
		racing.Go(func() { outcomes[i] = w.cli(verbs[i%2], r.ID, "--by", fmt.Sprint(i)) })
	}
	racing.Wait()

	r = w.ended(r.ID)
	require.Len(t, r.Verdicts, 1)
	for i, out := range outcomes {
		if r.Verdicts[0].By == fmt.Sprint(i) {
			assert.Zero(t, out.exit, out.stderr)
			assert.EqualValues(t, verbs[i%2], r.Verdicts[0].Kind)
		} else {
			assert.Equal(t, 1, out.exit)
			assert.Contains(t, out.stderr, "already has its verdict")
		}
	}
	w.requireBriefs(r, map[brief.Kind]brief.Status{brief.Approve: brief.Approved, brief.Reject: brief.Rejected}[r.Verdicts[0].Kind])
	assert.Equal(t, len(r.Briefs), w.count(`SELECT count(*) FROM briefs`))
	assert.Equal(t, 1, w.finished(r.ID, ledger.StepCommit))
}

func TestOfTwoSignalsThatArriveTogetherTheFirstWins(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.propose(pongalQuestion)
	w.stopWorker()
	for _, kind := range []brief.Kind{brief.Reject, brief.Approve} {
		require.NoError(t, w.Temporal.SignalWorkflow(w.ctx, r.Gate.WorkflowID, "", workflows.VerdictName, brief.Verdict{Kind: kind}))
	}
	w.startWorker()

	w.requireBriefs(w.ended(r.ID), brief.Rejected)
	assert.Equal(t, 1, w.finished(r.ID, ledger.StepIgnored))
}

func TestStaleAndUndecodableVerdictsChangeNothingAndTheDeadlineStillFires(t *testing.T) {
	t.Parallel()
	testkit.WithLimit(t, 5*time.Second, func(limit time.Duration) bool {
		w := newWorld(t, "")
		first := w.propose(pongalQuestion)
		w.stopWorker()
		w.configure(gateDeadline(limit)) // for the second round only
		w.startWorker()
		r := w.decide(first.ID, brief.Verdict{Kind: brief.Revise, Note: "Only the family theme"})
		if !stillWaits(r) {
			return false
		}
		require.Equal(t, 2, r.Gate.Round)

		signal := func(gate string, payload any) error {
			return w.Temporal.SignalWorkflow(w.ctx, gate, "", workflows.VerdictName, payload)
		}
		broken, err := converter.GetDefaultDataConverter().ToPayload([]byte("{\xff\x00"))
		require.NoError(t, err)
		invalid := []any{
			brief.Verdict{Kind: brief.Approve, Digest: first.Gate.Digest},
			brief.Verdict{Kind: brief.Approve, Digest: "000000000000"},
			brief.Verdict{Kind: brief.Approve, Only: []string{"brief-of-another-run"}},
			brief.Verdict{Kind: brief.Expire},
			object{"verdict": "approve", "onyl": []string{r.Briefs[0].ID}},
			"approve", nil, converter.NewRawValue(broken),
		}
		for _, payload := range invalid {
			err = errors.Join(err, signal(r.Gate.WorkflowID, payload))
		}
		if !stillWaits(r) {
			return false
		}
		require.NoError(t, err)
		require.Error(t, signal(first.Gate.WorkflowID, brief.Verdict{Kind: brief.Approve}), "the first round's gate has closed")
		_, err = w.Decide(w.ctx, r.ID, brief.Verdict{Kind: brief.Approve, Digest: first.Gate.Digest}, "")
		assert.Equal(t, fault.Conflict, fault.CodeOf(err))

		r = w.ended(r.ID)
		assert.Equal(t, ledger.Cancelled, r.Status)
		assert.Equal(t, run.Expired, r.StopReason)
		w.requireBriefs(r, brief.Expired)
		assert.Equal(t, len(invalid), w.finished(r.ID, ledger.StepIgnored))
		w.requireWholeSteps(r.ID)

		late := w.cli("approve", r.ID)
		assert.Equal(t, 1, late.exit)
		assert.Contains(t, late.stderr, "expired")
		assert.Zero(t, w.pongalGap().InFlight)
		return true
	})
}

func TestASignalQueuedWhileNoWorkerRanDoesNotCountAfterTheDeadline(t *testing.T) {
	t.Parallel()
	testkit.WithLimit(t, 4*time.Second, func(limit time.Duration) bool {
		w := newWorld(t, gateDeadline(limit))
		r := w.ask(pongalQuestion)
		if w.stopWorker(); !stillWaits(r) {
			return false
		}
		require.NoError(t, w.Temporal.SignalWorkflow(w.ctx, r.Gate.WorkflowID, "", workflows.VerdictName, brief.Verdict{Kind: brief.Approve}))
		time.Sleep(time.Until(r.Gate.ExpiresAt))
		w.startWorker()

		r = w.ended(r.ID)
		assert.Equal(t, run.Expired, r.StopReason)
		w.requireBriefs(r, brief.Expired)
		assert.Equal(t, 1, w.finished(r.ID, ledger.StepIgnored))
		return true
	})
}

// relay passes connections on to the tests' Temporal, and can be made to drop them.
type relay struct {
	net.Listener
	down  atomic.Bool
	mu    sync.Mutex
	conns []net.Conn
}

func newRelay(t *testing.T, target string) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	r := &relay{Listener: listener}
	t.Cleanup(func() {
		_ = r.Close()
		r.cut()
	})
	go func() {
		for in, err := r.Accept(); err == nil; in, err = r.Accept() {
			out, err := net.Dial("tcp", target)
			if err != nil {
				_ = in.Close()
				continue
			}
			r.mu.Lock()
			r.conns = append(r.conns, in, out)
			r.mu.Unlock()
			if r.down.Load() {
				r.cut()
			}
			go func() { _, _ = io.Copy(out, in) }()
			go func() { _, _ = io.Copy(in, out) }()
		}
	}()
	return r
}

func (r *relay) cut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down.Store(true)
	for _, conn := range r.conns {
		_ = conn.Close()
	}
}

func TestAnApprovalWhileTemporalIsDownFailsAndWorksOnceWhenTriedAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.propose(pongalQuestion)
	temporal := newRelay(t, w.Config.TemporalAddress)
	w.env["SUTRADHAR_TEMPORAL_ADDRESS"] = temporal.Addr().String()
	server, err := starter.Open(w.ctx, w.Config, string(w.Config.DatabaseURL))
	require.NoError(t, err)
	defer server.Close()
	require.NoError(t, server.Connect(w.ctx, temporal.Addr().String(), true, slog.Default()))

	temporal.cut()
	out := w.cli("approve", r.ID)
	assert.Equal(t, 1, out.exit)
	assert.Contains(t, out.stderr, "Temporal")
	impatient, cancel := context.WithTimeout(w.ctx, 500*time.Millisecond)
	defer cancel()
	_, err = server.Decide(impatient, r.ID, brief.Verdict{Kind: brief.Approve}, "")
	require.Error(t, err, "a client that was connected already")
	assert.Zero(t, w.count(`SELECT count(*) FROM verdicts`))

	temporal.down.Store(false)
	r = cliJSON[run.Run](w, "approve", r.ID)
	w.requireBriefs(r, brief.Approved)
	assert.Len(t, r.Verdicts, 1)
	assert.Equal(t, 1, w.cli("approve", r.ID).exit)
}

func TestARepeatedVerdictWithItsKeyHasTheFirstReply(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.propose(pongalQuestion)
	revise := brief.Verdict{Kind: brief.Revise, Note: "Warmer", Digest: r.Gate.Digest}
	first, err := w.Decide(w.ctx, r.ID, revise, "click-1")
	require.NoError(t, err)
	require.Equal(t, 2, w.await(r.ID).Gate.Round)

	again, err := w.Decide(w.ctx, r.ID, revise, "click-1")
	require.NoError(t, err)
	assert.Equal(t, first, again)
	_, err = w.Decide(w.ctx, r.ID, revise, "click-2")
	assert.Equal(t, fault.Conflict, fault.CodeOf(err))
	assert.Equal(t, 1, w.count(`SELECT count(*) FROM verdicts`))
}

func TestAVerdictForATerminatedRunIsRefusedAndTheGapIsFreed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.propose(pongalQuestion)
	require.NoError(t, w.Temporal.TerminateWorkflow(w.ctx, r.ID, "", "by an operator"))
	require.Error(t, w.Temporal.GetWorkflow(w.ctx, r.Gate.WorkflowID, "").Get(w.ctx, nil))

	_, err := w.Decide(w.ctx, r.ID, brief.Verdict{Kind: brief.Approve}, "")
	assert.Equal(t, fault.Conflict, fault.CodeOf(err), err)
	w.requireBriefs(w.await(r.ID), brief.Cancelled)
}

func TestTwoWaitingProposalsNeverReceiveEachOthersVerdict(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	tamil, english := w.propose(pongalQuestion), w.propose(strings.Replace(pongalQuestion, "Tamil", "English", 1))

	crossed := w.cli("approve", english.ID, "--digest", tamil.Gate.Digest)
	assert.Equal(t, 1, crossed.exit)
	assert.Contains(t, crossed.stderr, "stale")
	w.requireBriefs(w.decide(tamil.ID, brief.Verdict{Kind: brief.Approve}), brief.Approved)
	w.requireBriefs(w.await(english.ID), brief.Proposed)
	w.requireBriefs(w.decide(english.ID, brief.Verdict{Kind: brief.Reject}), brief.Rejected)
	w.requireBriefs(w.await(tamil.ID), brief.Approved)
}

func TestRunsAtOnceNeverCommissionTheSameGapTwice(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	var ids []string
	for range 6 {
		ids = append(ids, w.start(run.Request{Question: pongalQuestion}))
	}
	for _, id := range ids {
		w.await(id)
	}
	for _, id := range ids {
		if w.await(id).Gate != nil {
			w.decide(id, brief.Verdict{Kind: brief.Approve})
		}
	}
	gap := w.pongalGap()
	assert.Equal(t, gap.Target, w.count(`SELECT sum(count) FROM briefs WHERE status = 'approved'`))
	assert.Equal(t, gap.Target, gap.InFlight)
}

func TestARunClaimsNothingWhileAnotherHoldsTheBoard(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	var id string
	require.NoError(t, brief.Desk{DB: w.DB, Views: &view.Reader{}}.Hold(w.ctx, w.Config.Today(), func(pgx.Tx, view.Board) error {
		id = w.start(run.Request{Question: pongalQuestion})
		w.eventually("the run waits for the lock, or has gone ahead without it", func() bool {
			return w.count(`SELECT count(*) FROM briefs`)+w.count(`
				SELECT count(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database
				WHERE datname = current_database() AND locktype = 'advisory' AND NOT granted`) > 0
		})
		assert.Zero(t, w.count(`SELECT count(*) FROM briefs`))
		return nil
	}))
	w.requireBriefs(w.await(id), brief.Proposed)
}
