package workflows

import (
	"errors"
	"fmt"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Run is the root of a run. Its top agent thinks, code turns the drafts into a
// proposal, and the gate waits for a verdict; a revision goes round again, and an
// approval may go on to have the cards made.
func Run(ctx workflow.Context, request run.Request) error {
	r := &runState{closing: activities.Closing{RunID: workflow.GetInfo(ctx).WorkflowExecution.ID, Status: ledger.Completed}}
	task, err := local(ctx, runs.OpenRun, activities.Start{ID: r.closing.RunID, Request: request})
	if err == nil && task != nil {
		r.task = *task
		err = r.rounds(ctx, 1, nil)
	}
	return r.close(ctx, err)
}

type runState struct {
	task    agent.Task
	closing activities.Closing
}

// rounds goes on from a round, whose proposal may be made already.
func (r *runState) rounds(ctx workflow.Context, round int, proposal *brief.Proposal) (err error) {
	for ; ; round, proposal = round+1, nil {
		if proposal == nil {
			if proposal, err = r.think(ctx, round); err != nil || proposal == nil {
				return err
			}
		}
		review := activities.Review{Proposal: *proposal, Setup: r.task.Setup}
		decision, err := r.review(ctx, review)
		if err != nil {
			return err
		}
		if decision.Kind == brief.Expire {
			r.closing.Status = ledger.Cancelled
		}
		if decision.Kind == brief.Approve && proposal.Production != nil {
			return produce(ctx, review)
		}
		if decision.Kind != brief.Revise {
			return nil
		}
		if r.task.Setup, err = local(ctx, gates.Reopen, r.task.Setup); err != nil {
			return err
		}
		if r.task, err = local(ctx, runs.Revise, activities.Revision{Task: r.task, Note: decision.Note}); err != nil {
			return err
		}
		r.task.Path = fmt.Sprintf("%s/round-%d", r.closing.RunID, round+1)
	}
}

// think runs the top agent, and returns nil when its answer needs no verdict.
func (r *runState) think(ctx workflow.Context, round int) (*brief.Proposal, error) {
	result, err := Agent(ctx, r.task)
	if err != nil {
		return nil, err
	}
	proposed, err := local(ctx, runs.Propose, activities.Conclusion{Setup: r.task.Setup, Round: round, Result: result})
	if err == nil && proposed.Proposal == nil && result.Stop.Failed() {
		err = errors.New(result.Error)
	}
	r.closing.Keep = proposed.Keep
	return proposed.Proposal, err
}

// review gets a proposal its verdict: from the gate, unless it has no reason to wait there.
func (r *runState) review(ctx workflow.Context, review activities.Review) (decision brief.Decision, err error) {
	p := review.Proposal
	if p.Reason == "" {
		return local(ctx, gates.Commit, activities.Ruling{Review: review, Decision: brief.Decision{
			Verdict: brief.Verdict{Kind: brief.Approve, By: "auto mode"}, Unattended: true, DecidedAt: workflow.Now(ctx),
		}})
	}
	ctx = workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{
		WorkflowID:          brief.GateID(p.RunID, p.Round),
		WaitForCancellation: true,
		StaticSummary:       fmt.Sprintf("Waiting for a verdict on %s, %s", words.Count(len(p.Briefs), "brief"), brief.Cards(brief.Total(p.Briefs))),
		StaticDetails:       describe(p),
	})
	err = workflow.ExecuteChildWorkflow(ctx, Gate, review).Get(ctx, &decision)
	return decision, err
}

// close writes the run's last row, whatever ended it.
func (r *runState) close(ctx workflow.Context, err error) error {
	switch {
	case temporal.IsCanceledError(err) || temporal.IsTerminatedError(err):
		r.closing.Status = ledger.Cancelled
	case err != nil:
		r.closing.Status, r.closing.Error = ledger.Failed, message(err)
	}
	if closeErr := localDo(regardless(ctx), runs.CloseRun, r.closing); closeErr != nil {
		return closeErr
	}
	return err
}
