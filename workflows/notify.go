package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/notify"
	"github.com/sutradhar/sutradhar/internal/queue"
)

var notices *activities.Notices

// Lookout warns of the festivals whose start date is about to be missed.
func Lookout(ctx workflow.Context, pass queue.Pass) error {
	return keepUp(ctx, notify.Lookout, pass, notices.SendAlerts)
}

// send starts to deliver a notice, and keeps trying for that long or until the
// workflow ends. Its failures are in the run's events, and are nobody's to handle.
func send(ctx workflow.Context, notice notify.Notice, patience time.Duration) workflow.Future {
	options := remoteOptions(2*notify.Timeout, string(notice.Kind))
	options.ScheduleToCloseTimeout, options.RetryPolicy.MaximumAttempts, options.RetryPolicy.BackoffCoefficient = patience, 0, 4
	options.RetryPolicy.MaximumInterval = 15 * time.Minute
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), notices.SendNotice, notice)
}
