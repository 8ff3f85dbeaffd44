//go:build realmodel

package tests

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/run"
)

var (
	realURL  = flag.String("model-url", "http://127.0.0.1:8080/v1", "an OpenAI-compatible server")
	realName = flag.String("model-name", "local", "the model to ask it for")
)

// TestARealModel reports how often a model's actions are valid, and holds the
// controller to its rules whatever they are.
func TestARealModel(t *testing.T) {
	w := newIdleWorld(t, "")
	w.ctx = t.Context() // a small machine takes minutes for a reply
	w.configure(fmt.Sprintf(`
model: {name: %q, base_url: %q, timeout: 20m}
agents:
  chief: {timeout: 1h, max_output_tokens: 400}
  commission: {timeout: 1h, max_output_tokens: 600}
  exploration: {timeout: 1h, max_loops: 2, max_output_tokens: 400}
  code-exec: {timeout: 1h, max_loops: 2, max_output_tokens: 400}`, *realName, *realURL))
	w.startWorker()
	require.NoError(t, w.LoadSample(w.ctx, 1000))
	require.NoError(t, w.Index(w.ctx))

	var first, firstValid, repairs, repairsValid int
	for _, question := range []string{
		countQuestion, "Are we ready for Pongal in Tamil?", "When is Holi?", "Which theme is shared most in Hindi?",
		"दिवाली के लिए हमारे पास कितने कार्ड हैं?", pongalQuestion, exploreQuestion, "How do I reset my laptop password?",
	} {
		r := w.await(w.start(run.Request{Question: question, MaxSteps: 3}))
		assert.NotContains(t, []agent.Stop{agent.Broken, agent.AdapterFailed}, r.StopReason, r.Error)
		first = w.count(`SELECT count(*) FROM events WHERE step = 'decide' AND data ? 'turn'`)
		firstValid = first - w.count(`SELECT count(*) FROM events WHERE step = 'decide' AND data ? 'invalid'`)
		repairs = w.count(`SELECT count(*) FROM events WHERE step = 'repair' AND data ? 'turn'`)
		repairsValid = repairs - w.count(`SELECT count(*) FROM events WHERE step = 'repair' AND data ? 'invalid'`)
		t.Logf("%s\n  %s (%s), %d calls, %d input tokens: %s %s", question, r.Status, r.StopReason, r.Usage.ModelCalls, r.Usage.InputTokens, r.Answer, r.Error)
	}
	t.Logf("valid at the first try: %d of %d; valid after the repair turn: %d of %d", firstValid, first, repairsValid, repairs)
	assert.Zero(t, w.count(`SELECT count(*) FROM briefs WHERE status <> 'proposed'`))
}
