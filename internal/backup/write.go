package backup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/klauspost/compress/gzip"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/schema"
)

// Write streams the database as it is at one moment. Work may go on meanwhile.
func Write(ctx context.Context, db *pgxpool.Pool, w io.Writer) (s Summary, err error) {
	zipped, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
	err = postgres.Snapshot(ctx, db, func(tx pgx.Tx) error {
		h, err := describe(ctx, tx)
		if err != nil {
			return err
		}
		if err := json.NewEncoder(zipped).Encode(h); err != nil {
			return err
		}
		s = Summary{Schema: h.Schema, TakenAt: h.TakenAt}
		for _, t := range h.Tables {
			copied, err := tx.Conn().PgConn().CopyTo(ctx, zipped, fmt.Sprintf("COPY %s (%s) TO STDOUT", quote(t.Name), t.columnList()))
			if err == nil {
				_, err = io.WriteString(zipped, endOfTable)
			}
			if err != nil {
				return fmt.Errorf("back up the table %s: %w", t.Name, err)
			}
			s.Rows += copied.RowsAffected()
		}
		return zipped.Close()
	})
	return s, err
}

func describe(ctx context.Context, tx pgx.Tx) (h Header, err error) {
	h = Header{Format: formatName, Version: formatVersion, TakenAt: time.Now().UTC().Truncate(time.Second)}
	if _, err := tx.Exec(ctx, portable); err != nil {
		return h, err
	}
	if h.Of, err = installation(ctx, tx); err != nil {
		return h, err
	}
	if h.Schema, err = schema.Version(ctx, tx); err != nil {
		return h, err
	}
	if h.Tables, err = tables(ctx, tx); err != nil {
		return h, err
	}
	// Sequences ignore the snapshot. Read after it began, they are never behind the rows.
	h.Sequences, err = sequences(ctx, tx)
	return h, err
}

// WriteFile is Write to a file that only its owner can read, and that appears whole
// or not at all. It replaces an earlier backup of this database, but nothing else.
func WriteFile(ctx context.Context, db *pgxpool.Pool, path string) (Summary, error) {
	own, err := installation(ctx, db)
	if err == nil {
		err = requireReplaceable(path, own)
	}
	if err != nil {
		return Summary{}, err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return Summary{}, fault.New(fault.Invalid, "write %s: %w; choose a folder that you can write to", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	s, err := Write(ctx, db, draft)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return s, err
	}
	return s, os.Rename(draft.Name(), path)
}

func installation(ctx context.Context, q postgres.Querier) (name string, err error) {
	err = q.QueryRow(ctx, `SELECT name FROM installation`).Scan(&name)
	return name, err
}

// requireReplaceable protects another database's backup too: a `backup` typed for
// `restore` in a new home would put an empty one in place of the only copy.
func requireReplaceable(path, own string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil //nolint:nilerr // it is absent, or in a folder where writing will fail too
	}
	notBackup := fault.New(fault.Invalid, "%s exists and is not a backup; choose another name", path)
	if !info.Mode().IsRegular() {
		return notBackup
	}
	f, err := os.Open(path)
	if err != nil {
		return notBackup
	}
	defer f.Close()
	switch earlier, err := Open(f); {
	case err != nil:
		return notBackup
	case earlier.Of != own:
		return fault.New(fault.Invalid, "%s is the backup of another home or database; choose another name, or delete it first", path)
	}
	return nil
}
