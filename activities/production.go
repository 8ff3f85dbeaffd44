package activities

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/notify"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// Makers are the steps that turn approved briefs into staged cards.
type Makers struct{ *Env }

// Order is one brief's production. Its setup's budget is the production's own.
type Order struct {
	Setup       agent.Setup `json:"setup"`
	BriefID     string      `json:"brief_id"`
	Count       int         `json:"count"`
	Next        int         `json:"next"`        // the number of the first card that is not yet begun
	Attempts    int         `json:"attempts"`    // at each card
	Parallelism int         `json:"parallelism"` // cards at once
}

// Path is the order's place in its run, and its workflow's id.
func (o Order) Path() string { return o.Setup.RunID + "/" + o.BriefID }

func (o Order) step() ledger.Step {
	return ledger.Step{RunID: o.Setup.RunID, Agent: card.Creative, ID: o.Path(), Code: ledger.StepProduce}
}

// Halt is why production stopped short. The zero Halt is none.
type Halt struct {
	Stop  agent.Stop `json:"stop,omitempty"`
	Error string     `json:"error,omitempty"`
}

// OpenProduction returns an order for each brief that a proposal's verdict approved.
func (a *Makers) OpenProduction(ctx context.Context, r Review) (orders []Order, err error) {
	_, creative, err := a.manifest(ctx, r.Setup, card.Creative)
	if err != nil {
		return nil, err
	}
	briefs, err := brief.OfRuns(ctx, a.DB, r.Setup.RunID)
	if err != nil {
		return nil, err
	}
	setup, batch := r.Setup, &pgx.Batch{}
	setup.Budget, setup.Notes = spend.Account{ID: "production of " + setup.RunID, Cap: *r.Proposal.Production}, nil
	setup.AsOf = setup.Today(a.Config.Now())
	for _, b := range briefs {
		if b.Status != brief.Approved {
			continue
		}
		o := Order{Setup: setup, BriefID: b.ID, Count: b.Count, Next: 1, Attempts: creative.MaxLoops, Parallelism: creative.Parallelism}
		o.step().Start(batch, struct {
			Brief string `json:"brief"`
			Cards int    `json:"cards"`
		}{b.ID, b.Count})
		orders = append(orders, o)
	}
	return orders, a.write(ctx, batch)
}

// CloseOrder records what became of a brief's cards, and has their scores learned from.
func (a *Makers) CloseOrder(ctx context.Context, o Order) error {
	tally, err := card.Count(ctx, a.DB, o.BriefID)
	if err != nil {
		return err
	}
	if err := o.step().Finished(ctx, a.DB, tally); err != nil {
		return err
	}
	if err := a.wake(ctx, queue.Steward, queue.Pass{}); err != nil {
		return err
	}
	return a.wake(ctx, queue.Consolidation, queue.Pass{})
}

// Production is a run's orders, and the first reason that any stopped short.
type Production struct {
	Setup  agent.Setup `json:"setup"`
	Briefs []string    `json:"briefs"`
	Cards  int         `json:"cards"`
	Halt   Halt        `json:"halt"`
}

// ReportProduction adds what was made to the run's summary. It returns the notice
// to send, if there is one.
func (a *Makers) ReportProduction(ctx context.Context, p Production) (*notify.Notice, error) {
	id := p.Setup.RunID
	tally, err := card.Count(ctx, a.DB, p.Briefs...)
	if err != nil {
		return nil, err
	}
	stored, err := run.Load(ctx, a.DB, id)
	if err != nil {
		return nil, err
	}
	outcome, text := *stored.Outcome, "Production has ended."
	say := func(section *[]string, cards int, format string, args ...any) {
		if cards == 0 {
			return
		}
		line := brief.Cards(cards) + fmt.Sprintf(format, args...)
		if text += "\n" + line; !slices.Contains(*section, line) {
			*section = append(*section, line)
		}
	}
	summary := &outcome.Summary
	say(&summary.Changed, tally.Staged, " staged: `sutradhar publish %s`", id)
	say(&summary.Open, tally.Vetoed, " vetoed by the Judge: `sutradhar cards %s --state vetoed`", id)
	say(&summary.Open, tally.Escalated, " escalated to you: `sutradhar cards %s --state escalated`", id)
	say(&summary.NotDone, p.Cards-tally.Made(), " not made, so that much of the gap is open again: %s", p.Halt.Error)
	if p.Halt.Stop == agent.OutOfBudget || p.Halt.Stop == agent.AdapterFailed {
		outcome.Stop = p.Halt.Stop
	}
	batch := &pgx.Batch{}
	run.Conclude(batch, id, outcome)
	return a.runNotice(p.Setup, notify.CardsWait, id, text), a.write(ctx, batch)
}
