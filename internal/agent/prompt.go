package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// Turn is the state from which an adapter chooses one action.
type Turn struct {
	Task   Task   `json:"task"`
	Key    string `json:"key"`
	Number int    `json:"number"`
	Of     int    `json:"of"`
	Memory Memory `json:"memory"`

	Underway string `json:"underway,omitempty"` // a subagent that was started beside this turn
	Draft    string `json:"draft,omitempty"`    // in the reflection pass, the answer to check
	Fault    string `json:"fault,omitempty"`    // in the repair turn, what was wrong
	Fallback bool   `json:"fallback,omitempty"` // use the fallback model
}

// Last reports whether the turn may only finish or abort.
func (t Turn) Last() bool { return t.Number >= t.Of }

// Reading is a finding as its agent reads it.
type Reading struct {
	Call Call
	Text string
}

// System returns the part of the agent's prompt that is the same on every turn of
// every run, which providers can therefore cache.
func (r *Registry) System(m Manifest) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n%s\nReply in JSON, {\"next\":ACTION}, with one of:\n", strings.TrimSpace(m.Prompt), strings.TrimSpace(r.Preamble))
	result := ""
	if m.Result != nil {
		result = `"result":RESULT,`
	}
	b.WriteString(`{"action":"finish",` + result + `"answer":"","evidence":[],"confidence":0 to 1,"summary":{"changed":[],"verified":[],"deferred":[],"notDone":[],"open":[]}}` + "\n")
	b.WriteString(`{"action":"abort","reason":""}` + "\n")
	switch {
	case len(m.Callable()) == 0:
	case m.scoped():
		b.WriteString(`{"action":"dispatch","calls":[{"name":"","input":"","scope":{"occasions":[],"locales":[],"deities":[],"themes":[]}}]}` + "\n")
		b.WriteString("An empty list keeps your scope. Calls run in parallel, as name(input):\n")
	default:
		b.WriteString(`{"action":"dispatch","calls":[{"name":"","input":""}]}` + "\nCalls, as name(input):\n")
	}
	for _, name := range m.Tools {
		tool, _ := r.Tool(name)
		fmt.Fprintf(&b, "%s(%s): %s\n", name, tool.Input, tool.Help)
	}
	for _, id := range m.Subagents {
		sub, _ := r.Get(id)
		fmt.Fprintf(&b, "%s(objective): %s\n", id, sub.Role)
	}
	if m.Result != nil {
		fmt.Fprintf(&b, "RESULT fits this schema: %s\n", m.Result)
	}
	return b.String()
}

// Prompt renders working memory. Each turn's text extends the last one's, up to
// the closing lines, so that the cached prefix grows too.
func (t Turn) Prompt(readings []Reading) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Today: %s\nObjective: %s\n", t.Task.Setup.AsOf, t.Task.Objective)
	if setup := t.Task.Setup; setup.Dir != "" && setup.Text != t.Task.Objective {
		fmt.Fprintf(&b, "It is one step of this task: %s\n", setup.Text)
	}
	if !t.Task.Scope.IsEmpty() {
		fmt.Fprintf(&b, "Scope: %s\n", Describe(t.Task.Scope))
	}
	for _, note := range t.Task.Setup.Notes {
		fmt.Fprintf(&b, "The founder sent the last proposal back with this note: %s\n", note)
	}
	for _, r := range readings {
		if r.Call.Input != "" && r.Call.Input != t.Task.Objective {
			fmt.Fprintf(&b, "You gave %s: %s\n", r.Call.Name, r.Call.Input)
		}
		if r.Text != "" {
			// With no "<" inside, data cannot close its own tag.
			fmt.Fprintf(&b, "<data from=%q>\n%s\n</data>\n", r.Call.Name, strings.ReplaceAll(r.Text, "<", "‹"))
		}
	}

	if open := t.Memory.Open(); len(open) > 0 {
		fmt.Fprintf(&b, "Evidence still missing: %v.\n", open)
	} else if len(t.Memory.Needs) > 0 && t.Draft == "" {
		b.WriteString("The data above covers the objective.\n")
	}
	if t.Underway != "" {
		fmt.Fprintf(&b, "%s has already started on this; dispatch it to get its result.\n", t.Underway)
	}
	if t.Draft != "" {
		fmt.Fprintf(&b, "Reflect. Check each claim of your answer against the data, dispatch what would settle a doubt, or finish with the corrected answer. Your answer was: %s\n", t.Draft)
	} else if t.Memory.Idle > 0 {
		b.WriteString("Your last turn added nothing new.\n")
	}
	fmt.Fprintf(&b, "Turn %d of %d.", t.Number, t.Of)
	if t.Last() {
		b.WriteString(" It is the last: finish or abort.")
	}
	if t.Fault != "" {
		fmt.Fprintf(&b, "\nYour reply was invalid: %s\nYou have one more try. Repeat no work; only reply.", t.Fault)
	}
	return b.String()
}

// Describe renders a filter as "occasion=diwali locale=hi,ta".
func Describe(f catalog.Filter) string {
	var parts []string
	for _, axis := range catalog.Axes {
		if values := *f.At(axis); len(values) > 0 {
			parts = append(parts, string(axis)+"="+strings.Join(slices.Compact(slices.Clone(values)), ","))
		}
	}
	return strings.Join(parts, " ")
}
