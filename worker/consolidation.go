package worker

import (
	"go.temporal.io/sdk/worker"

	"github.com/sutradhar/sutradhar/activities"
)

func registerConsolidation(worker.Registry, *activities.Env) {}
