package tests

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

const pongalQuestion = "What should we make for Pongal in Tamil?"

// signal sends a gate its signal with Temporal's own command.
func (w *world) signal(workflowID, input string) {
	w.t.Helper()
	out, err := exec.CommandContext(w.ctx, testkit.TemporalCLI(w.t), "workflow", "signal", "--address", w.Config.TemporalAddress,
		"-w", workflowID, "--name", "verdict", "--input", input).CombinedOutput()
	require.NoError(w.t, err, string(out))
}

// requireWholeSteps checks that every step that started has finished exactly once.
func (w *world) requireWholeSteps(id string) {
	w.t.Helper()
	events, err := w.Events(w.ctx, id, 0)
	require.NoError(w.t, err)
	open, last := map[string]bool{}, int64(0)
	for _, e := range events {
		require.Greater(w.t, e.ID, last)
		require.Equal(w.t, e.Complete, open[e.StepID], "step %s", e.StepID)
		open[e.StepID], last = !e.Complete, e.ID
	}
	for step, isOpen := range open {
		require.False(w.t, isOpen, "step %s never finished", step)
	}
}

func TestAProposalWaitsThroughARestartAndIsApprovedOnceByTheStockSignal(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")

	r := cliJSON[run.Run](w, "ask", pongalQuestion, "--as-of", asOf.String())
	require.Equal(t, ledger.NeedsReview, r.Status)
	require.Greater(t, len(r.Briefs), 1)
	assert.Equal(t, []string{"pongal"}, r.Scope.Occasions)
	assert.True(t, r.ViewHit)
	evidence, err := w.Evidence(w.ctx, r.ID)
	require.NoError(t, err)
	var issued []string
	for _, e := range evidence {
		issued = append(issued, e.ID)
	}
	for _, b := range r.Briefs {
		assert.Equal(t, "pongal/ta", b.Occasion+"/"+b.Locale)
		assert.Equal(t, date.New(2027, time.January, 15), b.EventDate)
		assert.True(t, asOf <= b.DueDate && b.DueDate < b.EventDate)
		assert.Subset(t, issued, b.Evidence)
	}

	again := w.ask(pongalQuestion)
	assert.Equal(t, ledger.Completed, again.Status)
	assert.Empty(t, again.Briefs, "the first proposal claims the gap")

	w.stopWorker()
	w.signal(r.Gate.WorkflowID, `{"verdict":"approve","by":"founder"}`)
	w.signal(r.Gate.WorkflowID, `{"verdict":"reject","by":"latecomer"}`)
	w.startWorker()

	r = w.ended(r.ID)
	assert.Equal(t, ledger.Completed, r.Status)
	require.Len(t, r.Verdicts, 1)
	assert.Equal(t, "founder", r.Verdicts[0].By)
	assert.Equal(t, len(r.Briefs), w.count(`SELECT count(*) FROM briefs`))
	for _, b := range r.Briefs {
		assert.Equal(t, brief.Approved, b.Status)
	}
	w.requireWholeSteps(r.ID)

	late := w.cli("reject", r.ID)
	assert.Equal(t, 1, late.exit)
	assert.True(t, strings.Contains(late.stderr, "already has its verdict"), late.stderr)
}
