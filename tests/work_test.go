package tests

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

// workshop is a world whose three roles are shell scripts, and a dirty Git work tree.
type workshop struct {
	*world
	repo string
}

func say(resp modeltest.Response) string { return "printf '%s' '" + resp.Content + "'" }

func next(role string) string {
	return say(reply(object{"action": "dispatch", "calls": []object{{"name": role, "input": "Do your part."}}}))
}

// newWorkshop gives each role one shell command for each of its turns. Every turn
// is noted in the file `turns`, with its arguments.
func newWorkshop(t *testing.T, turns map[string][]string, settings string) workshop {
	w := workshop{newIdleWorld(t, ""), t.TempDir()}
	yaml := "agents:\n"
	for _, role := range []string{"orchestrator", "worker", "reviewer"} {
		script := fmt.Sprintf("#!/bin/sh\nhome=%q\ncat > \"$home/%[2]s.stdin\"\necho %[2]s \"$@\" >> \"$home/turns\"\ncase $(grep -c '^%[2]s' \"$home/turns\") in\n", w.home, role)
		for i, turn := range turns[role] {
			script += fmt.Sprintf("%d) %s ;;\n", i+1, turn)
		}
		w.write(role+".sh", script+"esac\n")
		yaml += fmt.Sprintf("  %s: {command: [./%[1]s.sh], read_only_args: [--read-only]%s}\n", role, map[bool]string{true: settings}[role == "worker"])
	}
	w.configure(yaml)
	w.startWorker()
	setup := exec.Command("sh", "-ec", `git init -q; git config user.name t; git config user.email t@example.com
		echo one > card.txt; git add .; git commit -qm first; echo dirty >> card.txt`)
	setup.Dir = w.repo
	out, err := setup.CombinedOutput()
	require.NoError(t, err, string(out))
	return w
}

func (w workshop) read(dir, name string) string {
	content, _ := os.ReadFile(filepath.Join(dir, name))
	return string(content)
}

func (w workshop) work(flags ...string) (run.Run, outcome) {
	w.t.Helper()
	out := w.cli(append([]string{"work", "Add a Pongal card", "--dir", w.repo, "--json"}, flags...)...)
	var r run.Run
	require.NoError(w.t, json.Unmarshal([]byte(out.stdout), &r), out.stderr)
	return r, out
}

var done = say(finish("Done."))

func TestReviewerFirstThenWorkerThenFinish(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, map[string][]string{
		"orchestrator": {next("reviewer"), next("worker"), next("reviewer"), say(finish("The card is added."))},
		"reviewer":     {say(finish("There is no Pongal card.")), done},
		"worker":       {"echo pongal > pongal.txt; env > \"$home/env\"; " + done},
	}, "")

	r, out := w.work()
	assert.Zero(t, out.exit, out.stderr)
	assert.Equal(t, []any{ledger.Completed, agent.Process, "The card is added."}, []any{r.Status, r.Adapter, r.Answer})
	o, v := "orchestrator --read-only\n", "reviewer --read-only\n"
	assert.Equal(t, o+v+o+"worker\n"+o+v+o, w.read(w.home, "turns"), "the same review is run again after a change")
	assert.Equal(t, "pongal\n", w.read(w.repo, "pongal.txt"))
	assert.Contains(t, w.read(w.home, "orchestrator.stdin"), "There is no Pongal card.")
	assert.NotContains(t, w.read(w.home, "worker.stdin"), "There is no Pongal card.")
	assert.Contains(t, w.read(w.home, "worker.stdin"), "Add a Pongal card")
	assert.NotContains(t, w.read(w.home, "env"), "SUTRADHAR")
}

func TestNoProgramComesFromTheRepositoryWhenWorkIsInOneOfItsFolders(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, map[string][]string{"orchestrator": {`echo "$PATH" > "$home/path"; ` + done}}, "")
	bin, templates := filepath.Join(w.repo, "bin"), filepath.Join(w.repo, "templates")
	for _, dir := range []string{bin, templates} {
		require.NoError(t, os.Mkdir(dir, 0o755))
	}
	w.env["PATH"], w.repo = bin+":"+os.Getenv("PATH"), templates

	_, out := w.work()
	require.Zero(t, out.exit, out.stderr)
	require.NotEmpty(t, w.read(w.home, "path"))
	assert.NotContains(t, w.read(w.home, "path"), bin)
}

