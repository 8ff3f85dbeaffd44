package worker

import (
	"go.temporal.io/sdk/worker"

	"github.com/sutradhar/sutradhar/activities"
)

func registerIngest(worker.Registry, *activities.Env) {}
