package card

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// write runs fn under the catalog's write lock, which every change of a card's state takes.
func write(ctx context.Context, pool *pgxpool.Pool, fn func(tx pgx.Tx, revision int64) error) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		revision, err := catalog.BeginWrite(ctx, tx)
		if err != nil {
			return err
		}
		return fn(tx, revision)
	})
}

// runEnded reads a run's status, and keeps it so until tx ends.
func runEnded(ctx context.Context, tx pgx.Tx, runID string) (bool, error) {
	var status ledger.Status
	err := tx.QueryRow(ctx, `SELECT status FROM jobs WHERE id = $1 FOR SHARE`, runID).Scan(&status)
	return status.Ended(), err
}

// Conclude decides, once, what becomes of a card, from its stored attempts alone.
// trouble is anything else that should bring it to a person.
func Conclude(ctx context.Context, pool *pgxpool.Pool, b brief.Brief, id string, today date.Date, trouble string) error {
	return write(ctx, pool, func(tx pgx.Tx, revision int64) error {
		if ended, err := runEnded(ctx, tx, b.RunID); err != nil || ended {
			return err // its claim on this card is freed already
		}
		attempts, err := Attempts(ctx, tx, id)
		if err != nil || len(attempts) == 0 {
			return err
		}
		last := attempts[len(attempts)-1]
		state, reason := Escalated, strings.TrimSpace(last.Fault()+" "+trouble)
		switch s := last.Scorecard; {
		case s != nil && s.Veto != "":
			state = Vetoed
		case s != nil && s.Passed && reason == "":
			state = Staged
		}
		tag, err := tx.Exec(ctx, `
			INSERT INTO cards (id, attempt, brief_id, state, reason, made_on) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
			id, last.Number, b.ID, state, postgres.Text(reason), today)
		if err != nil || tag.RowsAffected() == 0 || state != Staged {
			return err
		}
		return stage(ctx, tx, revision, id, b.Cell)
	})
}

// stage is the only way from a card to an asset. It refuses one that failed a check
// or was ever vetoed, whoever asks.
func stage(ctx context.Context, tx pgx.Tx, revision int64, id string, cell catalog.Cell) error {
	tag, err := tx.Exec(ctx, `
		INSERT INTO assets (id, title, text, description, occasion, locale, deity, theme, judge_score, status, created_at, image, brief_id, attributes, revision)
		SELECT c.id, copy->>'greeting', copy->>'greeting', copy->>'alt_text', $3, $4, $5, $6, s.score, 'staged', c.made_on,
		       coalesce((SELECT $7 || id FROM images WHERE id = $1), ''), c.brief_id, copy - 'greeting' - 'alt_text', $2
		FROM cards c JOIN drafts d ON d.card_id = c.id AND d.attempt = c.attempt
		LEFT JOIN scorecards s ON s.card_id = c.id AND s.attempt = c.attempt
		WHERE c.id = $1 AND d.problems = '{}' AND NOT EXISTS (SELECT FROM scorecards WHERE card_id = $1 AND veto <> '')
		ON CONFLICT DO NOTHING`,
		id, revision, cell.Occasion, cell.Locale, cell.Deity, cell.Theme, ImagePrefix)
	if err != nil {
		return err
	}
	if tag.RowsAffected() == 0 {
		return fault.New(fault.Conflict, "%s cannot be staged: it failed a check in code, was vetoed, or an asset has its id; discard it", id)
	}
	return catalog.MarkDirty(ctx, tx, []catalog.Cell{cell}, catalog.AllSignals) // some may have come before it
}

func sign(ctx context.Context, tx pgx.Tx, state State, by string, ids ...string) error {
	_, err := tx.Exec(ctx, `UPDATE cards SET state = $2, settled_by = $3, settled_at = clock_timestamp() WHERE id = ANY ($1)`, ids, state, postgres.Text(by))
	return err
}

// Accept stages an escalated card on a person's word. That overrules the Judge's
// score, but neither a veto nor a check in code.
func Accept(ctx context.Context, pool *pgxpool.Pool, id, by string) error {
	return write(ctx, pool, func(tx pgx.Tx, revision int64) error {
		c, err := Get(ctx, tx, id)
		if err != nil || c.State == Staged {
			return err
		}
		if c.State != Escalated {
			return fault.New(fault.Conflict, "%s is %s, and only an escalated card can be accepted", id, c.State)
		}
		ref, err := catalog.Load(ctx, tx)
		if err != nil {
			return err
		}
		known, err := rivals(ctx, tx, id, c.Cell, nil) // the catalog has moved on since the draft
		if err != nil {
			return err
		}
		if problems := c.Copy.Check(ref.Taxonomy, c.Cell, known); len(problems) > 0 {
			return fault.New(fault.Conflict, "%s fails a check in code, so it can only be discarded. %s", id, strings.Join(problems, " "))
		}
		if err := sign(ctx, tx, Staged, by, id); err != nil {
			return err
		}
		return stage(ctx, tx, revision, id, c.Cell)
	})
}

// Discard drops a card that waits for a person, and frees its brief's claim on it.
func Discard(ctx context.Context, pool *pgxpool.Pool, id, by string) error {
	return write(ctx, pool, func(tx pgx.Tx, revision int64) error {
		c, err := Get(ctx, tx, id)
		if err != nil || c.State == Discarded {
			return err
		}
		if c.State == Published {
			return fault.New(fault.Conflict, "%s is live; to take it down, import it with the status retired", id)
		}
		if _, err := setStatus(ctx, tx, revision, "retired", []string{id}); err != nil {
			return err
		}
		if err := sign(ctx, tx, Discarded, by, id); err != nil || c.RunID == "" {
			return err
		}
		if ended, err := runEnded(ctx, tx, c.RunID); err != nil || !ended {
			return err // the run frees it when it ends
		}
		batch := &pgx.Batch{}
		brief.Release(batch, c.RunID)
		return tx.SendBatch(ctx, batch).Close()
	})
}

// Publish makes live the staged cards that the ids name, directly or by their brief
// or run, and returns them. A cancelled brief's cards must be named one by one.
func Publish(ctx context.Context, pool *pgxpool.Pool, by string, ids []string) (cards []Card, err error) {
	err = write(ctx, pool, func(tx pgx.Tx, revision int64) error {
		var staged []string
		for _, id := range ids {
			found, err := postgres.Column[string](ctx, tx, `
				SELECT a.id FROM assets a LEFT JOIN briefs b ON b.id = a.brief_id AND b.latest
				WHERE a.status = 'staged' AND (a.id = $1 OR $1 IN (b.id, b.run_id) AND b.status IN ('approved', 'done'))`, postgres.Text(id))
			if err == nil && len(found) == 0 {
				err = whyNone(ctx, tx, id)
			}
			if err != nil {
				return err
			}
			staged = append(staged, found...)
		}
		if staged, err = setStatus(ctx, tx, revision, "published", staged); err != nil {
			return err
		}
		if err := sign(ctx, tx, Staged, by, staged...); err != nil {
			return err
		}
		cards, err = byIDs(ctx, tx, staged...)
		return err
	})
	return cards, err
}

// whyNone explains an id under which nothing is staged. It is no error that its cards are live already.
func whyNone(ctx context.Context, q postgres.Querier, id string) error {
	var live, known bool
	err := q.QueryRow(ctx, `
		WITH named AS (SELECT id FROM briefs WHERE id = $1 OR run_id = $1)
		SELECT EXISTS (SELECT FROM assets WHERE id = $1 AND status = 'published')
		       OR EXISTS (SELECT FROM assets WHERE brief_id IN (TABLE named) AND status = 'published'),
		       EXISTS (TABLE named) OR EXISTS (SELECT FROM cards WHERE id = $1) OR EXISTS (SELECT FROM assets WHERE id = $1)`,
		postgres.Text(id)).Scan(&live, &known)
	switch {
	case err != nil || live:
		return err
	case known:
		return fault.New(fault.Conflict, "%s has no staged card to publish, so nothing was published; `sutradhar cards %s` says where its cards stand", id, id)
	}
	return fault.New(fault.NotFound, "no card, brief or run has the id %q; `sutradhar cards --state staged` lists what can be published", id)
}

// setStatus moves those of the assets that are staged, and returns their ids.
func setStatus(ctx context.Context, tx pgx.Tx, revision int64, status string, ids []string) (moved []string, err error) {
	type asset struct {
		ID string
		catalog.Cell
	}
	assets, err := postgres.All[asset](ctx, tx, `
		UPDATE assets SET status = $2, revision = $3 WHERE id = ANY ($1) AND status = 'staged'
		RETURNING id, occasion, locale, deity, theme`, ids, status, revision)
	if err != nil {
		return nil, err
	}
	var cells []catalog.Cell
	for _, a := range assets {
		moved, cells = append(moved, a.ID), append(cells, a.Cell)
	}
	return moved, catalog.MarkDirty(ctx, tx, cells, catalog.NoSignals)
}
