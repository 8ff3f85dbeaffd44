package tests

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
)

func (w *world) schedule(agent string) client.ScheduleHandle {
	return w.Temporal.ScheduleClient().GetHandle(context.Background(), w.Temporal.Of(agent))
}

// restand restarts the worker with new settings, as `up` would, schedules and all.
func (w *world) restand(settings string) error {
	w.stopWorker()
	w.configure(settings)
	w.startWorker()
	registry, err := w.Registry(w.ctx)
	require.NoError(w.t, err)
	w.t.Cleanup(func() {
		for _, m := range registry.Agents {
			_ = w.schedule(m.ID).Delete(context.Background()) // most have none
		}
	})
	return w.worker.Stand(w.ctx)
}

func (w *world) describeSchedule(agent string) *client.ScheduleDescription {
	w.t.Helper()
	d, err := w.schedule(agent).Describe(w.ctx)
	require.NoError(w.t, err)
	return d
}

func TestSchedulesFollowTheManifestsAndKeepAPause(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "")
	scout := w.write("agents/scout.yaml", `{role: Looks for gaps., max_loops: 2, max_tokens: 9000, max_output_tokens: 500, timeout: 1m, autonomy: proposes, schedule: "0 3 1 1 *"}`)
	require.NoError(t, w.restand(""))
	w.describeSchedule("scout")
	weekly := w.describeSchedule(run.Chief).Info.NextActionTimes[0].In(w.Config.Zone)
	assert.Equal(t, "Monday 09:00", weekly.Format("Monday 15:04"))
	require.NoError(t, w.schedule(queue.Steward).Pause(w.ctx, client.SchedulePauseOptions{}))

	require.NoError(t, os.Remove(scout))
	require.NoError(t, w.restand(`agents: {steward: {schedule: "@every 5m"}, indexer: {autonomy: manual}, chief: {schedule: ""}}`))
	w.eventually("the Steward has its new interval", func() bool {
		return w.describeSchedule(queue.Steward).Schedule.Spec.Intervals[0].Every == 5*time.Minute
	})
	assert.True(t, w.describeSchedule(queue.Steward).Schedule.State.Paused)
	for _, gone := range []string{"scout", queue.Indexer, run.Chief} {
		w.eventually(gone+" has no schedule", func() bool {
			_, err := w.schedule(gone).Describe(w.ctx)
			return queue.IsNotFound(err)
		})
	}

	err := w.restand(`agents: {steward: {schedule: "now and then"}}`)
	assert.Equal(t, fault.Invalid, fault.CodeOf(err), "%v", err)
}

func TestTheWeeklyRunIsSkippedWhileItsLastProposalWaits(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "")
	require.NoError(t, w.restand(`agents: {janitor: {schedule: "@every 1s"}}`))
	fired := 0
	fire := func() (workflowID string) {
		// Overlap is allowed so that the run's own check is what skips.
		require.NoError(t, w.schedule(run.Chief).Trigger(w.ctx, client.ScheduleTriggerOptions{Overlap: enums.SCHEDULE_OVERLAP_POLICY_ALLOW_ALL}))
		fired++
		w.eventually("the schedule fires", func() bool { return len(w.describeSchedule(run.Chief).Info.RecentActions) == fired })
		time.Sleep(time.Second) // the id holds the time, to the second
		return w.describeSchedule(run.Chief).Info.RecentActions[fired-1].StartWorkflowResult.WorkflowID
	}
	proposed := func(id string) run.Run {
		w.eventually("the run is in the ledger", func() bool { return w.count(`SELECT count(*) FROM runs WHERE id = $1`, id) == 1 })
		r := w.await(id)
		require.Equal(t, ledger.NeedsReview, r.Status)
		return r
	}

	first := proposed(fire())
	require.NoError(t, w.Temporal.GetWorkflow(w.ctx, fire(), "").Get(w.ctx, nil))
	assert.Equal(t, 1, w.count(`SELECT count(*) FROM runs`))

	w.decide(first.ID, brief.Verdict{Kind: brief.Reject, NoLesson: true})
	next := proposed(fire())

	require.NoError(t, w.Temporal.Terminate(w.ctx, next.ID, "by a person"))
	assert.Equal(t, ledger.Cancelled, w.ended(next.ID).Status, "the janitor's own schedule notices")
}

func TestARunKeepsItsManifestsThroughARestartWithOthers(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	before := w.ask(pongalQuestion)
	w.stopWorker()
	w.configure("timezone: America/New_York\ngate: {deadline: 1s}\nagents: {chief: {version: 2, max_loops: 1, subagents: []}}")
	w.startWorker()
	assert.Equal(t, before.Gate, w.await(before.ID).Gate)

	w.stopWorker()
	w.configure("timezone: America/New_York\nagents: {chief: {version: 2, max_loops: 1, subagents: []}}")
	w.startWorker()
	revised := w.decide(before.ID, brief.Verdict{Kind: brief.Revise, Note: "Make them warmer."})
	assert.Equal(t, 1, revised.AgentVersion)
	require.NotEmpty(t, revised.Briefs, "it still has Commission")
	after := w.decide(before.ID, brief.Verdict{Kind: brief.Approve})
	assert.Equal(t, ledger.Completed, after.Status)
	assert.Equal(t, brief.Approved, after.Briefs[0].Status)
}
