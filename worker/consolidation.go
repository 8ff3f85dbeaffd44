package worker

import (
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/workflows"
)

func registerConsolidation(r worker.Registry, env *activities.Env) {
	r.RegisterWorkflowWithOptions(workflows.Consolidation, workflow.RegisterOptions{Name: queue.Consolidation})
	r.RegisterWorkflow(workflows.EditLesson)
	r.RegisterActivity(&activities.Learning{Env: env})
}
