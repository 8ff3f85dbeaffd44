package process_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/process"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

const (
	schema = `{"type":"object"}`
	// hang starts a grandchild that ignores a polite signal, and writes down both ids.
	hang = `trap '' TERM; sleep 600 & echo $$ $! > pids.new; mv pids.new pids; echo stuck >&2; wait`
)

func TestMain(m *testing.M) {
	if dir := os.Getenv("HANG_IN"); dir != "" {
		_, _ = shell(hang).Run(context.Background(), process.Request{Dir: dir})
		return
	}
	m.Run()
}

func shell(script string, args ...string) process.Command {
	return process.Command{Command: append([]string{"sh", "-c", script, "sh"}, args...)}
}

func TestRequestArrivesOnStdin(t *testing.T) {
	t.Parallel()
	req := process.Request{Prompt: "पोंगल $(date) \"x\"", Schema: json.RawMessage(schema)}
	reply, err := process.Command{Command: []string{"cat"}}.Run(t.Context(), req)
	require.NoError(t, err)
	require.JSONEq(t, `{"prompt": "पोंगल $(date) \"x\"", "schema": {"type": "object"}}`, reply.Text)

	reply, err = process.Command{Command: []string{"cat"}, Input: process.Text}.Run(t.Context(), req)
	require.NoError(t, err)
	require.True(t, strings.HasPrefix(reply.Text, req.Prompt) && strings.HasSuffix(reply.Text, schema), reply.Text)

	reply, err = shell("echo ok").Run(t.Context(), process.Request{Prompt: strings.Repeat("unread ", 1<<18)})
	require.NoError(t, err)
	require.Equal(t, "ok", reply.Text)
}

func TestArguments(t *testing.T) {
	t.Parallel()
	c := shell(`cat "$1"; shift; echo "" "$@"`, "{schema_file}", "--schema={schema}")
	c.ReadOnlyArgs, c.ResumeArgs, c.SessionPath = []string{"--look"}, []string{"resume", "{session}"}, "id"
	reply, err := c.Run(t.Context(), process.Request{Schema: json.RawMessage(schema)})
	require.NoError(t, err)
	require.Equal(t, schema+" --schema="+schema, reply.Text)

	reply, err = c.Run(t.Context(), process.Request{Schema: json.RawMessage(schema), ReadOnly: true, Session: "s1"})
	require.NoError(t, err)
	require.Equal(t, process.Reply{Text: schema + " --schema=" + schema + " --look resume s1", Session: "s1"}, reply)
}

// The outputs have the shapes that the two programs document.
func TestExampleConfigurationsFindTheReply(t *testing.T) {
	t.Parallel()
	for file, output := range map[string]string{
		"claude-code.yaml": `{"type": "result", "result": "",
			"session_id": "s-1", "structured_output": {"action":"finish"}}`,
		"codex.yaml": `{"type":"thread.started","thread_id":"s-1"}
			{"type":"item.completed","item":{"type":"agent_message","text":"Looking."}}
			a stray warning
			{"type":"item.completed","item":{"type":"agent_message","text":"{\"action\":\"finish\"}"}}
			{"type":"turn.completed"}`,
	} {
		data, err := os.ReadFile(filepath.Join("..", "..", "docs", "examples", file))
		require.NoError(t, err)
		var config struct{ Agents map[string]process.Command }
		require.NoError(t, yaml.Unmarshal(data, &config))
		require.Len(t, config.Agents, 3)
		for _, c := range config.Agents {
			require.NoError(t, c.Validate())
			c.Command = shell(`printf '%s\n' "$1"`, output).Command
			reply, err := c.Run(t.Context(), process.Request{})
			require.NoError(t, err)
			require.Equal(t, process.Reply{Text: `{"action":"finish"}`, Session: "s-1"}, reply, file)
		}
	}
}

func TestAnOptionIsNoSessionID(t *testing.T) {
	t.Parallel()
	c := shell(`echo '{"id": "--last"}'`)
	c.SessionPath, c.ReplyPath = "id", "missing.key"
	reply, err := c.Run(t.Context(), process.Request{})
	require.NoError(t, err)
	require.Zero(t, reply)
}

func TestOnlyGrantedVariablesAreSeen(t *testing.T) {
	t.Setenv("SUTRADHAR_DATABASE_URL", "postgres://hidden")
	t.Setenv("GRANTED", "yes")
	reply, err := process.Command{Command: []string{"env"}, Env: []string{"GRANTED", "UNSET"}}.Run(t.Context(), process.Request{})
	require.NoError(t, err)
	require.Contains(t, reply.Text, "GRANTED=yes")
	require.NotContains(t, reply.Text, "hidden")
	require.NotContains(t, reply.Text, "UNSET")
}

