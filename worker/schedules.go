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
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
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
	// Temporal's own list of schedules lags, so the recorded manifests say which may exist.
	ids, err := postgres.Column[string](ctx, w.env.DB, `
		SELECT DISTINCT m->>'id' FROM registries, jsonb_array_elements(document->'agents') m WHERE m ? 'schedule'`)
	if err != nil {
		return err
	}
	for _, id := range ids {
		m, _ := w.env.Registry.Get(id) // an agent that was removed has no schedule
		err := w.schedule(ctx, id, m)
		if _, refused := errors.AsType[*serviceerror.InvalidArgument](err); refused {
			return fault.New(fault.Invalid, `agent %s: the schedule %q is neither cron nor an interval such as "@every 10m": %w`, id, m.Schedule, err)
		}
		if err != nil {
			return fmt.Errorf("schedule agent %s: %w", id, err)
		}
	}
	return w.presence.Stand(ctx, w.env.DB)
}

func (w *Worker) schedule(ctx context.Context, agentID string, m agent.Manifest) error {
	c := w.env.Temporal
	id := c.Of(agentID)
	handle := c.ScheduleClient().GetHandle(ctx, id)
	if m.Schedule == "" || m.Autonomy == agent.Manual {
		if err := handle.Delete(ctx); !queue.IsNotFound(err) {
			return err
		}
		return nil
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
