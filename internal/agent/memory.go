package agent

import (
	"slices"

	"github.com/sutradhar/sutradhar/internal/scope"
)

// NeedKind is a kind of evidence.
type NeedKind string

// The kinds of evidence that a question can need.
const (
	NeedView     NeedKind = "view"
	NeedCards    NeedKind = "cards"
	NeedAnalysis NeedKind = "analysis"
	NeedDrafts   NeedKind = "drafts"
	// NeedAny is what a subagent that declares nothing provides: code cannot tell
	// what it leaves open.
	NeedAny NeedKind = "any"
)

var needKinds = []NeedKind{NeedView, NeedCards, NeedAnalysis, NeedDrafts, NeedAny}

// Need is one part of a question that wants evidence. With no Occasion it is the
// question as a whole.
type Need struct {
	Kind     NeedKind `json:"kind"`
	Occasion string   `json:"occasion,omitempty"`
}

func (n Need) String() string {
	if n.Occasion == "" {
		return string(n.Kind)
	}
	return string(n.Kind) + " for " + n.Occasion
}

// Over returns a need of one kind for each occasion, or one for the whole.
func Over(kind NeedKind, occasions []string) []Need {
	if len(occasions) == 0 {
		return []Need{{Kind: kind}}
	}
	needs := make([]Need, len(occasions))
	for i, occasion := range occasions {
		needs[i] = Need{Kind: kind, Occasion: occasion}
	}
	return needs
}

// Leads reports whether the agent, on this task, is the one that answers the founder.
func (m Manifest) Leads(task Task) bool { return task.Depth == 0 && m.Provides == NeedView }

// Needs returns the evidence that the agent's answer must rest on.
func (m Manifest) Needs(task Task) []Need {
	switch q := task.Setup.Question; {
	case !m.Leads(task) && m.Provides != "" && m.Provides != NeedAny && len(m.Tools)+len(m.Opening) > 0:
		return []Need{{Kind: m.Provides}}
	case !m.Leads(task), q.Kind == scope.KindOther:
		return nil
	case q.Kind == scope.KindExplore:
		return Over(NeedCards, q.Filter.Occasions)
	case q.Kind == scope.KindAnalyze:
		return Over(NeedAnalysis, q.Filter.Occasions)
	case q.Kind == scope.KindCommission && task.Setup.Mode != Manual:
		return Over(NeedDrafts, q.Filter.Occasions)
	default:
		return Over(NeedView, q.Filter.Occasions)
	}
}

// Finding is working memory's note of one call. Its text is in the store under
// Key, so that only this much enters a workflow's history.
type Finding struct {
	Key       string `json:"key"`
	Name      string `json:"name"`
	Signature string `json:"signature"`
	Digest    string `json:"digest,omitempty"` // of what it returned; empty when it failed
	Covers    []Need `json:"covers,omitempty"`
	// Changed says that the call may have changed things, so what was found before it may no longer hold.
	Changed bool `json:"changed,omitempty"`
}

// Memory is one agent's working memory.
type Memory struct {
	Needs    []Need    `json:"needs,omitempty"`
	Findings []Finding `json:"findings,omitempty"`
	Idle     int       `json:"idle,omitempty"` // turns running that added nothing
}

// Fresh returns the calls that have not been made before. The answer to a repeated
// one is in memory already.
func (m *Memory) Fresh(calls []Call) []Call {
	var seen []string
	for _, f := range m.current() {
		seen = append(seen, f.Signature)
	}
	var fresh []Call
	for _, call := range calls {
		if signature := call.Signature(); !slices.Contains(seen, signature) {
			seen, fresh = append(seen, signature), append(fresh, call)
		}
	}
	return fresh
}

// current returns the findings that still hold: those since the last change, or
// that change itself while nothing has followed it.
func (m *Memory) current() []Finding {
	for i, f := range slices.Backward(m.Findings) {
		if f.Changed {
			return m.Findings[min(i+1, len(m.Findings)-1):]
		}
	}
	return m.Findings
}

// Merge adds one turn's findings, and notes whether they taught anything.
func (m *Memory) Merge(findings ...Finding) {
	m.Idle++
	for _, f := range findings {
		if f.Digest != "" && (f.Changed || !slices.ContainsFunc(m.current(), func(old Finding) bool { return old.Digest == f.Digest })) {
			m.Idle = 0
		}
		m.Findings = append(m.Findings, f)
	}
}

// Stalled reports whether two turns running have added nothing.
func (m *Memory) Stalled() bool { return m.Idle >= 2 }

// Open returns the needs that no finding covers.
func (m *Memory) Open() []Need {
	return slices.DeleteFunc(slices.Clone(m.Needs), func(need Need) bool {
		return slices.ContainsFunc(m.Findings, func(f Finding) bool { return slices.ContainsFunc(f.Covers, need.metBy) })
	})
}

func (n Need) metBy(c Need) bool {
	return (c.Kind == n.Kind || c.Kind == NeedAny) && (c.Occasion == "" || n.Occasion == "" || c.Occasion == n.Occasion)
}

// Coverage is the share of the needs that have evidence.
func (m *Memory) Coverage() float64 {
	if len(m.Needs) == 0 {
		return 1
	}
	return 1 - float64(len(m.Open()))/float64(len(m.Needs))
}

// Keys returns where the findings are stored, in order.
func (m *Memory) Keys() []string {
	keys := make([]string, len(m.Findings))
	for i, f := range m.Findings {
		keys[i] = f.Key
	}
	return keys
}
