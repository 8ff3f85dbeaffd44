package starter

import (
	"context"
	"time"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/view"
)

// ItemKind is a kind of thing that waits for a person.
type ItemKind string

// The kinds, in the order that the inbox lists them.
const (
	ItemProposal  ItemKind = "proposal"        // ID is a run
	ItemVetoed    ItemKind = "vetoed_cards"    // ID is their brief
	ItemEscalated ItemKind = "escalated_cards" // ID is their brief
	ItemOverdue   ItemKind = "overdue_brief"   // ID is a brief
	ItemStaged    ItemKind = "staged_cards"    // ID is their brief
	ItemReview    ItemKind = "review"          // Count items from imports
	ItemLesson    ItemKind = "held_lesson"     // ID is a lesson that Consolidation holds for review
	ItemJob       ItemKind = "job"             // ID is a job that is held for review
	ItemView      ItemKind = "view_behind"     // the Steward has changes that it has not applied
)

// Item is one thing that waits for a person.
type Item struct {
	Kind    ItemKind   `json:"kind"`
	ID      string     `json:"id"`
	RunID   string     `json:"run_id,omitempty"`
	Title   string     `json:"title"`
	Reason  string     `json:"reason,omitempty"`
	Digest  string     `json:"digest,omitempty"`
	Count   int        `json:"count"` // of cards, review items or lessons
	DueAt   *time.Time `json:"due_at,omitempty"`
	Command string     `json:"command"` // what to run next
}

// Inbox lists what waits for a person, the most urgent of each kind first.
func (c *Client) Inbox(ctx context.Context) ([]Item, error) {
	items := []Item{}
	for _, list := range []func(context.Context) ([]Item, error){
		c.waitingJobs, c.troubledCards, c.overdueBriefs, c.stagedCards, c.importQuestions, c.heldLessons, c.viewBehind,
	} {
		more, err := list(ctx)
		if err != nil {
			return nil, err
		}
		items = append(items, more...)
	}
	return items, nil
}

func (c *Client) waitingJobs(ctx context.Context) ([]Item, error) {
	return postgres.All[Item](ctx, c.DB, `
		SELECT CASE WHEN p.digest IS NULL THEN 'job' ELSE 'proposal' END, j.id, coalesce(r.id, ''),
		       coalesce(r.request->>'question', j.topic || ' of ' || j.subject), coalesce(p.reason, j.error), coalesce(p.digest, ''),
		       (SELECT coalesce(sum(count), 0)::int FROM briefs WHERE run_id = j.id AND status = 'proposed'), p.expires_at,
		       CASE WHEN r.id IS NULL THEN 'sutradhar jobs show ' ELSE 'sutradhar show ' END || j.id
		FROM jobs j LEFT JOIN runs r USING (id)
		LEFT JOIN LATERAL (SELECT digest, reason, expires_at FROM proposals WHERE run_id = j.id ORDER BY round DESC LIMIT 1) p ON true
		WHERE j.status = 'needs_review' AND coalesce(p.expires_at > now(), true) ORDER BY p.expires_at, j.created_at`)
}

func (c *Client) troubledCards(ctx context.Context) ([]Item, error) {
	return postgres.All[Item](ctx, c.DB, `
		SELECT c.state || '_cards', b.id, b.run_id, b.occasion || ' / ' || b.locale, (array_agg(c.reason ORDER BY c.id))[1], '',
		       count(*)::int, NULL::timestamptz, 'sutradhar cards ' || b.id || ' --state ' || c.state
		FROM cards c JOIN briefs b ON b.id = c.brief_id AND b.latest WHERE c.state IN ('escalated', 'vetoed')
		GROUP BY c.state, b.id, b.run_id, b.occasion, b.locale ORDER BY c.state DESC, b.id`)
}

func (c *Client) overdueBriefs(ctx context.Context) (items []Item, err error) {
	overdue, err := c.Briefs(ctx, brief.Query{Status: brief.Approved, DueBefore: c.Config.Today(), Page: ledger.Page{Limit: 1000}})
	for _, b := range overdue {
		items = append(items, Item{
			Kind: ItemOverdue, ID: b.ID, RunID: b.RunID, Title: b.Title, Count: b.Owed(),
			DueAt: new(b.DueDate.Add(1).In(c.Config.Zone)), Command: "sutradhar briefs done " + b.ID,
		})
	}
	return items, err
}

func (c *Client) stagedCards(ctx context.Context) ([]Item, error) {
	return postgres.All[Item](ctx, c.DB, `
		SELECT 'staged_cards', b.id, b.run_id, b.occasion || ' / ' || b.locale, '', '', count(*)::int, NULL::timestamptz, 'sutradhar publish ' || b.id
		FROM briefs b JOIN assets a ON a.brief_id = b.id
		WHERE b.latest AND b.status IN ('approved', 'done') AND a.status = 'staged' GROUP BY b.id, b.run_id, b.occasion, b.locale ORDER BY b.id`)
}

func (c *Client) importQuestions(ctx context.Context) ([]Item, error) {
	pending, err := review.Pending(ctx, c.DB)
	if pending == 0 {
		return nil, err
	}
	return []Item{{Kind: ItemReview, ID: "review", Title: "Questions from imports", Count: pending, Command: "sutradhar review"}}, err
}

func (c *Client) heldLessons(ctx context.Context) (items []Item, err error) {
	held, err := memory.Held(ctx, c.DB)
	for _, l := range held {
		items = append(items, Item{Kind: ItemLesson, ID: l.ID, Title: l.Text, Count: 1, Command: "sutradhar consolidate"})
	}
	return items, err
}

func (c *Client) viewBehind(ctx context.Context) ([]Item, error) {
	stamp, err := view.ReadStamp(ctx, c.DB)
	if !stamp.Behind {
		return nil, err
	}
	return []Item{{Kind: ItemView, ID: "view", Title: "The catalog has changes that the view lacks", Command: "sutradhar refresh"}}, err
}