func TestProgramIsNeverFoundInTheWorkTree(t *testing.T) {
	tree, config := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(tree, "agent"), []byte("#!/bin/sh\necho tree"), 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(config, "agent"), []byte("#!/bin/sh\necho config"), 0o755))
	t.Chdir(tree)
	t.Setenv("PATH", tree+":.::"+os.Getenv("PATH"))
	for _, name := range []string{"agent", "./agent"} {
		_, err := process.Command{Command: []string{name}}.Run(t.Context(), process.Request{Dir: tree, Tree: tree})
		require.Equal(t, fault.Invalid, fault.CodeOf(err), name)
	}
	for _, args := range [][]string{{"./agent"}, {"sh", "./agent"}} {
		reply, err := process.Command{Command: args}.RelativeTo(config).Run(t.Context(), process.Request{Dir: tree, Tree: tree})
		require.NoError(t, err)
		require.Equal(t, "config", reply.Text)
	}
}

func TestFailures(t *testing.T) {
	t.Parallel()
	flood := shell("yes")
	flood.MaxOutputBytes = 1 << 10
	script := func(text string, mode os.FileMode) process.Command {
		path := filepath.Join(t.TempDir(), "script")
		require.NoError(t, os.WriteFile(path, []byte(text), mode))
		return process.Command{Command: []string{path}}
	}
	for want, c := range map[string]process.Command{
		`exit status 3; its stderr ends:\n[0-9\n]{1000}[0-9\n]{0,1000}the cause$`: shell(`seq 10000 >&2; echo the cause >&2; exit 3`),
		`its stdout ends:\nnot logged in`:                                         shell(`echo not logged in; exit 1`),
		`more than 1024 bytes`:                                                    flood,
		`command is empty`:                                                        {},
		`absent does not exist`:                                                   {Command: []string{filepath.Join(t.TempDir(), "absent")}},
		`is a folder`:                                                             {Command: []string{t.TempDir()}},
		`is not executable .* chmod \+x`:                                          script("#!/bin/sh\n", 0o644),
		`start script .*; if it is a script, its first line`:                      script("#!/absent/sh\n", 0o755),
		`one item for each argument`:                                              {Command: []string{"echo hello"}},
		`not NAME=VALUE`:                                                          {Command: []string{"true"}, Env: []string{"KEY=1"}},
		`needs session_path`:                                                      {Command: []string{"true"}, ResumeArgs: []string{"{session}"}},
	} {
		_, err := c.Run(t.Context(), process.Request{})
		require.Error(t, err, want)
		require.Regexp(t, want, err.Error())
	}
}

func awaitPIDs(t *testing.T, dir string) (pids []string) {
	t.Helper()
	require.Eventually(t, func() bool {
		data, _ := os.ReadFile(filepath.Join(dir, "pids"))
		pids = strings.Fields(string(data))
		return len(pids) > 0
	}, time.Minute, 5*time.Millisecond)
	return pids
}

func requireGone(t *testing.T, pids []string) {
	t.Helper()
	for _, pid := range pids {
		require.Eventually(t, func() bool {
			state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
			return len(state) == 0 || strings.Contains(string(state), "Z")
		}, time.Minute, 10*time.Millisecond)
	}
}

func TestCancelEndsTheGrandchild(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	failed := make(chan error)
	go func() {
		_, err := shell(hang).Run(ctx, process.Request{Dir: dir})
		failed <- err
	}()
	pids := awaitPIDs(t, dir)
	cancel()
	require.ErrorIs(t, <-failed, context.Canceled)
	requireGone(t, pids)
}

func TestTimeoutEndsTheGrandchild(t *testing.T) {
	t.Parallel()
	testkit.WithLimit(t, time.Second, func(limit time.Duration) bool {
		dir := t.TempDir()
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		defer cancel()
		_, err := shell(hang).Run(ctx, process.Request{Dir: dir})
		require.ErrorIs(t, err, context.DeadlineExceeded)
		if !strings.Contains(err.Error(), "stuck") {
			return false
		}
		requireGone(t, awaitPIDs(t, dir))
		return true
	})
}

func TestNothingOutlivesASuccessfulTurn(t *testing.T) {
	t.Parallel()
	reply, err := shell(`sleep 600 & echo $!`).Run(t.Context(), process.Request{})
	require.NoError(t, err)
	requireGone(t, []string{reply.Text})
}

func TestNothingOutlivesAKilledCaller(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	caller := exec.Command(os.Args[0])
	caller.Env = append(os.Environ(), "HANG_IN="+dir, "TMPDIR="+dir)
	require.NoError(t, caller.Start())
	pids := awaitPIDs(t, dir)
	require.NoError(t, caller.Process.Kill())
	require.Error(t, caller.Wait())
	requireGone(t, pids)
}
