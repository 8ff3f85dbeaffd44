package tests

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/local"
)

// cluster is an installation of real processes, on a Postgres and a Temporal of its
// own, so that any of them can be killed.
type cluster struct {
	*world
	services local.Options
	workers  []*exec.Cmd
}

func newCluster(t *testing.T, workers int, settings string) *cluster {
	ctx, cancel := context.WithTimeout(t.Context(), 5*patience)
	t.Cleanup(cancel)
	c := &cluster{
		world:    &world{t: t, ctx: ctx, home: t.TempDir()},
		services: local.Options{Home: t.TempDir(), Postgres: true, Temporal: true, FreePorts: true},
	}
	stack := c.startServices()
	c.env = map[string]string{"SUTRADHAR_HOME": c.home, "SUTRADHAR_DATABASE_URL": stack.DatabaseURL, "SUTRADHAR_TEMPORAL_ADDRESS": stack.TemporalAddress}
	c.configure(settings)
	t.Cleanup(c.Close)
	for range workers {
		c.workers = append(c.workers, c.spawn("worker"))
	}
	c.eventually("the workers poll", func() bool { return c.count(`SELECT count(*) FROM workers WHERE standing`) == workers })
	return c
}

// startServices starts those of the two that are not running.
func (c *cluster) startServices() *local.Stack {
	stack, err := local.Acquire(c.ctx, c.services)
	require.NoError(c.t, err)
	c.t.Cleanup(func() { assert.NoError(c.t, stack.Close()) })
	return stack
}

// spawn starts a command that stays, and kills it when the test ends. A test that
// fails shows the end of its log.
func (w *world) spawn(args ...string) *exec.Cmd {
	log, err := os.CreateTemp(w.home, "*.log")
	require.NoError(w.t, err)
	defer log.Close()
	cmd := w.command(args...)
	cmd.Stderr = log
	require.NoError(w.t, cmd.Start())
	w.t.Cleanup(func() {
		kill(cmd)
		if text := logOf(cmd); w.t.Failed() {
			w.t.Logf("%v logged:\n%s", args, text[max(len(text)-2000, 0):])
		}
	})
	return cmd
}

// logOf returns what a spawned command has logged so far.
func logOf(cmd *exec.Cmd) string {
	text, _ := os.ReadFile(cmd.Stderr.(*os.File).Name()) // an empty log fails the test that reads it
	return string(text)
}

// kill is kill -9, and does nothing to a command that has ended.
func kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

// killWorker kills a worker and, as a supervisor would, starts another.
func (c *cluster) killWorker(n int) {
	kill(c.workers[n])
	c.workers[n] = c.spawn("worker")
}

// killService kills this cluster's "postgres" or "temporal", and starts it again after an outage.
func (c *cluster) killService(name string, outage time.Duration) {
	for _, worker := range c.workers {
		c.eventually("the last worker has started", func() bool { return polling(worker) })
	}
	record, err := os.ReadFile(filepath.Join(c.services.Home, "run", name+".json"))
	require.NoError(c.t, err)
	var server struct{ PID int }
	require.NoError(c.t, json.Unmarshal(record, &server))
	require.Positive(c.t, server.PID)
	require.NoError(c.t, syscall.Kill(server.PID, syscall.SIGKILL))
	time.Sleep(outage)

	stack := c.startServices()
	require.Equal(c.t, fmt.Sprint(c.env["SUTRADHAR_DATABASE_URL"], c.env["SUTRADHAR_TEMPORAL_ADDRESS"]),
		fmt.Sprint(stack.DatabaseURL, stack.TemporalAddress), "%s came back at another address", name)
}

func polling(worker *exec.Cmd) bool { return strings.Contains(logOf(worker), "The worker is polling.") }
