package backup

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/schema"
)

// Table is a table and its stored columns.
type Table struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
}

func quote(name ...string) string { return pgx.Identifier(name).Sanitize() }

func (t Table) columnList() string {
	quoted := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		quoted[i] = quote(column)
	}
	return strings.Join(quoted, ", ")
}

// inSchema selects the rows of pg_class c that belong to the schema in use.
const inSchema = `c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())`

// tables asks Postgres for the tables, so that a new one cannot be forgotten. It
// leaves out those that describe an installation and not its data. A restored
// database thus keeps its own name, and takes no work from the original's queues.
func tables(ctx context.Context, tx pgx.Tx) ([]Table, error) {
	return postgres.All[Table](ctx, tx, `
		SELECT c.relname::text, array_agg(a.attname::text ORDER BY a.attnum)
		FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
		WHERE `+inSchema+` AND c.relkind = 'r' AND c.relname <> ALL ($1)
		  AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
		  AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = c.oid AND deptype = 'e')
		GROUP BY 1 ORDER BY 1`, []string{schema.VersionTable, "installation", "workers", "sessions"})
}

func sequences(ctx context.Context, tx pgx.Tx) (last map[string]int64, err error) {
	err = tx.QueryRow(ctx, `
		SELECT coalesce(jsonb_object_agg(sequencename, last_value), '{}') FROM pg_sequences
		WHERE schemaname = current_schema() AND last_value IS NOT NULL`).Scan(&last)
	return last, err
}

func setSequences(ctx context.Context, tx pgx.Tx, last map[string]int64) error {
	_, err := tx.Exec(ctx, `SELECT setval(to_regclass(quote_ident(key)), value::bigint) FROM jsonb_each_text($1)`, last)
	return err
}

// portable makes the text of a value the same whatever the server's settings.
const portable = `SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres'; SET LOCAL TimeZone = 'UTC';
	SET LOCAL extra_float_digits = 1; SET LOCAL client_encoding = 'UTF8'; SET LOCAL statement_timeout = 0`

// refill empties the tables and lets fill write to them in any order. Foreign keys
// are checked once at the end, and no trigger fires.
func refill(ctx context.Context, tx pgx.Tx, fill func([]Table) error) error {
	all, err := tables(ctx, tx)
	if err != nil {
		return err
	}
	type foreignKey struct{ Table, Name, Definition string }
	keys, err := postgres.All[foreignKey](ctx, tx, `
		SELECT c.relname::text, k.conname::text, pg_get_constraintdef(k.oid)
		FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid WHERE k.contype = 'f' AND `+inSchema)
	if err != nil {
		return err
	}
	var before, after strings.Builder
	for _, k := range keys {
		fmt.Fprintf(&before, "ALTER TABLE %s DROP CONSTRAINT %s;", quote(k.Table), quote(k.Name))
		fmt.Fprintf(&after, "ALTER TABLE %s ADD CONSTRAINT %s %s;", quote(k.Table), quote(k.Name), k.Definition)
	}
	for _, t := range all {
		fmt.Fprintf(&before, "TRUNCATE %[1]s; ALTER TABLE %[1]s DISABLE TRIGGER USER;", quote(t.Name))
		fmt.Fprintf(&after, "ALTER TABLE %[1]s ENABLE TRIGGER USER; ANALYZE %[1]s;", quote(t.Name))
	}
	if _, err := tx.Exec(ctx, before.String()); err != nil {
		return err
	}
	if err := fill(all); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, after.String())
	return err
}
