package starter

import (
	"context"
	"slices"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
)

// ListCards lists the cards that a model made, and the imported assets that are staged.
func (c *Client) ListCards(ctx context.Context, query card.Query) ([]card.Card, error) {
	return card.List(ctx, c.DB, query)
}

// Lineage is a card and all that led to it. An asset with no brief has only the card.
type Lineage struct {
	Card     card.Card       `json:"card"`
	Attempts []card.Attempt  `json:"attempts"`
	Brief    *Brief          `json:"brief,omitempty"`
	Question string          `json:"question,omitempty"`
	Verdict  *brief.Decision `json:"verdict,omitempty"` // on its brief
	Evidence []tool.Evidence `json:"evidence"`          // what its brief rests on
}

// Card traces a card back through its drafts to its brief, run and evidence.
func (c *Client) Card(ctx context.Context, id string) (l Lineage, err error) {
	l.Evidence = []tool.Evidence{}
	if l.Card, err = card.Get(ctx, c.DB, id); err != nil {
		return l, err
	}
	if l.Attempts, err = card.Attempts(ctx, c.DB, l.Card.ID); err != nil || l.Card.RunID == "" {
		return l, err
	}
	versions, err := c.BriefVersions(ctx, l.Card.BriefID)
	if err != nil {
		return l, err
	}
	l.Brief = &versions[0]
	r, err := c.Run(ctx, l.Card.RunID)
	if err != nil {
		return l, err
	}
	if l.Question = r.Question; l.Brief.Round <= len(r.Verdicts) {
		l.Verdict = &r.Verdicts[l.Brief.Round-1]
	}
	issued, err := run.Evidence(ctx, c.DB, r.ID)
	l.Evidence = slices.DeleteFunc(issued, func(e tool.Evidence) bool { return !slices.Contains(l.Brief.Evidence, e.ID) })
	return l, err
}

// Image returns a generated image by its id, or by an asset's "db:" reference to it.
func (c *Client) Image(ctx context.Context, id string) (card.Image, error) {
	return card.LoadImage(ctx, c.DB, id)
}

// Publish makes live the staged cards that the ids name, directly or by their brief or
// run. It returns those cards once the view shows them.
func (c *Client) Publish(ctx context.Context, by string, ids ...string) ([]card.Card, error) {
	if len(ids) == 0 {
		return nil, fault.New(fault.Invalid, "name the cards, briefs or runs to publish; `sutradhar cards --state staged` lists them")
	}
	if _, err := c.requireWorker(ctx); err != nil {
		return nil, err
	}
	cards, err := card.Publish(ctx, c.DB, by, ids)
	if err != nil {
		return nil, err
	}
	if _, err := c.Refresh(ctx, false); err != nil {
		return cards, fault.New(fault.Unavailable, "the cards are published, but the view does not show them yet; run `sutradhar refresh`: %w", err)
	}
	return cards, nil
}

// AcceptCard stages an escalated card, unless it fails a check in code.
func (c *Client) AcceptCard(ctx context.Context, id, by string) (card.Card, error) {
	if err := card.Accept(ctx, c.DB, id, by); err != nil {
		return card.Card{}, err
	}
	return c.settledCard(ctx, id)
}

// DiscardCard drops a vetoed, escalated or staged card, which opens that much of its gap again.
func (c *Client) DiscardCard(ctx context.Context, id, by string) (card.Card, error) {
	if err := card.Discard(ctx, c.DB, id, by); err != nil {
		return card.Card{}, err
	}
	return c.settledCard(ctx, id)
}

// settledCard tells the Steward of a changed card, and returns the card.
func (c *Client) settledCard(ctx context.Context, id string) (card.Card, error) {
	if c.Temporal != nil {
		_, _ = c.Temporal.Wake(ctx, queue.Steward, queue.Pass{}) // failing that, its schedule finds the change
	}
	return card.Get(ctx, c.DB, id)
}
