package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/digest"
)

// ActionKind is one of the three things that an agent can do in a turn.
type ActionKind string

// The closed set of actions.
const (
	Dispatch ActionKind = "dispatch"
	Finish   ActionKind = "finish"
	Abort    ActionKind = "abort"
)

// Action is an adapter's choice for one turn.
type Action struct {
	Kind ActionKind `json:"action"`

	Calls []Call `json:"calls,omitempty"` // dispatch

	Answer     string          `json:"answer,omitempty"` // finish
	Evidence   []string        `json:"evidence,omitempty"`
	Confidence float64         `json:"confidence,omitempty"`
	Summary    Summary         `json:"summary,omitzero"`
	Result     json.RawMessage `json:"result,omitempty"`
	// Declined marks a finish that only says that the question is beyond the
	// adapter. It is not in the schema, so only the rules adapter can set it.
	Declined bool `json:"declined,omitempty"`

	Reason string `json:"reason,omitempty"` // abort
}

// Call asks for one tool or subagent. It has no count and no date: those come
// from the view and from the founder's own words.
type Call struct {
	Name  string         `json:"name"`
	Input string         `json:"input"` // a tool's argument or a subagent's objective
	Scope catalog.Filter `json:"scope"` // an axis left empty keeps the caller's scope
}

// Signature is the same for calls that ask for the same thing.
func (c Call) Signature() string {
	parts := []string{c.Name, strings.TrimSpace(c.Input)}
	for _, axis := range catalog.Axes {
		values := slices.Clone(*c.Scope.At(axis))
		slices.Sort(values)
		parts = append(parts, strings.Join(values, ","))
	}
	return digest.Of(parts...)
}

// Summary is the five sections that every finish carries.
type Summary struct {
	Changed  []string `json:"changed"`
	Verified []string `json:"verified"`
	Deferred []string `json:"deferred"`
	NotDone  []string `json:"notDone"`
	Open     []string `json:"open"`
}

// Lists returns the summary with no nil section, so that JSON shows all five.
func (s Summary) Lists() Summary {
	for _, section := range []*[]string{&s.Changed, &s.Verified, &s.Deferred, &s.NotDone, &s.Open} {
		if *section == nil {
			*section = []string{}
		}
	}
	return s
}

const (
	maxActionBytes = 64 << 10
	maxCalls       = 8
)

// ParseAction reads and validates one action of agent m. issued is every evidence
// id that the agent has been shown. An error names the fault for the repair turn.
func ParseAction(reply json.RawMessage, m Manifest, issued []string) (Action, error) {
	if len(reply) > maxActionBytes {
		return Action{}, fmt.Errorf("the action is larger than %d bytes; be shorter", maxActionBytes)
	}
	reply, kind, err := unwrap(reply)
	if err != nil {
		return Action{}, err
	}
	if kind == Dispatch && len(m.Callable()) == 0 {
		return Action{}, errors.New("you have nothing to dispatch; finish or abort")
	}
	// A wrong name is the fault most worth naming, so it goes before the schema's.
	var action Action
	decodeErr := json.Unmarshal(reply, &action)
	for _, call := range action.Calls {
		if kind == Dispatch && !slices.Contains(m.Callable(), call.Name) {
			return Action{}, fmt.Errorf("%q is not one of your tools or subagents: %s", call.Name, strings.Join(m.Callable(), ", "))
		}
	}
	if err := Conform(m.variant(kind, list), reply); err != nil {
		return Action{}, fmt.Errorf("the %s action does not fit the schema: %w", kind, err)
	}
	if decodeErr != nil {
		return Action{}, decodeErr
	}
	for i, id := range action.Evidence {
		// Small models keep the brackets, or drop the kind before the colon.
		id = strings.Trim(id, "[] ")
		if j := slices.IndexFunc(issued, func(full string) bool { return strings.HasSuffix(full, ":"+id) }); j >= 0 && !slices.Contains(issued, id) {
			id = issued[j]
		}
		if !slices.Contains(issued, id) {
			return Action{}, fmt.Errorf("evidence %q was never issued; cite only ids shown in [brackets]", id)
		}
		action.Evidence[i] = id
	}
	return action, nil
}

// unwrap finds the action at the top of the reply or under one wrapper object.
func unwrap(reply json.RawMessage) (json.RawMessage, ActionKind, error) {
	for range 2 {
		var fields map[string]json.RawMessage
		if json.Unmarshal(reply, &fields) != nil {
			break
		}
		var kind ActionKind
		if json.Unmarshal(fields["action"], &kind) == nil {
			if kind != Dispatch && kind != Finish && kind != Abort {
				return nil, "", fmt.Errorf("%q is not an action; use dispatch, finish or abort", kind)
			}
			return reply, kind, nil
		}
		if len(fields) != 1 {
			break
		}
		for _, inner := range fields {
			reply = inner
		}
	}
	return nil, "", errors.New(`the reply has no "action"; use dispatch, finish or abort`)
}

// Callable lists the tools and subagents that the agent may dispatch.
func (m Manifest) Callable() []string { return slices.Concat(m.Tools, m.Subagents) }

// Except returns the action's calls, without those to the named tool or subagent.
func (a Action) Except(name string) []Call {
	return slices.DeleteFunc(slices.Clone(a.Calls), func(c Call) bool { return c.Name == name })
}
