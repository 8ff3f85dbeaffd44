package activities

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"go.temporal.io/sdk/activity"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/notify"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Notices are the steps that call the webhook. They take its address from the
// worker's settings, so that it enters no history.
type Notices struct{ *Env }

func (e *Env) webhook() notify.Webhook {
	return notify.Webhook{URL: string(e.Config.Webhook.URL), Secret: string(e.Config.Webhook.Secret)}
}

func (e *Env) link(path string) string {
	if e.Config.PublicURL == "" {
		return ""
	}
	return e.Config.PublicURL + path
}

// runNotice words a notice about a run. It returns nil when there is no webhook.
func (e *Env) runNotice(setup agent.Setup, kind notify.Kind, id, text string) *notify.Notice {
	if e.Config.Webhook.URL == "" {
		return nil
	}
	const questionTokens = 60
	question := agent.Clip(strings.Join(strings.Fields(setup.Text), " "), questionTokens)
	return &notify.Notice{
		Kind: kind, ID: id + "-" + string(kind), RunID: setup.RunID, Link: e.link("/runs/" + setup.RunID),
		Text: fmt.Sprintf("%s\nAsked: %s", text, question),
	}
}

func (e *Env) gateNotice(r Review, kind notify.Kind) *notify.Notice {
	p, text := r.Proposal, "An answer"
	if len(p.Briefs) > 0 {
		text = "A proposal of " + brief.Cards(brief.Total(p.Briefs))
	}
	if kind == notify.Reminder {
		text += " still"
	}
	text += fmt.Sprintf(" waits for your verdict, and expires on %s: `sutradhar show %s`", p.ExpiresAt.In(e.Config.Zone).Format("Mon 2 Jan 15:04 MST"), p.RunID)
	return e.runNotice(r.Setup, kind, brief.GateID(p.RunID, p.Round), text)
}

// SendNotice makes one attempt at a notice about a run, and records it in the run's events.
func (a *Notices) SendNotice(ctx context.Context, n notify.Notice) error {
	if a.Config.Webhook.URL == "" {
		return nil // it has been taken out of the settings since
	}
	attempt, sendErr := activity.GetInfo(ctx).Attempt, a.webhook().Send(ctx, n)
	data := struct {
		Event notify.Kind `json:"event"`
		Error string      `json:"error,omitempty"`
	}{Event: n.Kind}
	if sendErr != nil {
		data.Error = sendErr.Error()
	}
	// A notice that went out is not sent again for want of its event.
	_ = ledger.Step{RunID: n.RunID, Agent: "gate", ID: fmt.Sprintf("%s-%d", n.ID, attempt), Code: ledger.StepNotify}.Finished(ctx, a.DB, data)
	return sendErr
}

// slackInterval is the pace that Slack allows a webhook.
const slackInterval = time.Second

// SendAlerts warns of each festival whose start date is about to be missed, once.
// One that cannot be sent stays due for the next pass.
func (a *Notices) SendAlerts(ctx context.Context, _ queue.Pass) (more bool, err error) {
	if a.Config.Webhook.URL == "" {
		return false, nil
	}
	var alerts []notify.Alert
	if err := a.Desk.Read(ctx, a.Config.Today(), func(tx pgx.Tx, board view.Board) (err error) {
		alerts, err = notify.Due(ctx, tx, board)
		return err
	}); err != nil {
		return false, err
	}
	for i, alert := range alerts {
		if i > 0 {
			time.Sleep(slackInterval)
		}
		alert.Notice.Link = a.link("/calendar")
		if err := a.webhook().Send(ctx, alert.Notice); err != nil {
			return false, err
		}
		if err := alert.MarkSent(ctx, a.DB); err != nil {
			return false, err
		}
	}
	return false, nil
}
