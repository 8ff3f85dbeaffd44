// Package agent is the kernel's pure half: manifests, actions, working memory and
// the rules about them. It does no I/O, so workflows may call all of it.
package agent

import (
	"encoding/json"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/sutradhar/sutradhar/internal/process"
)

// Kind says how an agent runs.
type Kind string

// The kinds of agent.
const (
	KindLoop     Kind = "loop"     // the agent loop, driven by an adapter
	KindWorkflow Kind = "workflow" // a plain workflow written in Go
)

// Adapter is what chooses an agent's actions.
type Adapter string

// The adapters.
const (
	Rules   Adapter = "rules"
	OpenAI  Adapter = "openai"
	Process Adapter = "process"
)

// Mode is how much an agent may do unasked.
type Mode string

// The modes.
const (
	Manual   Mode = "manual"
	Proposes Mode = "proposes"
	Auto     Mode = "auto"
)

// Valid reports whether m is one of the modes.
func (m Mode) Valid() bool { return m == Manual || m == Proposes || m == Auto }

// Manifest is everything about an agent except, for a workflow, its code.
type Manifest struct {
	ID      string `yaml:"id" json:"id"`
	Version int    `yaml:"version" json:"version"`
	Kind    Kind   `yaml:"kind" json:"kind"`
	Role    string `yaml:"role" json:"role"` // one line, which a parent reads to choose it
	Prompt  string `yaml:"prompt" json:"prompt,omitempty"`

	// With no Adapter, a Command selects Process, a configured model OpenAI, and otherwise it is Rules.
	Adapter         Adapter `yaml:"adapter" json:"adapter,omitempty"`
	Model           string  `yaml:"model" json:"model,omitempty"` // a key under `models`; empty for the main model
	process.Command `yaml:",inline"`

	Tools     []string `yaml:"tools" json:"tools,omitempty"`
	Opening   []string `yaml:"opening" json:"opening,omitempty"` // tools whose results are in the first prompt
	Catalog   []string `yaml:"catalog" json:"catalog,omitempty"` // the Catalog calls that its scripts may make
	Subagents []string `yaml:"subagents" json:"subagents,omitempty"`
	Serves    []string `yaml:"serves" json:"serves,omitempty"` // agents that get this one as a subagent
	Cues      []string `yaml:"cues" json:"cues,omitempty"`     // words on which the rules adapter dispatches it
	Provides  NeedKind `yaml:"provides" json:"provides,omitempty"`
	Result    Schema   `yaml:"result" json:"result,omitempty"` // the shape of finish.result

	MaxLoops        int           `yaml:"max_loops" json:"max_loops"`
	MaxTokens       int64         `yaml:"max_tokens" json:"max_tokens,omitempty"`
	MaxOutputTokens int           `yaml:"max_output_tokens" json:"max_output_tokens,omitempty"`
	Timeout         time.Duration `yaml:"timeout" json:"timeout_ns"`
	Parallelism     int           `yaml:"parallelism" json:"parallelism"`
	Confidence      float64       `yaml:"confidence" json:"confidence,omitempty"` // below this a person decides
	Autonomy        Mode          `yaml:"autonomy" json:"autonomy"`
	Schedule        string        `yaml:"schedule" json:"schedule,omitempty"` // cron, or "@every 45s"
	ReadOnly        bool          `yaml:"read_only" json:"read_only"`

	// A workflow's manifest also states what it may touch and what passes through it.
	Reads   []string `yaml:"reads" json:"reads,omitempty"`
	Writes  []string `yaml:"writes" json:"writes,omitempty"`
	Accepts Schema   `yaml:"accepts" json:"accepts,omitempty"`
}

// Schema is a JSON Schema, written in a manifest as YAML.
type Schema json.RawMessage

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *Schema) UnmarshalYAML(node *yaml.Node) (err error) {
	var value map[string]any
	if err := node.Decode(&value); err != nil {
		return err
	}
	*s, err = json.Marshal(value)
	return err
}

// MarshalJSON implements json.Marshaler.
func (s Schema) MarshalJSON() ([]byte, error) { return json.RawMessage(s).MarshalJSON() }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Schema) UnmarshalJSON(data []byte) error { return (*json.RawMessage)(s).UnmarshalJSON(data) }

// Tool describes a tool to the registry and to a model.
type Tool struct {
	Name  string `json:"name"`
	Input string `json:"input,omitempty"` // what a call's input is, in a word or two
	Help  string `json:"help"`
	Slow  bool   `json:"slow,omitempty"` // it may take seconds, so it runs where it can be cancelled
}
