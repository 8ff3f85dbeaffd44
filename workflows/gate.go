package workflows

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/notify"
)

// VerdictName is the name of the gate's signal, and of the update that does the
// same and has a reply.
const VerdictName = "verdict"

// Gate holds one proposal until the first valid verdict, or until its deadline.
// Silence expires the proposal; it never approves.
func Gate(ctx workflow.Context, review activities.Review) (brief.Decision, error) {
	g := &gate{Review: review, signals: workflow.GetSignalChannel(ctx, VerdictName)}
	if err := workflow.SetUpdateHandlerWithOptions(ctx, VerdictName, g.update, workflow.UpdateHandlerOptions{Validator: g.admit}); err != nil {
		return brief.Decision{}, err
	}
	workflow.Go(ctx, g.listen)

	if g.err = g.wait(ctx); g.err == nil || g.decision != nil {
		// A verdict that was taken is applied, even if a cancellation came right behind it.
		// The step is not local, so that the history holds the verdict before Postgres does:
		// a workflow task that is tried again may meet racing verdicts in another order.
		*g.decision, g.err = remote(regardless(ctx), patientOptions("commit"), gates.Commit, activities.Ruling{Review: review, Decision: *g.decision})
	}
	g.closed = true
	_ = workflow.Await(regardless(ctx), func() bool { return workflow.AllHandlersFinished(ctx) && !g.noting })
	if g.err != nil {
		return brief.Decision{}, g.err
	}
	return *g.decision, nil
}

type gate struct {
	activities.Review
	signals  workflow.ReceiveChannel
	decision *brief.Decision
	noting   bool // an ignored signal is being recorded
	closed   bool
	err      error
}

// wait returns once there is a decision, which at the deadline is expiry.
func (g *gate) wait(ctx workflow.Context) error {
	if err := g.announce(ctx, gates.OpenGate); err != nil {
		return err
	}
	if err := g.until(ctx, g.Proposal.RemindAt, "reminder"); err != nil {
		return err
	}
	if g.decision == nil && workflow.Now(ctx).Before(g.Proposal.ExpiresAt) {
		if err := g.announce(ctx, gates.Remind); err != nil {
			return err
		}
	}
	if err := g.until(ctx, g.Proposal.ExpiresAt, "deadline"); err != nil {
		return err
	}
	if g.decision == nil {
		g.decision = &brief.Decision{Verdict: brief.Verdict{Kind: brief.Expire, By: "deadline"}, DecidedAt: workflow.Now(ctx)}
	}
	return nil
}

// announce runs a step and sends its notice. It does not wait for the webhook.
func (g *gate) announce(ctx workflow.Context, step func(context.Context, activities.Review) (*notify.Notice, error)) error {
	notice, err := local(ctx, step, g.Review)
	if err == nil && notice != nil && g.decision == nil {
		send(ctx, *notice, g.Proposal.ExpiresAt.Sub(g.Proposal.RemindAt))
	}
	return err
}

// until waits for a decision or for a time, whichever comes first.
func (g *gate) until(ctx workflow.Context, at time.Time, summary string) error {
	left := at.Sub(workflow.Now(ctx))
	if left <= 0 {
		return nil
	}
	options := workflow.AwaitOptions{Timeout: left, TimerOptions: workflow.TimerOptions{Summary: summary}}
	_, err := workflow.AwaitWithOptions(ctx, options, func() bool { return g.decision != nil })
	return err
}

// admit says why a verdict cannot count. It checks the time itself, because after
// an outage a late signal and the deadline's timer arrive together.
func (g *gate) admit(ctx workflow.Context, v brief.Verdict) error {
	err := g.Proposal.Admit(v, workflow.Now(ctx))
	if g.decision != nil {
		err = g.decision.TooLate(g.Proposal.RunID)
	}
	if err != nil {
		return temporal.NewNonRetryableApplicationError(err.Error(), string(fault.Conflict), nil)
	}
	return nil
}

func (g *gate) take(ctx workflow.Context, v brief.Verdict) error {
	err := g.admit(ctx, v)
	if err == nil {
		g.decision = &brief.Decision{Verdict: v, DecidedAt: workflow.Now(ctx)}
	}
	return err
}

// update takes a verdict and replies once it is committed.
func (g *gate) update(ctx workflow.Context, v brief.Verdict) (brief.Decision, error) {
	if err := g.take(ctx, v); err != nil {
		return brief.Decision{}, err
	}
	_ = workflow.Await(regardless(ctx), func() bool { return g.closed })
	return *g.decision, g.err
}

// listen takes signals raw, since the SDK would drop one that it cannot decode
// without a trace.
func (g *gate) listen(ctx workflow.Context) {
	const mostNoted = 100
	for ignored := 0; ; {
		var raw converter.RawValue
		g.signals.Receive(ctx, &raw)
		v, err := brief.ParseVerdict(raw.Payload().GetData()) //workflowcheck:ignore decoding JSON into a struct is deterministic
		if err == nil {
			err = g.take(ctx, v)
		}
		if err != nil && ignored < mostNoted {
			ignored++
			g.noting = true
			_ = localDo(ctx, gates.NoteIgnored, activities.Ignored{Review: g.Review, Number: ignored, Reason: message(err)})
			g.noting = false
		}
	}
}

// describe is what Temporal's Web UI shows on a gate, as Markdown. It holds only
// ids and numbers: the briefs' words are in the workflow's input.
func describe(p brief.Proposal) string {
	list := "" // the UI draws a table's columns with no space between them
	for _, d := range p.Briefs {
		list += fmt.Sprintf("- `%s`: %s for %s in %s, %s, %s, due %s\n",
			d.ID, brief.Cards(d.Count), d.Occasion, d.Locale, cmp.Or(d.Deity, "no deity"), cmp.Or(d.Theme, "no theme"), d.DueDate)
	}
	return list + fmt.Sprintf("\nReason: `%s`. To decide, send the signal `%s` with this input; `verdict` may also be `reject`, `veto` or `revise`, with a `note`.\n\n"+
		// The UI indents pasted JSON at the click on Submit, which moves the button unless it is indented already.
		"```json\n{\n  \"verdict\": \"approve\",\n  \"by\": \"founder\",\n  \"digest\": %q\n}\n```\n", p.Reason, VerdictName, p.Digest)
}