func TestAReadOnlyRoleThatChangesTheTreeHaltsTheRun(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ role, change, path string }{
		"edits a dirty file":    {"reviewer", "echo more >> card.txt; " + done, "card.txt"},
		"adds a file":           {"reviewer", "touch notes.md; " + done, "notes.md"},
		"commits":               {"reviewer", "git commit -qam sneak; " + done, "HEAD"},
		"adds a file and fails": {"reviewer", "touch notes.md; exit 3", "notes.md"},
		"orchestrator":          {"orchestrator", "touch plan.md; " + next("worker"), "plan.md"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			both := reply(object{"action": "dispatch", "calls": []object{{"name": "reviewer", "input": "a"}, {"name": "worker", "input": "b"}}})
			turns := map[string][]string{"orchestrator": {say(both), done}, "worker": {done}}
			turns[c.role] = []string{c.change}
			w := newWorkshop(t, turns, "")

			r, out := w.work()
			assert.Equal(t, []any{1, ledger.Failed, agent.Mutated}, []any{out.exit, r.Status, r.StopReason})
			assert.Contains(t, out.stderr, c.path)
			assert.NotContains(t, w.read(w.home, "turns"), "worker")
			if c.path != "HEAD" {
				assert.FileExists(t, filepath.Join(w.repo, c.path), "nothing is reverted")
			}
		})
	}
}

func TestAChangeIsReportedEvenWhenTimeRunsOutFirst(t *testing.T) {
	t.Parallel()
	testkit.WithLimit(t, 5*time.Second, func(limit time.Duration) bool {
		w := newWorkshop(t, map[string][]string{"orchestrator": {next("reviewer")}, "reviewer": {"touch notes.md; sleep 600"}}, "")
		r, out := w.work("--timeout", limit.String())
		if _, err := os.Stat(filepath.Join(w.repo, "notes.md")); err != nil {
			return false
		}
		assert.Equal(t, []any{1, agent.Mutated}, []any{out.exit, r.StopReason})
		assert.Contains(t, r.Error, "notes.md")
		return true
	})
}

func TestMalformedOutputGetsOneRepairAndAFailureShowsItsStderr(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, map[string][]string{
		"orchestrator": {"echo nonsense", next("worker"), "echo nonsense", "echo still nonsense"},
		"worker":       {"echo the disk is full >&2; exit 9"},
	}, "")
	r, out := w.work()
	assert.Equal(t, []any{1, agent.AdapterFailed}, []any{out.exit, r.StopReason})
	assert.Contains(t, r.Error, "the disk is full")
	assert.Contains(t, w.read(w.home, "orchestrator.stdin"), "holds no JSON")

	r, _ = w.work()
	assert.Equal(t, agent.InvalidAction, r.StopReason)
	assert.Equal(t, 4, strings.Count(w.read(w.home, "turns"), "orchestrator"))
}

func TestARoleKeepsItsConversation(t *testing.T) {
	t.Parallel()
	wrapped := say(modeltest.Response{Content: `{"session":"s-42","reply":` + finish("Done.").Content + `}`})
	w := newWorkshop(t, map[string][]string{
		"orchestrator": {next("worker"), next("reviewer"), next("worker"), done}, "reviewer": {done}, "worker": {wrapped, wrapped},
	}, `, reply_path: reply, session_path: session, resume_args: [--resume, "{session}"]`)
	r, _ := w.work()
	assert.Equal(t, ledger.Completed, r.Status)
	assert.Contains(t, w.read(w.home, "turns"), "worker --resume s-42\n")
	assert.Equal(t, 2, w.count(`SELECT count(*) FROM events WHERE data->>'session' = 's-42'`))
}

