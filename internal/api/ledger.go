package api

import (
	"cmp"
	"context"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/process"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/starter"
)

func ledgerOperations() []Operation {
	return []Operation{
		define("list_jobs", "GET /api/jobs", access.Viewer, "List the job ledger, newest first", listJobs),
		define("get_job", "GET /api/jobs/{id}", access.Viewer, "Read a job with its events", job),
		define("cancel_job", "POST /api/jobs/{id}/cancel", access.Operator, "Stop a job",
			func(ctx context.Context, c Call, in byID) (ledger.Job, error) { return c.CancelJob(ctx, in.ID) }),
		define("list_agents", "GET /api/agents", access.Viewer, "List the registry's agents", agents),
		define("list_schedules", "GET /api/schedules", access.Viewer, "List the agents' schedules, as Temporal holds them", schedules),
		define("stats", "GET /api/stats", access.Viewer, "Read the view's hit rate and the spend on models",
			func(ctx context.Context, c Call, in struct {
				Days int `json:"days,omitempty" jsonschema:"how far back; 30 if absent"`
			}) (run.Stats, error) {
				return c.Stats(ctx, cmp.Or(in.Days, 30))
			}),
	}
}

func listJobs(ctx context.Context, c Call, in struct {
	Topic  string        `json:"topic,omitempty"`
	Status ledger.Status `json:"status,omitempty"`
	paging
}) (out struct {
	Jobs []ledger.Job `json:"jobs"`
	paged
}, err error) {
	out.Jobs, out.Next, err = ReadPage(in.page(), func(j ledger.Job) string { return j.ID }, func(p ledger.Page) ([]ledger.Job, error) {
		return c.Jobs(ctx, ledger.Query{Topic: in.Topic, Status: in.Status, Page: p})
	})
	return out, err
}

func job(ctx context.Context, c Call, in byID) (out struct {
	ledger.Job
	Events []ledger.Event `json:"events"`
}, err error) {
	if out.Job, err = c.Job(ctx, in.ID); err == nil {
		out.Events, err = c.Events(ctx, in.ID, 0)
	}
	return out, err
}

func agents(ctx context.Context, c Call, _ none) (out struct {
	Agents []agent.Manifest `json:"agents"`
}, err error) {
	registry, err := c.Registry(ctx)
	if err != nil {
		return out, err
	}
	for _, m := range registry.Agents {
		m.Command = process.Command{} // its arguments and environment may hold a credential
		out.Agents = append(out.Agents, m)
	}
	return out, nil
}

func schedules(ctx context.Context, c Call, _ none) (out struct {
	Schedules []starter.Schedule `json:"schedules"`
}, err error) {
	out.Schedules, err = c.Schedules(ctx)
	return out, err
}
