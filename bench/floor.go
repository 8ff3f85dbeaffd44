package main

import (
	"context"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

func noop(context.Context) error { return nil }

// bare has the shape of a run and does nothing: database steps are local
// activities, model calls regular ones, and subagents child workflows.
func bare(ctx workflow.Context, children int) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{StartToCloseTimeout: time.Minute})
	ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{StartToCloseTimeout: time.Minute})
	check(workflow.ExecuteLocalActivity(ctx, noop).Get(ctx, nil))
	check(workflow.ExecuteActivity(ctx, noop).Get(ctx, nil))
	if children > 0 {
		futures := make([]workflow.Future, children)
		for i := range futures {
			futures[i] = workflow.ExecuteChildWorkflow(ctx, bare, 0)
		}
		for _, future := range futures {
			check(future.Get(ctx, nil))
		}
		check(workflow.ExecuteActivity(ctx, noop).Get(ctx, nil))
	}
	return workflow.ExecuteLocalActivity(ctx, noop).Get(ctx, nil)
}

// floor starts a worker for bare workflows.
func (p *product) floor() (try func(trial) sample, stop func()) {
	const queue = "floor"
	w := worker.New(p.Temporal.Client, queue, worker.Options{})
	w.RegisterWorkflow(bare)
	w.RegisterActivity(noop)
	check(w.Start())
	return func(t trial) sample {
		children := map[string]int{"fanout": 3}[t.Design]
		return measure(len(t.Questions), t.Concurrency, func(int) {
			options := client.StartWorkflowOptions{TaskQueue: queue, EnableEagerStart: true}
			check(must(p.Temporal.ExecuteWorkflow(p.ctx, options, bare, children)).Get(p.ctx, nil))
		})
	}, w.Stop
}
