package rules

import (
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/tool"
)

// chief stays thin: the view has ranked, and subagents draft, search and compute.
func (d *decider) chief() agent.Action {
	opening := d.find(func(o tool.Output) bool { return o.Slice != nil })
	if opening == nil {
		if action, ok := d.dispatch(agent.Call{Name: tool.View}); ok {
			return action
		}
		return d.decline("rules.cannot")
	}
	s := opening.Slice
	if action, ok := d.dispatch(d.calls(s)...); ok {
		return action
	}

	confidence := 0.95
	switch kind := s.Question.Kind; {
	case len(d.cued()) > 0:
		confidence = d.relay()
	case kind == scope.KindView:
		d.ground(s)
		d.answer(s)
	case kind == scope.KindCommission:
		d.ground(s)
		d.propose(s)
	case s.Question.UnknownOccasion != "":
		d.say("answer.unknown_occasion", s.Question.UnknownOccasion)
	case len(s.Question.Words) > 0 && d.find(func(o tool.Output) bool { return o.Candidates != nil && o.Report == nil }) != nil:
		return d.describeCandidates()
	case d.find(d.fromSubagent) != nil:
		confidence = d.relay()
		if kind == scope.KindAnalyze && len(s.Question.Unapplied) > 0 {
			d.say("analyze.unapplied", strings.Join(s.Question.Unapplied, " "))
		}
	case kind == scope.KindAnalyze:
		return d.decline("rules.cannot_analyze")
	default:
		return d.decline("rules.cannot")
	}
	if s.Stamp.Behind {
		d.say("rules.behind", s.Stamp.LagSeconds/60)
	}
	return d.finish(confidence)
}

// ground says what an answer from the view rests on.
func (d *decider) ground(s *tool.Slice) {
	d.summary.Verified = []string{d.lang.Say("rules.read_view", s.Stamp.Version)}
	whole := s.Question.Filter.IsEmpty() && s.Question.Except.IsEmpty()
	if s.Due == nil && !s.Stamp.Pending && (s.Stamp.Version == 0 || whole && s.Total.Assets+s.Total.Expired == 0) {
		d.say("rules.empty_catalog")
	}
}

// calls returns what the question needs besides the view.
func (d *decider) calls(s *tool.Slice) []agent.Call {
	if cued := d.cued(); len(cued) > 0 {
		return cued
	}
	open := d.Memory.Open()
	if len(open) == 0 || open[0].Kind == agent.NeedAnalysis && scriptFor(s.Question) == "" || open[0].Kind == agent.NeedCards && len(s.Question.Words) == 0 {
		return nil
	}
	call := agent.Call{Name: d.registry.Provider(d.manifest, open[0].Kind)}
	if open[0].Kind != agent.NeedDrafts || s.Question.Count > 0 {
		return []agent.Call{call}
	}
	// Occasions are independent, so each gets a Commission of its own.
	var calls []agent.Call
	for _, g := range s.Pressing {
		i := slices.IndexFunc(calls, func(c agent.Call) bool { return c.Scope.Occasions[0] == g.Occasion })
		if i < 0 {
			call.Scope = catalog.Filter{Occasions: []string{g.Occasion}}
			i, calls = len(calls), append(calls, call)
		}
		calls[i].Scope.Locales = append(calls[i].Scope.Locales, g.Locale)
	}
	return calls
}

// cued returns a call for each subagent that has one of its cues in the question.
func (d *decider) cued() (calls []agent.Call) {
	question := strings.ToLower(d.Task.Objective)
	for _, id := range d.manifest.Subagents {
		m, _ := d.registry.Get(id)
		if slices.ContainsFunc(m.Cues, func(cue string) bool { return strings.Contains(question, strings.ToLower(cue)) }) {
			calls = append(calls, agent.Call{Name: id})
		}
	}
	return calls
}

func (d *decider) fromSubagent(o tool.Output) bool {
	return slices.Contains(d.manifest.Subagents, o.Call.Name)
}

// relay passes on what the subagents found, and is as sure as the least sure of them.
func (d *decider) relay() (confidence float64) {
	confidence = 1
	for _, o := range d.read {
		switch {
		case !d.fromSubagent(o):
			continue
		case o.Report.Stop.Done():
			d.sentences = append(d.sentences, o.Report.Answer)
		default:
			d.say("rules.child_stopped", o.Call.Name, d.lang.Stop(string(o.Report.Stop)))
		}
		d.cite(o.Issued...)
		confidence = min(confidence, o.Report.Confidence)
	}
	if len(d.sentences) == 0 {
		d.say("rules.no_turn")
		return 0
	}
	return confidence
}
