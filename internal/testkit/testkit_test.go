package testkit_test

import (
	"fmt"
	"os/exec"
	"runtime"
	"sync"
	"testing"
	"time"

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

func TestWithLimitRunsALateTestAgainWithMoreTime(t *testing.T) {
	t.Parallel()
	var limits []time.Duration
	testkit.WithLimit(t, time.Second, func(limit time.Duration) bool {
		limits = append(limits, limit)
		return limit > 10*time.Second
	})
	require.Equal(t, []time.Duration{time.Second, 4 * time.Second, 16 * time.Second}, limits)
}

// doomed is a test that is expected to fail.
type doomed struct {
	testing.TB
	failure string
}

func (d *doomed) Fatalf(format string, args ...any) {
	d.failure = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func TestWithLimitFailsATestThatIsAlwaysLate(t *testing.T) {
	t.Parallel()
	test := &doomed{TB: t}
	var running sync.WaitGroup
	running.Go(func() { testkit.WithLimit(test, 5*time.Second, func(time.Duration) bool { return false }) })
	running.Wait()
	require.Equal(t, "the scene was not set even within 1m20s", test.failure)
}
