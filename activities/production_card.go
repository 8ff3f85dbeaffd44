package activities

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/spend"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Piece is one attempt at one card of an order.
type Piece struct {
	Order
	Number  int `json:"number"`
	Attempt int `json:"attempt"`
}

// CardID returns the id of the piece's card.
func (p Piece) CardID() string { return card.ID(p.BriefID, p.Number) }

// Path is the card's place in its run, and its workflow's id.
func (p Piece) Path() string { return fmt.Sprintf("%s/%03d", p.Order.Path(), p.Number) }

func (p Piece) key(stage string) string { return fmt.Sprintf("%s/%d-%s", p.Path(), p.Attempt, stage) }

func (p Piece) task(id string, b brief.Brief, objective string) *agent.Task {
	task := &agent.Task{Setup: p.Setup, Path: p.key(id), Agent: id, Depth: 1, Objective: objective}
	for _, axis := range catalog.Axes {
		if value := *b.At(axis); value != "" {
			*task.Scope.At(axis) = []string{value}
		}
	}
	return task
}

func (a *Makers) setting(ctx context.Context, p Piece) (card.Setting, error) {
	ref, err := catalog.Load(ctx, a.DB)
	if err != nil {
		return card.Setting{}, err
	}
	versions, err := brief.Versions(ctx, a.DB, p.BriefID)
	if err != nil {
		return card.Setting{}, err
	}
	neighbours, err := card.Neighbours(ctx, a.DB, versions[0], p.CardID())
	return card.Setting{Taxonomy: ref.Taxonomy, Brief: versions[0], Neighbours: neighbours}, err
}

// Assign returns Creative's task, or nil for a card that was concluded before its run
// was restored. A brief that a person has settled meanwhile is a conflict.
func (a *Makers) Assign(ctx context.Context, p Piece) (*agent.Task, error) {
	if _, err := card.Get(ctx, a.DB, p.CardID()); err == nil || fault.CodeOf(err) != fault.NotFound {
		return nil, err
	}
	s, err := a.setting(ctx, p)
	if err != nil {
		return nil, err
	}
	if s.Brief.Status != brief.Approved {
		return nil, fault.New(fault.Conflict, "%s was marked %s", p.BriefID, s.Brief.Status)
	}
	earlier, err := card.Attempts(ctx, a.DB, p.CardID())
	return p.task(card.Creative, s.Brief, s.ToWrite(p.Number, earlier[:min(len(earlier), p.Attempt-1)])), err
}

// Answer is what an agent returned for a piece.
type Answer struct {
	Piece
	Result agent.Result `json:"result"`
}

func (in Answer) failure() error {
	if in.Result.Stop != agent.Answered {
		return errors.New(cmp.Or(in.Result.Error, words.English.Stop(string(in.Result.Stop))))
	}
	return nil
}

// attempt returns the piece's draft as it is stored.
func (a *Makers) attempt(ctx context.Context, p Piece) (card.Attempt, error) {
	attempts, err := card.Attempts(ctx, a.DB, p.CardID())
	if err != nil {
		return card.Attempt{}, err
	}
	if len(attempts) < p.Attempt {
		return card.Attempt{}, fault.New(fault.NotFound, "draft %d of %s is not in the database", p.Attempt, p.CardID())
	}
	return attempts[p.Attempt-1], nil
}

