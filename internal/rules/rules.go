// Package rules is the adapter that needs no model. It reads the same working
// memory as a model does and returns the same actions. It writes no greeting and no
// code, and says so when a question needs one of those.
package rules

import (
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Decide chooses one action. What an agent provides selects its policy.
func Decide(t *catalog.Taxonomy, registry *agent.Registry, m agent.Manifest, turn agent.Turn, read []tool.Output) agent.Action {
	d := decider{Turn: turn, taxonomy: t, registry: registry, manifest: m, read: read, lang: words.For(turn.Task.Setup.Question.Language)}
	switch m.Provides {
	case agent.NeedView:
		return d.chief()
	case agent.NeedDrafts:
		return d.commission()
	case agent.NeedCards:
		return d.explore()
	case agent.NeedAnalysis:
		return d.analyze()
	}
	return agent.Action{Kind: agent.Abort, Reason: d.lang.Say("rules.needs_model", m.ID)}
}

type decider struct {
	agent.Turn
	taxonomy *catalog.Taxonomy
	registry *agent.Registry
	manifest agent.Manifest
	read     []tool.Output
	lang     words.Language

	sentences []string
	evidence  []string
	summary   agent.Summary
}

// find returns the latest output that passes the test, or nil.
func (d *decider) find(test func(tool.Output) bool) *tool.Output {
	for i, o := range slices.Backward(d.read) {
		if test(o) {
			return &d.read[i]
		}
	}
	return nil
}

// dispatch returns the action for those of the calls that are granted and not yet
// made. It reports false when there is none, or no turn left to read their results.
func (d *decider) dispatch(calls ...agent.Call) (agent.Action, bool) {
	calls = slices.DeleteFunc(calls, func(c agent.Call) bool {
		return !slices.Contains(d.manifest.Callable(), c.Name) || d.find(func(o tool.Output) bool { return o.Call.Name == c.Name }) != nil
	})
	return agent.Action{Kind: agent.Dispatch, Calls: calls}, len(calls) > 0 && !d.Last()
}

func (d *decider) say(key string, args ...any) {
	d.sentences = append(d.sentences, d.lang.Say(key, args...))
}

// cite notes evidence, if a tool issued it to this agent.
func (d *decider) cite(ids ...string) {
	for _, id := range ids {
		if !slices.Contains(d.evidence, id) && d.find(func(o tool.Output) bool { return slices.Contains(o.Issued, id) }) != nil {
			d.evidence = append(d.evidence, id)
		}
	}
}

func (d *decider) finish(confidence float64) agent.Action {
	return agent.Action{
		Kind: agent.Finish, Answer: strings.Join(d.sentences, " "), Evidence: d.evidence,
		Confidence: confidence, Summary: d.summary.Lists(),
	}
}

func (d *decider) decline(key string) agent.Action {
	d.say(key)
	d.summary.NotDone = append(d.summary.NotDone, d.lang.Say("rules.not_answered"))
	d.say("rules.configure_model")
	action := d.finish(0)
	action.Declined = true
	return action
}

func (d *decider) name(axis catalog.Axis, id string) string {
	return d.taxonomy.Name(axis, id, string(d.lang))
}

func (d *decider) names(axis catalog.Axis, ids []string) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = d.name(axis, id)
	}
	return d.lang.List(names)
}
