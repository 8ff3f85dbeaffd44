package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sutradhar/sutradhar/internal/ingest"
)

// The scripted models. Each takes the shortest path that its caller's design allows.
const (
	instant   = "instant"
	studio    = "studio" // instant too; it also makes cards
	slow      = "slow"   // any name that starts so; each has a tally of its own
	modelTime = 500 * time.Millisecond
)

type scripted struct {
	*httptest.Server
	mu      sync.Mutex
	tallies map[string]tally
	blind   atomic.Bool // it has no caption for a picture
}

// tally counts prompts at four bytes a token, with their tool definitions and
// response schemas, since hosted providers charge for those too. Of the tokens, schema
// counts the response schemas, and changing all but the system prompt, tools and schema.
type tally struct{ calls, tokens, schema, changing, largest int }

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
		Content   text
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

// text is a message's content, without any picture.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

type object = map[string]any

// picture is what passes for a PNG.
var picture = []byte("\x89PNG\r\n\x1a\n")

func (s *scripted) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if r.URL.Path == "/images/generations" {
		_ = json.NewEncoder(w).Encode(object{"data": []object{{"b64_json": picture}}})
		return
	}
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
	s.tallies[req.Model] = tally{t.calls + 1, t.tokens + size/4, t.schema + len(req.Format.Schema.Schema)/4, t.changing + (size-stable)/4, max(t.largest, size/4)}
	s.mu.Unlock()
	if strings.HasPrefix(req.Model, slow) {
		time.Sleep(modelTime)
	}

	var message object
	switch id := req.Format.Schema.Name; {
	case id == "":
		message = req.peerReply()
	case id == ingest.StageImages && !s.blind.Load():
		message = object{"role": "assistant", "content": `{"caption": "A lamp on a step."}`}
	default:
		message = object{"role": "assistant", "content": string(must(json.Marshal(object{"next": req.action()})))}
	}
	_ = json.NewEncoder(w).Encode(object{
		"id": fmt.Sprint(time.Now().UnixNano()), "object": "chat.completion", "created": 0, "model": req.Model,
		"choices": []object{{"index": 0, "message": message, "finish_reason": "stop"}},
		"usage":   object{"prompt_tokens": size / 4, "completion_tokens": 50, "total_tokens": size/4 + 50},
	})
}
