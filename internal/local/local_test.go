package local

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"golang.org/x/sync/errgroup"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// With HOLD_HOME set, the test binary plays an `up` that runs until it is killed.
func TestMain(m *testing.M) {
	home := os.Getenv("HOLD_HOME")
	if home == "" {
		m.Run()
		return
	}
	s, err := Acquire(context.Background(), Options{Home: home, Postgres: true, Temporal: true, FreePorts: true})
	if err == nil {
		err = s.Announce(Up{DatabaseURL: s.DatabaseURL})
	}
	fmt.Println(err)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// awkwardHome is too long for a socket, and holds what a shell or a URL would misread.
func awkwardHome(t *testing.T) string {
	return filepath.Join(t.TempDir(), "मेरा home's 100% #1?", strings.Repeat("long", 30))
}

func acquire(t *testing.T, o Options) *Stack {
	t.Helper()
	o.FreePorts = true
	s, err := Acquire(t.Context(), o)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

// query runs statements and returns the first value of the last one.
func query(t *testing.T, s *Stack, sql string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), s.DatabaseURL)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
	require.NoError(t, err)
	if rows := results[len(results)-1].Rows; len(rows) > 0 {
		return string(rows[0][0])
	}
	return ""
}

func dial(t *testing.T, s *Stack) client.Client {
	t.Helper()
	c, err := client.Dial(client.Options{HostPort: s.TemporalAddress, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return c
}

func alive(t *testing.T, home, name string) bool {
	t.Helper()
	is, err := held(service{name: name, home: home}.file(".alive"))
	require.NoError(t, err)
	return is
}

func pid(t *testing.T, home, name string) int {
	t.Helper()
	r, err := readJSON[record](service{name: name, home: home}.file(".json"))
	require.NoError(t, err)
	return r.PID
}

func TestCommandsShareServicesAndTheLastStopsThem(t *testing.T) {
	t.Parallel()
	home := awkwardHome(t)
	reads := make([]*Stack, 4)
	var g errgroup.Group
	for i := range reads {
		g.Go(func() (err error) {
			reads[i], err = Acquire(t.Context(), Options{Home: home, Postgres: true, FreePorts: true})
			return err
		})
	}
	require.NoError(t, g.Wait())
	require.False(t, alive(t, home, "temporal"), "a read starts only Postgres")

	write := acquire(t, Options{Home: home, Postgres: true, Temporal: true})
	query(t, write, `CREATE EXTENSION vector; CREATE TABLE kept AS SELECT 'lamp'`)
	_, err := dial(t, write).ExecuteWorkflow(t.Context(), client.StartWorkflowOptions{ID: "waiting", TaskQueue: "q"}, "Gate")
	require.NoError(t, err)
	require.NoError(t, write.Close())
	require.False(t, alive(t, home, "temporal"))
	for _, read := range reads {
		require.Equal(t, "on", query(t, read, `SHOW fsync`))
		require.NoError(t, read.Close())
	}
	require.False(t, alive(t, home, "postgres"))

	again := acquire(t, Options{Home: home, Postgres: true, Temporal: true})
	require.Equal(t, "lamp", query(t, again, `TABLE kept`))
	require.Equal(t, "t", query(t, again, `SELECT to_tsvector('simple', 'शुभ दीपावली।') @@ to_tsquery('simple', 'दीपावली')`))
	require.NoError(t, dial(t, again).SignalWorkflow(t.Context(), "waiting", "", "verdict", nil))

	guess, err := url.Parse(again.DatabaseURL)
	require.NoError(t, err)
	guess.User = url.UserPassword(databaseUser, "wrong")
	_, err = pgx.Connect(t.Context(), guess.String())
	require.ErrorContains(t, err, "password authentication failed")
	info, err := os.Stat(filepath.Join(home, "postgres", "password"))
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o600), info.Mode())
}

