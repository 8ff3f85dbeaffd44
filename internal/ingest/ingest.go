// Package ingest takes files into the catalog. An import streams, and is one
// transaction: it changes everything that the file says, or nothing.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/table"
)

// Settings are the `ingest` section of the configuration.
type Settings struct {
	Limits        table.Limits `koanf:"limits"`
	MaxImageBytes int64        `koanf:"max_image_bytes"`
	MaxImages     int          `koanf:"max_images"` // in one captioning job
}

// DefaultSettings returns the settings that apply when none are given.
func DefaultSettings() Settings {
	return Settings{Limits: table.DefaultLimits(), MaxImageBytes: 10 << 20, MaxImages: 1000}
}

// Importer imports into one database. An import holds two of its connections.
type Importer struct {
	DB       *pgxpool.Pool
	Settings Settings
	Zone     *time.Location // in which a date or a time with no offset is read
	Now      func() time.Time
	Progress func(rows int) // nil, or told from time to time how many rows have been read
}

// New returns an importer on the real clock.
func New(db *pgxpool.Pool, settings Settings, zone *time.Location) Importer {
	return Importer{DB: db, Settings: settings, Zone: zone, Now: time.Now}
}

// ImportFile imports the file at path.
func (im Importer) ImportFile(ctx context.Context, path string, opts Options) (Result, error) {
	open := func() (io.ReadCloser, error) { return OpenFile(path, im.Settings.Limits.File) }
	return im.Import(ctx, table.Source{Name: filepath.Base(path), Open: open}, opts, Origin{})
}

// ImportReader imports what r holds. The extension of name helps to tell its format.
func (im Importer) ImportReader(ctx context.Context, name string, r io.Reader, opts Options) (Result, error) {
	upload, err := Store(ctx, im.DB, name, r, im.Settings.Limits.File)
	if err != nil {
		return Result{}, err
	}
	result, err := im.Import(ctx, upload.Source(ctx, im.DB), opts, Origin{})
	return result, errors.Join(err, upload.Discard(ctx, im.DB))
}

// OpenFile opens a file to import, and refuses at once one that is over the limit.
func OpenFile(path string, limit int64) (*os.File, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, fault.New(fault.Invalid, "cannot read %s: %w", path, errors.Unwrap(err))
	case info.IsDir():
		return nil, fault.New(fault.Invalid, "%s is a folder; name a file in it", path)
	case info.Size() > limit:
		return nil, tooLarge(path, limit)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.New(fault.Invalid, "cannot read %s: %w", path, errors.Unwrap(err))
	}
	return file, nil
}

// Origin is what the record of an import says of where it came from.
type Origin struct {
	JobID       string // with one, a repeat returns the stored result
	Folder      string
	Fingerprint string
}

// run is one import in progress.
type run struct {
	Importer
	Options
	src      table.Source
	folder   string // of src, if it has one
	tx       pgx.Tx
	ref      *catalog.Reference
	revision int64
	result   Result
}

// Import reads src as opts say and, unless they ask for a dry run, commits it.
func (im Importer) Import(ctx context.Context, src table.Source, opts Options, origin Origin) (Result, error) {
	if err := opts.Validate(); err != nil {
		return Result{}, err
	}
	tx, err := im.DB.Begin(ctx)
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = tx.Rollback(context.WithoutCancel(ctx)) }() // after a commit it does nothing
	r := &run{Importer: im, Options: opts, src: src, folder: origin.Folder, tx: tx, result: Result{Kind: opts.Kind, File: src.Name, DryRun: opts.DryRun}}
	if !opts.DryRun {
		if r.revision, err = catalog.BeginWrite(ctx, tx); err != nil {
			return Result{}, err
		}
		if done, err := Committed(ctx, tx, origin.JobID); err != nil {
			return Result{}, err
		} else if done != nil {
			return *done, nil
		}
	}
	if err := r.read(ctx); fault.CodeOf(err) == fault.Invalid && opts.Kind == Taxonomy {
		return Result{}, fmt.Errorf("%s: %w", src.Name, err)
	} else if fault.CodeOf(err) == fault.Invalid {
		return Result{}, fault.New(fault.Invalid, "%s was not imported: %w", src.Name, err)
	} else if err != nil {
		return Result{}, fmt.Errorf("import %s: %w", src.Name, cmp.Or(ctx.Err(), err)) // a cancellation can show as a closed connection
	}
	if opts.DryRun {
		return r.result, nil
	}
	if _, err := tx.Exec(ctx, `
		INSERT INTO imports (revision, job_id, kind, file, folder, fingerprint, result)
		VALUES ($1, nullif($2, ''), $3, $4, $5, $6, $7)`,
		r.revision, origin.JobID, opts.Kind, src.Name, postgres.Text(origin.Folder), origin.Fingerprint, r.result); err != nil {
		return Result{}, err
	}
	return r.result, tx.Commit(ctx)
}

func (r *run) read(ctx context.Context) (err error) {
	if r.ref, err = catalog.Load(ctx, r.tx); err != nil {
		return err
	}
	if r.Kind == Taxonomy {
		return r.importTaxonomy(ctx)
	}
	sheet, err := r.openSheet()
	if err != nil {
		return err
	}
	defer sheet.Close()
	switch r.Kind {
	case Assets:
		err = r.importAssets(ctx, sheet)
	case Signals:
		err = r.importSignals(ctx, sheet)
	default:
		err = r.importCalendar(ctx, sheet)
	}
	r.result.Columns = sheet.columns
	if err == nil && r.result.Rows == 0 {
		r.note("The file has a header and no rows.")
	}
	return err
}
