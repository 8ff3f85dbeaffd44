package tests

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/backup"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/spend"
	"github.com/sutradhar/sutradhar/internal/testkit"
	"github.com/sutradhar/sutradhar/starter"
)

const (
	firstSchemaBackup = "testdata/first-schema.gz"
	firstSchemaFacts  = "testdata/first-schema.json"
)

// facts are what a person can read from a database, whatever its tables are by now.
type facts struct {
	Runs    []runFacts `json:"runs"`
	Lessons []string   `json:"lessons"`
	Staged  []string   `json:"staged"`
	Found   []string   `json:"found"`
}

type runFacts struct {
	ID         string        `json:"id"`
	Question   string        `json:"question"`
	Status     ledger.Status `json:"status"`
	Answer     string        `json:"answer"`
	Usage      spend.Usage   `json:"usage"`
	Briefs     []string      `json:"briefs"`
	Verdicts   int           `json:"verdicts"`
	Evidence   int           `json:"evidence"`
	Events     int           `json:"events"`
	Transcript int           `json:"transcript"`
}

func (w *world) facts() (f facts) {
	runs, err := w.Runs(w.ctx, run.Query{})
	require.NoError(w.t, err)
	for _, r := range runs {
		evidence, err := w.Evidence(w.ctx, r.ID)
		require.NoError(w.t, err)
		events, err := w.Events(w.ctx, r.ID, 0)
		require.NoError(w.t, err)
		transcript, err := w.Transcript(w.ctx, r.ID)
		require.NoError(w.t, err)
		one := runFacts{r.ID, r.Question, r.Status, r.Answer, r.Usage, nil, len(r.Verdicts), len(evidence), len(events), len(transcript)}
		for _, b := range r.Briefs {
			one.Briefs = append(one.Briefs, b.ID+" "+string(b.Status))
		}
		f.Runs = append(f.Runs, one)
	}
	for _, l := range cliJSON[struct{ Lessons []struct{ Text string } }](w, "lessons", "--as-of", asOf.String()).Lessons {
		f.Lessons = append(f.Lessons, l.Text)
	}
	for _, c := range w.cardsIn(card.Staged) {
		f.Staged = append(f.Staged, c.ID)
	}
	f.Found = append(f.Found, cliJSON[struct{ Hits []struct{ Title string } }](w, "search", "peacock").Hits[0].Title)
	return f
}

// Once a version is released this fixture is never recorded again: every later
// migration has to carry it along.
func TestADatabaseOfTheFirstSchemaOpensWhole(t *testing.T) {
	t.Parallel()
	if *update {
		recordFirstSchema(t)
	}
	var want facts
	text, err := os.ReadFile(firstSchemaFacts)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &want))

	w := newIdleWorld(t, "")
	w.env["SUTRADHAR_DATABASE_URL"] = testkit.StockDatabaseURL(t)
	w.env["SUTRADHAR_TEMPORAL_ADDRESS"] = stockTemporal(t, "unused") // the fixture's ids are the same in every checkout
	w.configure("retention: 876000h")
	restored := cliJSON[starter.Restored](w, "restore", firstSchemaBackup)
	assert.Empty(t, restored.Skipped)
	assert.Equal(t, want, w.facts())

	w.startWorker()
	defer w.stopWorker()
	require.Len(t, restored.Waiting, 1)
	assert.Equal(t, ledger.Completed, w.decide(restored.Waiting[0], brief.Verdict{Kind: brief.Reject}).Status)
}

func recordFirstSchema(t *testing.T) {
	require.NoError(t, os.RemoveAll(firstSchemaBackup)) // `backup` does not replace that of another database
	w := exercise(t)
	_, err := w.Settle(w.ctx)
	require.NoError(t, err)
	text, err := json.MarshalIndent(w.facts(), "", "  ")
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll("testdata", 0o755))
	require.NoError(t, os.WriteFile(firstSchemaFacts, append(text, '\n'), 0o644))
	_, err = backup.WriteFile(w.ctx, w.DB, firstSchemaBackup)
	require.NoError(t, err)

	file, err := os.Open(firstSchemaBackup)
	require.NoError(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	require.NoError(t, err)
	content, err := io.ReadAll(unzipped)
	require.NoError(t, err)
	requirePortable(t, firstSchemaBackup, content)
}
