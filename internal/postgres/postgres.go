// Package postgres opens connections and holds the few transaction shapes that
// the other packages share. SQL itself lives beside the concept that it serves.
package postgres

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Querier is a pool, a connection or a transaction.
type Querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, b *pgx.Batch) pgx.BatchResults
}

const defaultMaxConns = 12

// Open returns a pool that may write. It connects on first use.
func Open(ctx context.Context, url string) (*pgxpool.Pool, error) { return open(ctx, url, "off") }

// OpenReadOnly returns a pool on which Postgres itself refuses every write.
func OpenReadOnly(ctx context.Context, url string) (*pgxpool.Pool, error) {
	return open(ctx, url, "on")
}

func open(ctx context.Context, url, readOnly string) (*pgxpool.Pool, error) {
	cfg, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's message can quote the password.
		return nil, fault.New(fault.Invalid, "the database URL is not in the form postgres://user:password@host:port/name")
	}
	if !strings.Contains(url, "pool_max_conns") {
		cfg.MaxConns = defaultMaxConns
	}
	cfg.ConnConfig.RuntimeParams["application_name"] = "sutradhar"
	cfg.ConnConfig.RuntimeParams["default_transaction_read_only"] = readOnly
	cfg.ConnConfig.RuntimeParams["jit"] = "off" // compiling costs more than any query here saves
	return pgxpool.NewWithConfig(ctx, cfg)
}

// Snapshot runs fn in a transaction whose statements all see one moment.
func Snapshot(ctx context.Context, pool *pgxpool.Pool, fn func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, fn)
}

// Locked is Snapshot under the named advisory lock. The lock is taken before the
// transaction begins, so that fn sees everything that the last holder committed.
func Locked(ctx context.Context, pool *pgxpool.Pool, name string, fn func(pgx.Tx) error) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer func() {
		ctx := context.WithoutCancel(ctx)
		if _, err := conn.Exec(ctx, `SELECT pg_advisory_unlock_all()`); err != nil {
			_ = conn.Conn().Close(ctx) // ending the session frees the lock too
		}
		conn.Release()
	}()
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(hashtextextended($1, 0))`, name); err != nil {
		return err
	}
	return pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, fn)
}

// All runs a query and maps each row to a T by position. The slice is never nil.
func All[T any](ctx context.Context, q Querier, sql string, args ...any) ([]T, error) {
	rows, err := q.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowToStructByPos[T])
}

// One is All for a single row. With none it returns pgx.ErrNoRows.
func One[T any](ctx context.Context, q Querier, sql string, args ...any) (T, error) {
	rows, err := q.Query(ctx, sql, args...)
	if err != nil {
		var zero T
		return zero, err
	}
	return pgx.CollectOneRow(rows, pgx.RowToStructByPos[T])
}

// Column runs a query of one column.
func Column[T any](ctx context.Context, q Querier, sql string, args ...any) ([]T, error) {
	rows, err := q.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[T])
}

// Text makes s storable: text and jsonb refuse NUL and broken UTF-8.
func Text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "")
}
