package agent_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/model"
)

var chief = agent.Manifest{ID: "chief", Tools: []string{"view"}, Subagents: []string{"commission"}}

var firstTurn = agent.Turn{Number: 1, Of: 2}

const (
	summary  = `"summary":{"changed":[],"verified":[],"deferred":[],"notDone":[],"open":[]}`
	finish   = `{"action":"finish","answer":"a","evidence":["[cell:all]"],"confidence":1,` + summary + `}`
	dispatch = `{"action":"dispatch","calls":[{"name":"view","input":"","scope":{"occasions":[],"locales":["ta"],"deities":[],"themes":[]}}]}`
)

var replies = map[string]string{ // a reply, and its fault
	finish: "",
	strings.Replace(finish, "cell:all", "all", 1): "",
	dispatch:                           "",
	`{"next":` + finish + `}`:          "",
	`{"action":` + dispatch + `}`:      "",
	`{"action":"abort","reason":"no"}`: "",

	`{"a":{"b":` + finish + `}}`:                                 `no "action"`,
	`{"action":"approve"}`:                                       "not an action",
	`{"action":"abort"}`:                                         "missing property 'reason'",
	`{"action":"dispatch","calls":[]}`:                           "minItems",
	strings.Replace(dispatch, "view", "script", 1):               "not one of your tools",
	strings.Replace(dispatch, `"input"`, `"count":9,"input"`, 1): "'count' not allowed",
	strings.Replace(finish, "cell:all", "cell:holi", 1):          "never issued",
	strings.Replace(finish, ":1,", ":7,", 1):                     "maximum",
	strings.Replace(finish, ":1,", `:1,"declined":true,`, 1):     "'declined' not allowed",
	strings.Replace(finish, `"open":[]`, `"open":null`, 1):       "want array",
}

func TestParseAction(t *testing.T) {
	for reply, fault := range replies {
		_, err := agent.ParseAction(json.RawMessage(reply), chief, []string{"cell:all"})
		if fault == "" {
			assert.NoError(t, err, reply)
		} else {
			assert.ErrorContains(t, err, fault, reply)
		}
	}
}

func FuzzParseAction(f *testing.F) {
	for reply := range replies {
		f.Add(reply)
		f.Add("<think>{</think>```json\n" + reply + "\n```")
	}
	f.Fuzz(func(t *testing.T, text string) {
		reply, err := model.ExtractJSON(text)
		if err != nil {
			return
		}
		action, err := agent.ParseAction(reply, chief, []string{"cell:all"})
		if err != nil {
			return
		}
		assert.Contains(t, []agent.ActionKind{agent.Dispatch, agent.Finish, agent.Abort}, action.Kind)
		assert.False(t, action.Declined)
		assert.Subset(t, []string{"cell:all"}, action.Evidence)
		assert.NotContains(t, action.Answer+action.Reason, "\x00")
		for _, call := range action.Calls {
			assert.Contains(t, chief.Callable(), call.Name)
		}
	})
}

func TestTheSchemaIsStrictAndTheLastTurnCannotDispatch(t *testing.T) {
	var check func(node any)
	check = func(node any) {
		switch node := node.(type) {
		case []any:
			for _, item := range node {
				check(item)
			}
		case map[string]any:
			if properties, ok := node["properties"].(map[string]any); ok {
				assert.Equal(t, false, node["additionalProperties"])
				assert.Len(t, node["required"], len(properties))
			}
			for _, child := range node {
				check(child)
			}
		}
	}
	var root map[string]any
	require.NoError(t, json.Unmarshal(chief.ActionSchema(firstTurn, nil), &root))
	assert.Equal(t, "object", root["type"])
	check(root)

	wrapped := json.RawMessage(`{"next":` + dispatch + `}`)
	assert.NoError(t, agent.Conform(string(chief.ActionSchema(firstTurn, nil)), wrapped))
	assert.Error(t, agent.Conform(string(chief.ActionSchema(agent.Turn{Number: 2, Of: 2}, nil)), wrapped))
}

func TestARepairTurnCanCiteOnlyWhatWasIssued(t *testing.T) {
	citing := func(id string) json.RawMessage {
		return json.RawMessage(`{"next":` + strings.Replace(finish, `"[cell:all]"`, id, 1) + `}`)
	}
	repair := agent.Turn{Number: 1, Of: 2, Fault: "never issued"}
	issued := []string{"cell:all", "asset:दीप", `asset:"quoted"`, "asset:two\nlines", "cell:all"}

	schema := string(chief.ActionSchema(repair, issued))
	assert.NoError(t, agent.Conform(schema, citing(`"cell:all","asset:दीप"`)))
	assert.Error(t, agent.Conform(schema, citing(`"cell:holi"`)))
	assert.NotContains(t, schema, `\`)

	schema = string(chief.ActionSchema(repair, nil))
	assert.NoError(t, agent.Conform(schema, citing(``)))
	assert.Error(t, agent.Conform(schema, citing(`"cell:all"`)))

	assert.Equal(t, chief.ActionSchema(firstTurn, nil), chief.ActionSchema(firstTurn, issued), "other turns share one schema")
}
