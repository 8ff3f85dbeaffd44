// Package testkit gives tests a real Postgres and a real Temporal. All test
// processes of a user share one pair of servers. Each test gets a database of its
// own, whose installation name keeps its task queues and schedules apart too.
package testkit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// shared is set by Main before any test runs.
var shared struct {
	stack *local.Stack
	admin *pgxpool.Pool
}

// Main runs a package's tests with the services up. Call it from TestMain.
func Main(m *testing.M) {
	code, err := run(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, "testkit:", err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M) (code int, err error) {
	ctx := context.Background()
	cache, err := os.UserCacheDir()
	if err != nil {
		return 0, err
	}
	home := filepath.Join(cache, "sutradhar", "test-home")
	if err := os.MkdirAll(home, 0o700); err != nil {
		return 0, err
	}
	testers := flock.New(filepath.Join(home, "testers.lock"))
	defer testers.Close()
	if err := join(ctx, home, testers); err != nil {
		return 0, err
	}
	defer func() {
		shared.admin.Close()
		err = errors.Join(err, shared.stack.Close())
	}()
	return m.Run(), nil
}

// join acquires the stack. A process that finds no other testing first clears
// what earlier runs left behind.
func join(ctx context.Context, home string, testers *flock.Flock) error {
	door := flock.New(filepath.Join(home, "door.lock"))
	if err := door.Lock(); err != nil {
		return err
	}
	defer door.Close()
	alone, err := testers.TryLock()
	if err != nil {
		return err
	}
	if alone {
		// Asking for nothing stops the servers of a run that was killed.
		idle, err := local.Acquire(ctx, local.Options{Home: home})
		if err != nil {
			return err
		}
		if err := errors.Join(idle.Close(), os.RemoveAll(filepath.Join(home, "temporal")), testers.Unlock()); err != nil {
			return err
		}
	}
	if err := testers.RLock(); err != nil {
		return err
	}
	shared.stack, err = local.Acquire(ctx, local.Options{Home: home, Postgres: true, Temporal: true, FreePorts: true, Progress: os.Stderr})
	if err != nil {
		return err
	}
	shared.admin, err = postgres.Open(ctx, shared.stack.DatabaseURL)
	if err == nil && alone {
		err = dropLeftovers(ctx)
	}
	if err != nil {
		return errors.Join(err, shared.stack.Close())
	}
	return nil
}

func stack(t testing.TB) *local.Stack {
	t.Helper()
	require.NotNil(t, shared.stack, "call testkit.Main from this package's TestMain")
	return shared.stack
}

// TemporalAddress returns the address of the shared Temporal server.
func TemporalAddress(t testing.TB) string {
	t.Helper()
	return stack(t).TemporalAddress
}

// TemporalUI returns the address of its Web UI, which a browser reaches only through a proxy.
func TemporalUI(t testing.TB) string {
	t.Helper()
	return stack(t).TemporalUI
}

// TemporalCLI returns the path of the stock temporal program.
func TemporalCLI(t testing.TB) string {
	t.Helper()
	path, err := local.TemporalProgram(t.Context(), os.Stderr)
	require.NoError(t, err)
	return path
}
