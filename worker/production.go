package worker

import (
	"go.temporal.io/sdk/worker"

	"github.com/sutradhar/sutradhar/activities"
)

func registerProduction(worker.Registry, *activities.Env) {}
