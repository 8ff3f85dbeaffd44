package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/queue"
)

var chores *activities.Chores

// Janitor brings the ledger into line with Temporal, and applies retention.
func Janitor(ctx workflow.Context, pass queue.Pass) error {
	return keepUp(ctx, queue.Janitor, pass, chores.Tidy)
}
