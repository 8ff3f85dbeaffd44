package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/ledger"
)

// Resume stands in for a Run that Temporal has lost while it waited at the gate. It
// has the run's id, and goes on from the stored proposal as the run would have.
func Resume(ctx workflow.Context, at activities.Waiting) error {
	r := &runState{task: at.Task, closing: activities.Closing{RunID: at.Proposal.RunID, Status: ledger.Completed}}
	return r.close(ctx, r.rounds(ctx, at.Proposal.Round, &at.Proposal))
}
