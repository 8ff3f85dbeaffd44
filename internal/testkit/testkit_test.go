package testkit_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestDatabasesAreSeparateInstallations(t *testing.T) {
	t.Parallel()
	first, err := postgres.Column[string](t.Context(), testkit.DB(t), `SELECT name FROM installation`)
	require.NoError(t, err)
	second, err := postgres.Column[string](t.Context(), testkit.DB(t), `SELECT name FROM installation`)
	require.NoError(t, err)
	require.Len(t, first, 1)
	require.NotEqual(t, first, second)
}

func TestEmptyDatabaseHasNoTables(t *testing.T) {
	t.Parallel()
	pool, err := postgres.Open(t.Context(), testkit.EmptyDatabaseURL(t))
	require.NoError(t, err)
	defer pool.Close()
	tables, err := postgres.Column[string](t.Context(), pool, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)
	require.NoError(t, err)
	require.Empty(t, tables)
}

func TestStockProgramReachesTemporal(t *testing.T) {
	t.Parallel()
	out, err := exec.Command(testkit.TemporalCLI(t), "operator", "namespace", "describe", "-n", "default",
		"--address", testkit.TemporalAddress(t)).CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Regexp(t, `WorkflowExecutionRetentionTtl +72h`, string(out), "the dev server alone would keep one day")
}
