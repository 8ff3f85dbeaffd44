package worker

import (
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/worker"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/queue"

	"github.com/jackc/pgx/v5/pgxpool"
)

// Tree runs one run's external commands in this process, which has its work tree,
// until stop is called.
func Tree(cfg *config.Config, db *pgxpool.Pool, temporal *queue.Client, runID string) (stop func(), err error) {
	poller := worker.New(temporal.Client, temporal.Tree(runID), worker.Options{
		DisableWorkflowWorker:        true,
		MaxHeartbeatThrottleInterval: 2 * heartbeatInterval,
		WorkerStopTimeout:            drainTimeout,
		Interceptors:                 []interceptor.WorkerInterceptor{&activityInterceptor{}},
	})
	poller.RegisterActivity(&activities.Agents{Env: &activities.Env{DB: db, Config: cfg}})
	return poller.Stop, poller.Start()
}
