package ledger

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Code is the stable name of a kind of step. Readers turn it into words.
type Code string

// The kinds of step.
const (
	StepRun     Code = "run"     // a whole run
	StepAgent   Code = "agent"   // one agent's loop
	StepDecide  Code = "decide"  // one turn
	StepRepair  Code = "repair"  // the one turn after an invalid action
	StepTool    Code = "tool"    // a tool call; Tool names it
	StepReflect Code = "reflect" // the reflection pass
	StepPropose Code = "propose"
	StepGate    Code = "gate" // the wait for a verdict
	StepIgnored Code = "verdict_ignored"
	StepRemind  Code = "remind"
	StepNotify  Code = "notify"
	StepCommit  Code = "commit"
	StepProduce Code = "produce" // making one brief's cards
	StepCheck   Code = "check"   // the checks in code on one card
	StepStage   Code = "stage"   // a stage of an offline job; Tool names it
)

// Codes lists every kind of step.
var Codes = []Code{
	StepRun, StepAgent, StepDecide, StepRepair, StepTool, StepReflect, StepPropose, StepGate,
	StepIgnored, StepRemind, StepNotify, StepCommit, StepProduce, StepCheck, StepStage,
}

// Event is the start or the finish of a step.
type Event struct {
	ID       int64           `json:"id"`
	RunID    string          `json:"run_id"`
	Agent    string          `json:"agent"`
	StepID   string          `json:"step_id"`
	Step     Code            `json:"step"`
	Tool     string          `json:"tool"`
	Complete bool            `json:"complete"`
	At       time.Time       `json:"at"`
	Data     json.RawMessage `json:"data"`
}

// Step is a unit of work in a job. Its ID comes from its place in the workflow,
// so a retried activity writes the same two events, and only once.
type Step struct {
	RunID string
	Agent string
	ID    string
	Code  Code
	Tool  string
}

// Start queues the step's first event. data is a struct, or nil.
func (s Step) Start(batch *pgx.Batch, data any) { s.queue(batch, false, data) }

// Finish queues the step's second event. data is a struct, or nil.
func (s Step) Finish(batch *pgx.Batch, data any) { s.queue(batch, true, data) }

// Started writes the step's first event.
func (s Step) Started(ctx context.Context, q postgres.Querier, data any) error {
	batch := &pgx.Batch{}
	s.Start(batch, data)
	return q.SendBatch(ctx, batch).Close()
}

// Finished writes the step's second event, after its first if that is missing.
func (s Step) Finished(ctx context.Context, q postgres.Querier, data any) error {
	batch := &pgx.Batch{}
	s.Start(batch, nil)
	s.Finish(batch, data)
	return q.SendBatch(ctx, batch).Close()
}

// queue takes the id from the job's counter. That row stays locked until the
// transaction ends, so ids become visible in order and a reader that follows by
// id loses nothing. A job that has ended takes no more events.
func (s Step) queue(batch *pgx.Batch, complete bool, data any) {
	batch.Queue(`
		WITH counter AS (
			UPDATE jobs SET last_event = last_event + 1
			WHERE id = $1 AND status IN ('queued', 'running', 'needs_review')
			  AND NOT EXISTS (SELECT FROM events WHERE run_id = $1 AND step_id = $3 AND complete = $6)
			RETURNING last_event)
		INSERT INTO events (run_id, id, agent, step_id, step, tool, complete, at, data)
		SELECT $1, last_event, $2, $3, $4, $5, $6, clock_timestamp(), coalesce($7::jsonb, '{}') FROM counter
		ON CONFLICT DO NOTHING`,
		s.RunID, s.Agent, s.ID, s.Code, s.Tool, complete, data)
}

// finishOpenSteps closes, innermost first, the steps of job $1 that have only started.
const finishOpenSteps = `
	WITH open AS (
		SELECT e.*, row_number() OVER (ORDER BY id DESC) AS n FROM events e
		WHERE run_id = $1 AND NOT complete
		  AND NOT EXISTS (SELECT FROM events WHERE run_id = $1 AND step_id = e.step_id AND complete)
	), counter AS (
		UPDATE jobs SET last_event = last_event + (SELECT count(*) FROM open)
		WHERE id = $1 AND EXISTS (SELECT FROM open)
		RETURNING last_event - (SELECT count(*) FROM open) AS base)
	INSERT INTO events (run_id, id, agent, step_id, step, tool, complete, at, data)
	SELECT run_id, base + n, agent, step_id, step, tool, true, clock_timestamp(), jsonb_build_object('status', $2::text)
	FROM open, counter`

// Events returns a job's events with ids above after, in order.
func Events(ctx context.Context, q postgres.Querier, jobID string, after int64) ([]Event, error) {
	return postgres.All[Event](ctx, q, `
		SELECT id, run_id, agent, step_id, step, tool, complete, at, data
		FROM events WHERE run_id = $1 AND id > $2 ORDER BY id`, jobID, after)
}
