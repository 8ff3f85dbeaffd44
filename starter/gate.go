package starter

import (
	"cmp"
	"context"
	"errors"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/workflows"
)

const verdictTimeout = 30 * time.Second

// Decide gives a waiting run its verdict, and returns once that is committed. A
// verdict that lost, is stale or is late is a fault.Conflict. key is optional: a
// repeat with the same key has the first one's reply.
func (c *Client) Decide(ctx context.Context, runID string, v brief.Verdict, key string) (brief.Decision, error) {
	if err := v.Validate(); err != nil {
		return brief.Decision{}, fault.New(fault.Invalid, "%w", err)
	}
	proposal, err := c.addressed(ctx, runID, v.Digest)
	if err != nil && (key == "" || proposal.Round == 0) {
		return brief.Decision{}, err
	}
	if err := c.anyWorker(ctx, runID); err != nil {
		return brief.Decision{}, fault.New(fault.Unavailable, "no worker is polling, so the verdict was not given; start `sutradhar up` or `sutradhar worker` and give it again")
	}

	v.Digest = cmp.Or(v.Digest, proposal.Digest)
	for tidied := false; ; tidied = true {
		decision, err := c.sendVerdict(ctx, brief.GateID(runID, proposal.Round), v, key)
		if err == nil || fault.CodeOf(err) != fault.Internal || ctx.Err() != nil {
			return decision, err
		}
		// A gate that has closed answers from what it stored.
		if _, stored := c.addressed(ctx, runID, v.Digest); fault.CodeOf(stored) == fault.Conflict {
			return decision, stored
		}
		switch _, gone := errors.AsType[*serviceerror.NotFound](err); {
		case !gone:
			return decision, unavailable(err, "give the verdict")
		case tidied:
			return decision, fault.New(fault.Conflict, "round %d of %s has closed; `sutradhar show %s` says how", proposal.Round, runID, runID)
		}
		// The run shows as waiting and has no gate: it was terminated, or Temporal has lost it.
		if err := c.Tidy(ctx); err != nil {
			return decision, err
		}
	}
}

func (c *Client) sendVerdict(ctx context.Context, gateID string, v brief.Verdict, key string) (decision brief.Decision, err error) {
	ctx, cancel := context.WithTimeout(ctx, verdictTimeout)
	defer cancel()
	handle, err := c.Temporal.UpdateWorkflow(ctx, client.UpdateWorkflowOptions{
		WorkflowID: gateID, UpdateName: workflows.VerdictName, UpdateID: key,
		Args: []any{v}, WaitForStage: client.WorkflowUpdateStageCompleted,
	})
	if err == nil {
		err = handle.Get(ctx, &decision)
	}
	return decision, plain(err)
}

// addressed returns the proposal that a verdict is for: the one with its digest, or
// else the run's latest. The error is a conflict if that takes no verdict.
func (c *Client) addressed(ctx context.Context, runID, digest string) (brief.Proposal, error) {
	stored, err := run.Load(ctx, c.DB, runID)
	if err != nil {
		return brief.Proposal{}, err
	}
	rounds, err := brief.Rounds(ctx, c.DB, runID)
	if err != nil {
		return brief.Proposal{}, err
	}
	var last brief.Round
	for _, last = range rounds {
		if n := last.Proposal.Round; last.Proposal.Digest == digest && n < len(rounds) {
			return last.Proposal, fault.New(fault.Conflict, "the digest %s is stale: round %d of %s was sent back; `sutradhar show %s` has the new one", digest, n, runID, runID)
		}
	}
	switch {
	case last.Decision != nil:
		return last.Proposal, fault.New(fault.Conflict, "%w", last.Decision.TooLate(runID))
	case stored.Status != ledger.NeedsReview:
		return brief.Proposal{}, fault.New(fault.Conflict, "%s is %s, and is not waiting for a verdict", runID, stored.Status)
	}
	return last.Proposal, nil
}
