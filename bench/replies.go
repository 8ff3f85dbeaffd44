package main

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/catalog"
)

const (
	answer     = "Here is what I found."
	poorlyDone = "Onam" // the Judge passes no card for it
)

func finish() object {
	return object{"action": "finish", "answer": answer, "evidence": []string{}, "confidence": 0.9, "summary": agent.Summary{}.Lists()}
}

// The external commands of `work`. The orchestrator runs the worker once.
var (
	workerScript       = fmt.Sprintf("echo '%s'", must(json.Marshal(finish())))
	orchestratorScript = `if grep -q 'Turn 1 of'; then echo '{"action":"dispatch","calls":[{"name":"worker","input":""}]}'; else ` + workerScript + "; fi"
)

// action is the next action of one of Sutradhar's agents.
func (req chatRequest) action() object {
	id, prompt, action := req.Format.Schema.Name, string(req.Messages[1].Content), finish()
	dispatch := func(name string, inputs ...string) {
		var calls []agent.Call
		for _, input := range inputs {
			calls = append(calls, agent.Call{Name: name, Input: input, Scope: catalog.Filter{}.Lists()})
		}
		action = object{"action": "dispatch", "calls": calls}
	}
	switch first := strings.Contains(prompt, "Turn 1 of"); {
	case id == "commission":
		action["result"] = object{"directions": []object{{"draft": 1, "direction": "A courtyard at dawn."}}}
	case id == card.Creative:
		action["result"] = card.Copy{Greeting: rand.Text(), ShareText: "Good wishes", AltText: "A lamp", ImagePrompt: "A lamp"}
	case id == card.Judge:
		mark := 0.9
		if strings.Contains(prompt, poorlyDone) {
			mark = 0.1
		}
		criteria := object{"language": mark, "cultural_fit": mark, "brief_fit": mark, "originality": mark, "shareability": mark}
		action["result"] = object{"criteria": criteria, "critique": "Plain.", "veto": false, "veto_reason": ""}
	case id == "reader" && strings.Count(prompt, "<data") < readerCalls:
		dispatch("script", readerScripts(len(prompt))...)
	case id == "reader":
		action["answer"] = strings.Repeat("There is much to say about these cards. ", 500)
	case id != "chief" || !first:
	case strings.Contains(prompt, readerCue):
		dispatch("reader", "")
	case strings.Contains(prompt, "missing: [drafts"):
		dispatch("commission", "")
	case strings.Contains(prompt, "missing: [cards"):
		dispatch("exploration", "")
	case req.Model == instant && strings.Contains(prompt, "Objective: "+fanOutQuestion):
		dispatch("exploration", "colour", "drums", "sweets")
	}
	return action
}

// peerReply calls the first tool on the question's path that is offered and has not
// been called, and answers when there is none.
func (req chatRequest) peerReply() object {
	var question string
	var called, offered []string
	for _, m := range req.Messages {
		if m.Role == "user" && question == "" {
			question, _, _ = strings.Cut(string(m.Content), "\n")
		}
		for _, call := range m.ToolCalls {
			called = append(called, call.Function.Name)
		}
	}
	for _, raw := range req.Tools {
		var tool struct{ Function struct{ Name string } }
		check(json.Unmarshal(raw, &tool))
		offered = append(offered, tool.Function.Name)
	}
	path := []string{"explore", "analyst", "transfer_to_analyst", "view"}
	switch {
	case strings.HasPrefix(question, "Commission"):
		path = []string{"commissioner", "transfer_to_commissioner", "draft", "save"}
	case strings.HasPrefix(question, "Which cards"):
		path = []string{"explorer", "transfer_to_explorer", "search"}
	}
	i := slices.IndexFunc(path, func(name string) bool { return slices.Contains(offered, name) && !slices.Contains(called, name) })
	if i < 0 {
		return object{"role": "assistant", "content": answer}
	}
	times, arguments := 1, string(must(json.Marshal(object{"text": question})))
	if path[i] == "explore" {
		times = 3
	} else if strings.HasPrefix(path[i], "transfer") {
		arguments = "{}"
	}
	var calls []object
	for n := range times {
		calls = append(calls, object{"id": fmt.Sprint(path[i], n), "type": "function", "function": object{"name": path[i], "arguments": arguments}})
	}
	return object{"role": "assistant", "content": "", "tool_calls": calls}
}
