package workflows

import (
	"context"

	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/queue"
)

// Steward publishes versions of the Catalog View until no cell is dirty.
func Steward(ctx workflow.Context, pass queue.Pass) error {
	return keepUp(ctx, queue.Steward, pass, upkeep.PublishView)
}

// Indexer embeds assets, a batch at a time, until the search index has them all.
func Indexer(ctx workflow.Context, pass queue.Pass) error {
	return keepUp(ctx, queue.Indexer, pass, upkeep.AdvanceIndex)
}

// keepUp repeats a step while it has more to do or somebody has asked again. Short
// of auto, it leaves the work for a person to ask for.
func keepUp(ctx workflow.Context, id string, pass queue.Pass, step func(context.Context, queue.Pass) (bool, error)) error {
	limits, err := local(ctx, upkeep.LimitsOf, id)
	if err != nil {
		return err
	}
	for n := 0; ; n++ {
		pass, _ = drainWakes(ctx, pass)
		if n == limits.MaxLoops {
			return workflow.NewContinueAsNewError(ctx, id, pass)
		}
		more := false
		if pass.Asked || limits.Autonomy == agent.Auto {
			if more, err = remote(ctx, remoteOptions(limits.Timeout, id), step, pass); err != nil {
				return err
			}
		}
		var woken bool
		if pass, woken = drainWakes(ctx, queue.Pass{Asked: pass.Asked && more}); !more && !woken {
			return nil
		}
	}
}

// drainWakes merges the wakes that have arrived into one pass. It must be a standing
// workflow's last step, because unread signals vanish when a workflow ends.
func drainWakes(ctx workflow.Context, pass queue.Pass) (merged queue.Pass, woken bool) {
	wakes := workflow.GetSignalChannel(ctx, queue.WakeSignal)
	for {
		var next queue.Pass
		if !wakes.ReceiveAsync(&next) {
			return pass, woken
		}
		pass, woken = pass.Merge(next), true
	}
}
