package run

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/spend"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Run is a run as people and programs read it.
type Run struct {
	ID         string        `json:"id"`
	Agent      string        `json:"agent"`
	Question   string        `json:"question"`
	Language   string        `json:"language"`
	Status     ledger.Status `json:"status"`
	StopReason agent.Stop    `json:"stop_reason"`
	Error      string        `json:"error,omitempty"`
	Mode       agent.Mode    `json:"mode"`
	AsOf       date.Date     `json:"as_of"`

	Adapter        agent.Adapter `json:"adapter"`
	AdapterVersion string        `json:"adapter_version"`
	AgentVersion   int           `json:"agent_version"`
	Model          string        `json:"model,omitempty"` // the revision that gave the answer

	Answer     string        `json:"answer"`
	Table      *tool.Table   `json:"table,omitempty"`
	Confidence float64       `json:"confidence"`
	Evidence   []string      `json:"evidence"`
	ViewHit    bool          `json:"view_hit"`
	View       *view.Stamp   `json:"view,omitempty"`
	Scope      Scope         `json:"scope"`
	Summary    agent.Summary `json:"summary"`

	Briefs   []brief.Brief    `json:"briefs"`
	Gate     *Gate            `json:"gate,omitempty"`
	Verdicts []brief.Decision `json:"verdicts"`
	Usage    spend.Usage      `json:"usage"`
	Budget   spend.Cap        `json:"budget"`

	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
}

// Scope is what the question named.
type Scope struct {
	catalog.Filter
	Except catalog.Filter  `json:"except,omitzero"`
	Period *catalog.Period `json:"period"`
}

// Gate is the proposal that a run waits on.
type Gate struct {
	WorkflowID string       `json:"workflow_id"`
	Round      int          `json:"round"`
	Digest     string       `json:"digest"`
	Reason     brief.Reason `json:"reason"`
	ExpiresAt  time.Time    `json:"expires_at"`
	Production *spend.Cap   `json:"production,omitempty"` // the most that approving may spend
}

// Get returns one run. q should be a snapshot.
func Get(ctx context.Context, q postgres.Querier, id string) (Run, error) {
	stored, err := Load(ctx, q, id)
	if err != nil {
		return Run{}, err
	}
	runs, err := assemble(ctx, q, []Stored{stored})
	if err != nil {
		return Run{}, err
	}
	return runs[0], nil
}

// Query selects runs. An empty Status selects all.
type Query struct {
	Status ledger.Status
	ledger.Page
}

// List returns runs, newest first. q should be a snapshot.
func List(ctx context.Context, q postgres.Querier, query Query) ([]Run, error) {
	if err := query.Status.Validate(); err != nil {
		return nil, err
	}
	before, err := query.Before(ctx, q, `SELECT created_at FROM jobs WHERE id = $1`)
	if err != nil {
		return nil, err
	}
	stored, err := postgres.All[Stored](ctx, q, selectRuns+`
		WHERE $1 IN ('', status) AND created_at < coalesce($2::timestamptz, 'infinity')
		ORDER BY created_at DESC LIMIT $3`, query.Status, before, query.Size())
	if err != nil {
		return nil, err
	}
	return assemble(ctx, q, stored)
}

func assemble(ctx context.Context, q postgres.Querier, stored []Stored) ([]Run, error) {
	runs, ids, byID := make([]Run, len(stored)), make([]string, len(stored)), map[string]*Run{}
	for i, s := range stored {
		runs[i], ids[i], byID[s.ID] = s.run(), s.ID, &runs[i]
	}
	usage, err := spend.ByJob(ctx, q, ids)
	if err != nil {
		return nil, err
	}
	for _, line := range usage {
		byID[line.Of].Usage = line.Usage
	}
	rounds, err := brief.Rounds(ctx, q, ids...)
	if err != nil || len(rounds) == 0 {
		return runs, err
	}
	briefs, err := brief.OfRuns(ctx, q, ids...)
	if err != nil {
		return nil, err
	}
	for _, b := range briefs {
		byID[b.RunID].Briefs = append(byID[b.RunID].Briefs, b)
	}
	for _, round := range rounds {
		byID[round.Proposal.RunID].add(round)
	}
	return runs, nil
}

func (s Stored) run() Run {
	r := Run{
		ID: s.ID, Agent: s.Request.Agent, Question: s.Request.Question, Status: s.Status, Error: s.Error, Mode: s.Request.Mode,
		Evidence: []string{}, Briefs: []brief.Brief{}, Verdicts: []brief.Decision{}, CreatedAt: s.CreatedAt, UpdatedAt: s.UpdatedAt,
	}
	if setup := s.Setup; setup != nil {
		r.Mode, r.AsOf, r.Adapter, r.AdapterVersion, r.Budget = setup.Mode, setup.AsOf, setup.Adapter, setup.Version, setup.Budget.Cap
		r.Language, r.Scope.Filter = setup.Question.Language, setup.Question.Filter
		if !setup.Question.Except.IsEmpty() {
			r.Scope.Except = setup.Question.Except.Lists()
		}
		if !setup.Question.Period.IsZero() {
			r.Scope.Period = &setup.Question.Period
		}
	}
	if o := s.Outcome; o != nil {
		r.StopReason, r.Answer, r.Table, r.Confidence, r.Summary = o.Stop, o.Answer, o.Table, o.Confidence, o.Summary
		r.ViewHit, r.View, r.Model, r.AgentVersion, r.Evidence = o.ViewHit, o.View, o.Model, o.Version, append(r.Evidence, o.Evidence...)
	}
	switch {
	case s.Status == ledger.Cancelled:
		r.StopReason = agent.Cancelled
	case s.Status == ledger.Failed && !r.StopReason.Failed():
		r.StopReason = agent.Broken
	}
	r.Scope.Filter, r.Summary = r.Scope.Lists(), r.Summary.Lists()
	return r
}

// Expired is the stop reason of a run whose proposal got no verdict in time.
const Expired agent.Stop = "expired"

// add tells the run of one of its rounds. Rounds come in order.
func (r *Run) add(round brief.Round) {
	p, d := round.Proposal, round.Decision
	if d == nil {
		if r.Status == ledger.NeedsReview {
			r.Gate = &Gate{
				WorkflowID: brief.GateID(r.ID, p.Round), Round: p.Round, Digest: p.Digest,
				Reason: p.Reason, ExpiresAt: p.ExpiresAt, Production: p.Production,
			}
			if r.StopReason == agent.Answered {
				r.StopReason = agent.Stop(cmp.Or(p.Reason, brief.ReasonBriefs))
			}
		}
		return
	}
	r.Verdicts = append(r.Verdicts, *d)
	for _, drop := range d.Dropped {
		r.Summary.NotDone = append(r.Summary.NotDone, drop.Why)
	}
	switch {
	case d.Kind == brief.Expire:
		r.StopReason = Expired
	case d.Kind == brief.Reject, d.Kind == brief.Veto, d.Kind == brief.Approve && r.StopReason.Done():
		r.StopReason = agent.Stop(d.Kind)
	}
	approved := slices.DeleteFunc(slices.Clone(r.Briefs), func(b brief.Brief) bool { return b.Status != brief.Approved && b.Status != brief.Done })
	if d.Kind == brief.Approve && len(approved) > 0 {
		r.Summary.Changed = append(r.Summary.Changed, words.For(r.Language).Say("run.approved", d.By, len(approved), brief.Total(approved)))
	}
}
