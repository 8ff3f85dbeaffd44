// Package tool is what agents can look at. Every tool reads through a connection on
// which Postgres refuses writes, and issues evidence ids for what it really returned.
package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/view"
)

// The tools' names.
const (
	View   = "view"
	Recall = "recall"
	Search = "search"
	Cards  = "cards"
	Draft  = "draft"
	Script = "script"
)

type definition struct {
	agent.Tool
	run func(*Box, context.Context, Request, *Output) error
}

var definitions = []definition{
	{agent.Tool{Name: View, Input: "question", Help: "counts, share rates, gaps and dates"}, (*Box).view},
	{agent.Tool{Name: Recall, Input: "topic", Help: "lessons learned"}, (*Box).recall},
	{agent.Tool{Name: Search, Input: "words", Help: "ids and titles of the nearest cards"}, (*Box).search},
	{agent.Tool{Name: Cards, Input: "id,id", Help: "text, score, shares and origin of up to 5 cards"}, (*Box).cards},
	{agent.Tool{Name: Draft, Help: "drafts briefs, in place of your earlier ones"}, (*Box).draft},
	{agent.Tool{Name: Script, Slow: true, Input: "source or name", Help: "runs TypeScript, or coverage-grid, theme-lift or freshness-decay"}, (*Box).script},
}

// All describes every tool.
func All() []agent.Tool {
	tools := make([]agent.Tool, len(definitions))
	for i, d := range definitions {
		tools[i] = d.Tool
	}
	return tools
}

// Box holds what the tools need.
type Box struct {
	Desk    brief.Desk // on a read-only pool
	Config  *config.Config
	Models  *model.Client
	Sandbox *sandbox.Sandbox
}

// NewBox returns a box that reads through readOnly. Only the metering of its
// embedding requests writes, through db.
func NewBox(cfg *config.Config, db, readOnly *pgxpool.Pool) *Box {
	return &Box{
		Desk: brief.Desk{DB: readOnly, Views: &view.Reader{}}, Config: cfg,
		Models: model.NewClient(db, cfg.Budget.Month, cfg.Zone), Sandbox: sandbox.New(cfg.Sandbox),
	}
}

// Request is one call of one agent. Its Key is the call's place in the run.
type Request struct {
	Key      string
	Task     agent.Task
	Manifest agent.Manifest
	Call     agent.Call
	scope    catalog.Filter // the task's, narrowed by the call
	ref      *catalog.Reference
}

// named returns the call's scope, in the names that it was given. Whoever drafts may
// narrow what the founder's question named, but not put something else in its place.
func (r Request) named() catalog.Filter {
	scope, asked := r.Task.Narrow(r.Call), r.Task.Setup.Question.Filter
	if r.Manifest.Provides != agent.NeedDrafts && r.Call.Name != Draft {
		return scope
	}
	for _, axis := range catalog.Axes {
		values := slices.DeleteFunc(slices.Clone(*scope.At(axis)), func(name string) bool { return !asked.Allows(axis, r.ref.Taxonomy.Canonical(axis, name)) })
		if len(values) == 0 {
			values = *asked.At(axis)
		}
		*scope.At(axis) = values
	}
	return scope
}

// Evidence is one thing that a tool returned, under the id by which it is cited.
type Evidence struct {
	ID   string          `json:"id"`
	Text string          `json:"text"`
	Data json.RawMessage `json:"data"`
}

// Output is what a tool or a subagent returned.
type Output struct {
	Call   agent.Call   `json:"call"`
	Failed bool         `json:"failed,omitempty"`
	Text   string       `json:"text"`             // all that a model sees of it
	Issued []string     `json:"issued,omitempty"` // the evidence ids in Text
	Covers []agent.Need `json:"covers,omitempty"`

	// The same facts for code, which never parses Text.
	Slice      *Slice             `json:"slice,omitempty"`
	Candidates *view.CandidateSet `json:"candidates,omitempty"`
	Plan       *brief.Plan        `json:"plan,omitempty"`
	Analysis   *Analysis          `json:"analysis,omitempty"`
	Table      *Table             `json:"table,omitempty"`
	Report     *Report            `json:"report,omitempty"`

	Evidence []Evidence `json:"-"` // stored apart, since it outlives the transcript
}

// Call runs a tool. A mistake in the call is the agent's to read and mend, so it
// comes back as a failed Output and not as an error.
func (b *Box) Call(ctx context.Context, req Request) (out Output, err error) {
	i := slices.IndexFunc(definitions, func(d definition) bool { return d.Name == req.Call.Name })
	if i < 0 {
		return out, fault.New(fault.Invalid, "this binary has no tool %q", req.Call.Name)
	}
	if req.ref, err = catalog.Load(ctx, b.Desk.DB); err != nil {
		return out, err
	}
	out.Call = req.Call
	if req.scope, err = b.Resolve(ctx, req.ref.Taxonomy, req.named()); err == nil {
		err = definitions[i].run(b, ctx, req, &out)
	}
	if code := fault.CodeOf(err); code == fault.Invalid || code == fault.ScriptFailed {
		return Output{Call: req.Call, Failed: true, Text: "error: " + agent.Clip(postgres.Text(err.Error()), agent.FirewallTokens)}, nil
	}
	out.Text = strings.TrimSpace(out.Text)
	return out, err
}

func (o *Output) printf(format string, args ...any) { o.Text += fmt.Sprintf(format, args...) + "\n" }

// cite prints a line of evidence and issues its id.
func (o *Output) cite(id, text string, data any) {
	o.printf("[%s] %s", id, text)
	o.keep(id, text, data)
	if !slices.Contains(o.Issued, id) {
		o.Issued = append(o.Issued, id)
	}
}

// keep stores evidence that code cites, without showing it to the agent.
func (o *Output) keep(id, text string, data any) {
	document, err := json.Marshal(data)
	if err != nil {
		document = []byte("null")
	}
	o.Evidence = slices.DeleteFunc(o.Evidence, func(e Evidence) bool { return e.ID == id })
	o.Evidence = append(o.Evidence, Evidence{ID: id, Text: text, Data: document})
}

// oneLine fits catalog text onto a line of a prompt.
func oneLine(text string, tokens int) string {
	return agent.Clip(strings.Join(strings.Fields(text), " "), tokens)
}

func first[T any](items []T, n int) []T { return items[:min(len(items), n)] }
