package activities

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"go.temporal.io/sdk/activity"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/review"
)

// Funnel is the work of the ingest stages.
type Funnel struct {
	*Env
	relating sync.Mutex // a second search for relationships would repeat the first
}

// Stage is one job of the funnel.
type Stage struct {
	JobID string        `json:"job_id"`
	Topic string        `json:"topic"`
	Delay time.Duration `json:"delay_ns,omitempty"` // before it begins
}

// StagePlan is how to run a stage.
type StagePlan struct {
	Limits
	Parallelism int   `json:"parallelism"`
	Pictures    []int `json:"pictures,omitempty"` // places in the request of those with no caption yet
}

// arrow is the data of a stage's event: what it worked on, and what did the work.
type arrow struct {
	Subject   string `json:"subject"`
	InputHash string `json:"input_hash"`
	Producer  string `json:"producer"`
	Rows      int    `json:"rows,omitempty"`
}

// step is a step of this execution of the job, so that a retry shows its own.
func (s Stage) step(ctx context.Context, agent, tool string) ledger.Step {
	execution := digest.Of(activity.GetInfo(ctx).WorkflowExecution.RunID)[:6]
	return ledger.Step{RunID: s.JobID, Agent: agent, ID: execution + "/" + tool, Code: ledger.StepStage, Tool: tool}
}

func (a *Funnel) arrow(job ledger.Job, agent string, rows int) arrow {
	m, _ := a.Registry.Get(agent)
	return arrow{job.Subject, job.InputHash, fmt.Sprintf("%s v%d", agent, m.Version), rows}
}

// Conform encodes what goes into or comes out of a stage, and holds it to a schema of the stage's manifest.
func Conform[T any](topic string, schema agent.Schema, value T) (json.RawMessage, error) {
	encoded, err := json.Marshal(value)
	if err != nil || schema == nil {
		return encoded, err
	}
	if err := agent.Conform(string(schema), encoded); err != nil {
		return encoded, fault.New(fault.Invalid, "the manifest of %s does not allow this job: %w", topic, err)
	}
	return encoded, nil
}

// BeginStage checks a job against its manifest and marks it running.
func (a *Funnel) BeginStage(ctx context.Context, s Stage) (plan StagePlan, err error) {
	m, err := a.Registry.Get(s.Topic)
	if err != nil {
		return plan, err
	}
	request, _, err := ingest.LoadRequest(ctx, a.DB, s.JobID)
	if err != nil {
		return plan, err
	}
	if _, err := Conform(s.Topic, m.Accepts, request); err != nil {
		return plan, err
	}
	plan = StagePlan{Limits: Limits{Autonomy: m.Autonomy, MaxLoops: m.MaxLoops, Timeout: m.Timeout}, Parallelism: m.Parallelism}
	if plan.Pictures, err = a.uncaptioned(ctx, s.JobID, request); err != nil {
		return plan, err
	}
	return plan, ledger.Advance(ctx, a.DB, s.JobID, ledger.Move{Status: ledger.Running})
}

// progressRows is how many rows pass between two events of a long import.
const progressRows = 100_000

// ImportFile reads the job's upload into the catalog, in one transaction.
func (a *Funnel) ImportFile(ctx context.Context, s Stage) (more bool, err error) {
	job, err := ledger.Get(ctx, a.DB, s.JobID)
	if err != nil {
		return false, err
	}
	request, _, err := ingest.LoadRequest(ctx, a.DB, s.JobID)
	if err != nil {
		return false, err
	}
	if err := s.step(ctx, s.Topic, "fingerprint").Finished(ctx, a.DB, a.arrow(job, s.Topic, 0)); err != nil {
		return false, err
	}
	normalise := s.step(ctx, s.Topic, "normalise")
	if err := normalise.Started(ctx, a.DB, nil); err != nil {
		return false, err
	}

	importer, reported := ingest.New(a.DB, a.Config.Ingest, a.Config.Zone), 0
	importer.Progress = func(rows int) {
		if rows >= reported+progressRows {
			reported += progressRows
			step := s.step(ctx, s.Topic, "read")
			step.ID += fmt.Sprint("/", reported)
			_ = step.Finished(ctx, a.DB, a.arrow(job, s.Topic, reported)) // losing a sign of progress loses nothing
		}
	}
	result, err := importer.Import(ctx, request.Upload.Source(ctx, a.DB), request.Options,
		ingest.Origin{JobID: s.JobID, Folder: request.Folder, Fingerprint: request.Fingerprint})
	if err != nil {
		return false, err
	}
	if err := normalise.Finished(ctx, a.DB, a.arrow(job, s.Topic, result.Rows)); err != nil {
		return false, err
	}
	if result.Kind != ingest.Assets || request.Options.Extraction == ingest.ExtractNothing {
		return false, nil
	}
	return false, s.step(ctx, ingest.StageExtract, ingest.StageExtract).Finished(ctx, a.DB, a.arrow(job, ingest.StageExtract, result.Inferred))
}

