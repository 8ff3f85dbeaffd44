package agent

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// Setup is what all the agents of a run share. It is fixed when the run starts.
type Setup struct {
	RunID    string         `json:"run_id"`
	Agent    string         `json:"agent"`    // the top one
	Adapter  Adapter        `json:"adapter"`  // the top agent's
	Registry string         `json:"registry"` // the digest of the manifests that it started with
	Version  string         `json:"version"`  // of the binary that started it, and so of its adapters
	Mode     Mode           `json:"mode"`
	Text     string         `json:"text"` // the question as it was asked
	Question scope.Question `json:"question"`
	Notes    []string       `json:"notes,omitempty"` // what the founder asked to have revised
	Budget   spend.Account  `json:"budget"`
	AsOf     date.Date      `json:"as_of"`
	Shift    int            `json:"shift,omitempty"` // days from the real date to the planning date
	Dir      string         `json:"dir,omitempty"`   // the work tree in which external commands run
}

// Today returns the planning date at a real time: AsOf, plus the days since.
func (s Setup) Today(now time.Time) date.Date { return date.Of(now).Add(s.Shift) }

// Task is all that an agent is given. It holds nothing that its parent read.
type Task struct {
	Setup Setup `json:"setup"`
	// Path is the agent's place in the tree, and its workflow's id. The keys of its
	// turns and calls extend it, so a retried step writes under the same key.
	Path      string         `json:"path"`
	Agent     string         `json:"agent"`
	Depth     int            `json:"depth"`
	Objective string         `json:"objective"`
	Scope     catalog.Filter `json:"scope"`

	// These override the manifest, for a run's top agent.
	MaxLoops  int           `json:"max_loops,omitempty"`
	Timeout   time.Duration `json:"timeout,omitempty"`
	Reflect   bool          `json:"reflect,omitempty"`
	MaxTokens int64         `json:"max_tokens,omitempty"`
}

// TurnKey returns the key of one of the agent's turns. Turn 0 is its opening.
func (t Task) TurnKey(turn int) string { return fmt.Sprintf("%s/%03d", t.Path, turn) }

// CallKey returns the key of a turn's call at index i.
func (t Task) CallKey(turn, i int, name string) string {
	return fmt.Sprintf("%s.%d-%s", t.TurnKey(turn), i+1, name)
}

// Narrow returns the task's scope with the axes that a call names replaced.
func (t Task) Narrow(call Call) catalog.Filter {
	narrowed := t.Scope
	for _, axis := range catalog.Axes {
		if values := *call.Scope.At(axis); len(values) > 0 {
			*narrowed.At(axis) = values
		}
	}
	return narrowed
}

// Child returns the task of the subagent that a call names.
func (t Task) Child(key string, call Call) Task {
	child := Task{Setup: t.Setup, Path: key, Agent: call.Name, Depth: t.Depth + 1, Objective: call.Input, Scope: t.Narrow(call)}
	if child.Objective == "" {
		child.Objective = t.Objective
	}
	return child
}

// Profile is the part of a manifest that the loop itself needs.
type Profile struct {
	Adapter     Adapter       `json:"adapter"`
	MaxLoops    int           `json:"max_loops"`
	Parallelism int           `json:"parallelism"`
	Timeout     time.Duration `json:"timeout"`
	Fallback    bool          `json:"fallback,omitempty"` // a second model is configured
	ReadOnly    bool          `json:"read_only"`
	Subagents   []string      `json:"subagents,omitempty"`
	Slow        []string      `json:"slow,omitempty"`     // tools that run as regular activities
	Explorer    string        `json:"explorer,omitempty"` // the subagent to start early on a view miss
}

// Stop is why an agent or a run ended.
type Stop string

// The reasons that an agent stops.
const (
	Answered Stop = "answered"
	Declined Stop = "declined" // the adapter cannot answer such a question, and said so

	OutOfBudget Stop = "budget_exhausted"
	OutOfLoops  Stop = "max_loops"
	OutOfTime   Stop = "timeout"
	Stalled     Stop = "stalled"
	Interrupted Stop = "interrupted" // a turn that may have changed files was cut short

	Aborted       Stop = "aborted"
	InvalidAction Stop = "invalid_action"
	AdapterFailed Stop = "adapter_failed"
	Broken        Stop = "error"
	Mutated       Stop = "mutation_detected" // a read-only agent changed the work tree
	Cancelled     Stop = "cancelled"
)

// Done reports whether the agent reached its own finish.
func (s Stop) Done() bool { return s == Answered || s == Declined }

// RanOut reports whether a limit stopped the agent, which keeps what it had.
func (s Stop) RanOut() bool {
	return s == OutOfBudget || s == OutOfLoops || s == OutOfTime || s == Stalled || s == Interrupted
}

// Failed reports whether the agent has nothing to show.
func (s Stop) Failed() bool { return s != "" && !s.Done() && !s.RanOut() }

// Result is how an agent ended. Its words are in the store, under Finding.Key.
type Result struct {
	Stop       Stop            `json:"stop"`
	Finding    Finding         `json:"finding"`
	Confidence float64         `json:"confidence"`
	Open       []Need          `json:"open,omitempty"`
	Value      json.RawMessage `json:"value,omitempty"` // finish.result, in the manifest's shape
	Error      string          `json:"error,omitempty"` // for people; it enters no prompt
}

// Halts reports whether a subagent's result stops its parent too. A failure is
// usually just a partial result, but not where it leaves files in an unknown state.
func (r Result) Halts(parent Task) bool {
	return r.Stop == Interrupted || parent.Setup.Dir != "" && (r.Stop == OutOfTime || r.Stop.Failed() && r.Stop != Aborted)
}