func TestAHungCommandAndItsGrandchildAreEnded(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		signal os.Signal
		exit   int
		status ledger.Status
		stop   agent.Stop
	}{
		"time-out": {nil, 0, ledger.NeedsReview, agent.OutOfTime},
		"Ctrl-C":   {os.Interrupt, 130, ledger.Cancelled, agent.Cancelled},
		"kill -9":  {os.Kill, -1, ledger.NeedsReview, agent.Interrupted},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testkit.WithLimit(t, 4*time.Second, func(limit time.Duration) bool {
				w := newWorkshop(t, map[string][]string{
					"orchestrator": {next("worker"), done}, "worker": {`sleep 600 & echo $! > "$home/pid"; wait`, done},
				}, map[bool]string{true: ", timeout: " + limit.String()}[c.signal == nil])
				cmd := w.command("work", "Hang", "--dir", w.repo, "--key", "k")
				require.NoError(t, cmd.Start())
				var grandchild int
				runs := func() bool {
					grandchild, _ = strconv.Atoi(strings.TrimSpace(w.read(w.home, "pid")))
					return grandchild > 0
				}
				if c.signal != nil {
					w.eventually("the worker runs", runs)
					require.NoError(t, cmd.Process.Signal(c.signal))
				}
				if _ = cmd.Wait(); !runs() {
					return false
				}
				assert.Equal(t, c.exit, cmd.ProcessState.ExitCode())
				w.eventually("the grandchild is gone", func() bool {
					stat := w.read("/proc", fmt.Sprint(grandchild, "/stat"))
					return syscall.Kill(grandchild, 0) != nil || strings.Contains(stat, ") Z ")
				})

				r := w.await(w.RunID(run.Request{Key: "k"}))
				assert.Equal(t, []any{c.status, c.stop}, []any{r.Status, r.StopReason})
				assert.Equal(t, "orchestrator --read-only\nworker\n", w.read(w.home, "turns"), "the turn is not repeated")
				if c.stop == agent.Interrupted {
					assert.Equal(t, brief.ReasonInterrupted, r.Gate.Reason)
				}
				return true
			})
		})
	}
}

func TestWorkSaysHowToConfigureItAndTakesNoCommandFromTheRepository(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, nil, "")
	out := w.cli("work", "x", "--dir", w.repo, "--config", w.write("empty.yaml", ""))
	assert.Equal(t, 2, out.exit)
	assert.Contains(t, out.stderr, "worker: {command:")

	inside := filepath.Join(w.repo, "sutradhar.yaml")
	require.NoError(t, os.WriteFile(inside, []byte(w.read(w.home, "sutradhar.yaml")), 0o600))
	out = w.cli("work", "x", "--dir", w.repo, "--config", inside)
	assert.Equal(t, 2, out.exit)
	assert.Contains(t, out.stderr, "inside the work tree")

	assert.Equal(t, 2, w.cli("work", "x", "--dir", t.TempDir()).exit)
	assert.Empty(t, w.read(w.home, "turns"))
}

// withTrendSpotter adds a subagent of the Chief that is only a manifest and a script.
func withTrendSpotter(w *world) {
	w.write("agents/spot.sh", "#!/bin/sh\n"+say(finish("Kolam borders are in."))+"\n")
	w.write("agents/trend-spotter.yaml", "role: Spots design trends.\nserves: [chief]\ncues: [in fashion]\ncommand: [./spot.sh]\nmax_loops: 1\ntimeout: 1m\n")
}

func TestASubagentWrittenOnlyAsYAMLIsDispatched(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "")
	withTrendSpotter(w)
	w.startWorker()
	r := w.ask("What is in fashion this year?")
	assert.Equal(t, []any{ledger.Completed, "Kolam borders are in.", false}, []any{r.Status, r.Answer, r.ViewHit})
	assert.Contains(t, w.cli("agents").stdout, "trend-spotter")
}

func TestAProgramThatCannotStartIsRefusedBeforeAnyRun(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "agents: {orchestrator: {command: [sh]}, worker: {command: [sh]}, reviewer: {command: [./reviewer.sh]}}")
	withTrendSpotter(w)
	require.NoError(t, os.Chmod(filepath.Join(w.home, "agents/spot.sh"), 0o644))
	repo := t.TempDir()
	require.NoError(t, exec.Command("git", "init", "-q", repo).Run())
	const spotter = `agent trend-spotter: the program \S+/spot.sh is not executable`
	for _, c := range []struct {
		args []string
		exit int
		want string
	}{
		{[]string{"ask", "What is in fashion?"}, 2, spotter},
		{[]string{"worker"}, 2, spotter},
		{[]string{"doctor"}, 1, spotter},
		{[]string{"work", "x", "--dir", repo}, 2, `agent reviewer: the program \S+/reviewer.sh does not exist`},
	} {
		out := w.cli(c.args...)
		assert.Equal(t, c.exit, out.exit, c.args)
		assert.Regexp(t, c.want, out.stdout+out.stderr)
	}
	assert.Zero(t, w.count(`SELECT count(*) FROM runs`))
}
