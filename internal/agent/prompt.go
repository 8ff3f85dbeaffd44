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
	b.WriteString(`{"action":"finish",` + result + `"answer":TEXT,"evidence":[ID],"confidence":PROBABILITY,"summary":{"changed":[],"verified":[],"deferred":[],"notDone":[],"open":[]}}` + "\n")
	b.WriteString(`{"action":"abort","reason":"why you cannot go on"}` + "\n")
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
func (r *Registry) Prompt(m Manifest, t Turn, readings []Reading) string {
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
	for _, read := range readings {
		if read.Call.Input != "" && read.Call.Input != t.Task.Objective {
			fmt.Fprintf(&b, "You gave %s: %s\n", read.Call.Name, read.Call.Input)
		}
		if read.Text != "" {
			// With no "<" inside, data cannot close its own tag.
			fmt.Fprintf(&b, "<data from=%q>\n%s\n</data>\n", read.Call.Name, strings.ReplaceAll(read.Text, "<", "‹"))
		}
	}

	open, provider := t.Memory.Open(), ""
	if len(open) > 0 {
		fmt.Fprintf(&b, "Evidence still missing: %v.\n", open)
		provider = r.Provider(m, open[0].Kind)
	}
	if t.Draft != "" {
		fmt.Fprintf(&b, "Reflect. Check each claim of your answer against the data, dispatch what would settle a doubt, or finish with the corrected answer. Your answer was: %s\n", t.Draft)
	} else if t.Memory.Idle > 0 {
		b.WriteString("Your last turn added nothing new.\n")
	}
	// A small model follows the last line best, so that says what code would do next.
	fmt.Fprintf(&b, "Turn %d of %d.", t.Number, t.Of)
	switch {
	case t.Last():
		b.WriteString(" It is the last, so finish with what you have.")
	case t.Underway != "":
		fmt.Fprintf(&b, " %s has already started on this; dispatch it to get its result.", t.Underway)
	case provider != "" && !slices.ContainsFunc(readings, func(read Reading) bool { return read.Call.Name == provider }):
		fmt.Fprintf(&b, " Dispatch %s for it.", provider)
	case (m.Leads(t.Task) || len(m.Callable()) == 0) && len(open) == 0 && len(t.Memory.Needs) > 0 && t.Draft == "":
		b.WriteString(" The data is enough, so finish with your answer to the objective.")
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
