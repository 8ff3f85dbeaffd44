package ingest

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/script"
)

// Decide closes review items and does what the accepted ones propose, all or none.
// The caller then wakes the Steward, and starts any job that was approved.
func Decide(ctx context.Context, db *pgxpool.Pool, decisions ...review.Decision) (items []review.Item, err error) {
	err = pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		revision, err := catalog.BeginWrite(ctx, tx)
		if err != nil {
			return err
		}
		kinds := map[review.Kind]bool{}
		for _, d := range decisions {
			item, err := review.Close(ctx, tx, d)
			if err == nil {
				err = decision{tx, revision, item}.act(ctx)
			}
			if err != nil {
				return err
			}
			items, kinds[item.Kind] = append(items, item), true
		}
		for kind := range kinds {
			if err := review.Refresh(ctx, tx, kind); err != nil {
				return err
			}
		}
		return nil
	})
	return items, err
}

// AcceptSuggestions accepts the open items of a search that come with a change to
// make, and reports whether there were any. Inferences are left to their own agent's autonomy.
func AcceptSuggestions(ctx context.Context, db *pgxpool.Pool, stage string) (accepted bool, err error) {
	for _, kind := range Questions[stage] {
		items, err := review.List(ctx, db, review.Query{Kind: kind})
		if err != nil {
			return false, err
		}
		for _, item := range items {
			if len(item.Choices) == 0 && kind != review.Delivery && kind != review.Translation {
				continue
			}
			// One at a time, since deciding one item can withdraw another.
			switch _, err := Decide(ctx, db, review.Decision{ID: item.ID, Accept: true, By: stage}); {
			case err == nil:
				accepted = true
			case fault.CodeOf(err) == fault.Internal:
				return false, err
			}
		}
	}
	return accepted, nil
}

type decision struct {
	tx       pgx.Tx
	revision int64
	review.Item
}

func (d decision) act(ctx context.Context) (err error) {
	about := d.Subject
	switch {
	case d.Kind == review.Duplicate:
		return d.settleDuplicates(ctx)
	case d.Kind == review.Translation:
		_, err = review.Settle(ctx, d.tx, d.Item)
	case d.Kind == review.Approval && d.Status == review.Dismissed:
		return ledger.Advance(ctx, d.tx, about.JobID, ledger.Move{Status: ledger.Cancelled})
	case d.Status != review.Accepted:
	case d.Kind == review.UnknownValue:
		return d.addName(ctx)
	case d.Kind == review.Inference:
		_, err = rewrite(ctx, d.tx, d.revision, func(a *asset) {
			if *a.At(about.Axis) == "" {
				*a.At(about.Axis) = about.Value
			}
		}, `inferred->$1::text->>'value' = $2`, about.Axis, about.Value)
	case d.Kind == review.Delivery:
		_, err = rewrite(ctx, d.tx, d.revision, func(a *asset) { a.BriefID = pgtype.Text{String: about.BriefID, Valid: true} },
			`id = ANY ($1) AND brief_id IS NULL`, about.Assets)
	case d.Kind == review.DateConflict:
		event := catalog.Event{Occasion: about.Occasion, Region: about.Region}
		if event.Date, err = date.Parse(d.Choice); err == nil {
			err = catalog.SaveEvents(ctx, d.tx, []catalog.Event{event})
		}
	case d.Kind == review.Caption:
		return setCaption(ctx, d.tx, d.revision, about.Assets[0], about.Value)
	case d.Kind == review.Approval:
		_, err = d.tx.Exec(ctx, `UPDATE job_requests SET approved = true WHERE job_id = $1`, about.JobID)
	}
	return err
}

func (d decision) settleDuplicates(ctx context.Context) error {
	group, err := review.Settle(ctx, d.tx, d.Item)
	if err != nil || d.Status != review.Accepted {
		return err
	}
	if len(group) != d.Count {
		return fault.New(fault.Conflict, "the assets of %s have changed since it was raised; `sutradhar review scan` looks again", d.ID)
	}
	_, err = rewrite(ctx, d.tx, d.revision, func(a *asset) { a.Status = retired }, `id = ANY ($1) AND id <> $2`, append(group, d.Subject.Assets[0]), d.Choice)
	return err
}

func (d decision) addName(ctx context.Context) error {
	axis := d.Subject.Axis
	ref, err := catalog.Load(ctx, d.tx)
	if err != nil {
		return err
	}
	id, ok := ref.Taxonomy.Lookup(axis, d.Choice)
	if !ok {
		return refuse("the taxonomy has no %s %q; use one of %s, or import a taxonomy that adds it", axis, d.Choice, strings.Join(ref.Taxonomy.IDs(axis), ", "))
	}
	if script.Key(d.Subject.Value) == "" { // such as "???", which cannot be a name
		_, err := rewrite(ctx, d.tx, d.revision, func(a *asset) {
			values := a.under(axis)
			if i := slices.Index(values, d.Subject.Value); i >= 0 {
				values[i] = id
			}
			a.file(axis, values)
		}, string(axis)+` = $1 OR $2 = ANY (also_under)`, d.Subject.Value, string(axis)+":"+d.Subject.Value)
		return err
	}
	if err := catalog.AddName(ctx, d.tx, axis, id, d.Subject.Value); err != nil {
		return err
	}
	if ref, err = catalog.Load(ctx, d.tx); err != nil {
		return err
	}
	_, err = refile(ctx, d.tx, d.revision, ref.Taxonomy, nil, string(axis)+` <> ALL ($1) OR also_under IS NOT NULL`, append(ref.Taxonomy.IDs(axis), ""))
	return err
}
