package tests

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/internal/run"
)

// newAccount is a user with no settings and no data, whose cache has the installed services.
func newAccount(t *testing.T) *world {
	w := &world{t: t, ctx: t.Context(), home: t.TempDir()}
	cache := filepath.Join(w.home, "Library", "Caches") // where macOS has it
	w.env = map[string]string{"HOME": w.home, "XDG_CACHE_HOME": cache, "XDG_DATA_HOME": filepath.Join(w.home, "data")}
	ours, err := os.UserCacheDir()
	require.NoError(t, err)
	marks, err := filepath.Glob(filepath.Join(ours, "sutradhar", "*", ".installed"))
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Join(cache, "sutradhar"), 0o700))
	for _, mark := range marks {
		installed := filepath.Dir(mark)
		require.NoError(t, os.Symlink(installed, filepath.Join(cache, "sutradhar", filepath.Base(installed))))
	}
	return w
}

func TestTheDemoRunsInItsOwnHomeAndItsCommandsWork(t *testing.T) {
	t.Parallel()
	w := newAccount(t)
	w.env["SUTRADHAR_HOME"] = filepath.Join(w.home, "mine")
	demo := w.cli("demo")
	require.Zero(t, demo.exit, demo.stderr)
	assert.Regexp(t, `Proposed: \d+ briefs for \d+ cards`, demo.stdout)
	assert.NoDirExists(t, w.env["SUTRADHAR_HOME"])
	printed := regexp.MustCompile(`--home (\S+) approve \S+ --digest \S+`).FindStringSubmatch(demo.stdout)
	require.NotNil(t, printed, demo.stdout)
	home := printed[1]

	up := w.spawn("up", "--home", home)
	w.logged(up, "Ctrl-C stops it")
	status := cliJSON[local.Up](w, "status", "--home", home)
	require.NotEmpty(t, status.Token)
	assert.NotContains(t, logOf(up), status.Token, "the owner's token stays out of logs")
	ui := site{world: w, url: status.TemporalUIURL}
	ui.awaitWorkflows()
	assert.Equal(t, http.StatusForbidden, ui.send("GET /", "", "Host", "rebound.example").status)
	assert.Contains(t, w.cli("inbox", "--home", home).stdout, "--home "+home+" show run-")
	assert.Equal(t, ledger.Completed, cliJSON[run.Run](w, strings.Fields(printed[0])...).Status)

	kill(up)
	w.eventually("the services have stopped with no further command", func() bool {
		records, _ := filepath.Glob(filepath.Join(home, "run", "[pt]*.json"))
		return len(records) == 0
	})
	for _, service := range []string{"postgres", "temporal"} { // not by its port, which another test may have taken
		alive := flock.New(filepath.Join(home, "run", service+".alive"), flock.SetFlag(os.O_RDONLY))
		ended, err := alive.TryRLock()
		require.NoError(t, errors.Join(err, alive.Close()))
		assert.True(t, ended, service)
	}
}

// offers returns what Tab offers at the end of a line.
func (w *world) offers(line string) []string {
	lines := strings.Split(strings.TrimSpace(w.cli(append(append([]string{"__completeNoDesc"}, strings.Fields(line)...), "")...).stdout), "\n")
	return lines[:len(lines)-1] // the last is for the shell
}

func TestTabCompletesIDsAndValues(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.load(ingest.Assets, "id,title,occasion,locale\na,A lamp,diwali,hi\n")
	answered, waiting := w.ask(countQuestion), w.ask(pongalQuestion)
	assert.Equal(t, []string{waiting.ID}, w.offers("approve"))
	assert.ElementsMatch(t, []string{waiting.ID, answered.ID}, w.offers("show"))
	assert.Empty(t, w.offers("show "+waiting.ID))
	assert.Contains(t, w.offers("veto "+waiting.ID+" --only"), waiting.Briefs[0].ID)
	assert.Contains(t, w.offers("gaps --occasion"), "pongal")
	assert.Contains(t, w.offers("view --by"), "deity")
	assert.Equal(t, []string{"assets", "signals", "calendar", "taxonomy"}, w.offers("import"))
	assert.Contains(t, w.offers("export"), "report")
	assert.Contains(t, w.offers("export report"), waiting.ID)

	fresh := newAccount(t)
	assert.Contains(t, fresh.offers("gaps --locale"), "ta")
	assert.NoDirExists(t, fresh.env["XDG_DATA_HOME"], "Tab makes no home")
}

func TestAMistypedAgentOrRunIsNamed(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "")
	assert.Contains(t, w.cli("approve", "RUN").stderr, `no run has the id "RUN"`)
	out := w.cli("agents", "--config", w.write("other.yaml", "agents: {cheif: {max_loops: 3}}"))
	assert.Equal(t, 2, out.exit)
	assert.Contains(t, out.stderr, "did you mean agents.chief?")
}

func TestALimitBelowOneIsRefused(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "")
	for _, line := range []string{"jobs --limit -1", "runs --limit 0", "briefs --limit ten", "review --limit -5", "search lamp --limit 0"} {
		refused := w.cli(strings.Fields(line)...)
		assert.Equal(t, 2, refused.exit, line)
		assert.Contains(t, refused.stderr, "from 1 up", line)
	}
}

func TestDoctorSaysThatAModelWithNoNameIsNotUsed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "model: {base_url: 'http://localhost:11434/v1'}")
	assert.Contains(t, w.cli("doctor").stdout, "model.name (SUTRADHAR_MODEL_NAME) is not set, so the rules adapter runs")
}
