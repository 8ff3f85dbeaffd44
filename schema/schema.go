// Package schema holds the SQL migrations and applies them.
package schema

import (
	"context"
	"embed"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Files are the migrations, applied in the order of their numbers.
//
//go:embed *.sql
var Files embed.FS

const undefinedTable = "42P01"

// Migrate brings the database to this binary's schema. Any number of processes
// may call it at once: one migrates under a lock and the others wait. It refuses
// a database that a newer binary has migrated.
func Migrate(ctx context.Context, pool *pgxpool.Pool) error {
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
	if err != nil {
		return err
	}
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, Files,
		goose.WithSessionLocker(locker), goose.WithTableName("schema_versions"))
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	latest := sources[len(sources)-1].Version

	current, err := version(ctx, pool)
	switch {
	case err != nil:
		return fault.New(fault.Unavailable, "reach the database: %w", err)
	case current > latest:
		return fault.New(fault.Conflict, "the database has schema version %d and this binary knows only up to %d; upgrade sutradhar", current, latest)
	case current == latest:
		return nil
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database (it needs the pgvector extension): %w", err)
	}
	return nil
}

func version(ctx context.Context, pool *pgxpool.Pool) (v int64, err error) {
	err = pool.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM schema_versions`).Scan(&v)
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.Code == undefinedTable {
		return 0, nil
	}
	return v, err
}
