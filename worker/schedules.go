package worker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/workflows"
)

const (
	weeklyQuestion = "What should we make next?"
	// catchUp is short, so that a command which starts the services after a week
	// does not set off a week of paid work.
	catchUp = 10 * time.Minute
)

// Stand makes this a worker that stays. Commands then leave their work to it, and
// Temporal's schedules are made to say what its manifests say. Their state is left
// alone, so a pause made in the Web UI holds.
func (w *Worker) Stand(ctx context.Context) error {
	for _, m := range w.env.Registry.Agents {
		if err := w.schedule(ctx, m); err != nil {
			return fmt.Errorf("schedule agent %s as %q: %w", m.ID, m.Schedule, err)
		}
	}
	return w.presence.Stand(ctx, w.env.DB)
}

func (w *Worker) schedule(ctx context.Context, m agent.Manifest) error {
	c := w.env.Temporal
	id := c.Of(m.ID)
	handle := c.ScheduleClient().GetHandle(ctx, id)
	if m.Schedule == "" || m.Autonomy == agent.Manual {
		err := handle.Delete(ctx)
		if _, absent := errors.AsType[*serviceerror.NotFound](err); absent {
			return nil
		}
		return err
	}

	spec := client.ScheduleSpec{CronExpressions: []string{m.Schedule}, TimeZoneName: w.env.Config.Timezone}
	action := &client.ScheduleWorkflowAction{ID: id, Workflow: m.ID, Args: []any{queue.Pass{Scheduled: true}}, TaskQueue: c.Offline()}
	if m.Kind == agent.KindLoop {
		question := weeklyQuestion
		if m.ID != run.Chief {
			question = m.Role
		}
		action.Workflow, action.Args, action.TaskQueue = workflows.Run, []any{run.Request{Agent: m.ID, Question: question, Scheduled: true}}, c.Online()
	}
	_, err := c.ScheduleClient().Create(ctx, client.ScheduleOptions{ID: id, Spec: spec, Action: action, CatchupWindow: catchUp})
	if !errors.Is(err, temporal.ErrScheduleAlreadyRunning) {
		return err
	}
	return handle.Update(ctx, client.ScheduleUpdateOptions{DoUpdate: func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
		schedule := in.Description.Schedule
		schedule.Spec, schedule.Action = &spec, action
		return &client.ScheduleUpdate{Schedule: &schedule}, nil
	}})
}
