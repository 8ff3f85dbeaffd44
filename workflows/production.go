package workflows

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/notify"
)

var makers *activities.Makers

// produce has the cards of every approved brief made, all briefs at once. Running out
// of budget is an outcome to report; a model that fails, fails the run.
func produce(ctx workflow.Context, review activities.Review) error {
	orders, err := local(ctx, makers.OpenProduction, review)
	if err != nil || len(orders) == 0 {
		return err
	}
	p := activities.Production{Setup: review.Setup}
	var started []workflow.Future
	for _, o := range orders {
		p.Briefs, p.Cards = append(p.Briefs, o.BriefID), p.Cards+o.Count
		started = append(started, workflow.ExecuteChildWorkflow(named(ctx, o.Path(), "Making "+brief.Cards(o.Count)), Produce, o))
	}
	for _, order := range started {
		if h := haltOf(ctx, order); p.Halt.Stop == "" || broke(h) {
			p.Halt = h
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	notice, err := local(ctx, makers.ReportProduction, p)
	if err == nil && notice != nil {
		_ = send(ctx, *notice, 2*notify.Timeout).Get(ctx, nil)
	}
	if err == nil && broke(p.Halt) {
		err = errors.New(p.Halt.Error)
	}
	return err
}

func broke(h activities.Halt) bool { return h.Stop == agent.AdapterFailed || h.Stop == agent.Broken }

func named(ctx workflow.Context, id, summary string) workflow.Context {
	return workflow.WithChildOptions(ctx, workflow.ChildWorkflowOptions{WorkflowID: id, StaticSummary: summary})
}

func haltOf(ctx workflow.Context, child workflow.Future) (h activities.Halt) {
	if err := child.Get(ctx, &h); err != nil {
		return activities.Halt{Stop: agent.Broken, Error: message(err)}
	}
	return h
}

// cardsPerHistory keeps a history small however many cards a brief has.
const cardsPerHistory = 100

// Produce makes one brief's cards, each in a workflow of its own, until one of them halts.
func Produce(ctx workflow.Context, order activities.Order) (stopped activities.Halt, err error) {
	last, pending := min(order.Count, order.Next+cardsPerHistory-1), workflow.NewWaitGroup(ctx)
	for range order.Parallelism {
		pending.Go(ctx, func(ctx workflow.Context) {
			for order.Next <= last && stopped.Stop == "" {
				piece := activities.Piece{Order: order, Number: order.Next}
				order.Next++
				h := haltOf(ctx, workflow.ExecuteChildWorkflow(named(ctx, piece.Path(), piece.CardID()), Card, piece))
				stopped = cmp.Or(stopped, h)
			}
		})
	}
	pending.Wait(ctx)
	switch {
	case ctx.Err() != nil:
		return stopped, ctx.Err()
	case stopped.Stop == "" && order.Next <= order.Count:
		return stopped, workflow.NewContinueAsNewError(ctx, Produce, order)
	}
	return stopped, localDo(ctx, makers.CloseOrder, order)
}

// Card makes one card. Creative writes, code checks, the Judge scores, and a failure
// goes back with its critique. A veto never goes back.
func Card(ctx workflow.Context, piece activities.Piece) (activities.Halt, error) {
	grading := activities.Grading{Revise: true}
	for grading.Revise && piece.Attempt < piece.Attempts {
		piece.Attempt++
		writing, err := local(ctx, makers.Assign, piece)
		if err != nil || writing == nil {
			return settled(err)
		}
		written, err := child(ctx, *writing)
		if h := haltedBy(written); err != nil || h.Stop != "" {
			return h, err
		}
		judging, err := remote(ctx, patientOptions("checks"), makers.CheckDraft, activities.Answer{Piece: piece, Result: written})
		if err != nil {
			return activities.Halt{}, err
		} else if judging == nil {
			continue
		}
		judged, err := child(ctx, *judging)
		if h := haltedBy(judged); err != nil || h.Stop != "" {
			return h, err
		}
		if grading, err = local(ctx, makers.GradeDraft, activities.Answer{Piece: piece, Result: judged}); err != nil {
			return activities.Halt{}, err
		}
	}

	finish := activities.Finish{Piece: piece, Trouble: grading.Trouble}
	if grading.Paint {
		painting := workflow.WithActivityOptions(ctx, remoteOptions(time.Hour, "image"))
		if err := workflow.ExecuteActivity(painting, makers.PaintCard, piece).Get(ctx, nil); err != nil {
			finish.Trouble = fmt.Sprintf("It passed, but has no image: %s.", message(err))
		}
	}
	concluding := workflow.WithActivityOptions(ctx, patientOptions("conclusion"))
	return activities.Halt{}, workflow.ExecuteActivity(concluding, makers.ConcludeCard, finish).Get(ctx, nil)
}

// haltedBy picks out the ways of stopping that the next card would meet as well.
func haltedBy(r agent.Result) activities.Halt {
	if h := (activities.Halt{Stop: r.Stop, Error: r.Error}); h.Stop == agent.OutOfBudget || broke(h) {
		return h
	}
	return activities.Halt{}
}

// settled turns the conflict of a brief that a person has settled into a halt.
func settled(err error) (activities.Halt, error) {
	if failure, cause := activities.Cause(err); failure == string(fault.Conflict) {
		return activities.Halt{Stop: agent.Cancelled, Error: cause.Error()}, nil
	}
	return activities.Halt{}, err
}

// patientOptions is for a database step that may wait for a lock. It costs
// nothing, so it is tried for as long as a local step is.
func patientOptions(summary string) workflow.ActivityOptions {
	options := remoteOptions(databaseOutage, summary)
	options.ScheduleToCloseTimeout, options.RetryPolicy.MaximumAttempts = databaseOutage, 0
	return options
}
