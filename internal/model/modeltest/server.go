// Package modeltest is a scripted OpenAI-compatible server, for tests and benchmarks.
package modeltest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/sutradhar/sutradhar/internal/model"
)

// Request is one chat request as the server saw it.
type Request struct {
	Agent  string // the name of the response format
	Model  string
	System string
	User   string
	Schema json.RawMessage
	Header http.Header
	Body   []byte
	Seq    int // how many requests this agent made before
}

func (r Request) String() string { return fmt.Sprintf("%s #%d", r.Agent, r.Seq) }

// Response is what the script answers.
type Response struct {
	Content string
	Status  int // not 200: Content is the whole body
	Header  http.Header
	// Usage defaults to a token for every four bytes.
	InputTokens, OutputTokens int
	NoUsage                   bool
	FinishReason              string
}

// Script answers a request. ctx ends when the client hangs up.
type Script func(ctx context.Context, req Request) Response

// Server serves chat completions from a script. Add other routes to Mux.
type Server struct {
	URL string
	Mux *http.ServeMux

	script   Script
	mu       sync.Mutex
	requests []Request
	seq      map[string]int
	tokens   int
}

// New starts a server that stops with the test.
func New(t testing.TB, script Script) *Server {
	s := &Server{Mux: http.NewServeMux(), script: script, seq: map[string]int{}}
	s.Mux.HandleFunc("POST /v1/chat/completions", s.chat)
	listener := httptest.NewServer(s.Mux)
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
	})
	s.URL = listener.URL + "/v1"
	return s
}

// Settings returns settings that point at the server.
func (s *Server) Settings() model.Settings { return model.Settings{Name: "scripted", BaseURL: s.URL} }

// Requests returns the requests of the given agents so far, or of all.
func (s *Server) Requests(agents ...string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool {
		return len(agents) > 0 && !slices.Contains(agents, r.Agent)
	})
}

// Tokens returns how many tokens the server has charged for.
func (s *Server) Tokens() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tokens
}

func (s *Server) chat(w http.ResponseWriter, r *http.Request) {
	req, err := readRequest(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	req.Seq = s.seq[req.Agent]
	s.seq[req.Agent]++
	s.requests = append(s.requests, req)
	s.mu.Unlock()

	resp := s.script(r.Context(), req)
	for name, values := range resp.Header {
		w.Header()[name] = values
	}
	w.Header().Set("Content-Type", "application/json")
	if resp.Status != 0 && resp.Status != http.StatusOK {
		w.WriteHeader(resp.Status)
		_, _ = io.WriteString(w, resp.Content)
		return
	}
	input := cmp.Or(resp.InputTokens, (len(req.System)+len(req.User))/4)
	output := cmp.Or(resp.OutputTokens, min(len(resp.Content)/4, 200))
	s.mu.Lock()
	s.tokens += input + output
	s.mu.Unlock()

	type object = map[string]any
	body := object{"model": req.Model + "-r1", "choices": []object{{
		"message": object{"role": "assistant", "content": resp.Content}, "finish_reason": cmp.Or(resp.FinishReason, "stop"),
	}}}
	if !resp.NoUsage {
		body["usage"] = object{"prompt_tokens": input, "completion_tokens": output}
	}
	_ = json.NewEncoder(w).Encode(body)
}

func readRequest(r *http.Request) (Request, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return Request{}, err
	}
	var wire struct {
		Model    string
		Messages []struct {
			Role    string
			Content json.RawMessage
		}
		Format struct {
			Schema struct {
				Name   string
				Schema json.RawMessage
			} `json:"json_schema"`
		} `json:"response_format"`
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	req := Request{Agent: wire.Format.Schema.Name, Model: wire.Model, Schema: wire.Format.Schema.Schema, Header: r.Header, Body: body}
	for _, message := range wire.Messages {
		var text string
		if json.Unmarshal(message.Content, &text) != nil {
			text = string(message.Content) // a list of parts
		}
		if message.Role == "system" {
			req.System += text
		} else {
			req.User += text
		}
	}
	return req, nil
}