// CheckDraft stores what Creative wrote and runs the checks in code. It returns the
// Judge's task, or nil when the draft failed them.
func (a *Makers) CheckDraft(ctx context.Context, in Answer) (*agent.Task, error) {
	s, err := a.setting(ctx, in.Piece)
	if err != nil {
		return nil, err
	}
	draft := card.Attempt{Number: in.Attempt}
	if err = in.failure(); err == nil {
		draft.Copy, err = card.ParseCopy(in.Result.Value)
	}
	if err != nil {
		draft.Problems = []string{fmt.Sprintf("Creative wrote no card (%v).", err)}
	}
	if err := card.Submit(ctx, a.DB, s.Taxonomy, s.Brief, in.CardID(), draft); err != nil {
		return nil, err
	}
	if draft, err = a.attempt(ctx, in.Piece); err != nil {
		return nil, err
	}
	check := ledger.Step{RunID: in.Setup.RunID, Agent: card.Judge, ID: in.key("check"), Code: ledger.StepCheck}
	if err := check.Finished(ctx, a.DB, struct {
		Card     string `json:"card"`
		Attempt  int    `json:"attempt"`
		Problems int    `json:"problems"`
	}{in.CardID(), in.Attempt, len(draft.Problems)}); err != nil || len(draft.Problems) > 0 {
		return nil, err
	}
	return in.task(card.Judge, s.Brief, s.ToJudge(draft.Copy)), nil
}

// Grading is what follows from the Judge's answer.
type Grading struct {
	Revise  bool   `json:"revise,omitempty"`  // it failed, and another draft could mend that
	Paint   bool   `json:"paint,omitempty"`   // it passed, and there is an image model
	Trouble string `json:"trouble,omitempty"` // why there is no scorecard
}

// GradeDraft works out a draft's scorecard and stores it.
func (a *Makers) GradeDraft(ctx context.Context, in Answer) (Grading, error) {
	s, err := card.Grade(in.Result.Value)
	if err = cmp.Or(in.failure(), err); err != nil {
		return Grading{Trouble: fmt.Sprintf("The Judge gave no scorecard (%v).", err)}, nil
	}
	if err := card.SaveScorecard(ctx, a.DB, in.BriefID, in.CardID(), in.Attempt, s); err != nil {
		return Grading{}, err
	}
	draft, err := a.attempt(ctx, in.Piece)
	if err != nil {
		return Grading{}, err
	}
	s = *draft.Scorecard
	return Grading{Revise: !s.Passed && s.Veto == "", Paint: s.Passed && a.Config.Image.Configured()}, nil
}

// PaintCard has the image model make a card's picture, unless it has one.
func (a *Makers) PaintCard(ctx context.Context, p Piece) error {
	if _, err := card.LoadImage(ctx, a.DB, p.CardID()); err == nil || fault.CodeOf(err) != fault.NotFound {
		return err
	}
	if !a.Config.Image.Configured() {
		return fault.New(fault.Invalid, "this worker has no image model; give every worker the same `image` settings")
	}
	draft, err := a.attempt(ctx, p)
	if err != nil {
		return err
	}
	s := ledger.Step{RunID: p.Setup.RunID, Agent: card.Creative, ID: p.key("image"), Code: ledger.StepTool, Tool: "image"}
	if err := s.Started(ctx, a.DB, nil); err != nil {
		return err
	}
	var image card.Image
	bill := model.Bill{Key: s.ID, JobID: s.RunID, Agent: card.Creative, Accounts: []spend.Account{p.Setup.Budget}}
	if image.Data, image.MediaType, err = a.Models.Image(ctx, a.Config.Image, bill, draft.Copy.ImagePrompt); err != nil {
		return err
	}
	if err := card.SaveImage(context.WithoutCancel(ctx), a.DB, p.CardID(), image); err != nil {
		return err
	}
	return s.Finished(ctx, a.DB, nil)
}

// Finish is a card's last attempt, and anything besides its scorecard that a person should know.
type Finish struct {
	Piece
	Trouble string `json:"trouble,omitempty"`
}

// ConcludeCard stages a card that passed, and sends any other to the inbox.
func (a *Makers) ConcludeCard(ctx context.Context, in Finish) error {
	versions, err := brief.Versions(ctx, a.DB, in.BriefID)
	if err != nil {
		return err
	}
	return card.Conclude(ctx, a.DB, versions[0], in.CardID(), in.Setup.Today(a.Config.Now()), in.Trouble)
}