func TestRecoveryAfterKills(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	holder := exec.Command(os.Args[0])
	holder.Env, holder.SysProcAttr = append(os.Environ(), "HOLD_HOME="+home), &syscall.SysProcAttr{Setpgid: true}
	_, err := holder.StdinPipe()
	require.NoError(t, err)
	out, err := holder.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, holder.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "<nil>\n", line)

	up, running, err := Running(home)
	require.NoError(t, err)
	require.True(t, running)
	require.Equal(t, fault.Conflict, fault.CodeOf(acquire(t, Options{Home: home}).Announce(Up{})))

	// A signal to the command's whole group, as a terminal sends, misses the services.
	database := pid(t, home, "postgres")
	require.NoError(t, syscall.Kill(-holder.Process.Pid, syscall.SIGKILL))
	require.Error(t, holder.Wait())
	_, running, err = Running(home)
	require.NoError(t, err)
	require.False(t, running)
	next := acquire(t, Options{Home: home, Postgres: true, Temporal: true})
	require.Equal(t, database, pid(t, home, "postgres"))
	require.Equal(t, up.DatabaseURL, next.DatabaseURL)

	query(t, next, `CREATE TABLE kept AS SELECT 'lamp'`)
	for _, name := range []string{"postgres", "temporal"} {
		require.NoError(t, syscall.Kill(pid(t, home, name), syscall.SIGKILL))
		require.Eventually(t, func() bool { return !alive(t, home, name) }, time.Minute, pollInterval)
	}
	last := acquire(t, Options{Home: home, Postgres: true, Temporal: true})
	require.Equal(t, "lamp", query(t, next, `TABLE kept`), "the earlier command finds the server where it was")
	require.Equal(t, next.TemporalAddress, last.TemporalAddress)
	require.NoError(t, next.Close())
	require.NoError(t, last.Close())
	require.False(t, alive(t, home, "postgres") || alive(t, home, "temporal"))
}

func TestCommandClearsAwayServicesThatNobodyHolds(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	holder := exec.Command(os.Args[0]) // its stdin is empty, so it exits without closing
	holder.Env = append(os.Environ(), "HOLD_HOME="+home)
	require.NoError(t, holder.Run())
	require.True(t, alive(t, home, "temporal"))
	require.NoError(t, acquire(t, Options{Home: home, Postgres: true}).Close())
	require.False(t, alive(t, home, "postgres") || alive(t, home, "temporal"))
}

func TestAnnouncementEndsWithClose(t *testing.T) {
	t.Parallel()
	home := filepath.Join(t.TempDir(), "home")
	_, running, err := Running(home)
	require.NoError(t, err)
	require.False(t, running)
	require.NoDirExists(t, home)

	s := acquire(t, Options{Home: home})
	require.NoError(t, s.Announce(Up{Token: "t"}))
	up, running, err := Running(home)
	require.NoError(t, err)
	require.True(t, running)
	require.Equal(t, Up{Token: "t"}, up)
	info, err := os.Stat(filepath.Join(runDir(home), "up.json"))
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o600), info.Mode())

	require.NoError(t, s.Close())
	_, running, err = Running(home)
	require.NoError(t, err)
	require.False(t, running)
}

func TestBusyPortIsPassedOver(t *testing.T) {
	t.Parallel()
	busy, err := Listen(loopback, 0)
	require.NoError(t, err)
	defer busy.Close()
	port := busy.Addr().(*net.TCPAddr).Port
	at, err := ports{Port: port, UIPort: port}.orFree([]int{port})
	require.NoError(t, err)
	require.NotContains(t, []int{0, port}, at.Port)
	require.Zero(t, at.UIPort, "the Web UI takes no port but those listed")

	const free = 4190 // below the range from which other tests get theirs
	at, err = ports{UIPort: port}.orFree([]int{free, port})
	require.NoError(t, err)
	require.Equal(t, free, at.UIPort)
}

