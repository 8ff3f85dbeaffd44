package rules

import (
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/tool"
)

func (d *decider) commission() agent.Action {
	if action, ok := d.dispatch(agent.Call{Name: tool.Draft}); ok {
		return action
	}
	drafted := d.find(func(o tool.Output) bool { return o.Plan != nil })
	if drafted == nil {
		return agent.Action{Kind: agent.Abort, Reason: d.lang.Say("rules.no_turn")}
	}
	d.say("rules.drafted", len(drafted.Plan.Drafts), brief.Total(drafted.Plan.Drafts))
	d.sentences = append(d.sentences, drafted.Plan.Refused...)
	d.cite(drafted.Issued...)
	return d.finish(0.95)
}

// handful is how many matches are few enough to open and to name one by one.
const handful = 3

func (d *decider) explore() agent.Action {
	if action, ok := d.dispatch(agent.Call{Name: tool.Search}); ok {
		return action
	}
	if found := d.find(func(o tool.Output) bool { return o.Candidates != nil }); found != nil {
		var ids []string
		for _, c := range found.Candidates.Matches() {
			ids = append(ids, c.ID)
		}
		if action, ok := d.dispatch(agent.Call{Name: tool.Cards, Input: strings.Join(ids, ",")}); ok && len(ids) > 0 && len(ids) <= handful {
			return action
		}
	}
	return d.describeCandidates()
}

// describeCandidates says what a search found, and that nothing has read the cards.
func (d *decider) describeCandidates() agent.Action {
	found := d.find(func(o tool.Output) bool { return o.Candidates != nil && o.Report == nil })
	if found == nil {
		return d.decline("rules.cannot")
	}
	set := found.Candidates
	matches := set.Matches()
	switch {
	case len(set.Candidates) == 0 && set.Behind == 0:
		d.say("explore.empty")
	case len(matches) == 0 && set.Behind > 0:
		d.say("explore.none_yet", set.Words)
	case len(matches) == 0:
		d.say("explore.none", set.Words)
	default:
		var named []string
		for _, c := range matches[:min(len(matches), handful)] {
			named = append(named, c.ID+" ("+strconv.Quote(agent.Clip(c.Title, 16))+")")
			d.cite(tool.AssetEvidenceID(c.ID))
		}
		key := "explore.found"
		if len(matches) == tool.SearchLimit {
			key = "explore.found_many"
		}
		d.say(key, len(matches), set.Words, d.lang.List(named))
	}
	if set.Behind > 0 {
		d.say("explore.behind", set.Behind)
	}
	d.say("explore.words_only")
	d.say("rules.configure_model")
	d.summary.NotDone = []string{d.lang.Say("explore.not_read")}
	return d.finish(0.7)
}

// scriptFor returns the bundled script that answers an analysis question, or "".
func scriptFor(q scope.Question) string {
	switch q.Topic {
	case scope.TopicGrid:
		return "coverage-grid"
	case scope.TopicLift:
		return "theme-lift"
	case scope.TopicDecay:
		return "freshness-decay"
	}
	return ""
}

func (d *decider) analyze() agent.Action {
	script := scriptFor(d.Task.Setup.Question)
	if script == "" {
		return d.decline("rules.cannot_analyze")
	}
	if action, ok := d.dispatch(agent.Call{Name: tool.Script, Input: script}); ok {
		return action
	}
	ran := d.find(func(o tool.Output) bool { return o.Call.Name == tool.Script })
	switch {
	case ran == nil:
		return agent.Action{Kind: agent.Abort, Reason: d.lang.Say("rules.no_turn")}
	case ran.Failed:
		return agent.Action{Kind: agent.Abort, Reason: ran.Text}
	}
	d.say("analyze.ran", d.lang.Say("script."+script))
	d.sentences = append(d.sentences, ran.Analysis.Summary)
	d.cite(ran.Issued...)
	return d.finish(0.9)
}
