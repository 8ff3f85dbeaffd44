package brief

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// Reason is why a proposal needs a person.
type Reason string

// The reasons. A proposal with none may be approved unattended.
const (
	ReasonBriefs        Reason = "briefs_proposed"
	ReasonRisk          Reason = "not_low_risk"
	ReasonLowConfidence Reason = "low_confidence"
	ReasonBudget        Reason = "budget_exhausted"
	ReasonInterrupted   Reason = "interrupted"
)

// Reasons lists every reason.
var Reasons = []Reason{ReasonBriefs, ReasonRisk, ReasonLowConfidence, ReasonBudget, ReasonInterrupted}

// Proposal is what one review round shows the founder. It never changes.
type Proposal struct {
	RunID  string  `json:"run_id"`
	Round  int     `json:"round"`
	Answer string  `json:"answer"`
	Briefs []Brief `json:"briefs"`
	Reason Reason  `json:"reason"`
	// Production is the most that approving may spend on having a model make the
	// cards. It is nil when people make them.
	Production *spend.Cap `json:"production,omitempty"`
	MaxRounds  int        `json:"max_rounds"`
	MaxCount   int        `json:"max_count"` // the most cards that an edit may ask for
	RemindAt   time.Time  `json:"remind_at"`
	ExpiresAt  time.Time  `json:"expires_at"`
	Digest     string     `json:"digest"`
}

// GateID returns the id of the workflow that waits for a round's verdict.
func GateID(runID string, round int) string { return fmt.Sprintf("%s-gate-%d", runID, round) }

// Circumstances are what the gate policy weighs besides the briefs.
type Circumstances struct {
	Interrupted bool // a turn that may have changed files was cut short
	RanOut      bool // an agent hit a limit
	Unsure      bool // confidence is below the manifest's threshold
	Unattended  bool // the run and Commission are both in auto mode
	Qualified   bool // the order has words that code did not apply
}

// Review is the gate policy: it returns why a person must decide, or "" when the
// briefs, if there are any, may be committed without one.
func (s Settings) Review(briefs []Brief, today date.Date, c Circumstances) Reason {
	risky := func(b Brief) bool {
		return b.Deity != "" && !s.LowRisk.Deities || !b.EventDate.IsZero() && b.EventDate.Sub(today) < s.LowRisk.MinDaysLeft
	}
	switch {
	case c.Interrupted:
		return ReasonInterrupted
	case c.RanOut:
		return ReasonBudget
	case c.Unsure:
		return ReasonLowConfidence
	case len(briefs) == 0:
		return ""
	case !c.Unattended:
		return ReasonBriefs
	case c.Qualified || Total(briefs) > s.LowRisk.MaxCards || slices.ContainsFunc(briefs, risky):
		return ReasonRisk
	}
	return ""
}

// Schedule sets the deadline and the reminder. The deadline is no later than the
// end of the first event's day, counted from the planning date. now is in the
// configured zone.
func (s Settings) Schedule(p *Proposal, now time.Time, today date.Date) {
	now = now.Truncate(time.Millisecond)
	p.ExpiresAt = now.Add(s.Deadline)
	for _, b := range p.Briefs {
		if b.EventDate.IsZero() {
			continue
		}
		if end := date.Of(now).Add(max(b.EventDate.Sub(today), 0) + 1).In(now.Location()); end.Before(p.ExpiresAt) {
			p.ExpiresAt = end
		}
	}
	p.RemindAt = p.ExpiresAt.Add(-min(s.Reminder, p.ExpiresAt.Sub(now)/2))
	p.MaxRounds, p.MaxCount = s.MaxRounds, s.MaxOrder
}

