package api

import (
	"cmp"
	"context"
	"time"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/starter"
)

const eventStream = "text/event-stream"

func runOperations() []Operation {
	return []Operation{
		define("ask", "POST /api/runs", access.Operator, "Ask the Chief a question, or order cards. Briefs stay drafts until a person approves them", ask, accepted, idempotent),
		define("list_runs", "GET /api/runs", access.Viewer, "List runs, newest first", listRuns),
		define("get_run", "GET /api/runs/{id}", access.Viewer, "Read a run: its answer, briefs, gate and usage",
			func(ctx context.Context, c Call, in struct {
				byID
				waiting
			}) (run.Run, error) {
				return in.await(ctx, c, in.ID)
			}),
		define("follow_run", "GET /api/runs/{id}/events", access.Viewer, "Follow a run's events until it ends", follow, streams(eventStream)),
		define("get_evidence", "GET /api/runs/{id}/evidence", access.Viewer, "Read what a run's evidence ids stand for", evidence),
		define("get_transcript", "GET /api/runs/{id}/transcript", access.Viewer, "Read the turns and results of a run's agents", transcript),
		define("give_verdict", "POST /api/runs/{id}/verdict", access.Approver, "Approve, reject, veto or revise a proposal", decide, idempotent),
		define("cancel_run", "POST /api/runs/{id}/cancel", access.Operator, "Stop a run's whole tree",
			func(ctx context.Context, c Call, in byID) (run.Run, error) { return c.Cancel(ctx, in.ID) }),
		define("inbox", "GET /api/inbox", access.Viewer, "List what waits for a person", inbox),
		define("list_briefs", "GET /api/briefs", access.Viewer, "List briefs, newest first", listBriefs),
		define("get_brief", "GET /api/briefs/{id}", access.Viewer, "Read every version of a brief, the latest first", briefVersions),
		define("finish_brief", "POST /api/briefs/{id}/done", access.Operator, "Mark an approved brief as done", settle(brief.Done)),
		define("cancel_brief", "POST /api/briefs/{id}/cancel", access.Approver, "Withdraw an approved brief", settle(brief.Cancelled)),
	}
}

type byID struct {
	ID string `json:"id"`
}

// paging selects a page of a list.
type paging struct {
	After string `json:"after,omitempty" jsonschema:"the next of the page before"`
	Limit int    `json:"limit,omitempty" jsonschema:"from 1 to 500; 100 if absent"`
}

// paged is part of a list's reply.
type paged struct {
	Next string `json:"next,omitempty" jsonschema:"pass as after for the next page; absent on the last"`
}

func (p paging) page() ledger.Page { return ledger.Page{After: p.After, Limit: p.Limit} }

// ReadPage returns a page of a list, and the After of the next if there is one. To
// learn that, it reads one item more than the page holds.
func ReadPage[T any](p ledger.Page, id func(T) string, read func(ledger.Page) ([]T, error)) (items []T, next string, err error) {
	const most = 500
	if p.Limit < 0 || p.Limit > most {
		return nil, "", fault.New(fault.Invalid, "limit must be from 1 to %d", most)
	}
	size := p.Size()
	if items, err = read(ledger.Page{After: p.After, Limit: size + 1}); err != nil || len(items) <= size {
		return items, "", err
	}
	return items[:size], id(items[size-1]), nil
}

type waiting struct {
	Wait int `json:"wait,omitempty" jsonschema:"reply once the run has ended or waits for a person, or after this many seconds (at most 120)"`
}

func (w waiting) check() error {
	if w.Wait < 0 || w.Wait > 120 {
		return fault.New(fault.Invalid, "wait must be from 0 to 120 seconds")
	}
	return nil
}

func (w waiting) await(ctx context.Context, c Call, id string) (run.Run, error) {
	if err := w.check(); err != nil {
		return run.Run{}, err
	}
	if w.Wait > 0 {
		waitCtx, cancel := untilStopping(ctx)
		defer cancel()
		c.Linger(waitCtx, id, time.Duration(w.Wait)*time.Second)
	}
	return c.Run(ctx, id)
}

// question has no field for an agent, a folder or a command: a caller can only ask the Chief.
type question struct {
	Question    string     `json:"question" jsonschema:"in any of the catalog's languages"`
	Mode        agent.Mode `json:"mode,omitempty" jsonschema:"manual, proposes or auto; auto needs the approver role"`
	AsOf        date.Date  `json:"as_of,omitzero" jsonschema:"plan as if it were this day"`
	Key         string     `json:"key,omitempty" jsonschema:"the same key is the same run"`
	MaxSteps    int        `json:"max_steps,omitempty"`
	MaxTokens   int64      `json:"max_tokens,omitempty"`
	MaxCost     float64    `json:"max_cost,omitempty"`
	Timeout     string     `json:"timeout,omitempty" jsonschema:"such as 90s or 5m"`
	ThinkLonger bool       `json:"think_longer,omitempty" jsonschema:"add a reflection pass"`
	waiting
}

