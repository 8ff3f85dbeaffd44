// Package review finds what in the catalog needs a person, and keeps those
// questions in a queue. One item stands for all the rows that raise the same question.
package review

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Kind is a kind of question.
type Kind string

// The kinds of question.
const (
	Approval     Kind = "approval"      // a job that the registry holds for a person
	DateConflict Kind = "date_conflict" // a calendar date that contradicts a known one
	Delivery     Kind = "delivery"      // new assets that look like an open brief's cards
	UnknownValue Kind = "unknown_value" // an axis value that the taxonomy lacks
	Inference    Kind = "inference"     // an axis value read from titles, not yet applied
	Caption      Kind = "caption"       // a model's caption, not yet applied
	Duplicate    Kind = "duplicate"
	Translation  Kind = "translation"
	Orphans      Kind = "unknown_assets" // signals that wait for their assets
	Outlier      Kind = "outlier"
)

// Kinds lists every kind, the most pressing first.
var Kinds = []Kind{Approval, DateConflict, Delivery, UnknownValue, Inference, Caption, Duplicate, Translation, Orphans, Outlier}

// Status is where a question stands.
type Status string

// The states of an item.
const (
	Open      Status = "open"
	Accepted  Status = "accepted"
	Dismissed Status = "dismissed"
)

// Item is one question.
type Item struct {
	ID       string   `json:"id"`
	Kind     Kind     `json:"kind"`
	Status   Status   `json:"status"`
	Summary  string   `json:"summary"`
	Proposal string   `json:"proposal"` // what accepting does
	Count    int      `json:"count"`    // how many rows it stands for
	Evidence []string `json:"evidence"`
	Choices  []string `json:"choices"` // what it can be accepted as; the first is the suggestion
	Subject  Subject  `json:"subject"`

	Choice    string    `json:"choice,omitempty"`
	DecidedBy string    `json:"decided_by,omitempty"`
	CreatedAt time.Time `json:"created_at"`
}

// Subject is what an item is about. Each kind sets the fields that it needs.
type Subject struct {
	Axis     catalog.Axis `json:"axis,omitempty"`
	Value    string       `json:"value,omitempty"`
	Assets   []string     `json:"assets,omitempty"`
	BriefID  string       `json:"brief_id,omitempty"`
	JobID    string       `json:"job_id,omitempty"`
	Occasion string       `json:"occasion,omitempty"`
	Region   string       `json:"region,omitempty"`
}

// ID names a question by what makes it that question, so that it is asked once.
func ID(kind Kind, about ...string) string {
	return "rev-" + digest.Of(append([]string{string(kind)}, about...)...)[:12]
}

// maxItems is how many questions of one kind are open at once. The next come up as these are decided.
const maxItems = 200

// Raise queues items, and refreshes those that are still open. A decided one stays decided.
func Raise(ctx context.Context, q postgres.Querier, items ...Item) error {
	var batch pgx.Batch
	for _, item := range items {
		batch.Queue(`
			INSERT INTO review_items (id, kind, summary, proposal, count, evidence, choices, subject)
			VALUES ($1, $2, $3, $4, $5, coalesce($6, '{}'::text[]), coalesce($7, '{}'::text[]), $8)
			ON CONFLICT (id) DO UPDATE SET (summary, proposal, count, evidence, choices, subject) =
				(excluded.summary, excluded.proposal, excluded.count, excluded.evidence, excluded.choices, excluded.subject)
			WHERE review_items.status = 'open'`,
			item.ID, item.Kind, item.Summary, item.Proposal, item.Count, item.Evidence, item.Choices, item.Subject)
	}
	return q.SendBatch(ctx, &batch).Close()
}

// Hold makes a job wait for a person's approval, asking afresh if it has waited before.
func Hold(ctx context.Context, tx pgx.Tx, jobID string, item Item) error {
	item.ID, item.Kind, item.Subject = ID(Approval, jobID), Approval, Subject{JobID: jobID}
	if _, err := tx.Exec(ctx, `DELETE FROM review_items WHERE id = $1`, item.ID); err != nil {
		return err
	}
	if err := Raise(ctx, tx, item); err != nil {
		return err
	}
	return ledger.Advance(ctx, tx, jobID, ledger.Move{Status: ledger.NeedsReview, Error: "it waits for approval: sutradhar review show " + item.ID})
}

// current hides the approval of a job that was cancelled while it waited.
const current = `(kind <> 'approval' OR status <> 'open' OR EXISTS (SELECT FROM jobs j WHERE j.id = review_items.subject->>'job_id' AND j.status = 'needs_review'))`

