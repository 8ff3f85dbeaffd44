package tool

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Report is how an agent ended, in full. Its parent's prompt gets only Output.Text.
type Report struct {
	Stop       agent.Stop    `json:"stop"`
	Answer     string        `json:"answer"`
	Confidence float64       `json:"confidence"`
	Summary    agent.Summary `json:"summary"`
	Evidence   []string      `json:"evidence"`
	Error      string        `json:"error,omitempty"`
	RanOut     bool          `json:"ran_out,omitempty"` // it, or an agent below it, used up the shared budget
	Adapter    agent.Adapter `json:"adapter"`
	Version    int           `json:"version"` // of its manifest
	Model      string        `json:"model,omitempty"`
	ViewHit    bool          `json:"view_hit"`
	View       *view.Stamp   `json:"view,omitempty"`
}

// Conclude turns an agent's last action and what it read into the one output that
// leaves it. This is the context firewall: Text is all that a parent's model sees.
func Conclude(t *catalog.Taxonomy, task agent.Task, m agent.Manifest, r Report, result json.RawMessage, read []Output) Output {
	out := Output{Call: agent.Call{Name: task.Agent, Input: task.Objective, Scope: task.Scope}, Report: &r}
	out.Failed = r.Stop.Failed()
	r.RanOut = r.Stop == agent.OutOfBudget

	kind, lang := task.Setup.Question.Kind, words.For(task.Setup.Question.Language)
	r.ViewHit = kind == scope.KindView || kind == scope.KindCommission
	var own, children brief.Plan
	for _, o := range read {
		switch {
		case o.Report != nil:
			r.RanOut = r.RanOut || o.Report.RanOut
			r.ViewHit = r.ViewHit && (o.Plan != nil || o.Call.Name == Recall)
			if !o.Report.Stop.Done() {
				stopped := lang.Say("rules.child_stopped", o.Call.Name, lang.Stop(string(o.Report.Stop)))
				r.Summary.NotDone = append(r.Summary.NotDone, strings.TrimSpace(stopped+" "+o.Report.Error))
			}
			if o.Plan != nil {
				children = join(children, *o.Plan)
			}
		case o.Plan != nil:
			own = *o.Plan
		case o.Slice != nil && r.View == nil:
			r.View, r.ViewHit = &o.Slice.Stamp, r.ViewHit || o.Candidates != nil
		case o.Candidates != nil || o.Analysis != nil:
			r.ViewHit = false
		}
		if out.Candidates == nil && o.Slice == nil {
			out.Candidates = o.Candidates
		}
		if o.Table != nil && (out.Table == nil || o.Slice == nil) {
			out.Table = o.Table
		}
	}
	if m.Provides == agent.NeedDrafts || len(children.Drafts)+len(children.Refused) > 0 {
		plan := join(direct(t, own, result), children)
		if out.Failed {
			plan = brief.Plan{}
		}
		out.Plan = &plan
	}
	if r.Stop == agent.Answered {
		out.Covers = covers(m, task, read)
	}
	out.Text, out.Issued = r.forParent(out.Plan)
	return out
}

// covers vouches only for what the agent's own tools brought back, if it has any.
func covers(m agent.Manifest, task agent.Task, read []Output) (needs []agent.Need) {
	if m.Provides == "" {
		return agent.Over(agent.NeedAny, task.Scope.Occasions)
	}
	if len(m.Tools)+len(m.Opening) == 0 {
		return agent.Over(m.Provides, task.Scope.Occasions)
	}
	for _, o := range read {
		for _, need := range o.Covers {
			if need.Kind == m.Provides && !slices.Contains(needs, need) {
				needs = append(needs, need)
			}
		}
	}
	return needs
}

// join adds plan b to plan a. Where both draft the same cards, b's draft stands.
func join(a, b brief.Plan) brief.Plan {
	a.Drafts = slices.DeleteFunc(slices.Clone(a.Drafts), func(old brief.Brief) bool {
		return slices.ContainsFunc(b.Drafts, func(d brief.Brief) bool { return d.Cell == old.Cell && d.EventDate == old.EventDate })
	})
	return brief.Plan{Drafts: slices.Concat(a.Drafts, b.Drafts), Gaps: slices.Concat(a.Gaps, b.Gaps), Refused: slices.Concat(a.Refused, b.Refused)}
}

// direct adds the directions in a finish's result to the drafts that they number.
func direct(t *catalog.Taxonomy, plan brief.Plan, result json.RawMessage) brief.Plan {
	var written struct {
		Directions []struct {
			Draft     int
			Direction string
		}
	}
	if json.Unmarshal(result, &written) != nil {
		return plan // this agent's result is about something else
	}
	const directionTokens = 400
	plan.Drafts = slices.Clone(plan.Drafts)
	directed := map[int]bool{}
	for _, w := range written.Directions {
		if w.Draft < 1 || w.Draft > len(plan.Drafts) || directed[w.Draft] {
			continue
		}
		directed[w.Draft] = true
		var err error
		if plan.Drafts[w.Draft-1], err = plan.Drafts[w.Draft-1].Direct(t, agent.Clip(w.Direction, directionTokens)); err != nil {
			plan.Refused = append(plan.Refused, err.Error())
		}
	}
	return plan
}

// forParent fits the report into agent.FirewallTokens. An agent that failed passes
// up the kind of failure and no more, since its error can quote its transcript.
func (r Report) forParent(plan *brief.Plan) (text string, issued []string) {
	const evidenceTokens = 100
	head := fmt.Sprintf("%s, confidence %.2f", r.Stop, r.Confidence)
	if plan != nil {
		head += fmt.Sprintf("; drafted %s, %s", words.Count(len(plan.Drafts), "brief"), brief.Cards(brief.Total(plan.Drafts)))
	}
	var tail string
	for _, id := range r.Evidence {
		if longer := tail + " [" + id + "]"; agent.Tokens(longer) <= evidenceTokens {
			tail, issued = longer, append(issued, id)
		}
	}
	body := r.Answer
	if len(r.Summary.Open) > 0 {
		body += " Open: " + strings.Join(r.Summary.Open, " ")
	}
	return head + "\n" + oneLine(body, agent.FirewallTokens-agent.Tokens(head+"\n"+tail)) + tail, issued
}
