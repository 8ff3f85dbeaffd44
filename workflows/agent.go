package workflows

import (
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/agent"
)

// Agent runs one agent, whichever it is, until it finishes or reaches a limit.
// Whatever stops it, it returns a result: a parent goes on with what it has.
func Agent(ctx workflow.Context, task agent.Task) (agent.Result, error) {
	opening, err := local(ctx, agents.BeginAgent, task)
	if err != nil {
		return agent.Result{}, err
	}
	l := &loop{task: task, Profile: opening.Profile, memory: agent.Memory{Needs: opening.Needs}}
	l.slots = workflow.NewSemaphore(ctx, int64(l.Parallelism))

	timed, stopAll := workflow.WithCancel(ctx)
	workflow.Go(timed, func(ctx workflow.Context) {
		if workflow.NewTimerWithOptions(ctx, l.Timeout, workflow.TimerOptions{Summary: "time limit"}).Get(ctx, nil) == nil {
			stopAll()
		}
	})
	stop, err := l.run(timed, opening.Calls)
	ending := activities.Ending{Task: task, Memory: l.memory, Stop: stop, Last: l.finish}
	if err != nil {
		ending.Stop, ending.Error = stopFor(err), message(err)
	}
	timedOut := timed.Err() != nil
	stopAll()

	switch {
	case ending.Stop == agent.Mutated: // reported whatever else happened
	case ctx.Err() != nil:
		return agent.Result{}, ctx.Err()
	case timedOut && !ending.Stop.Done():
		ending.Stop, ending.Error = agent.OutOfTime, fmt.Sprintf("%s did not finish within %s", task.Agent, l.Timeout)
	case l.reflecting && (ending.Stop == agent.AdapterFailed || ending.Stop == agent.InvalidAction):
		ending.Stop = agent.Stalled // the answer stands, unchecked, for a person to judge
	}
	return local(regardless(ctx), agents.EndAgent, ending)
}

type loop struct {
	agent.Profile
	task   agent.Task
	memory agent.Memory
	slots  workflow.Semaphore
	halted error               // a subagent ended in a way that no agent may go on from
	finish activities.Decision // the latest finish, which stands if no better one follows

	reflecting bool // it has a covered answer, and is checking it
	onFallback bool // its first model stayed unavailable
}

// run is the agent loop: decide, act, merge, and ask whether the evidence is enough.
func (l *loop) run(ctx workflow.Context, opening []agent.Call) (agent.Stop, error) {
	l.memory.Findings = l.dispatch(ctx, 0, opening)()
	early, awaitEarly := l.foresee(ctx)
	draft := ""

	for n := 1; n <= l.MaxLoops && ctx.Err() == nil; n++ {
		turn := agent.Turn{Task: l.task, Key: l.task.TurnKey(n), Number: n, Of: l.MaxLoops, Memory: l.memory, Underway: early, Draft: draft}
		decision, err := l.decide(ctx, turn)
		if err != nil {
			return "", err
		}
		switch action := decision.Action; {
		case action.Kind == agent.Abort:
			return "", halt{agent.Aborted, action.Reason}

		case action.Kind == agent.Dispatch && turn.Last():
			return agent.OutOfLoops, nil

		case action.Kind == agent.Dispatch:
			await := l.dispatch(ctx, n, l.memory.Fresh(action.Except(early)))
			l.memory.Merge(append(awaitEarly(), await()...)...)
			if draft = ""; l.halted != nil || l.memory.Stalled() {
				return agent.Stalled, l.halted
			}

		case action.Declined:
			l.finish = decision
			return agent.Declined, nil

		default:
			l.finish = decision
			covered := len(l.memory.Open()) == 0
			l.memory.Merge(awaitEarly()...)
			switch {
			case turn.Last() && !covered && l.task.Setup.Mode != agent.Manual:
				return agent.OutOfLoops, nil
			case turn.Last(), covered && (l.reflecting || !l.task.Reflect), !covered && l.memory.Stalled():
				return agent.Answered, nil
			case covered:
				l.reflecting, draft, l.memory.Idle = true, action.Answer, 0
			}
		}
		early, awaitEarly = "", nothing
	}
	return agent.OutOfLoops, nil
}
