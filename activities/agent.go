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
	Memory  agent.Memory  `json:"memory"`
	Calls   []agent.Call  `json:"calls,omitempty"` // still to make before the first turn
}

// BeginAgent records that an agent has started, and runs its quick opening tools in
// the same step and the same transaction.
func (a *Agents) BeginAgent(ctx context.Context, task agent.Task) (Opening, error) {
	registry, m, err := a.manifest(ctx, task.Setup, task.Agent)
	if err != nil {
		return Opening{}, err
	}
	o := Opening{Profile: registry.Profile(m, task), Memory: agent.Memory{Needs: m.Needs(task)}}
	if a.Config.Embedding.Configured() {
		o.Profile.Slow = append(o.Profile.Slow, tool.Search, tool.Recall)
	}
	if chat, err := a.Config.Chat(m.Model); err == nil && m.Adapter == agent.OpenAI {
		o.Profile.Fallback = chat.Fallback != ""
	}

	batch := &pgx.Batch{}
	step(task, task.Path, ledger.StepAgent).Start(batch, struct {
		Adapter  agent.Adapter  `json:"adapter"`
		Version  int            `json:"version"`
		Depth    int            `json:"depth"`
		Scope    catalog.Filter `json:"scope"`
		MaxLoops int            `json:"max_loops"`
	}{m.Adapter, m.Version, task.Depth, task.Scope.Lists(), o.Profile.MaxLoops})
	for i, name := range openingOf(registry, m, task) {
		call := ToolCall{Task: task, Key: task.CallKey(0, i, name), Call: agent.Call{Name: name}}
		// From the first call that is slow or fails, the loop makes them, with its retries.
		if len(o.Calls) == 0 && !slices.Contains(slices.Concat(o.Profile.Slow, m.Subagents), name) {
			if finding, err := a.runTool(ctx, batch, m, call); err == nil {
				o.Memory.Findings = append(o.Memory.Findings, finding)
				continue
			}
		}
		o.Calls = append(o.Calls, call.Call)
	}
	return o, a.write(ctx, batch)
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

func (c ToolCall) step() ledger.Step {
	s := step(c.Task, c.Key, ledger.StepTool)
	s.Tool = c.Call.Name
	return s
}

// CallTool runs a tool and stores what it returned.
func (a *Agents) CallTool(ctx context.Context, in ToolCall) (agent.Finding, error) {
	registry, m, err := a.manifest(ctx, in.Task.Setup, in.Task.Agent)
	if err != nil {
		return agent.Finding{}, err
	}
	if t, _ := registry.Tool(in.Call.Name); t.Slow {
		if err := in.step().Started(ctx, a.DB, nil); err != nil {
			return agent.Finding{}, err
		}
	}
	batch := &pgx.Batch{}
	finding, err := a.runTool(ctx, batch, m, in)
	if err != nil {
		return finding, err
	}
	return finding, a.write(ctx, batch)
}

// runTool runs a tool, and queues the saving of its step and its output.
func (a *Agents) runTool(ctx context.Context, batch *pgx.Batch, m agent.Manifest, in ToolCall) (agent.Finding, error) {
	out, err := a.Tools.Call(ctx, tool.Request{Key: in.Key, Task: in.Task, Manifest: m, Call: in.Call})
	if err != nil {
		return agent.Finding{}, err
	}
	s := in.step()
	s.Start(batch, nil) // first, so that parallel calls take the run's lock before any evidence row's
	finding := run.SaveFinding(batch, s.RunID, in.Key, in.Task.Agent, in.Task.Depth, out)
	finding.Signature = in.Call.Signature()
	s.Finish(batch, struct {
		Failed   bool     `json:"failed,omitempty"`
		Tokens   int      `json:"tokens"`
		Evidence []string `json:"evidence,omitempty"`
	}{out.Failed, agent.Tokens(out.Text), out.Issued})
	return finding, nil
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
