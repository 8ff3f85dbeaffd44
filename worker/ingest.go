package worker

import (
	"go.temporal.io/sdk/worker"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/workflows"
)

func registerIngest(r worker.Registry, env *activities.Env) {
	r.RegisterWorkflow(workflows.Ingest)
	r.RegisterActivity(&activities.Funnel{Env: env})
}
