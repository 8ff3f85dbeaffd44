package activities

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/notify"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Gates are the steps of a review round.
type Gates struct{ *Env }

// Review is a proposal, and the run whose it is.
type Review struct {
	Proposal brief.Proposal `json:"proposal"`
	Setup    agent.Setup    `json:"setup"`
}

func (r Review) step(code ledger.Code, suffix string) ledger.Step {
	return ledger.Step{RunID: r.Setup.RunID, Agent: "gate", ID: brief.GateID(r.Setup.RunID, r.Proposal.Round) + suffix, Code: code}
}

// OpenGate shows a run as waiting. The gate itself does this, so whoever sees the
// run wait can signal it. It returns the notice to send, if there is a webhook.
func (a *Gates) OpenGate(ctx context.Context, r Review) (*notify.Notice, error) {
	batch := &pgx.Batch{}
	r.step(ledger.StepGate, "").Start(batch, struct {
		Round  int          `json:"round"`
		Digest string       `json:"digest"`
		Reason brief.Reason `json:"reason"`
	}{r.Proposal.Round, r.Proposal.Digest, r.Proposal.Reason})
	ledger.QueueAdvance(batch, r.Setup.RunID, ledger.Move{Status: ledger.NeedsReview})
	return a.gateNotice(r, notify.ProposalWaits), a.write(ctx, batch)
}

// Remind records that a proposal is near its deadline, and returns the notice to
// send, if there is a webhook.
func (a *Gates) Remind(ctx context.Context, r Review) (*notify.Notice, error) {
	return a.gateNotice(r, notify.Reminder), r.step(ledger.StepRemind, "-remind").Finished(ctx, a.DB, struct {
		ExpiresAt time.Time `json:"expires_at"`
	}{r.Proposal.ExpiresAt})
}

// Ignored is a signal that did not count.
type Ignored struct {
	Review
	Number int    `json:"number"`
	Reason string `json:"reason"`
}

// NoteIgnored records a signal that did not count.
func (a *Gates) NoteIgnored(ctx context.Context, in Ignored) error {
	return in.step(ledger.StepIgnored, fmt.Sprintf("-ignored-%d", in.Number)).Finished(ctx, a.DB, struct {
		Error string `json:"error"`
	}{postgres.Text(in.Reason)})
}

// Ruling is a decision on a proposal.
type Ruling struct {
	Review
	Decision brief.Decision `json:"decision"`
}

// Commit records a decision and applies it to the briefs, once.
func (a *Gates) Commit(ctx context.Context, in Ruling) (d brief.Decision, err error) {
	err = a.Desk.Hold(ctx, in.Setup.Today(in.Decision.DecidedAt.In(a.Config.Zone)), func(tx pgx.Tx, board view.Board) error {
		if job, err := ledger.Get(ctx, tx, in.Setup.RunID); err != nil {
			return err
		} else if job.Status.Ended() {
			return fault.New(fault.Conflict, "%s is already %s", job.ID, job.Status)
		}
		if d, err = brief.Commit(ctx, tx, board, in.Proposal, in.Decision, words.For(in.Setup.Question.Language)); err != nil {
			return err
		}
		batch := &pgx.Batch{}
		if !d.Unattended {
			in.step(ledger.StepGate, "").Finish(batch, d)
		}
		commit := in.step(ledger.StepCommit, "-commit")
		commit.Start(batch, nil)
		commit.Finish(batch, struct {
			Verdict    brief.Kind `json:"verdict"`
			Unattended bool       `json:"unattended,omitempty"`
			Dropped    int        `json:"dropped,omitempty"`
		}{d.Kind, d.Unattended, len(d.Dropped)})
		ledger.QueueAdvance(batch, in.Setup.RunID, ledger.Move{Status: ledger.Running})
		return tx.SendBatch(ctx, batch).Close()
	})
	if err != nil || d.Unattended || d.Kind == brief.Expire {
		return d, err
	}
	return d, a.wake(ctx, queue.Consolidation, queue.Pass{})
}

// Reopen returns a run's setup with the question that its latest revision starts from:
// the first one with the notes on whole proposals applied, narrowed to the briefs
// that the revision names. A note on some briefs so binds no later round.
func (a *Gates) Reopen(ctx context.Context, setup agent.Setup) (agent.Setup, error) {
	ref, err := catalog.Load(ctx, a.DB)
	if err != nil {
		return setup, err
	}
	rounds, err := brief.Rounds(ctx, a.DB, setup.RunID)
	if err != nil {
		return setup, err
	}
	setup.Question, setup.Notes = scope.Resolve(ref, setup.Text, setup.AsOf), nil
	for _, round := range rounds[:len(rounds)-1] {
		d := round.Decision
		if note := scope.ResolveNote(ref, d.Note, setup.AsOf); len(d.Only) == 0 && note.UnknownLocale == "" { // or else it was refused
			setup.Question, setup.Notes = run.Revised(setup.Question, note), append(setup.Notes, d.Note)
		}
	}
	setup.Question = rounds[len(rounds)-1].Narrow(ref.Taxonomy, setup.Question)
	return setup, nil
}
