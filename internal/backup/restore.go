package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/schema"
)

// Restore loads the archive into a migrated database that has no data. It has
// checked the whole file when it returns, and changes nothing outside tx.
func (a *Archive) Restore(ctx context.Context, tx pgx.Tx, migrations schema.Migrations) (s Summary, err error) {
	if a.Schema > migrations.Latest() {
		return s, fault.New(fault.Invalid, "the backup has schema version %d and this binary knows only up to %d; upgrade sutradhar", a.Schema, migrations.Latest())
	}
	if _, err := tx.Exec(ctx, portable); err != nil {
		return s, err
	}
	if err := requireEmpty(ctx, tx); err != nil {
		return s, err
	}
	if a.Schema == migrations.Latest() {
		return a.load(ctx, tx)
	}
	return a.loadOlder(ctx, tx, migrations)
}

// requireEmpty locks the tables, and refuses if they are in use or hold anything that a person made.
func requireEmpty(ctx context.Context, tx pgx.Tx) error {
	all, err := tables(ctx, tx)
	if err != nil {
		return err
	}
	for _, t := range all {
		if _, err := tx.Exec(ctx, "LOCK TABLE "+quote(t.Name)); err != nil {
			return err
		}
		// An idle worker or a migration writes to these, and to the tables of one row.
		if slices.Contains([]string{"registries", "jobs", "events", "summary_progress"}, t.Name) || slices.Contains(t.Columns, "one") {
			continue
		}
		var used bool
		if err := tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM "+quote(t.Name)+")").Scan(&used); err != nil {
			return err
		}
		if used {
			return fault.New(fault.Invalid, "this home already has data (in %s), which a restore would replace; restore into a new one with --home, or into an empty database", t.Name)
		}
	}
	if workers, err := run.Workers(ctx, tx); err != nil {
		return err
	} else if len(workers) > 0 {
		return fault.New(fault.Conflict, "a worker is using this database; stop `sutradhar up` or `sutradhar worker`, and restore again")
	}
	_, err = tx.Exec(ctx, `DELETE FROM workers`) // dead ones point at manifests that are about to go
	return err
}

func (a *Archive) load(ctx context.Context, tx pgx.Tx) (Summary, error) {
	s := Summary{Schema: a.Schema, TakenAt: a.TakenAt}
	err := refill(ctx, tx, func(known []Table) error {
		for _, t := range a.Tables {
			rows := &tableReader{text: a.text}
			if !slices.ContainsFunc(known, func(k Table) bool { return k.Name == t.Name }) {
				s.Skipped = append(s.Skipped, t.Name)
				if _, err := io.Copy(io.Discard, rows); err != nil {
					return err
				}
				continue
			}
			copied, err := tx.Conn().PgConn().CopyFrom(ctx, rows, fmt.Sprintf("COPY %s (%s) FROM STDIN", quote(t.Name), t.columnList()))
			if err != nil {
				return errors.Join(ctx.Err(), a.explain(t, err))
			}
			s.Rows += copied.RowsAffected()
		}
		return a.finish()
	})
	if err != nil {
		return s, err
	}
	return s, setSequences(ctx, tx, a.Sequences)
}

// explain blames the file for a refused row only if the rest of it fails its checksum.
func (a *Archive) explain(t Table, refusal error) error {
	if _, err := io.Copy(io.Discard, a.text); err != nil {
		return damaged(err)
	}
	return fmt.Errorf("nothing was restored, because Postgres refused the rows of %s: %w", t.Name, refusal)
}

// loadOlder builds the backup's own schema beside the real one, loads and migrates
// it there, and moves the rows across.
func (a *Archive) loadOlder(ctx context.Context, tx pgx.Tx, migrations schema.Migrations) (s Summary, err error) {
	const beside = "sutradhar_restoring"
	var path string
	if err := tx.QueryRow(ctx, `SELECT current_setting('search_path')`).Scan(&path); err != nil {
		return s, err
	}
	if _, err := tx.Exec(ctx, "CREATE SCHEMA "+beside+"; SET LOCAL search_path = "+beside+", "+path); err != nil {
		return s, err
	}
	if err := migrations.Apply(ctx, tx, 0, a.Schema); err != nil {
		return s, err
	}
	if s, err = a.load(ctx, tx); err != nil {
		return s, err
	}
	if err := migrations.Apply(ctx, tx, a.Schema, migrations.Latest()); err != nil {
		return s, err
	}
	migrated, err := tables(ctx, tx)
	if err != nil {
		return s, err
	}
	last, err := sequences(ctx, tx)
	if err != nil {
		return s, err
	}

	if _, err := tx.Exec(ctx, "SET CONSTRAINTS ALL IMMEDIATE; SET LOCAL search_path = "+path); err != nil {
		return s, err
	}
	err = refill(ctx, tx, func([]Table) error {
		for _, t := range migrated {
			move := fmt.Sprintf("INSERT INTO %s (%[2]s) OVERRIDING SYSTEM VALUE SELECT %[2]s FROM %s", quote(t.Name), t.columnList(), quote(beside, t.Name))
			if _, err := tx.Exec(ctx, move); err != nil {
				return fmt.Errorf("restore the table %s: %w", t.Name, err)
			}
		}
		_, err := tx.Exec(ctx, "DROP SCHEMA "+beside+" CASCADE")
		return err
	})
	if err != nil {
		return s, err
	}
	return s, setSequences(ctx, tx, last)
}