// SearchCatalog raises a stage's questions and, in auto mode, accepts those that
// have a suggestion. It reports whether it has more to do.
func (a *Funnel) SearchCatalog(ctx context.Context, s Stage) (more bool, err error) {
	m, err := a.Registry.Get(s.Topic)
	if err != nil {
		return false, err
	}
	job, err := ledger.Get(ctx, a.DB, s.JobID)
	if err != nil {
		return false, err
	}
	step := s.step(ctx, s.Topic, s.Topic)
	if err := step.Started(ctx, a.DB, nil); err != nil {
		return false, err
	}
	if s.Topic == ingest.StageRelationships {
		if !a.relating.TryLock() {
			return true, nil // waiting here would keep a slot from the Steward
		}
		defer a.relating.Unlock()
		if done, err := review.Relate(ctx, a.DB, activity.GetWorkerStopChannel(ctx)); err != nil || !done {
			return true, err
		}
	}
	if err := pgx.BeginFunc(ctx, a.DB, func(tx pgx.Tx) error { return review.Refresh(ctx, tx, ingest.Questions[s.Topic]...) }); err != nil {
		return false, err
	}
	if m.Autonomy == agent.Auto {
		if accepted, err := ingest.AcceptSuggestions(ctx, a.DB, s.Topic); err != nil {
			return false, err
		} else if accepted {
			return true, a.wake(ctx, queue.Steward, queue.Pass{})
		}
	}
	return false, step.Finished(ctx, a.DB, a.arrow(job, s.Topic, 0))
}

// StageEnd is how a stage's workflow ended.
type StageEnd struct {
	Stage
	Status  ledger.Status `json:"status"`
	Error   string        `json:"error,omitempty"`
	Refused bool          `json:"refused,omitempty"` // the input is at fault, so a retry would be no use
}

// EndStage closes a job in the ledger, and queues and returns the stages that follow it.
func (a *Funnel) EndStage(ctx context.Context, end StageEnd) (next []Stage, err error) {
	m, _ := a.Registry.Get(end.Topic) // a stage that has left the registry must still end
	err = pgx.BeginFunc(ctx, a.DB, func(tx pgx.Tx) (err error) {
		move := ledger.Move{Status: end.Status, Error: end.Error}
		switch end.Topic {
		case ingest.StageIngest:
			next, err = a.endImport(ctx, tx, end, m, &move)
		case ingest.StageImages:
			move.Result, err = a.endCaptions(ctx, tx, end.JobID, m)
		default:
			var found struct {
				Open int `json:"open"`
			}
			if found.Open, err = review.Pending(ctx, tx, ingest.Questions[end.Topic]...); err == nil {
				move.Result, err = Conform(m.ID, m.Result, found)
			}
		}
		if fault.CodeOf(err) == fault.Invalid {
			move.Status, move.Error = ledger.Failed, err.Error()
		} else if err != nil {
			return err
		}
		return ledger.Advance(ctx, tx, end.JobID, move)
	})
	if err != nil || ingest.Questions[end.Topic] != nil {
		return nil, err
	}
	return next, a.wake(ctx, queue.Steward, queue.Pass{})
}

// stewardsStart is how long the searches after a large import leave the machine to the Steward.
const stewardsStart = 5 * time.Second

func (a *Funnel) endImport(ctx context.Context, tx pgx.Tx, end StageEnd, m agent.Manifest, move *ledger.Move) (next []Stage, err error) {
	request, _, err := ingest.LoadRequest(ctx, tx, end.JobID)
	if err != nil {
		return nil, err
	}
	result, err := ingest.Committed(ctx, tx, end.JobID)
	if err == nil && result == nil && end.Refused {
		err = request.Discard(ctx, tx)
	}
	if err != nil || result == nil {
		return nil, err
	}
	for _, topic := range result.Searches() {
		if search, err := a.Registry.Get(topic); err != nil || search.Autonomy == agent.Manual {
			continue
		}
		stage := Stage{JobID: end.JobID + "-" + topic, Topic: topic}
		key := ledger.Key{Topic: topic, Subject: result.File, InputHash: request.Upload.SHA256, ConfigVersion: end.JobID}
		if _, err := ledger.Create(ctx, tx, stage.JobID, key, end.JobID); err != nil {
			return nil, err
		}
		if err := (ingest.Request{}).Save(ctx, tx, stage.JobID); err != nil {
			return nil, err
		}
		if result.Large() {
			stage.Delay = stewardsStart
		}
		next = append(next, stage)
	}
	if err := request.Discard(ctx, tx); err != nil {
		return nil, err
	}
	// It committed, whatever came after: a cancellation that was too late is no cancellation.
	*move = ledger.Move{Status: ledger.Completed}
	move.Result, err = Conform(m.ID, m.Result, result)
	return next, err
}
