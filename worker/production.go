package worker

import (
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/notify"
	"github.com/sutradhar/sutradhar/workflows"
)

func registerProduction(r worker.Registry, env *activities.Env) {
	r.RegisterWorkflow(workflows.Produce)
	r.RegisterWorkflow(workflows.Card)
	r.RegisterWorkflowWithOptions(workflows.Lookout, workflow.RegisterOptions{Name: notify.Lookout})
	r.RegisterActivity(&activities.Makers{Env: env})
	r.RegisterActivity(&activities.Notices{Env: env})
}
