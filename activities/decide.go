package activities

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/rules"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// Decision is a valid action, or the fault that kept the reply from being one.
type Decision struct {
	Action agent.Action `json:"action,omitzero"`
	Fault  string       `json:"fault,omitempty"`
	Model  string       `json:"model,omitempty"`
}

// Decide takes one turn: it renders working memory, asks the agent's adapter for
// an action, and validates the reply.
func (a *Agents) Decide(ctx context.Context, turn agent.Turn) (Decision, error) {
	registry, m, err := a.manifest(ctx, turn.Task.Setup, turn.Task.Agent)
	if err != nil {
		return Decision{}, err
	}
	read, err := run.Findings(ctx, a.DB, turn.Memory.Keys())
	if err != nil {
		return Decision{}, err
	}
	s := step(turn.Task, turn.Key, codeOf(turn))
	record := run.Turn{Agent: m.ID, Adapter: m.Adapter, Fallback: turn.Fallback}

	var d Decision
	if m.Adapter == agent.Rules {
		ref, err := catalog.Load(ctx, a.DB)
		if err != nil {
			return d, err
		}
		d.Action = rules.Decide(ref.Taxonomy, registry, m, turn, read)
		reply, _ := json.Marshal(d.Action)
		record.Reply = string(reply)
		return d, a.saveTurn(ctx, s, turn, record, d)
	}

	var readings []agent.Reading
	var issued []string
	for _, out := range read {
		readings, issued = append(readings, agent.Reading{Call: out.Call, Text: out.Text}), append(issued, out.Issued...)
	}
	record.System, record.Prompt = registry.System(m), registry.Prompt(m, turn, readings)
	if err := s.Started(ctx, a.DB, nil); err != nil {
		return d, err
	}
	ask := a.askModel
	if m.Adapter == agent.Process {
		ask = a.askProcess
	}
	if err := ask(ctx, m, turn, m.ActionSchema(turn, issued), &record); err != nil {
		return d, err
	}
	d.Action, err = parse(record, m, issued)
	if err == nil && d.Action.Kind == agent.Dispatch && turn.Of == 1 && turn.Fault == "" {
		err = errors.New("you have only this turn, so finish or abort") // after a longer loop, it has simply run out
	}
	if err != nil {
		const faultTokens = 120
		record.Fault = agent.Clip(err.Error(), faultTokens)
	}
	d.Fault, d.Model = record.Fault, record.Model
	return d, a.saveTurn(ctx, s, turn, record, d)
}

func codeOf(turn agent.Turn) ledger.Code {
	switch {
	case turn.Fault != "":
		return ledger.StepRepair
	case turn.Draft != "":
		return ledger.StepReflect
	}
	return ledger.StepDecide
}

func parse(record run.Turn, m agent.Manifest, issued []string) (agent.Action, error) {
	if record.Fault != "" {
		return agent.Action{}, errors.New(record.Fault)
	}
	reply, err := model.ExtractJSON(record.Reply)
	if err != nil {
		return agent.Action{}, err
	}
	return agent.ParseAction(reply, m, issued)
}

func (a *Agents) askModel(ctx context.Context, m agent.Manifest, turn agent.Turn, schema json.RawMessage, record *run.Turn) error {
	settings, err := a.Config.Chat(m.Model)
	if err == nil && turn.Fallback {
		settings, err = a.Config.Chat(settings.Fallback)
	}
	if err != nil {
		return err
	}
	task := turn.Task
	own := spend.Account{ID: "agent " + task.Path, Setting: "agents." + m.ID + ".max_tokens", Cap: spend.Cap{Tokens: m.MaxTokens}}
	if task.Depth == 0 {
		own.Cap.Tokens = max(own.Cap.Tokens, task.MaxTokens)
	}
	reply, err := a.Models.Chat(ctx, settings,
		model.Bill{Key: turn.Key, JobID: task.Setup.RunID, Agent: m.ID, Accounts: []spend.Account{own, task.Setup.Budget}},
		model.Chat{System: record.System, User: record.Prompt, Schema: schema, MaxOutput: m.MaxOutputTokens})
	record.Reply, record.Model, record.Fault = reply.Text, reply.Revision, reply.Defect
	return err
}

func (a *Agents) saveTurn(ctx context.Context, s ledger.Step, turn agent.Turn, record run.Turn, d Decision) error {
	var calls []string
	for _, call := range d.Action.Calls {
		calls = append(calls, call.Name)
	}
	batch := &pgx.Batch{}
	s.Start(batch, nil)
	run.SaveTurn(batch, s.RunID, turn.Key, record)
	s.Finish(batch, struct {
		Turn     int              `json:"turn"`
		Action   agent.ActionKind `json:"action,omitempty"`
		Calls    []string         `json:"calls,omitempty"`
		Invalid  bool             `json:"invalid,omitempty"`
		Adapter  agent.Adapter    `json:"adapter"`
		Model    string           `json:"model,omitempty"`
		Fallback bool             `json:"fallback,omitempty"`
		Session  string           `json:"session,omitempty"`
	}{turn.Number, d.Action.Kind, calls, d.Fault != "", record.Adapter, record.Model, record.Fallback, record.Session})
	return a.write(ctx, batch)
}
