package spend

import (
	"context"
	"time"

	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Usage is what some model calls used. An attempt that reported nothing counts
// as its whole reservation.
type Usage struct {
	ModelCalls   int64   `json:"model_calls"`
	InputTokens  int64   `json:"input_tokens"`
	OutputTokens int64   `json:"output_tokens"`
	Cost         float64 `json:"cost"`
}

// Line is the usage of one job, agent or day.
type Line struct {
	Of string `json:"of"`
	Usage
}

const sums = `sum(calls), sum(input_tokens)::bigint, sum(output_tokens)::bigint, sum(micros)::float8 / 1e6`

// ByJob returns the usage of those of the jobs that called a model.
func ByJob(ctx context.Context, q postgres.Querier, jobIDs []string) ([]Line, error) {
	return postgres.All[Line](ctx, q, `SELECT job_id, `+sums+` FROM model_calls WHERE job_id = ANY ($1) GROUP BY 1`, jobIDs)
}

// ByAgent returns each agent's usage since a time.
func ByAgent(ctx context.Context, q postgres.Querier, since time.Time) ([]Line, error) {
	return postgres.All[Line](ctx, q, `SELECT agent, `+sums+` FROM model_calls WHERE started_at >= $1 GROUP BY 1 ORDER BY 1`, since)
}

// ByDay returns each day's usage since a time, by the days of that time's zone.
func ByDay(ctx context.Context, q postgres.Querier, since time.Time) ([]Line, error) {
	return postgres.All[Line](ctx, q, `
		SELECT (started_at AT TIME ZONE $2)::date::text, `+sums+`
		FROM model_calls WHERE started_at >= $1 GROUP BY 1 ORDER BY 1`, since, since.Location().String())
}
