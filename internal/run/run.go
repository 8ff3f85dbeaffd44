// Package run is the record of a run: what was asked, what came of it, its
// evidence and its transcript.
package run

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/tool"
)

// The top agents of runs.
const (
	Chief        = "chief"        // answers questions
	Orchestrator = "orchestrator" // works on a Git work tree
)

// Request starts a run. A zero field takes the manifest's or the settings' value.
type Request struct {
	Question    string        `json:"question"`
	Agent       string        `json:"agent,omitempty"`
	Key         string        `json:"key,omitempty"` // the same key is the same run
	Mode        agent.Mode    `json:"mode,omitempty"`
	AsOf        date.Date     `json:"as_of,omitzero"`
	MaxSteps    int           `json:"max_steps,omitempty"`
	MaxTokens   int64         `json:"max_tokens,omitempty"`
	MaxCost     float64       `json:"max_cost,omitempty"`
	Timeout     time.Duration `json:"timeout_ns,omitempty"`
	ThinkLonger bool          `json:"think_longer,omitempty"`
	Scheduled   bool          `json:"scheduled,omitempty"`

	// A run over a work tree brings the manifests of the machine that has the tree.
	Dir      string `json:"dir,omitempty"`
	Registry string `json:"registry,omitempty"`
}

// The limits of a request.
const (
	MaxQuestion = 4000 // characters
	MaxSteps    = 200
)

// Validate refuses a request that no run could honour.
func (r Request) Validate() error {
	var problem string
	switch {
	case strings.TrimSpace(r.Question) == "":
		problem = `the question is empty; try "What should we make next?"`
	case postgres.Text(r.Question+r.Key) != r.Question+r.Key:
		problem = "the question holds bytes that are not UTF-8 text"
	case utf8.RuneCountInString(r.Question) > MaxQuestion || len(r.Key) > 200:
		return fault.New(fault.Invalid, "a question is limited to %d characters, and a key to 200", MaxQuestion)
	case r.Mode != "" && !r.Mode.Valid():
		problem = "the mode must be manual, proposes or auto"
	case r.MaxSteps < 0 || r.MaxSteps > MaxSteps:
		return fault.New(fault.Invalid, "max steps must be from 1 to %d", MaxSteps)
	case r.MaxTokens < 0 || !(r.MaxCost >= 0) || r.Timeout < 0:
		problem = "a limit on tokens, cost or time cannot be negative"
	default:
		return nil
	}
	return fault.New(fault.Invalid, "%s", problem)
}

// NewID returns the id of the request's run. Installations that share a Temporal
// namespace may use the same key, so the installation's name is part of it.
func (r Request) NewID(installation string) string {
	if r.Key != "" {
		return "run-" + digest.Of(installation, r.Key)[:16]
	}
	return ledger.NewID("run")
}

// Create queues a run, unless it exists. It refuses an id that another question has.
func Create(ctx context.Context, q postgres.Querier, id string, r Request) (created bool, err error) {
	tag, err := q.Exec(ctx, `
		WITH job AS (
			INSERT INTO jobs (id, topic, subject, input_hash, config_version) VALUES ($1, $2, $1, $3, '')
			ON CONFLICT DO NOTHING RETURNING id)
		INSERT INTO runs (id, request) SELECT id, $4 FROM job`, id, r.Agent, digest.Of(r.Question), r)
	if err != nil || tag.RowsAffected() == 1 {
		return err == nil, err
	}
	job, err := ledger.Get(ctx, q, id)
	if err == nil && job.InputHash != digest.Of(r.Question) {
		err = fault.New(fault.Invalid, "the key %q belongs to %s, which asked another question; use a new key", r.Key, id)
	}
	return false, err
}

// Start queues the recording of a run's setup, and of the manifests that it runs with.
func Start(batch *pgx.Batch, setup agent.Setup) {
	batch.Queue(`UPDATE runs SET setup = $2 WHERE id = $1`, setup.RunID, setup)
	batch.Queue(`UPDATE jobs SET config_version = $2 WHERE id = $1`, setup.RunID, setup.Registry)
	ledger.QueueAdvance(batch, setup.RunID, ledger.Move{Status: ledger.Running})
}