// Propose numbers the briefs, seals the proposal with its digest and stores both.
// tx must come from Desk.Hold. earlier is the round that this one revises, whose
// briefs hand their ids on to new versions for the same gap.
func Propose(ctx context.Context, tx pgx.Tx, p *Proposal, earlier []Brief) error {
	var used int
	if err := tx.QueryRow(ctx, `SELECT count(DISTINCT id) FROM briefs WHERE run_id = $1`, p.RunID).Scan(&used); err != nil {
		return err
	}
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(e Brief) bool { return slices.Contains(IDs(p.Briefs), e.ID) })
	for i := range p.Briefs {
		b := &p.Briefs[i]
		if j := slices.IndexFunc(earlier, func(e Brief) bool { return e.Need() == b.Need() }); b.ID == "" && j >= 0 {
			b.ID, b.Version = earlier[j].ID, earlier[j].Version
			earlier = slices.Delete(earlier, j, j+1)
		}
		if b.ID == "" {
			used++
			b.ID = fmt.Sprintf("brief-%s-%d", strings.TrimPrefix(p.RunID, "run-"), used)
		}
		b.Version++
		b.RunID, b.Round, b.Status = p.RunID, p.Round, Proposed
	}
	document, err := json.Marshal(p)
	if err != nil {
		return err
	}
	p.Digest = digest.Of(string(document))[:12]

	batch := &pgx.Batch{}
	batch.Queue(`INSERT INTO proposals (run_id, round, digest, reason, document, expires_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		p.RunID, p.Round, p.Digest, p.Reason, p, p.ExpiresAt)
	for _, b := range p.Briefs {
		insert(batch, b)
	}
	return tx.SendBatch(ctx, batch).Close()
}

// Round is a proposal and, once there is one, its verdict.
type Round struct {
	Proposal Proposal  `json:"proposal"`
	Decision *Decision `json:"decision,omitempty"`
}

// Rounds returns the review rounds of the runs, each run's in order.
func Rounds(ctx context.Context, q postgres.Querier, runIDs ...string) ([]Round, error) {
	return postgres.All[Round](ctx, q, `
		SELECT p.document, to_jsonb(v) || jsonb_build_object('only', v.only_ids)
		FROM proposals p LEFT JOIN verdicts v USING (run_id, round)
		WHERE p.run_id = ANY ($1) ORDER BY p.run_id, p.round`, runIDs)
}

// split parts the briefs that a verdict on only some of them named from the others.
// For any other verdict both are empty.
func (r Round) split() (named, kept []Brief) {
	if r.Decision == nil || len(r.Decision.Only) == 0 {
		return nil, nil
	}
	for _, b := range r.Proposal.Briefs {
		if r.Decision.names(b.ID) {
			named = append(named, b)
		} else {
			kept = append(kept, b)
		}
	}
	return named, kept
}

// Narrow returns the question that asks for just the briefs that a revision named,
// as they were, so that its note changes only what it speaks of.
func (r Round) Narrow(t *catalog.Taxonomy, q scope.Question) scope.Question {
	named, _ := r.split()
	if len(named) == 0 {
		return q
	}
	q.Kind, q.Filter = scope.KindCommission, catalog.Filter{}
	for _, b := range named {
		for _, axis := range catalog.Axes {
			if ids := q.Filter.At(axis); *b.At(axis) != "" && !slices.Contains(*ids, *b.At(axis)) {
				*ids = append(*ids, *b.At(axis))
			}
		}
	}
	if len(q.Filter.Deities) == 0 {
		for _, id := range q.Filter.Occasions {
			occasion, _ := t.Occasion(id)
			q.Except.Deities = slices.Concat(q.Except.Deities, occasion.Deities)
		}
	}
	// Several gaps are each filled again as far as they are open; a count would starve the last.
	if q.Count > 0 || len(q.Filter.Occasions) == 1 && len(q.Filter.Locales) == 1 {
		q.Count, q.Budget = Total(named), !named[0].Ordered
	}
	return q
}

// Carry prepares the drafts of a revision. A verdict that named some briefs keeps the
// others as they were, and takes no draft for a gap that only those others are about.
func (r Round) Carry(drafts []Brief) []Brief {
	named, kept := r.split()
	return append(kept, slices.DeleteFunc(slices.Clone(drafts), func(d Brief) bool {
		sameGap := func(b Brief) bool { return b.Need() == d.Need() }
		return slices.ContainsFunc(kept, sameGap) && !slices.ContainsFunc(named, sameGap)
	})...)
}

// Allowance turns the count of cards that a revision asks for, if it has one, into a
// count for the whole proposal, which also holds the briefs that are kept.
func (r Round) Allowance(count int) int {
	if count == 0 {
		return 0
	}
	_, kept := r.split()
	return count + Total(kept)
}