func TestTemporalRunsWithNoPortForItsWebUIAndRefusesItsHTTPAPI(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	require.NoError(t, makeHome(home))
	svc := temporal{dir: filepath.Join(home, "temporal"), progress: io.Discard}.service()
	svc.home, svc.usual, svc.uiPorts = home, 0, nil
	var api ports
	command := svc.command
	svc.command = func(ctx context.Context, at ports) (cmd *exec.Cmd, err error) {
		if api, err = (ports{}).orFree(nil); err == nil {
			cmd, err = command(ctx, at)
		}
		if err == nil {
			cmd.Args = append(cmd.Args, "--http-port", strconv.Itoa(api.Port)) // which is otherwise random, and not told
		}
		return cmd, err
	}
	_, release, err := svc.hold(t.Context())
	require.NoError(t, err)
	defer func() { require.NoError(t, release()) }()

	log, err := os.ReadFile(svc.file(".log"))
	require.NoError(t, err)
	require.NotContains(t, string(log), "UI:")
	resp, err := http.Post("http://"+address(api.Port)+"/api/v1/namespaces/default/workflows/posted", "text/plain",
		strings.NewReader(`{"workflowType": {"name": "Run"}, "taskQueue": {"name": "online"}}`))
	require.NoError(t, err)
	defer resp.Body.Close()
	require.Equal(t, http.StatusForbidden, resp.StatusCode)
}

// For root this takes the way of a container that forbids user namespaces, and then
// opens the same data the usual way. Any other user has one way only.
func TestDataOpensWithAndWithoutUserNamespaces(t *testing.T) {
	home, usual := awkwardHome(t), postgresAccount
	t.Cleanup(func() { postgresAccount = usual })
	if os.Geteuid() == 0 {
		postgresAccount = func() account { return nobody }
	}
	first := acquire(t, Options{Home: home, Postgres: true})
	query(t, first, `CREATE EXTENSION vector; CREATE TABLE kept AS SELECT 'lamp'; SET timezone = 'Asia/Kolkata'`)
	require.NoError(t, first.Close())

	postgresAccount = usual
	require.Equal(t, "lamp", query(t, acquire(t, Options{Home: home, Postgres: true}), `TABLE kept`))
}

func TestCancelledStartLeavesNothingRunning(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		_ = poll(ctx, func() (bool, error) {
			_, err := os.Stat(filepath.Join(runDir(home), "temporal.json"))
			return err == nil, nil
		})
	}()
	_, err := Acquire(ctx, Options{Home: home, Postgres: true, Temporal: true, FreePorts: true})
	require.ErrorIs(t, err, context.Canceled)
	require.False(t, alive(t, home, "postgres") || alive(t, home, "temporal"))
	require.Equal(t, "1", query(t, acquire(t, Options{Home: home, Postgres: true, Temporal: true}), `SELECT 1`))
}

// BenchmarkAcquire times a command's start and end in a home that has been used before.
func BenchmarkAcquire(b *testing.B) {
	for _, c := range []struct {
		name              string
		temporal, running bool
	}{{"postgres", false, false}, {"both", true, false}, {"shared", true, true}} {
		b.Run(c.name, func(b *testing.B) {
			o := Options{Home: b.TempDir(), Postgres: true, Temporal: c.temporal, FreePorts: true}
			first, err := Acquire(b.Context(), o)
			require.NoError(b, err)
			defer first.Close()
			if !c.running {
				require.NoError(b, first.Close())
			}
			for b.Loop() {
				s, err := Acquire(b.Context(), o)
				require.NoError(b, err)
				require.NoError(b, s.Close())
			}
		})
	}
}

func TestNoServiceNeedsNoWritableHome(t *testing.T) {
	t.Parallel()
	stack, err := Acquire(t.Context(), Options{Home: filepath.Join(os.DevNull, "home")})
	require.NoError(t, err)
	require.NoError(t, stack.Close())
}

func TestUpRestartsAServiceThatDies(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	s := acquire(t, Options{Home: home, Postgres: true})
	require.NoError(t, s.Announce(Up{}))
	query(t, s, `CREATE TABLE kept AS SELECT 'lamp'`)
	killed := pid(t, home, "postgres")
	require.NoError(t, syscall.Kill(killed, syscall.SIGKILL))

	require.Eventually(t, func() bool {
		r, err := readJSON[record](service{name: "postgres", home: home}.file(".json"))
		return err == nil && r.Ready && r.PID != killed
	}, time.Minute, 50*time.Millisecond)
	require.Equal(t, "lamp", query(t, s, `TABLE kept`))
	require.NoError(t, s.Close())
	require.False(t, alive(t, home, "postgres"))
}
