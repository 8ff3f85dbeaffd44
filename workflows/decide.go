package workflows

import (
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/queue"
)

// decide gets one valid action. An invalid reply gets exactly one repair turn.
func (l *loop) decide(ctx workflow.Context, turn agent.Turn) (activities.Decision, error) {
	decision, err := l.ask(ctx, turn)
	if err != nil || decision.Fault == "" {
		return decision, err
	}
	turn.Key, turn.Fault = turn.Key+"-repair", decision.Fault
	if decision, err = l.ask(ctx, turn); err == nil && decision.Fault != "" {
		err = halt{agent.InvalidAction, fmt.Sprintf("%s gave two invalid actions running; the second: %s", l.task.Agent, decision.Fault)}
	}
	return decision, err
}

// ask puts a turn to the adapter, and to the fallback model if the first stays unavailable.
func (l *loop) ask(ctx workflow.Context, turn agent.Turn) (activities.Decision, error) {
	options := remoteOptions(2*l.Timeout, fmt.Sprintf("%s, turn %d", l.task.Agent, turn.Number))
	switch {
	case l.Adapter == agent.Rules:
		return local(ctx, agents.Decide, turn)
	case l.Adapter == agent.Process && (!l.ReadOnly || l.task.Setup.Dir != ""):
		return l.askOnce(ctx, options, turn)
	}
	if l.Fallback && !l.onFallback {
		impatient := options
		impatient.RetryPolicy = &temporal.RetryPolicy{MaximumAttempts: attempts / 2}
		decision, err := remote(ctx, impatient, agents.Decide, turn)
		if failure, _ := activities.Cause(err); failure != activities.ErrModelUnavailable {
			return decision, err
		}
		l.onFallback = true
	}
	turn.Fallback = l.onFallback
	return remote(ctx, options, agents.Decide, turn)
}

// askOnce is for a command that may touch files. Nobody can know how far an
// interrupted turn got, so it is never repeated: it goes to a person.
func (l *loop) askOnce(ctx workflow.Context, options workflow.ActivityOptions, turn agent.Turn) (activities.Decision, error) {
	options.RetryPolicy, options.WaitForCancellation = &temporal.RetryPolicy{MaximumAttempts: 1}, true
	if setup := l.task.Setup; setup.Dir != "" {
		options.TaskQueue, options.ScheduleToStartTimeout = queue.NamesOf(workflow.GetInfo(ctx).TaskQueueName).Tree(setup.RunID), time.Minute
	}
	decision, err := remote(ctx, options, agents.Decide, turn)
	if err != nil && stopFor(err) == agent.Broken && ctx.Err() == nil {
		err = halt{agent.Interrupted, fmt.Sprintf("turn %d of %s was cut short and was not repeated: %s", turn.Number, l.task.Agent, message(err))}
	}
	return decision, err
}

// halt is an agent's own way of failing.
type halt struct {
	stop   agent.Stop
	reason string
}

func (h halt) Error() string { return h.reason }

func stopFor(err error) agent.Stop {
	if h, ok := errors.AsType[halt](err); ok {
		return h.stop
	}
	switch failure, _ := activities.Cause(err); failure {
	case activities.ErrMutated:
		return agent.Mutated
	case activities.ErrOutOfBudget:
		return agent.OutOfBudget
	case activities.ErrAdapter, activities.ErrModelUnavailable:
		return agent.AdapterFailed
	}
	return agent.Broken
}
