package consolidate

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/distil"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Apply makes the founder's edit once for each jobID, and returns the lesson's id.
func (w Writer) Apply(ctx context.Context, taxonomy *catalog.Taxonomy, jobID string, edit memory.Edit) (id string, err error) {
	err = w.write(ctx, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `SELECT lesson_id FROM lesson_history WHERE job_id = $1 ORDER BY id LIMIT 1`, jobID).Scan(&id)
		if !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
		var l memory.Lesson
		if edit.Verb == memory.Add {
			l, err = added(taxonomy, jobID, edit)
		} else {
			l, err = memory.Get(ctx, tx, edit.ID)
		}
		if err != nil {
			return err
		}
		edit.By, id = cmp.Or(postgres.Text(edit.By), "founder"), l.ID
		if err := w.change(&l, edit); err != nil {
			return err
		}
		batch := &pgx.Batch{}
		save(batch, l)
		log(batch, l, memory.Revision{JobID: jobID, By: edit.By, Change: string(edit.Verb), Note: edit.Note})
		if err := tx.SendBatch(ctx, batch).Close(); err != nil {
			return err
		}
		changed, held, err := w.distil(ctx, tx, jobID)
		if err != nil {
			return err
		}
		return w.record(ctx, tx, jobID, string(edit.Verb), Report{Changed: changed + 1, Held: held})
	})
	return id, err
}

func (w Writer) change(l *memory.Lesson, edit memory.Edit) error {
	if l.State.Closed() {
		return fault.New(fault.Conflict, "lesson %s is %s and kept only as history; `sutradhar lessons add` makes a new one", l.ID, l.State)
	}
	if edit.Verb == memory.Add || edit.Verb == memory.Reword {
		text := strings.TrimSpace(postgres.Text(edit.Text))
		if n := utf8.RuneCountInString(text); n == 0 || n > distil.MaxText {
			return fault.New(fault.Invalid, "a lesson's text takes 1 to %d characters, and this has %d", distil.MaxText, n)
		}
		l.Text, l.WordedBy = distil.Clip(text), edit.By
	}
	switch edit.Verb {
	case memory.Reword:
	case memory.Add, memory.Pin:
		l.Pinned, l.Confidence = true, 1
		distil.Settle(l, memory.Active, w.Today)
	case memory.Unpin:
		if l.Pinned && l.Source != memory.FromVeto { // the evidence decides again
			distil.Settle(l, memory.Candidate, w.Today)
		}
		l.Pinned = false
	case memory.Retract:
		l.Pinned = false
		distil.Settle(l, memory.Retracted, w.Today)
	default:
		return fault.New(fault.Invalid, "%q cannot be done to a lesson; use add, pin, unpin, edit or retract", edit.Verb)
	}
	return nil
}

// added returns the lesson that an Add describes, less its text.
func added(taxonomy *catalog.Taxonomy, jobID string, edit memory.Edit) (memory.Lesson, error) {
	l := memory.Lesson{ID: distil.ID(jobID), Claim: jobID, Source: memory.FromFounder,
		Stance: cmp.Or(edit.Stance, memory.Prefer), Evidence: []string{}, Against: []string{}}
	if edit.ID != "" {
		return l, fault.New(fault.Invalid, "add makes a new lesson; to change %s, use pin, unpin, edit or retract", edit.ID)
	}
	if l.Stance != memory.Prefer && l.Stance != memory.Avoid {
		return l, fault.New(fault.Invalid, "%q is not a stance; use prefer or avoid", edit.Stance)
	}
	for _, axis := range catalog.Axes {
		name := *edit.Scope.At(axis)
		if name == "" {
			continue
		}
		id, known := taxonomy.Lookup(axis, name)
		if !known {
			return l, fault.New(fault.Invalid, "the taxonomy has no %s %q; it has %s", axis, name, strings.Join(taxonomy.IDs(axis), ", "))
		}
		*l.Scope.At(axis) = id
		if axis == catalog.AxisDeity || axis == catalog.AxisTheme {
			l.Attribute, l.Value = string(axis), id
		}
	}
	if l.Scope.Deity != "" && l.Scope.Theme != "" {
		l.Attribute, l.Value = memory.Pair, memory.PairOf(l.Scope)
	}
	if l.Attribute != "" && edit.Stance == "" {
		return l, fault.New(fault.Invalid, "a lesson about %s needs a stance; say prefer or avoid", l.Value)
	}
	occasion, named := taxonomy.Occasion(l.Scope.Occasion)
	l.Seasonal = named && !occasion.Undated
	return l, nil
}
