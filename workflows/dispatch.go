package workflows

import (
	"slices"

	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/agent"
)

// dispatch starts a turn's calls, as many at once as the manifest allows. The
// function that it returns waits for their findings, which come in the calls' order.
func (l *loop) dispatch(ctx workflow.Context, turn int, calls []agent.Call) (await func() []agent.Finding) {
	findings, pending := make([]agent.Finding, len(calls)), workflow.NewWaitGroup(ctx)
	for i, call := range calls {
		pending.Go(ctx, func(ctx workflow.Context) {
			if turn > 0 { // the opening calls all start together
				if l.slots.Acquire(ctx, 1) != nil {
					return
				}
				defer l.slots.Release(1)
			}
			if l.halted != nil {
				return
			}
			findings[i] = l.call(ctx, activities.ToolCall{Task: l.task, Key: l.task.CallKey(turn, i, call.Name), Call: call})
			findings[i].Signature = call.Signature()
		})
	}
	return func() []agent.Finding {
		pending.Wait(ctx)
		return findings
	}
}

func nothing() []agent.Finding { return nil }

// foresee starts Exploration beside the first turn when the view has already missed.
func (l *loop) foresee(ctx workflow.Context) (name string, await func() []agent.Finding) {
	missed := slices.ContainsFunc(l.memory.Open(), func(n agent.Need) bool { return n.Kind == agent.NeedCards })
	if !missed || l.Explorer == "" || l.MaxLoops == 1 || l.Adapter == agent.Rules { // a turn of rules takes no time
		return "", nothing
	}
	return l.Explorer, l.dispatch(ctx, 0, []agent.Call{{Name: l.Explorer}})
}

// call runs a tool or a subagent. One that fails is a finding too, not the caller's failure.
func (l *loop) call(ctx workflow.Context, in activities.ToolCall) (finding agent.Finding) {
	var err error
	switch name := in.Call.Name; {
	case slices.Contains(l.Subagents, name):
		var result agent.Result
		result, err = child(ctx, l.task.Child(in.Key, in.Call))
		if finding = result.Finding; result.Halts(l.task) {
			l.halted = halt{result.Stop, result.Error}
		}
	case slices.Contains(l.Slow, name):
		finding, err = remote(ctx, remoteOptions(2*l.Timeout, name), agents.CallTool, in)
	default:
		finding, err = local(ctx, agents.CallTool, in)
	}
	if err != nil && ctx.Err() == nil {
		finding, _ = local(ctx, agents.NoteFailedCall, activities.FailedCall{ToolCall: in, Stop: stopFor(err), Error: message(err)})
	}
	return finding
}

// child runs an agent as a child workflow, whose id is its place in the tree.
func child(ctx workflow.Context, task agent.Task) (result agent.Result, err error) {
	const summaryTokens = 30
	ctx = workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{
		WorkflowID:          task.Path,
		WaitForCancellation: task.Setup.Dir != "", // its command may have changed files by then
		StaticSummary:       task.Agent + " " + agent.Clip(agent.Describe(task.Scope), summaryTokens),
	})
	err = workflow.ExecuteChildWorkflow(ctx, Agent, task).Get(ctx, &result)
	return result, err
}
