package worker

import (
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/workflows"
)

func registerOperations(r worker.Registry, env *activities.Env) {
	r.RegisterWorkflowWithOptions(workflows.Janitor, workflow.RegisterOptions{Name: queue.Janitor})
	r.RegisterWorkflowWithOptions(workflows.Resume, workflow.RegisterOptions{Name: queue.Resume})
	r.RegisterActivity(activities.NewChores(env))
}
