package agent_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sutradhar/sutradhar/internal/agent"
)

func TestAPromptEndsWithTheNextStep(t *testing.T) {
	lead := agent.Manifest{ID: "chief", Provides: agent.NeedView, Subagents: []string{"commission"}}
	drafter := agent.Manifest{ID: "commission", Provides: agent.NeedDrafts}
	explorer := agent.Manifest{ID: "exploration", Provides: agent.NeedCards, Tools: []string{"search"}}
	registry := &agent.Registry{Agents: []agent.Manifest{lead, drafter, explorer}}
	needs := []agent.Need{{Kind: agent.NeedDrafts}}
	open, covered := agent.Memory{Needs: needs}, agent.Memory{Needs: needs, Findings: []agent.Finding{{Covers: needs}}}
	const enough = " The data is enough, so finish with your answer to the objective."

	for name, c := range map[string]struct {
		of     agent.Manifest
		turn   agent.Turn
		read   []agent.Reading
		ending string
	}{
		"evidence is missing":       {lead, agent.Turn{Memory: open}, nil, " Dispatch commission for it."},
		"its provider was tried":    {lead, agent.Turn{Memory: open}, []agent.Reading{{Call: agent.Call{Name: "commission"}}}, ""},
		"covered":                   {lead, agent.Turn{Memory: covered}, nil, enough},
		"covered, and reflecting":   {lead, agent.Turn{Memory: covered, Draft: "Four."}, nil, ""},
		"nothing else to call":      {drafter, agent.Turn{Memory: covered}, nil, enough},
		"a subagent may look again": {explorer, agent.Turn{Memory: covered}, nil, ""},
	} {
		c.turn.Number, c.turn.Of = 1, 3
		_, ending, _ := strings.Cut(registry.Prompt(c.of, c.turn, c.read), "Turn 1 of 3.")
		assert.Equal(t, c.ending, ending, name)
	}
}
