package tests

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/janitor"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
)

func TestATerminatedRunOrGateEndsAndFreesItsGaps(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	for _, victim := range []func(run.Run) string{
		func(r run.Run) string { return r.ID },
		func(r run.Run) string { return r.Gate.WorkflowID },
	} {
		r := w.ask(pongalQuestion)
		require.NotEmpty(t, r.Briefs, "the gap is free")
		require.NoError(t, w.Tidy(w.ctx))
		require.Equal(t, ledger.NeedsReview, w.await(r.ID).Status, "a run that waits is left alone")

		require.NoError(t, w.Temporal.Terminate(w.ctx, victim(r), "by a person"))
		require.NoError(t, w.Tidy(w.ctx))
		assert.Equal(t, ledger.Cancelled, w.ended(r.ID).Status)
		assert.Zero(t, w.count(`SELECT count(*) FROM briefs WHERE status = 'proposed'`))
		w.requireWholeSteps(r.ID)
	}
}

func TestACommandWithNoUpNoticesATermination(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.ask(pongalQuestion)
	w.stopWorker()
	require.NoError(t, w.Temporal.Terminate(w.ctx, r.ID, "by a person"))

	again := cliJSON[run.Run](w, "ask", pongalQuestion, "--as-of", asOf.String())
	assert.Equal(t, brief.Total(r.Briefs), brief.Total(again.Briefs))
	assert.Equal(t, ledger.Cancelled, w.ended(r.ID).Status)
}

func TestAJobWithNoWorkflowIsEndedOnlyWhenNothingCanStartIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	cases := []struct {
		id, topic, parent string
		idle              time.Duration
		from, to          ledger.Status
	}{
		{"just-queued", "ingest", "", 0, ledger.Queued, ledger.Queued},
		{"never-started", "ingest", "", 5 * time.Minute, ledger.Queued, ledger.Failed},
		{"held", "ingest", "", 100 * time.Hour, ledger.NeedsReview, ledger.NeedsReview},
		{"behind-its-parent", "ingest", w.Temporal.Of("held"), time.Hour, ledger.Queued, ledger.Queued},
		{"exporting", "export", "", 5 * time.Minute, ledger.Running, ledger.Running},
		{"abandoned", "export", "", 100 * time.Hour, ledger.Running, ledger.Failed},
	}
	for _, c := range cases {
		_, err := ledger.Create(w.ctx, w.DB, w.Temporal.Of(c.id), ledger.Key{Topic: c.topic, Subject: c.id}, c.parent)
		require.NoError(t, err)
		w.exec(`UPDATE jobs SET status = $2, updated_at = now() - $3::interval WHERE subject = $1`, c.id, c.from, c.idle)
	}
	require.NoError(t, w.Tidy(w.ctx))
	for _, c := range cases {
		job, err := w.Job(w.ctx, w.Temporal.Of(c.id))
		require.NoError(t, err)
		assert.Equal(t, c.to, job.Status, c.id)
	}
}

func TestRetentionTakesTheTranscriptAndKeepsTheDecision(t *testing.T) {
	t.Parallel()
	w, _ := modelWorld(t, "", sensible)
	decided := w.decide(w.ask(pongalQuestion).ID, brief.Verdict{Kind: brief.Approve})
	decided = w.ended(decided.ID)
	waiting := w.ask("What should we make for Lohri in Punjabi?")
	require.Equal(t, ledger.NeedsReview, waiting.Status)
	_, err := w.Refresh(w.ctx, true)
	require.NoError(t, err)
	papers := func(id string) int {
		return w.count(`
			SELECT (SELECT count(*) FROM findings WHERE run_id = $1) + (SELECT count(*) FROM turns WHERE run_id = $1)
			     + (SELECT count(reply) FROM model_calls WHERE job_id = $1) + (SELECT count(*) FROM accounts WHERE strpos(id, $1) > 0)`, id)
	}
	const lasting = `SELECT e::text FROM evidence e UNION ALL SELECT a::text FROM accounts a WHERE id LIKE 'month %'
		UNION ALL SELECT e::text FROM events e JOIN jobs j ON j.id = run_id WHERE topic = 'chief' AND status = 'completed'
		UNION ALL SELECT (id, agent, model, input_tokens, output_tokens, micros)::text FROM model_calls`
	ofDecided, ofWaiting, kept := papers(decided.ID), papers(waiting.ID), w.digest(lasting)
	require.Positive(t, ofDecided)

	require.NoError(t, janitor.Prune(w.ctx, w.DB, time.Now().Add(-w.Config.Retention)))
	assert.Equal(t, ofDecided, papers(decided.ID), "nothing is due yet")

	w.stopWorker()
	w.configure("retention: 1ms")
	w.startWorker()
	require.NoError(t, w.Tidy(w.ctx))
	assert.Zero(t, papers(decided.ID))
	assert.Zero(t, w.count(`SELECT count(*) FROM jobs WHERE topic = 'steward'`))
	assert.Equal(t, ofWaiting, papers(waiting.ID), "an open run keeps everything")
	assert.Equal(t, decided, w.ended(decided.ID))
	assert.Equal(t, kept, w.digest(lasting))
}
