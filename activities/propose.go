package activities

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/spend"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Conclusion is a top agent's result in one round.
type Conclusion struct {
	Setup  agent.Setup  `json:"setup"`
	Round  int          `json:"round"`
	Result agent.Result `json:"result"`
}

// Proposed is what a round leaves to be decided.
type Proposed struct {
	Proposal *brief.Proposal `json:"proposal,omitempty"` // nil when nothing needs a verdict
	Keep     string          `json:"keep,omitempty"`
}

// Propose records a round's outcome. If that has briefs or needs a person, it
// recounts the drafts under the claims lock and stores them as a proposal.
func (a *Runs) Propose(ctx context.Context, in Conclusion) (Proposed, error) {
	registry, m, err := a.manifest(ctx, in.Setup, in.Setup.Agent)
	if err != nil {
		return Proposed{}, err
	}
	read, err := run.Findings(ctx, a.DB, []string{in.Result.Finding.Key})
	if err != nil {
		return Proposed{}, err
	}
	p := proposer{Runs: a, Conclusion: in, lang: words.For(in.Setup.Question.Language)}
	p.read(read[0])
	if err := p.listOpen(ctx); err != nil {
		return Proposed{}, err
	}
	commission, _ := registry.Get(registry.Provider(m, agent.NeedDrafts))
	p.circumstances = brief.Circumstances{
		Interrupted: in.Result.Stop == agent.Interrupted,
		RanOut:      in.Result.Stop.RanOut() || p.outcome.RanOut,
		Unsure:      in.Result.Stop != agent.Declined && in.Result.Confidence < m.Confidence,
		Unattended:  in.Setup.Mode == agent.Auto && commission.Autonomy == agent.Auto,
		Qualified:   len(in.Setup.Question.Unapplied) > 0,
	}

	var proposed Proposed
	if read[0].Candidates != nil && in.Setup.Question.Kind == scope.KindExplore {
		proposed.Keep = in.Result.Finding.Key
	}
	needsNobody := len(p.drafts) == 0 && in.Round == 1 && a.Config.Gate.Review(nil, 0, p.circumstances) == ""
	if needsNobody || in.Result.Stop.Failed() && in.Round == 1 {
		batch := &pgx.Batch{}
		run.Conclude(batch, in.Setup.RunID, p.outcome)
		return proposed, a.write(ctx, batch)
	}
	err = a.Desk.Hold(ctx, in.Setup.Today(a.Config.Now()), func(tx pgx.Tx, board view.Board) (err error) {
		proposed.Proposal, err = p.claim(ctx, tx, board)
		return err
	})
	return proposed, err
}

type proposer struct {
	*Runs
	Conclusion
	lang          words.Language
	outcome       run.Outcome
	drafts        []brief.Brief
	circumstances brief.Circumstances
}

// read adds to the agent's own account what code knows that it may have left out.
func (p *proposer) read(result tool.Output) {
	o := run.Outcome{Report: *result.Report, Table: result.Table}
	if o.RanOut && o.Stop == agent.Answered {
		o.Stop = agent.OutOfBudget
	}
	if o.Answer == "" && o.Stop.RanOut() {
		o.Answer = p.lang.Say("run.stopped", p.lang.Stop(string(o.Stop)))
	}
	if o.Error != "" && o.Stop.RanOut() {
		o.Summary.NotDone = append(o.Summary.NotDone, o.Error)
	}
	if result.Plan != nil && p.Setup.Mode != agent.Manual {
		p.drafts, o.Summary.NotDone = result.Plan.Drafts, append(o.Summary.NotDone, slices.Compact(result.Plan.Refused)...)
	}
	p.outcome = o
}

// listOpen adds the evidence that the agent never got to its summary.
func (p *proposer) listOpen(ctx context.Context) error {
	if len(p.Result.Open) == 0 {
		return nil
	}
	ref, err := catalog.Load(ctx, p.DB)
	if err != nil {
		return err
	}
	for _, need := range p.Result.Open {
		occasion := ""
		if need.Occasion != "" {
			occasion = " (" + ref.Taxonomy.Name(catalog.AxisOccasion, need.Occasion, string(p.lang)) + ")"
		}
		p.outcome.Summary.Open = append(p.outcome.Summary.Open, p.lang.Say("run.open."+string(need.Kind), occasion))
	}
	return nil
}

