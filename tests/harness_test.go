// Package tests drives the whole product, on real Postgres and Temporal.
package tests

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/cli"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/testkit"
	"github.com/sutradhar/sutradhar/starter"
	"github.com/sutradhar/sutradhar/worker"
)

// asCLI makes the test binary behave as the product's, which saves building that.
const asCLI = "SUTRADHAR_TEST_AS_CLI"

func TestMain(m *testing.M) {
	sandbox.Child()
	if os.Getenv(asCLI) != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	slog.SetDefault(slog.New(slog.DiscardHandler))
	testkit.Main(m)
}

// asOf is the planning date of the tests: thirteen days before Pongal.
var asOf = date.New(2027, time.January, 2)

// patience bounds every wait. It is no claim about speed.
const patience = 90 * time.Second

// world is one installation: a home, a database and, unless stopped, a worker.
type world struct {
	*starter.Client
	t      testing.TB
	ctx    context.Context
	home   string
	env    map[string]string
	worker *worker.Worker
}

// newWorld starts an installation whose sutradhar.yaml holds settings.
func newWorld(t testing.TB, settings string) *world {
	w := newIdleWorld(t, settings)
	w.startWorker()
	return w
}

// newIdleWorld is newWorld with no worker.
func newIdleWorld(t testing.TB, settings string) *world {
	w := &world{t: t, ctx: t.Context(), home: t.TempDir()}
	if _, isTest := t.(*testing.T); isTest {
		var cancel context.CancelFunc
		w.ctx, cancel = context.WithTimeout(w.ctx, 2*patience)
		t.Cleanup(cancel)
	}
	w.env = map[string]string{
		"SUTRADHAR_HOME": w.home, "SUTRADHAR_DATABASE_URL": testkit.DatabaseURL(t), "SUTRADHAR_TEMPORAL_ADDRESS": testkit.TemporalAddress(t),
	}
	t.Cleanup(func() {
		w.stopWorker()
		w.Close()
	})
	w.configure(settings)
	return w
}

// configure rewrites the settings and connects anew. The worker must be stopped.
func (w *world) configure(settings string) {
	w.write("sutradhar.yaml", settings)
	cfg, err := config.Load(w.home, "", func(name string) string { return w.env[name] })
	require.NoError(w.t, err)
	if w.Client != nil {
		w.Close()
	}
	w.Client, err = starter.Open(w.ctx, cfg, string(cfg.DatabaseURL))
	require.NoError(w.t, err)
	require.NoError(w.t, w.Connect(w.ctx, cfg.TemporalAddress, true, slog.Default()))
}

// startWorker starts a worker that commands defer to, without its schedules.
func (w *world) startWorker() {
	var err error
	w.worker, err = worker.Start(w.ctx, w.Config, w.DB, w.Tools, w.Temporal)
	require.NoError(w.t, err)
	w.exec(`UPDATE workers SET standing = true`)
}

func (w *world) stopWorker() {
	if w.worker != nil {
		w.worker.Stop()
		w.worker = nil
	}
}

// write puts a file in the home and returns its path.
func (w *world) write(name, content string) string {
	path := filepath.Join(w.home, name)
	require.NoError(w.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(w.t, os.WriteFile(path, []byte(content), 0o700))
	return path
}

func (w *world) exec(sql string, args ...any) {
	w.t.Helper()
	_, err := w.DB.Exec(w.ctx, sql, args...)
	require.NoError(w.t, err)
}

// count runs a query of one number.
func (w *world) count(sql string, args ...any) (n int) {
	w.t.Helper()
	require.NoError(w.t, w.DB.QueryRow(w.ctx, sql, args...).Scan(&n))
	return n
}

// load imports CSV directly, and waits for the view.
func (w *world) load(kind ingest.Kind, csv string) {
	w.t.Helper()
	_, err := ingest.New(w.DB, w.Config.Ingest, w.Config.Zone).ImportReader(w.ctx, "test.csv", strings.NewReader(csv), ingest.Options{Kind: kind, Daily: kind == ingest.Signals})
	require.NoError(w.t, err)
	_, err = w.Refresh(w.ctx, false)
	require.NoError(w.t, err)
}

// start starts a run as of the tests' planning date.
func (w *world) start(req run.Request) string {
	w.t.Helper()
	if req.AsOf.IsZero() {
		req.AsOf = asOf
	}
	id, err := w.Ask(w.ctx, req)
	require.NoError(w.t, err)
	return id
}

// await returns a run once it has ended or waits for a person.
func (w *world) await(id string) run.Run {
	w.t.Helper()
	r, err := w.Await(w.ctx, id, starter.Following{})
	require.NoError(w.t, err)
	return r
}

// ended returns a run once it has ended.
func (w *world) ended(id string) run.Run {
	w.t.Helper()
	r, err := w.Await(w.ctx, id, starter.Following{ToTheEnd: true})
	require.NoError(w.t, err)
	return r
}

func (w *world) ask(question string) run.Run {
	w.t.Helper()
	return w.await(w.start(run.Request{Question: question}))
}

// decide gives a verdict that must count, and returns the run after it.
func (w *world) decide(id string, v brief.Verdict) run.Run {
	w.t.Helper()
	if v.By == "" {
		v.By = "founder"
	}
	_, err := w.Decide(w.ctx, id, v, "")
	require.NoError(w.t, err)
	return w.await(id)
}

// eventually waits for a condition.
func (w *world) eventually(what string, holds func() bool) {
	w.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		require.True(w.t, time.Now().Before(deadline), "gave up waiting until %s", what)
	}
}

// command returns the product's command line as a process of its own, not yet started.
func (w *world) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	require.NoError(w.t, err)
	cmd := exec.CommandContext(w.ctx, self, args...)
	for _, entry := range os.Environ() {
		if !strings.HasPrefix(entry, "SUTRADHAR_") && !strings.HasPrefix(entry, "OPENAI_") && !strings.HasPrefix(entry, "TEMPORAL_") {
			cmd.Env = append(cmd.Env, entry)
		}
	}
	cmd.Env = append(cmd.Env, asCLI+"=1")
	for name, value := range w.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// outcome is how a command ended.
type outcome struct {
	stdout, stderr string
	exit           int
}

// cli runs a command to its end.
func (w *world) cli(args ...string) outcome {
	var stdout, stderr bytes.Buffer
	cmd := w.command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		w.t.Errorf("run %v: %v", args, err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// cliJSON runs a command that must succeed, and decodes what it prints under --json.
func cliJSON[T any](w *world, args ...string) (value T) {
	w.t.Helper()
	out := w.cli(append(args, "--json")...)
	require.Zero(w.t, out.exit, "%v: %s", args, out.stderr)
	require.NoError(w.t, json.Unmarshal([]byte(out.stdout), &value), out.stdout)
	return value
}
