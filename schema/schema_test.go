package schema_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/testkit"
	"github.com/sutradhar/sutradhar/schema"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestManyWorkersMigrateOnce(t *testing.T) {
	t.Parallel()
	ctx, url := t.Context(), testkit.EmptyDatabaseURL(t)
	var workers errgroup.Group
	for range 6 {
		workers.Go(func() error {
			pool, err := postgres.Open(ctx, url)
			if err != nil {
				return err
			}
			defer pool.Close()
			return schema.Migrate(ctx, pool)
		})
	}
	require.NoError(t, workers.Wait())

	pool, err := postgres.Open(ctx, url)
	require.NoError(t, err)
	defer pool.Close()
	files, err := fs.Glob(schema.Files, "*")
	require.NoError(t, err)
	applied, err := postgres.Column[int64](ctx, pool, `SELECT version_id FROM schema_versions WHERE version_id > 0`)
	require.NoError(t, err)
	assert.Len(t, applied, len(files))
}

func TestAnOlderBinaryRefusesANewerDatabase(t *testing.T) {
	t.Parallel()
	db := testkit.DB(t)
	require.NoError(t, testkit.NextSchema(t, `CREATE TABLE later ()`).Migrate(t.Context(), db))

	err := schema.Migrate(t.Context(), db)
	assert.Equal(t, fault.Conflict, fault.CodeOf(err))
	assert.ErrorContains(t, err, "upgrade sutradhar")
}

// A restore runs the files as they are, in the order of their names, in one transaction.
func TestEveryMigrationIsPlainSQL(t *testing.T) {
	t.Parallel()
	files, err := fs.Glob(schema.Files, "*")
	require.NoError(t, err)
	for _, name := range files {
		sql, err := schema.Files.ReadFile(name)
		require.NoError(t, err)
		assert.Regexp(t, `^\d{5}_\w+\.sql$`, name)
		assert.NotRegexp(t, `(?i)\+goose (down|no transaction|envsub)`, string(sql), name)
	}
}
