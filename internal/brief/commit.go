package brief

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Commit records a round's decision and applies it to the briefs. If the round has
// one already, that one stands and is returned. tx must come from Desk.Hold.
func Commit(ctx context.Context, tx pgx.Tx, board view.Board, p Proposal, d Decision, lang words.Language) (Decision, error) {
	rounds, err := Rounds(ctx, tx, p.RunID)
	if err != nil {
		return d, err
	}
	if stored := rounds[p.Round-1].Decision; stored != nil {
		return *stored, nil
	}
	d.By, d.Digest = cmp.Or(d.By, "unknown"), p.Digest

	var unfit map[string]string
	if d.Kind == Approve {
		var chosen []Brief
		for _, b := range p.Briefs {
			if edited := d.edit(b); d.names(b.ID) {
				// A person's number is final, so it is held to the calendar but not to the gap.
				edited.Ordered = edited.Ordered || edited.Count != b.Count
				edited.Count = min(edited.Count, b.Count)
				chosen = append(chosen, edited)
			}
		}
		unfit = stillFit(board, chosen, lang)
	}

	batch := &pgx.Batch{}
	for _, b := range p.Briefs {
		status, edited := d.statusOf(b.ID), d.edit(b)
		if reason, dropped := unfit[b.ID]; dropped {
			status = Cancelled
			d.Dropped = append(d.Dropped, Drop{b.ID, lang.Say("cut.dropped", b.ID, b.TitleIn(board.Taxonomy, lang), reason)})
		}
		replaced := status == Approved && edited.Version != b.Version
		if replaced {
			status = Cancelled
		}
		batch.Queue(`UPDATE briefs SET status = $3 WHERE id = $1 AND version = $2 AND status = 'proposed'`, b.ID, b.Version, status)
		if replaced {
			insert(batch, edited)
		}
	}
	batch.Queue(`
		INSERT INTO verdicts (run_id, round, verdict, by, note, digest, no_lesson, unattended, only_ids, dropped, decided_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, coalesce($9::text[], '{}'), coalesce($10::jsonb, '[]'), $11)`,
		p.RunID, p.Round, d.Kind, d.By, d.Note, d.Digest, d.NoLesson, d.Unattended, d.Only, d.Dropped, d.DecidedAt)
	return d, tx.SendBatch(ctx, batch).Close()
}

// statusOf returns what the decision makes of one brief. A brief that a rejection
// or a veto does not name is not committed either, but teaches nothing.
func (d Decision) statusOf(briefID string) Status {
	switch named := d.names(briefID); {
	case d.Kind == Expire:
		return Expired
	case d.Kind == Approve && named:
		return Approved
	case d.Kind == Approve, d.Kind == Reject && named:
		return Rejected
	case d.Kind == Veto && named:
		return Vetoed
	}
	return Cancelled
}

// edit returns the approved version that the decision's edits make of b, or b.
func (d Decision) edit(b Brief) Brief {
	edited := b
	for e := range slices.Values(d.Edits) {
		if e.Brief == b.ID {
			edited.Count, edited.Direction = cmp.Or(e.Count, edited.Count), cmp.Or(e.Direction, edited.Direction)
		}
	}
	if edited.Count == b.Count && edited.Direction == b.Direction {
		return b
	}
	edited.Version++
	edited.Status, edited.EditedBy, edited.Waived = Approved, d.By, max(b.Count-edited.Count, 0)
	return edited
}