// replace makes the first undecided items the only open ones of their kind.
func replace(ctx context.Context, q postgres.Querier, kind Kind, items []Item) error {
	decided, err := postgres.Column[string](ctx, q, `SELECT id FROM review_items WHERE kind = $1 AND status <> 'open' ORDER BY id COLLATE "C"`, kind)
	if err != nil {
		return err
	}
	items = slices.DeleteFunc(items, func(item Item) bool {
		_, found := slices.BinarySearch(decided, item.ID)
		return found
	})
	items = items[:min(len(items), maxItems)]
	ids := make([]string, len(items))
	for i := range items {
		items[i].Kind, ids[i] = kind, items[i].ID
	}
	if _, err := q.Exec(ctx, `DELETE FROM review_items WHERE kind = $1 AND status = 'open' AND id <> ALL ($2)`, kind, ids); err != nil {
		return err
	}
	return Raise(ctx, q, items...)
}

const itemColumns = `id, kind, status, summary, proposal, count, evidence, choices, subject, choice, decided_by, created_at`

// Query selects items. An empty Kind selects all, and an empty Status the open ones.
type Query struct {
	Kind   Kind
	Status Status
	Limit  int // zero for no limit
}

// List returns items, the most pressing kind first and within it the largest.
func List(ctx context.Context, q postgres.Querier, query Query) ([]Item, error) {
	if query.Kind != "" && !slices.Contains(Kinds, query.Kind) {
		return nil, fault.New(fault.Invalid, "%q is not a kind of review item; use one of %v", query.Kind, Kinds)
	}
	if !slices.Contains([]Status{"", Open, Accepted, Dismissed}, query.Status) {
		return nil, fault.New(fault.Invalid, "%q is not a status of a review item; use open, accepted or dismissed", query.Status)
	}
	return postgres.All[Item](ctx, q, `
		SELECT `+itemColumns+` FROM review_items
		WHERE $1 IN ('', kind) AND status = coalesce(nullif($2, ''), 'open') AND `+current+`
		ORDER BY array_position($3::text[], kind), count DESC, summary LIMIT nullif($4, 0)`,
		query.Kind, query.Status, Kinds, max(query.Limit, 0))
}

// Pending counts the open items of the given kinds, or of all.
func Pending(ctx context.Context, q postgres.Querier, kinds ...Kind) (n int, err error) {
	err = q.QueryRow(ctx, `SELECT count(*) FROM review_items WHERE status = 'open' AND coalesce(kind = ANY ($1), true) AND `+current, kinds).Scan(&n)
	return n, err
}

// Get returns one item.
func Get(ctx context.Context, q postgres.Querier, id string) (Item, error) {
	item, err := postgres.One[Item](ctx, q, `SELECT `+itemColumns+` FROM review_items WHERE id = $1`, postgres.Text(id))
	if errors.Is(err, pgx.ErrNoRows) {
		return item, fault.New(fault.NotFound, "no review item has the id %q; `sutradhar review` lists them", id)
	}
	return item, err
}

// Decision is a person's answer to an item.
type Decision struct {
	ID     string `json:"id"`
	Accept bool   `json:"accept"`
	As     string `json:"as,omitempty"` // one of the item's choices, or any id for an unknown value
	By     string `json:"by,omitempty"`
}

// Close records a decision in the transaction that acts on it. The first decision is the only one.
func Close(ctx context.Context, tx pgx.Tx, d Decision) (Item, error) {
	if err := takeTurn(ctx, tx); err != nil {
		return Item{}, err
	}
	item, err := Get(ctx, tx, d.ID)
	if err != nil {
		return item, err
	}
	item.Status, item.DecidedBy = Dismissed, postgres.Text(d.By)
	if d.Accept {
		item.Status = Accepted
		if item.Choice, err = item.choose(postgres.Text(d.As)); err != nil {
			return item, err
		}
	}
	tag, err := tx.Exec(ctx, `
		UPDATE review_items SET status = $2, choice = $3, decided_by = $4, decided_at = clock_timestamp()
		WHERE id = $1 AND status = 'open'`, item.ID, item.Status, item.Choice, item.DecidedBy)
	if err == nil && tag.RowsAffected() == 0 {
		err = fault.New(fault.Conflict, "%s has already been decided", item.ID)
	}
	return item, err
}

// NeedsChoice reports whether the item has no suggestion, so that accepting it takes an As.
func (item Item) NeedsChoice() bool { return item.Kind == UnknownValue && len(item.Choices) == 0 }

func (item Item) choose(as string) (string, error) {
	switch {
	case as != "" && (item.Kind == UnknownValue || slices.Contains(item.Choices, as)):
		return as, nil
	case as != "":
		return "", fault.New(fault.Invalid, "%s cannot be accepted as %q; its choices are %q", item.ID, as, item.Choices)
	case len(item.Choices) > 0:
		return item.Choices[0], nil
	case item.NeedsChoice():
		return "", fault.New(fault.Invalid, "%s has no suggested match; name the %s with --as ID", item.ID, item.Subject.Axis)
	}
	return "", nil
}

// some lists the first few of many.
func some(names []string) string {
	const shown = 5
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
