package tests

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
)

type object = map[string]any

func reply(action object) modeltest.Response {
	text, _ := json.Marshal(object{"next": action})
	return modeltest.Response{Content: string(text)}
}

// finishAction is a valid finish. Set "result" on it for an agent that has one.
func finishAction(answer string, evidence ...string) object {
	return object{
		"action": "finish", "answer": answer, "evidence": append([]string{}, evidence...), "confidence": 0.9,
		"summary": agent.Summary{}.Lists(),
	}
}

func finish(answer string, evidence ...string) modeltest.Response {
	return reply(finishAction(answer, evidence...))
}

func finishWith(result any) modeltest.Response {
	action := finishAction("Done.")
	action["result"] = result
	return reply(action)
}

func dispatch(calls ...agent.Call) modeltest.Response {
	for i := range calls {
		calls[i].Scope = calls[i].Scope.Lists()
	}
	return reply(object{"action": "dispatch", "calls": calls})
}

// hasRead reports whether a prompt holds the result of a tool or a subagent.
func hasRead(req modeltest.Request, name string) bool {
	return strings.Contains(req.User, fmt.Sprintf("<data from=%q>", name))
}

// sensible is a model that takes the shortest valid path through any question.
func sensible(_ context.Context, req modeltest.Request) modeltest.Response {
	_, missing, _ := strings.Cut(req.User, "Evidence still missing: [")
	switch {
	case req.Agent == "commission":
		return finishWith(object{"directions": []object{{"draft": 1, "direction": "A grandmother stirs the pot at dawn."}}})
	case req.Agent == "code-exec" && missing != "":
		return dispatch(agent.Call{Name: "script", Input: "theme-lift"})
	case req.Agent == "chief" && strings.HasPrefix(missing, "drafts") && !hasRead(req, "commission"):
		return dispatch(agent.Call{Name: "commission"})
	case req.Agent == "chief" && strings.HasPrefix(missing, "cards") && !hasRead(req, "exploration"):
		return dispatch(agent.Call{Name: "exploration"})
	case req.Agent == "chief" && strings.HasPrefix(missing, "analysis") && !hasRead(req, "code-exec"):
		return dispatch(agent.Call{Name: "code-exec"})
	}
	return finish("Here is what I found.")
}

// modelSettings is the part of sutradhar.yaml that points at a scripted server.
func modelSettings(server *modeltest.Server) string {
	return fmt.Sprintf("model: {name: scripted, base_url: %q}\n", server.URL)
}