// Outcome is what a run's top agent concluded, after code has had its say.
type Outcome struct {
	tool.Report
	Table *tool.Table `json:"table,omitempty"`
}

// Conclude queues the saving of a run's outcome.
func Conclude(batch *pgx.Batch, id string, outcome Outcome) {
	batch.Queue(`UPDATE runs SET outcome = $2 WHERE id = $1`, id, outcome)
}

// Stored is a run as it is kept.
type Stored struct {
	ID        string
	Status    ledger.Status
	Error     string
	CreatedAt time.Time
	UpdatedAt time.Time
	Request   Request
	Setup     *agent.Setup // nil until a worker has taken it up
	Outcome   *Outcome
}

const selectRuns = `SELECT id, status, error, created_at, updated_at, request, setup, outcome FROM jobs JOIN runs USING (id) `

// Load returns one run as it is kept.
func Load(ctx context.Context, q postgres.Querier, id string) (Stored, error) {
	s, err := postgres.One[Stored](ctx, q, selectRuns+`WHERE id = $1`, postgres.Text(id))
	if errors.Is(err, pgx.ErrNoRows) {
		err = fault.New(fault.NotFound, "no run has the id %q; `sutradhar runs` lists them", id)
	}
	return s, err
}

// ScheduledOneWaits reports whether a proposal from an agent's schedule still waits.
func ScheduledOneWaits(ctx context.Context, q postgres.Querier, agentID string) (waits bool, err error) {
	err = q.QueryRow(ctx, `SELECT EXISTS (SELECT FROM jobs JOIN runs USING (id) WHERE status = 'needs_review' AND topic = $1 AND request ? 'scheduled')`, agentID).Scan(&waits)
	return waits, err
}

// Task returns the task of the run's top agent.
func (r Request) Task(setup agent.Setup) agent.Task {
	return agent.Task{
		Setup: setup, Path: setup.RunID, Agent: setup.Agent, Objective: r.Question, Scope: setup.Question.Filter,
		MaxLoops: r.MaxSteps, MaxTokens: r.MaxTokens, Timeout: r.Timeout, Reflect: r.ThinkLonger || setup.Mode == agent.Auto,
	}
}

// Revised applies the founder's note to a question. What the note names replaces
// what the question named, and what it excludes is excluded too.
func Revised(q, note scope.Question) scope.Question {
	for _, axis := range catalog.Axes {
		named, excluded := *note.Filter.At(axis), *note.Except.At(axis)
		if len(named) == 0 {
			named = *q.Filter.At(axis)
		}
		named = slices.DeleteFunc(slices.Clone(named), func(id string) bool { return slices.Contains(excluded, id) })
		*q.Filter.At(axis) = named
		*q.Except.At(axis) = slices.DeleteFunc(slices.Concat(*q.Except.At(axis), excluded), func(id string) bool { return slices.Contains(named, id) })
	}
	if note.UnknownLocale != "" || len(note.Filter.Locales) > 0 {
		q.UnknownLocale = note.UnknownLocale
	}
	if note.Count > 0 {
		q.Count, q.Budget = note.Count, note.Budget
	}
	return q
}

// Section is one of the five parts of a summary.
type Section struct {
	Key   string
	Lines []string
}

// Sections returns the parts of the summary that say something, to show beside the answer.
func (r Run) Sections() []Section {
	s := r.Summary
	notDone := slices.DeleteFunc(slices.Clone(s.NotDone), func(line string) bool { return strings.Contains(r.Answer, line) })
	return slices.DeleteFunc([]Section{
		{"changed", s.Changed}, {"verified", s.Verified}, {"deferred", s.Deferred}, {"notDone", notDone}, {"open", s.Open},
	}, func(s Section) bool { return len(s.Lines) == 0 })
}

// Close ends a job in the ledger, and frees whatever it still claims.
func Close(ctx context.Context, q postgres.Querier, id string, move ledger.Move) error {
	batch := &pgx.Batch{}
	ledger.QueueAdvance(batch, id, move)
	brief.Release(batch, id)
	return q.SendBatch(ctx, batch).Close()
}
