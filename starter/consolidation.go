package starter

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
	"go.temporal.io/sdk/client"

	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/workflows"
)

// Learned is what Consolidate returns, under a name that a surface may use.
type Learned = workflows.Learned

// Consolidate runs Consolidation now, as at night, and waits for it. It also
// activates the lessons that were held for review.
func (c *Client) Consolidate(ctx context.Context) (learned Learned, err error) {
	if _, err := c.requireWorker(ctx); err != nil {
		return learned, err
	}
	run, err := c.Temporal.Wake(ctx, queue.Consolidation, queue.Pass{Asked: true, Full: true})
	if err == nil {
		err = run.Get(ctx, &learned)
	}
	return learned, plain(err)
}

func (c *Client) consolidateIfOverdue(ctx context.Context) error {
	if due, err := memory.Due(ctx, c.DB, c.Config.Today()); err != nil || !due {
		return err
	}
	return c.runNow(ctx, queue.Consolidation, queue.Pass{})
}

// Lessons lists the lessons that overlap a scope, the active first. A blank state selects all.
func (c *Client) Lessons(ctx context.Context, w Where, state memory.State) (lessons []memory.Lesson, err error) {
	err = c.read(ctx, w, func(tx pgx.Tx, _ view.Board, s view.Selection) error {
		lessons, err = memory.List(ctx, tx, c.Config.Learning, s.Filter, state, cmp.Or(w.AsOf, c.Config.Today()))
		return err
	})
	return lessons, err
}

// Why returns a lesson with its episodes and its history. A zero asOf is today.
func (c *Client) Why(ctx context.Context, id string, asOf date.Date) (memory.Explanation, error) {
	return memory.Why(ctx, c.DB, c.Config.Learning, id, cmp.Or(asOf, c.Config.Today()))
}

// EditLesson has Consolidation add, pin, unpin, edit or retract a lesson, and returns it.
func (c *Client) EditLesson(ctx context.Context, edit memory.Edit) (memory.Lesson, error) {
	if _, err := c.requireWorker(ctx); err != nil {
		return memory.Lesson{}, err
	}
	run, err := c.Temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: ledger.NewID("learn"), TaskQueue: c.Temporal.Offline()}, workflows.EditLesson, edit)
	if err != nil {
		return memory.Lesson{}, err
	}
	var id string
	if err := run.Get(ctx, &id); err != nil {
		return memory.Lesson{}, plain(err)
	}
	lesson, err := memory.Get(ctx, c.DB, id)
	return lesson.Faded(c.Config.Learning, c.Config.Today()), err
}

// Taught waits until Consolidation has seen a run's verdict, and returns the lessons that it supports.
func (c *Client) Taught(ctx context.Context, runID string) ([]memory.Lesson, error) {
	if err := c.runNow(ctx, queue.Consolidation, queue.Pass{}); err != nil {
		return nil, err
	}
	return memory.Taught(ctx, c.DB, runID)
}
