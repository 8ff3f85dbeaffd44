package activities

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/tool"
)

// Agents are the steps of the agent loop.
type Agents struct{ *Env }

func step(task agent.Task, key string, code ledger.Code) ledger.Step {
	return ledger.Step{RunID: task.Setup.RunID, Agent: task.Agent, ID: key, Code: code}
}

// Opening is what an agent starts its loop with.
type Opening struct {
	Profile agent.Profile `json:"profile"`
	Needs   []agent.Need  `json:"needs,omitempty"`
	Calls   []agent.Call  `json:"calls,omitempty"` // to make before the first turn
}

// BeginAgent records that an agent has started, and returns its limits.
func (a *Agents) BeginAgent(ctx context.Context, task agent.Task) (Opening, error) {
	registry, m, err := a.manifest(ctx, task.Setup, task.Agent)
	if err != nil {
		return Opening{}, err
	}
	o := Opening{Profile: registry.Profile(m, task), Needs: m.Needs(task)}
	if a.Config.Embedding.Configured() {
		o.Profile.Slow = append(o.Profile.Slow, tool.Search, tool.Recall)
	}
	if chat, err := a.Config.Chat(m.Model); err == nil && m.Adapter == agent.OpenAI {
		o.Profile.Fallback = chat.Fallback != ""
	}
	for _, name := range openingOf(registry, m, task) {
		o.Calls = append(o.Calls, agent.Call{Name: name})
	}
	return o, step(task, task.Path, ledger.StepAgent).Started(ctx, a.DB, struct {
		Adapter  agent.Adapter  `json:"adapter"`
		Version  int            `json:"version"`
		Depth    int            `json:"depth"`
		Scope    catalog.Filter `json:"scope"`
		MaxLoops int            `json:"max_loops"`
	}{m.Adapter, m.Version, task.Depth, task.Scope.Lists(), o.Profile.MaxLoops})
}

// openingOf returns the tools and subagents whose results are in an agent's first prompt.
func openingOf(registry *agent.Registry, m agent.Manifest, task agent.Task) []string {
	manual, drafter := task.Setup.Mode == agent.Manual, registry.Provider(m, agent.NeedDrafts)
	switch {
	case !m.Leads(task):
	case manual && task.Setup.Question.Kind == scope.KindExplore:
		return append(slices.Clip(m.Opening), tool.Search)
	case !manual && drafter != "" && tool.OrderOf(task.Setup, task.Scope).Explicit():
		return append(slices.Clip(m.Opening), drafter) // the founder has decided what to make
	}
	return m.Opening
}

// ToolCall is one call of one agent, at its place in the run.
type ToolCall struct {
	Task agent.Task `json:"task"`
	Key  string     `json:"key"`
	Call agent.Call `json:"call"`
}

// CallTool runs a tool and stores what it returned.
func (a *Agents) CallTool(ctx context.Context, in ToolCall) (agent.Finding, error) {
	registry, m, err := a.manifest(ctx, in.Task.Setup, in.Task.Agent)
	if err != nil {
		return agent.Finding{}, err
	}
	s := step(in.Task, in.Key, ledger.StepTool)
	s.Tool = in.Call.Name
	if t, _ := registry.Tool(s.Tool); t.Slow {
		if err := s.Started(ctx, a.DB, nil); err != nil {
			return agent.Finding{}, err
		}
	}
	out, err := a.Tools.Call(ctx, tool.Request{Key: in.Key, Task: in.Task, Manifest: m, Call: in.Call})
	if err != nil {
		return agent.Finding{}, err
	}

	batch := &pgx.Batch{}
	s.Start(batch, nil) // first, so that parallel calls take the run's lock before any evidence row's
	finding := run.SaveFinding(batch, s.RunID, in.Key, in.Task.Agent, in.Task.Depth, out)
	s.Finish(batch, struct {
		Failed   bool     `json:"failed,omitempty"`
		Tokens   int      `json:"tokens"`
		Evidence []string `json:"evidence,omitempty"`
	}{out.Failed, agent.Tokens(out.Text), out.Issued})
	return finding, a.write(ctx, batch)
}

// FailedCall is a call that returned nothing at all.
type FailedCall struct {
	ToolCall
	Stop  agent.Stop `json:"stop"`
	Error string     `json:"error"`
}

// NoteFailedCall stores a failure in place of a call's output, so that the agent
// reads of it and goes on.
func (a *Agents) NoteFailedCall(ctx context.Context, in FailedCall) (agent.Finding, error) {
	batch := &pgx.Batch{}
	out := tool.Output{Call: in.Call, Failed: true, Text: "failed: " + string(in.Stop), Report: &tool.Report{Stop: in.Stop, Error: in.Error, RanOut: in.Stop == agent.OutOfBudget}}
	finding := run.SaveFinding(batch, in.Task.Setup.RunID, in.Key+resultSuffix, in.Task.Agent, in.Task.Depth, out)
	return finding, a.write(ctx, batch)
}

// resultSuffix sorts an agent's result after its turns, whose keys go on with digits.
const resultSuffix = "/result"

// Ending is how an agent's loop ended.
type Ending struct {
	Task   agent.Task   `json:"task"`
	Memory agent.Memory `json:"memory"`
	Stop   agent.Stop   `json:"stop"`
	Last   Decision     `json:"last"` // its last finish, if it made one
	Error  string       `json:"error,omitempty"`
}

// EndAgent stores an agent's result, cut to what its parent may read.
func (a *Agents) EndAgent(ctx context.Context, in Ending) (agent.Result, error) {
	task, action := in.Task, in.Last.Action
	_, m, err := a.manifest(ctx, task.Setup, task.Agent)
	if err != nil {
		return agent.Result{}, err
	}
	ref, err := catalog.Load(ctx, a.DB)
	if err != nil {
		return agent.Result{}, err
	}
	read, err := run.Findings(ctx, a.DB, in.Memory.Keys())
	if err != nil {
		return agent.Result{}, err
	}
	result := agent.Result{
		Stop: in.Stop, Confidence: min(action.Confidence, in.Memory.Coverage()), Open: in.Memory.Open(), Value: action.Result, Error: in.Error,
	}
	out := tool.Conclude(ref.Taxonomy, task, m, tool.Report{
		Stop: in.Stop, Answer: action.Answer, Confidence: result.Confidence, Summary: action.Summary, Error: in.Error,
		Evidence: slices.Compact(action.Evidence), Adapter: m.Adapter, Version: m.Version, Model: in.Last.Model,
	}, action.Result, read)

	batch := &pgx.Batch{}
	result.Finding = run.SaveFinding(batch, task.Setup.RunID, task.Path+resultSuffix, task.Agent, task.Depth-1, out)
	result.Finding.Changed = !m.ReadOnly
	step(task, task.Path, ledger.StepAgent).Finish(batch, struct {
		Stop       agent.Stop `json:"stop"`
		Confidence float64    `json:"confidence"`
		Tokens     int        `json:"tokens"` // of the result
	}{in.Stop, result.Confidence, agent.Tokens(out.Text)})
	return result, a.write(ctx, batch)
}