func (p *proposer) claim(ctx context.Context, tx pgx.Tx, board view.Board) (*brief.Proposal, error) {
	rounds, err := brief.Rounds(ctx, tx, p.Setup.RunID)
	if err != nil {
		return nil, err
	}
	if len(rounds) >= p.Round {
		return &rounds[p.Round-1].Proposal, nil // an earlier attempt got this far
	}
	var earlier brief.Round
	if p.Round > 1 {
		earlier = rounds[p.Round-2]
	}

	settings, order := p.Config.Gate, tool.OrderOf(p.Setup, p.Setup.Question.Filter)
	drafts := earlier.Carry(p.drafts)
	allowance, o := earlier.Allowance(order.Count), p.outcome
	if p.Round > 1 && len(p.drafts) == 0 && (!o.Stop.Done() || len(p.Result.Open) > 0 || len(order.Unknown()) > 0) {
		// A revision that broke down must not cost the founder the proposal that it was to improve.
		drafts, allowance, o.Answer = earlier.Proposal.Briefs, 0, p.lang.Say("run.not_revised")
		o.Summary.NotDone = slices.Compact(append(o.Summary.NotDone, order.Unknown()...))
		if o.Stop.Failed() {
			o.Stop, o.Summary.NotDone = agent.Answered, append(o.Summary.NotDone, o.Error)
		}
	}
	briefs, cut := settings.Fit(board, drafts, allowance, p.lang)
	if p.Setup.Dir != "" {
		settings.MaxRounds = 1 // the process that had the work tree is gone by the time of a verdict
	}
	if len(drafts) > 0 {
		o.Summary.Deferred = slices.Concat(o.Summary.Deferred, cut, settings.Deferrals(board, order, drafts))
		tally := p.lang.Say("run.proposed", len(briefs), brief.Total(briefs))
		if len(briefs) == 0 {
			tally = p.lang.Say("run.nothing_left")
		}
		o.Answer = strings.TrimSpace(o.Answer + " " + tally)
	}

	batch := &pgx.Batch{}
	run.Conclude(batch, p.Setup.RunID, o)
	proposal := &brief.Proposal{
		RunID: p.Setup.RunID, Round: p.Round, Answer: o.Answer, Briefs: briefs,
		Reason: settings.Review(briefs, board.Today, p.circumstances),
	}
	if p.Round > 1 && proposal.Reason == "" {
		proposal.Reason = brief.ReasonBriefs // whoever asked for a revision sees what came of it
	}
	if proposal.Reason == "" && len(briefs) == 0 {
		return nil, tx.SendBatch(ctx, batch).Close()
	}
	if cards, each := int64(brief.Total(briefs)), p.Config.Budget.Card; p.Config.Production == config.ByModel && cards > 0 {
		proposal.Production = &spend.Cap{Calls: cards * each.Calls, Tokens: cards * each.Tokens, Cost: float64(cards) * each.Cost}
	}
	settings.Schedule(proposal, p.Config.Now(), board.Today)
	if err := brief.Propose(ctx, tx, proposal, earlier.Proposal.Briefs); err != nil {
		return nil, err
	}
	s := ledger.Step{RunID: proposal.RunID, Agent: p.Setup.Agent, ID: fmt.Sprintf("%s-propose-%d", proposal.RunID, p.Round), Code: ledger.StepPropose}
	s.Start(batch, nil)
	s.Finish(batch, struct {
		Round  int      `json:"round"`
		Briefs []string `json:"briefs"`
		Cards  int      `json:"cards"`
	}{p.Round, brief.IDs(briefs), brief.Total(briefs)})
	return proposal, tx.SendBatch(ctx, batch).Close()
}
