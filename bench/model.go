package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
)

// The scripted models. Each takes the shortest path that its caller's design allows.
const (
	instant   = "instant"
	slow      = "slow" // any name that starts so; each has a tally of its own
	modelTime = 500 * time.Millisecond
)

type scripted struct {
	*httptest.Server
	mu      sync.Mutex
	tallies map[string]tally
}

// tally counts prompts at four bytes a token, with their tool definitions and
// response schemas, since providers charge for those too. Changing tokens are those
// outside the prefix that a provider can cache: all but the system prompt, tools and schema.
type tally struct{ calls, tokens, changing, largest int }

func newScripted() *scripted {
	s := &scripted{tallies: map[string]tally{}}
	s.Server = httptest.NewServer(s)
	return s
}

// take returns a model's tally and starts it anew.
func (s *scripted) take(model string) tally {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer delete(s.tallies, model)
	return s.tallies[model]
}

type chatRequest struct {
	Model    string
	Messages []struct {
		Role      string
		Content   string
		ToolCalls []struct {
			Function struct{ Name, Arguments string }
		} `json:"tool_calls"`
	}
	Tools  []json.RawMessage
	Format struct {
		Schema struct {
			Name   string
			Schema json.RawMessage
		} `json:"json_schema"`
	} `json:"response_format"`
}

type object = map[string]any

func (s *scripted) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req chatRequest
	if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	size := len(req.Format.Schema.Schema)
	for _, tool := range req.Tools {
		size += len(tool)
	}
	stable := size + len(req.Messages[0].Content)
	for _, m := range req.Messages {
		size += len(m.Content)
		for _, call := range m.ToolCalls {
			size += len(call.Function.Name) + len(call.Function.Arguments)
		}
	}
	s.mu.Lock()
	t := s.tallies[req.Model]
	s.tallies[req.Model] = tally{t.calls + 1, t.tokens + size/4, t.changing + (size-stable)/4, max(t.largest, size/4)}
	s.mu.Unlock()
	if strings.HasPrefix(req.Model, slow) {
		time.Sleep(modelTime)
	}

	message := req.peerReply
	if req.Format.Schema.Name != "" {
		message = req.ownReply
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(object{
		"id": fmt.Sprint(time.Now().UnixNano()), "object": "chat.completion", "created": 0, "model": req.Model,
		"choices": []object{{"index": 0, "message": message(), "finish_reason": "stop"}},
		"usage":   object{"prompt_tokens": size / 4, "completion_tokens": 50, "total_tokens": size/4 + 50},
	})
}

const answer = "Here is what I found."

// ownReply is Sutradhar's next action.
func (req chatRequest) ownReply() object {
	id, prompt := req.Format.Schema.Name, req.Messages[1].Content
	action := object{"action": "finish", "answer": answer, "evidence": []string{}, "confidence": 0.9, "summary": agent.Summary{}.Lists()}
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
	return object{"role": "assistant", "content": string(must(json.Marshal(object{"next": action})))}
}

// peerReply calls the first tool on the question's path that is offered and has not
// been called, and answers when there is none.
func (req chatRequest) peerReply() object {
	var question string
	var called, offered []string
	for _, m := range req.Messages {
		if m.Role == "user" && question == "" {
			question, _, _ = strings.Cut(m.Content, "\n")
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
