package consolidate

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/distil"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Draft is a verbal lesson as a model is shown it.
type Draft struct {
	ID     string        `json:"id"`
	Source memory.Source `json:"source"`
	Stance memory.Stance `json:"stance"`
	Text   string        `json:"text"`
	Worded bool          `json:"worded"`
}

// Wording is a model's text for one lesson, or for several that say the same.
type Wording struct {
	IDs  []string `json:"ids"`
	Text string   `json:"text"`
}

// WordingSchema is the shape of a model's reply: {"lessons": []Wording}.
const WordingSchema = `{"type": "object", "additionalProperties": false, "required": ["lessons"], "properties": {
	"lessons": {"type": "array", "items": {"type": "object", "additionalProperties": false, "required": ["ids", "text"], "properties": {
		"ids": {"type": "array", "items": {"type": "string"}}, "text": {"type": "string"}}}}}}`

// modelPrefix marks a model's name in Lesson.WordedBy.
const modelPrefix = "model "

// Drafts returns the newest verbal lessons that a model may word and merge, which
// is none that the founder has pinned or worded. It returns nothing if all have been worded.
func Drafts(ctx context.Context, q postgres.Querier) ([]Draft, error) {
	drafts, err := postgres.All[Draft](ctx, q, `
		SELECT id, source, stance, text, worded_by <> '' FROM lessons
		WHERE source IN ('note', 'judge') AND state IN ('candidate', 'active') AND NOT pinned
		  AND (worded_by = '' OR starts_with(worded_by, $1))
		ORDER BY last_seen DESC, id LIMIT 40`, modelPrefix)
	if !slices.ContainsFunc(drafts, func(d Draft) bool { return !d.Worded }) {
		return nil, err
	}
	return drafts, err
}

// Reword applies a model's wordings. That is all that a model can do: support, scope,
// confidence and state are worked out again from the episodes. A wording that names
// anything but drafts of one source and stance is dropped.
func (w Writer) Reword(ctx context.Context, model string, wordings []Wording) (report Report, err error) {
	err = w.write(ctx, func(tx pgx.Tx) error {
		drafts, err := Drafts(ctx, tx)
		if err != nil {
			return err
		}
		job := ledger.NewID("learn")
		for _, wording := range wordings {
			text := distil.Clip(postgres.Text(wording.Text))
			if text == "" || !alike(drafts, wording.IDs) {
				continue
			}
			var group []string
			drafts = slices.DeleteFunc(drafts, func(d Draft) bool {
				named := slices.Contains(wording.IDs, d.ID)
				if named {
					group = append(group, d.ID)
				}
				return named
			})
			if err := w.merge(ctx, tx, group, text, memory.Revision{JobID: job, By: modelPrefix + model}); err != nil {
				return err
			}
			report.Changed += len(group)
		}
		if report.Changed == 0 {
			return nil
		}
		if _, report.Held, err = w.distil(ctx, tx, job); err != nil {
			return err
		}
		return w.record(ctx, tx, job, "word", report)
	})
	return report, err
}

func alike(drafts []Draft, ids []string) bool {
	var first Draft
	for n, id := range ids {
		i := slices.IndexFunc(drafts, func(d Draft) bool { return d.ID == id })
		if i < 0 {
			return false
		}
		if n == 0 {
			first = drafts[i]
		}
		if drafts[i].Source != first.Source || drafts[i].Stance != first.Stance {
			return false
		}
	}
	return len(ids) > 0
}

// merge gives text to the last of ids, and folds the others into it.
func (w Writer) merge(ctx context.Context, tx pgx.Tx, ids []string, text string, r memory.Revision) error {
	batch, heir := &pgx.Batch{}, ids[len(ids)-1]
	for _, id := range ids {
		l, err := memory.Get(ctx, tx, id)
		if err != nil {
			return err
		}
		if id == heir {
			l.Text, l.WordedBy, r.Change = text, r.By, "worded"
		} else {
			l.SupersededBy, r.Change = heir, "merged"
			distil.Settle(&l, memory.Superseded, w.Today)
		}
		save(batch, l)
		log(batch, l, r)
	}
	return tx.SendBatch(ctx, batch).Close()
}
