package backup

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/testkit"
	"github.com/sutradhar/sutradhar/schema"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func exec(t *testing.T, db *pgxpool.Pool, sql string) {
	t.Helper()
	_, err := db.Exec(t.Context(), sql)
	require.NoError(t, err)
}

func one[T any](t *testing.T, db *pgxpool.Pool, sql string) (value T) {
	t.Helper()
	require.NoError(t, db.QueryRow(t.Context(), sql).Scan(&value))
	return value
}

// stocked returns a database with the values that a text format could get wrong.
func stocked(t *testing.T) *pgxpool.Pool {
	db := testkit.DB(t)
	exec(t, db, `
		INSERT INTO assets (id, title, text, judge_score, also_under, attributes, expires_at) VALUES
			('\.', E'\n\\.\n', E'பொங்கல்\t\\N\r', 0.1::float8 + 0.2, '{"a,b",NULL}', '{"k": "\""}', '2027-01-15 00:00:00.123456+05:30'),
			('long', repeat('दीप', 300000), '', NULL, NULL, NULL, NULL);
		INSERT INTO taxonomy_layers (document) VALUES ('\x000a5c2e0aff'), ('');
		INSERT INTO jobs (id, topic, subject, input_hash, config_version, parent_id)
			VALUES ('child', 't', 'c', '', '', 'parent'), ('parent', 't', 'p', '', '', NULL);
		INSERT INTO runs (id, request, outcome) VALUES ('parent', '{}', '{"view_hit": true}');
		INSERT INTO search_documents VALUES ('long', '{}', '{1}', 0, '', 0, '[0.1,-0.25]');
		UPDATE catalog_state SET revision = 7`)
	return db
}

// contents returns a digest of each table's rows.
func contents(t *testing.T, db *pgxpool.Pool) map[string]string {
	digests := map[string]string{}
	require.NoError(t, pgx.BeginFunc(t.Context(), db, func(tx pgx.Tx) error {
		all, err := tables(t.Context(), tx)
		for _, table := range all {
			digests[table.Name] = one[string](t, db, `SELECT md5(coalesce(string_agg(r::text, '' ORDER BY r::text), '')) FROM `+table.Name+` r`)
		}
		return err
	}))
	return digests
}

func take(t *testing.T, db *pgxpool.Pool) []byte {
	var file bytes.Buffer
	_, err := Write(t.Context(), db, &file)
	require.NoError(t, err)
	return file.Bytes()
}

func restore(t *testing.T, db *pgxpool.Pool, file []byte, migrations schema.Migrations) (s Summary, err error) {
	archive, err := Open(bytes.NewReader(file))
	if err != nil {
		return s, err
	}
	err = pgx.BeginFunc(t.Context(), db, func(tx pgx.Tx) error {
		s, err = archive.Restore(t.Context(), tx, migrations)
		return err
	})
	return s, err
}

func TestARestoreGivesBackEveryRowAndRule(t *testing.T) {
	t.Parallel()
	from, to := stocked(t), testkit.DB(t)
	want := contents(t, from)
	exec(t, from, `CREATE TABLE somebody_elses (n serial); INSERT INTO somebody_elses DEFAULT VALUES`)
	const rules = `SELECT (SELECT count(*) FROM pg_constraint WHERE contype = 'f' AND convalidated) + (SELECT count(*) FROM pg_trigger WHERE tgenabled = 'O')`
	name, before := one[string](t, to, `SELECT name FROM installation`), one[int](t, to, rules)

	s, err := restore(t, to, take(t, from), schema.Current())
	require.NoError(t, err)
	assert.Equal(t, want, contents(t, to))
	assert.Equal(t, []string{"somebody_elses"}, s.Skipped)
	assert.Equal(t, before, one[int](t, to, rules))
	assert.Equal(t, name, one[string](t, to, `SELECT name FROM installation`))
	assert.Equal(t, 3, one[int](t, to, `INSERT INTO taxonomy_layers (document) VALUES ('') RETURNING id`))

	_, err = restore(t, to, take(t, from), schema.Current())
	assert.Equal(t, fault.Invalid, fault.CodeOf(err))
	assert.ErrorContains(t, err, "already has data")
}

func TestAnOlderBackupIsMigratedAndANewerOneRefused(t *testing.T) {
	t.Parallel()
	next := testkit.NextSchema(t, `ALTER TABLE assets RENAME title TO heading; ALTER TABLE assets ADD letters int; UPDATE assets SET letters = length(heading)`)
	from, to := stocked(t), testkit.DB(t)
	older := take(t, from)
	require.NoError(t, next.Migrate(t.Context(), from))
	require.NoError(t, next.Migrate(t.Context(), to))

	_, err := restore(t, to, older, next)
	require.NoError(t, err)
	assert.Equal(t, contents(t, from), contents(t, to))
	assert.Equal(t, 900000, one[int](t, to, `SELECT letters FROM assets WHERE id = 'long'`))
	assert.Equal(t, 3, one[int](t, to, `INSERT INTO taxonomy_layers (document) VALUES ('') RETURNING id`))

	_, err = restore(t, testkit.DB(t), take(t, from), schema.Current())
	assert.ErrorContains(t, err, "upgrade sutradhar")
}

func TestADamagedFileIsRefusedAndLeavesNothing(t *testing.T) {
	t.Parallel()
	file, to := take(t, stocked(t)), testkit.DB(t)
	empty := contents(t, to)
	const gzipHeader = 10 // which no checksum covers
	random := rand.New(rand.NewPCG(1, 1))
	damaged := [][]byte{nil, []byte("id,title\n"), file[:len(file)-1], file[:len(file)-8], append(bytes.Clone(file), file...)}
	for range 5 {
		flipped := bytes.Clone(file)
		flipped[gzipHeader+random.IntN(len(file)-gzipHeader)] ^= 0xff
		damaged = append(damaged, flipped, file[:random.IntN(len(file))])
	}
	for i, file := range damaged {
		_, err := restore(t, to, file, schema.Current())
		assert.Equal(t, fault.Invalid, fault.CodeOf(err), "file %d: %v", i, err)
	}
	assert.Equal(t, empty, contents(t, to))
}

func TestAFileIsPrivateAndReplacesOnlyABackup(t *testing.T) {
	t.Parallel()
	db, dir := testkit.DB(t), t.TempDir()
	path, cards := filepath.Join(dir, "backup.gz"), filepath.Join(dir, "cards.csv")
	require.NoError(t, os.WriteFile(cards, []byte("id,title\n"), 0o600))
	for range 2 {
		_, err := WriteFile(t.Context(), db, path)
		require.NoError(t, err)
	}
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())

	for _, refused := range []string{cards, dir, filepath.Join(dir, "absent", "backup.gz")} {
		_, err = WriteFile(t.Context(), db, refused)
		assert.Equal(t, fault.Invalid, fault.CodeOf(err), refused)
	}
	whole, err := os.ReadFile(path)
	require.NoError(t, err)
	_, err = WriteFile(t.Context(), testkit.DB(t), path)
	assert.ErrorContains(t, err, "another home")
	db.Close()
	_, err = WriteFile(t.Context(), db, path)
	require.Error(t, err)
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, whole, after, "a failed backup keeps the last good one")
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 2)
}
