// Package schema holds the SQL migrations and applies them.
//
// A migration only goes up and runs in a transaction, so its file is plain SQL too.
package schema

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Files are the migrations, applied in the order of their numbers.
//
//go:embed *.sql
var Files embed.FS

// VersionTable records the migrations that a database has had.
const VersionTable = "schema_versions"

// Migrations is a folder of numbered SQL files.
type Migrations struct{ fs.FS }

// Current returns this binary's migrations.
func Current() Migrations { return Migrations{Files} }

// Migrate brings the database to this binary's schema.
func Migrate(ctx context.Context, pool *pgxpool.Pool) error { return Current().Migrate(ctx, pool) }

// Migrate applies what the database lacks. Any number of processes may call it at
// once: one migrates under a lock and the others wait. It refuses a database that a
// newer binary has migrated.
func (m Migrations) Migrate(ctx context.Context, pool *pgxpool.Pool) error {
	current, err := Version(ctx, pool)
	switch latest := m.Latest(); {
	case err != nil:
		return fault.New(fault.Unavailable, "reach the database: %w", err)
	case current > latest:
		return fault.New(fault.Conflict, "the database has schema version %d and this binary knows only up to %d; upgrade sutradhar", current, latest)
	case current == latest:
		return nil
	}
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
	if err != nil {
		return err
	}
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, m, goose.WithSessionLocker(locker), goose.WithTableName(VersionTable))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database (it needs the pgvector extension): %w", err)
	}
	return nil
}

// Latest returns the number of the last migration.
func (m Migrations) Latest() (latest int64) {
	for _, name := range m.names() {
		latest = max(latest, number(name))
	}
	return latest
}

// Apply runs the migrations numbered above after and up to last, and records nothing.
func (m Migrations) Apply(ctx context.Context, tx pgx.Tx, after, last int64) error {
	for _, name := range m.names() {
		if n := number(name); n <= after || n > last {
			continue
		}
		sql, err := fs.ReadFile(m, name)
		if err == nil {
			_, err = tx.Exec(ctx, string(sql))
		}
		if err != nil {
			return fmt.Errorf("apply %s: %w", name, err)
		}
	}
	return nil
}

func (m Migrations) names() []string {
	names, _ := fs.Glob(m, "*.sql") // the pattern is valid
	return names
}

func number(name string) int64 {
	n, _ := goose.NumericComponent(name) // a test checks every name
	return n
}

// Version returns the number of the last migration that a database has had.
func Version(ctx context.Context, q postgres.Querier) (v int64, err error) {
	const undefinedTable = "42P01"
	err = q.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM `+VersionTable).Scan(&v)
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.Code == undefinedTable {
		return 0, nil
	}
	return v, err
}
