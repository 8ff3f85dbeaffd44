package testkit

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/schema"
)

// DB returns a pool on a fresh, migrated database.
func DB(t testing.TB) *pgxpool.Pool {
	t.Helper()
	pool, err := postgres.Open(context.Background(), DatabaseURL(t))
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	return pool
}

// DatabaseURL returns the address of a fresh, migrated database with an
// installation name of its own. It is dropped when the test ends.
func DatabaseURL(t testing.TB) string {
	t.Helper()
	stack(t)
	from, err := template()
	require.NoError(t, err)
	address := clone(t, from)
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, address)
	require.NoError(t, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, `UPDATE installation SET name = $1`, "test-"+randomName())
	require.NoError(t, err)
	return address
}

// EmptyDatabaseURL is DatabaseURL without the migrations.
func EmptyDatabaseURL(t testing.TB) string {
	t.Helper()
	stack(t)
	return clone(t, "template0")
}

// StockDatabaseURL returns the address of an empty database such as a provider hands
// out. It has pgvector, default memory settings and a far time zone, and its owner is no superuser.
func StockDatabaseURL(t testing.TB) string {
	t.Helper()
	stack(t)
	ctx, owner := context.Background(), "test_"+randomName()
	_, err := shared.admin.Exec(ctx, `CREATE ROLE `+owner+` LOGIN PASSWORD '`+owner+`'`)
	require.NoError(t, err)
	t.Cleanup(func() {
		_, err := shared.admin.Exec(ctx, `DROP ROLE `+owner)
		require.NoError(t, err)
	})
	address, err := url.Parse(EmptyDatabaseURL(t))
	require.NoError(t, err)
	conn, err := pgx.Connect(ctx, address.String())
	require.NoError(t, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, fmt.Sprintf(`
		CREATE EXTENSION vector;
		ALTER DATABASE %[1]s OWNER TO %[2]s;
		ALTER DATABASE %[1]s SET work_mem = '4MB';
		ALTER DATABASE %[1]s SET maintenance_work_mem = '64MB';
		ALTER DATABASE %[1]s SET random_page_cost = 4;
		ALTER DATABASE %[1]s SET timezone = 'America/Los_Angeles'`, conn.Config().Database, owner))
	require.NoError(t, err)
	address.User = url.UserPassword(owner, owner)
	return address.String()
}

func clone(t testing.TB, from string) string {
	t.Helper()
	ctx, name := context.Background(), "test_"+randomName()
	_, err := shared.admin.Exec(ctx, `CREATE DATABASE `+name+` TEMPLATE `+from)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, drop(ctx, name)) })
	return urlOf(name)
}

// template returns the name of a migrated database. The name holds a hash of the
// migrations, so that checkouts with different ones can test at the same time.
var template = sync.OnceValues(func() (string, error) {
	hash := sha256.New()
	files, err := fs.Glob(schema.Files, "*")
	if err != nil {
		return "", err
	}
	for _, file := range files {
		sql, err := schema.Files.ReadFile(file)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(hash, "%s\x00%s\x00", file, sql)
	}
	ctx, name := context.Background(), fmt.Sprintf("test_template_%x", hash.Sum(nil)[:8])
	return name, postgres.Locked(ctx, shared.admin, name, func(tx pgx.Tx) error {
		var exists bool
		if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)`, name).Scan(&exists); exists || err != nil {
			return err
		}
		return buildTemplate(ctx, name)
	})
})

func buildTemplate(ctx context.Context, name string) error {
	draft := "test_" + randomName()
	if _, err := shared.admin.Exec(ctx, `CREATE DATABASE `+draft); err != nil {
		return err
	}
	pool, err := postgres.Open(ctx, urlOf(draft))
	if err != nil {
		return err
	}
	err = schema.Migrate(ctx, pool)
	pool.Close()
	if err != nil {
		return err
	}
	_, err = shared.admin.Exec(ctx, `ALTER DATABASE `+draft+` RENAME TO `+name)
	return err
}

func dropLeftovers(ctx context.Context) error {
	names, err := postgres.Column[string](ctx, shared.admin, `SELECT datname FROM pg_database WHERE starts_with(datname, 'test_')`)
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := drop(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

func drop(ctx context.Context, name string) error {
	_, err := shared.admin.Exec(ctx, `DROP DATABASE `+pgx.Identifier{name}.Sanitize()+` WITH (FORCE)`)
	return err
}

func urlOf(database string) string {
	u, _ := url.Parse(shared.stack.DatabaseURL) // Postgres has been reached through it
	u.Path = database
	return u.String()
}

func randomName() string { return strings.ToLower(rand.Text()[:12]) }

// NextSchema returns the migrations of a later release, which adds one to this one's.
func NextSchema(t testing.TB, sql string) schema.Migrations {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, schema.Files))
	name := fmt.Sprintf("%05d_next.sql", schema.Current().Latest()+1)
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("-- +goose Up\n"+sql+";\n"), 0o600))
	return schema.Migrations{FS: os.DirFS(dir)}
}
