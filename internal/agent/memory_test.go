package agent_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
)

func TestCoverageCountsThePartsOfTheScopeThatHaveEvidence(t *testing.T) {
	m := agent.Memory{Needs: agent.Over(agent.NeedDrafts, []string{"holi", "diwali"})}
	m.Merge(agent.Finding{Digest: "a", Covers: agent.Over(agent.NeedView, nil)})
	assert.Zero(t, m.Coverage())
	m.Merge(agent.Finding{Digest: "b", Covers: agent.Over(agent.NeedDrafts, []string{"holi", "onam"})})
	assert.Equal(t, 0.5, m.Coverage())
	assert.Equal(t, []agent.Need{{Kind: agent.NeedDrafts, Occasion: "diwali"}}, m.Open())
}

func TestARepeatedCallIsAnsweredFromMemoryUntilSomethingChanges(t *testing.T) {
	call := agent.Call{Name: "view", Scope: catalog.Filter{Locales: []string{"ta", "hi"}}}
	same := agent.Call{Name: "view", Input: " ", Scope: catalog.Filter{Locales: []string{"hi", "ta"}}}
	var m agent.Memory
	assert.Len(t, m.Fresh([]agent.Call{call, same}), 1)
	m.Merge(agent.Finding{Signature: call.Signature(), Digest: "a"})
	assert.Empty(t, m.Fresh([]agent.Call{same}))

	m.Merge()
	assert.False(t, m.Stalled())
	m.Merge(agent.Finding{Digest: "a"}, agent.Finding{}) // the same again, and a failure
	assert.True(t, m.Stalled())

	m.Merge(agent.Finding{Digest: "a", Changed: true})
	assert.False(t, m.Stalled())
	assert.Len(t, m.Fresh([]agent.Call{same}), 1)
}

func TestClipKeepsToItsLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, limit := rapid.String().Draw(t, "text"), rapid.IntRange(1, 20).Draw(t, "limit")
		clipped := agent.Clip(text, limit)
		assert.LessOrEqual(t, agent.Tokens(clipped), limit)
		assert.True(t, utf8.ValidString(clipped))
		assert.Equal(t, agent.Tokens(text) <= limit, clipped == text)
	})
}