func ask(ctx context.Context, c Call, in question) (run.Run, error) {
	timeout, err := time.ParseDuration(cmp.Or(in.Timeout, "0"))
	switch {
	case err != nil:
		return run.Run{}, fault.New(fault.Invalid, "timeout must be a duration such as 90s, not %.40q", in.Timeout)
	case in.Key != "" && c.Key != "" && in.Key != c.Key:
		return run.Run{}, fault.New(fault.Invalid, "key and Idempotency-Key differ; send one of them")
	case in.check() != nil:
		return run.Run{}, in.check()
	}
	id, err := c.AskAs(ctx, c.Caller, run.Request{
		Question: in.Question, Mode: in.Mode, AsOf: in.AsOf, Key: cmp.Or(in.Key, c.Key), ThinkLonger: in.ThinkLonger,
		MaxSteps: in.MaxSteps, MaxTokens: in.MaxTokens, MaxCost: in.MaxCost, Timeout: timeout,
	})
	if err != nil {
		return run.Run{}, err
	}
	return in.await(ctx, c, id)
}

type runList struct {
	Runs []run.Run `json:"runs"`
	paged
}

func listRuns(ctx context.Context, c Call, in struct {
	Status ledger.Status `json:"status,omitempty" jsonschema:"queued, running, needs_review, completed, failed or cancelled"`
	paging
}) (out runList, err error) {
	out.Runs, out.Next, err = ReadPage(in.page(), func(r run.Run) string { return r.ID }, func(p ledger.Page) ([]run.Run, error) {
		return c.Runs(ctx, run.Query{Status: in.Status, Page: p})
	})
	return out, err
}

func follow(_ context.Context, c Call, in struct {
	byID
	After int64 `json:"after,omitempty" jsonschema:"stands in for Last-Event-ID"`
}) (none, error) {
	return none{}, c.guard.Stream(c.w, c.r, Bearer(c.r), in.ID)
}

func evidence(ctx context.Context, c Call, in byID) (out struct {
	Evidence []tool.Evidence `json:"evidence"`
}, err error) {
	out.Evidence, err = c.Evidence(ctx, in.ID)
	return out, err
}

func transcript(ctx context.Context, c Call, in byID) (out struct {
	Entries []run.Entry `json:"entries"`
}, err error) {
	out.Entries, err = c.Transcript(ctx, in.ID)
	return out, err
}

type verdict struct {
	byID
	Verdict  brief.Kind   `json:"verdict" jsonschema:"approve, reject, veto or revise"`
	Digest   string       `json:"digest" jsonschema:"gate.digest of the proposal that was read"`
	Note     string       `json:"note,omitempty"`
	Only     []string     `json:"only,omitempty" jsonschema:"the briefs that it is about; all if absent"`
	Edits    []brief.Edit `json:"edits,omitempty"`
	NoLesson bool         `json:"no_lesson,omitempty" jsonschema:"learn nothing from it"`
	By       string       `json:"by,omitempty" jsonschema:"ignored: the token's name is recorded"`
}

func decide(ctx context.Context, c Call, in verdict) (run.Run, error) {
	v := brief.Verdict{Kind: in.Verdict, Digest: in.Digest, Note: in.Note, Only: in.Only, Edits: in.Edits, NoLesson: in.NoLesson}
	if err := c.DecideAs(ctx, c.Caller, in.ID, v, c.Key); err != nil {
		return run.Run{}, err
	}
	return c.Run(ctx, in.ID)
}

func inbox(ctx context.Context, c Call, _ none) (out struct {
	Items []starter.Item `json:"items"`
}, err error) {
	out.Items, err = c.Inbox(ctx)
	return out, err
}

type briefList struct {
	Briefs []starter.Brief `json:"briefs"`
	paged
}

func listBriefs(ctx context.Context, c Call, in struct {
	Status brief.Status `json:"status,omitempty" jsonschema:"proposed, approved, rejected, vetoed, expired, cancelled or done"`
	paging
}) (out briefList, err error) {
	out.Briefs, out.Next, err = ReadPage(in.page(), func(b starter.Brief) string { return b.ID }, func(p ledger.Page) ([]starter.Brief, error) {
		return c.Briefs(ctx, brief.Query{Status: in.Status, Page: p})
	})
	return out, err
}

func briefVersions(ctx context.Context, c Call, in byID) (out struct {
	Versions []starter.Brief `json:"versions"`
}, err error) {
	out.Versions, err = c.BriefVersions(ctx, in.ID)
	return out, err
}

func settle(status brief.Status) func(context.Context, Call, byID) (starter.Brief, error) {
	return func(ctx context.Context, c Call, in byID) (starter.Brief, error) {
		return c.SettleBrief(ctx, in.ID, status)
	}
}
