package search

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// fixture is a catalog that is written through one pool and searched through a read-only one.
type fixture struct {
	testing.TB
	pool, reader *pgxpool.Pool
	taxonomy     *catalog.Taxonomy
	embedder     Embedder
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	url := testkit.DatabaseURL(t)
	pool, err := postgres.Open(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	reader, err := postgres.OpenReadOnly(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(reader.Close)
	taxonomy := catalog.Builtin().Taxonomy
	return &fixture{t, pool, reader, taxonomy, Lexical(taxonomy)}
}

type card struct {
	id, title string
	catalog.Cell
}

func (f *fixture) write(fn func(ctx context.Context, tx pgx.Tx, revision int64) error) {
	f.Helper()
	require.NoError(f, pgx.BeginFunc(f.Context(), f.pool, func(tx pgx.Tx) error {
		revision, err := catalog.BeginWrite(f.Context(), tx)
		require.NoError(f, err)
		return fn(f.Context(), tx, revision)
	}))
}

func (f *fixture) add(cards ...card) {
	f.Helper()
	f.write(func(ctx context.Context, tx pgx.Tx, revision int64) error {
		_, err := tx.CopyFrom(ctx, pgx.Identifier{"assets"}, []string{"id", "title", "occasion", "locale", "deity", "theme", "revision"},
			pgx.CopyFromSlice(len(cards), func(i int) ([]any, error) {
				c := cards[i]
				return []any{c.id, c.title, c.Occasion, c.Locale, c.Deity, c.Theme, revision}, nil
			}))
		return err
	})
}

func (f *fixture) update(id, assignments string) {
	f.Helper()
	f.write(func(ctx context.Context, tx pgx.Tx, revision int64) error {
		_, err := tx.Exec(ctx, `UPDATE assets SET revision = $2, `+assignments+` WHERE id = $1`, id, revision)
		return err
	})
}

func (f *fixture) catchUp() {
	f.Helper()
	for more := true; more; {
		var err error
		more, err = Advance(f.Context(), f.pool, f.taxonomy, f.embedder)
		require.NoError(f, err)
	}
}

func (f *fixture) search(query Query) Results {
	f.Helper()
	results, err := Search(f.Context(), f.reader, f.taxonomy, f.embedder, query)
	require.NoError(f, err)
	return results
}

func (f *fixture) matches(text string) (ids []string) {
	f.Helper()
	for _, hit := range f.search(Query{Text: text}).Hits {
		if hit.Matched {
			ids = append(ids, hit.ID)
		}
	}
	return ids
}
