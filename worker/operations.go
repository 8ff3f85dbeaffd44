package worker

import (
	"go.temporal.io/sdk/worker"

	"github.com/sutradhar/sutradhar/activities"
)

func registerOperations(worker.Registry, *activities.Env) {}
