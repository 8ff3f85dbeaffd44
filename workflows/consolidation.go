package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/queue"
)

var learning *activities.Learning // nil: it only names activities

// Learned is what an execution of Consolidation did.
type Learned struct {
	Regraded int    `json:"regraded"`          // episodes that are new or whose outcomes changed
	Changed  int    `json:"changed"`           // lessons
	Warning  string `json:"warning,omitempty"` // why a step that needs a model was left undone
}

// Consolidation turns outcomes into lessons, one pass for each burst of wakes. Only
// the nightly pass and a full one call a chat model, and no lesson waits for it.
func Consolidation(ctx workflow.Context, pass queue.Pass) (learned Learned, err error) {
	limits, err := local(ctx, upkeep.LimitsOf, queue.Consolidation)
	if err != nil {
		return learned, err
	}
	pass, _ = drainWakes(ctx, pass)
	for range limits.MaxLoops {
		if pass.Asked || limits.Autonomy != agent.Manual {
			if err := learned.pass(ctx, remoteOptions(limits.Timeout, queue.Consolidation), pass); err != nil {
				return learned, err
			}
		}
		var woken bool
		if pass, woken = drainWakes(ctx, queue.Pass{}); !woken {
			return learned, nil
		}
	}
	return learned, workflow.NewContinueAsNewError(ctx, queue.Consolidation, pass)
}

func (l *Learned) pass(ctx workflow.Context, options workflow.ActivityOptions, pass queue.Pass) error {
	report, err := remote(ctx, options, learning.Consolidate, pass)
	if err != nil {
		return err
	}
	l.Regraded, l.Changed = l.Regraded+report.Regraded, l.Changed+report.Changed
	if pass.Scheduled || pass.Full {
		worded, err := remote(ctx, options, learning.WordLessons, pass)
		l.Changed += worded.Changed
		l.tolerate(ctx, err)
	}
	l.tolerate(ctx, embedLessons(ctx, options))
	return nil
}

// tolerate notes the failure of a step that learning can do without. A later pass tries it again.
func (l *Learned) tolerate(ctx workflow.Context, err error) {
	if err != nil {
		l.Warning = message(err)
		workflow.GetLogger(ctx).Warn("consolidation went on without its model", "error", l.Warning)
	}
}

func embedLessons(ctx workflow.Context, options workflow.ActivityOptions) error {
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), learning.EmbedLessons).Get(ctx, nil)
}

// EditLesson is Consolidation making the founder's edit. It returns the lesson's id.
func EditLesson(ctx workflow.Context, edit memory.Edit) (string, error) {
	limits, err := local(ctx, upkeep.LimitsOf, queue.Consolidation)
	if err != nil {
		return "", err
	}
	options := remoteOptions(limits.Timeout, string(edit.Verb))
	id, err := remote(ctx, options, learning.ApplyEdit, edit)
	if err == nil {
		new(Learned).tolerate(ctx, embedLessons(ctx, options))
	}
	return id, err
}
