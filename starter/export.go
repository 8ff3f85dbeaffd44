package starter

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/export"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Roadmap is what is coming and what has been planned for it.
type Roadmap struct {
	Calendar
	Briefs []Brief `json:"briefs"` // approved and proposed, by due date
}

// RoadmapDays is how far ahead the roadmap looks unless it is told.
const RoadmapDays = 120

// Roadmap returns the festivals of the next so many days, and every open brief.
func (c *Client) Roadmap(ctx context.Context, w Where, days int) (r Roadmap, err error) {
	if r.Calendar, err = c.Calendar(ctx, w, cmp.Or(days, RoadmapDays)); err != nil {
		return r, err
	}
	briefs, err := c.briefsIn(ctx, w.Filter, brief.Approved, brief.Proposed)
	if err == nil {
		r.Briefs, err = c.Word(ctx, briefs...)
	}
	return r, err
}

// briefsIn returns the briefs of a part of the catalog, by due date.
func (c *Client) briefsIn(ctx context.Context, filter catalog.Filter, statuses ...brief.Status) (briefs []brief.Brief, err error) {
	if filter, err = c.resolve(ctx, filter); err != nil {
		return nil, err
	}
	for _, status := range statuses {
		some, err := brief.List(ctx, c.DB, brief.Query{Status: status, Page: ledger.Page{Limit: math.MaxInt32}})
		if err != nil {
			return nil, err
		}
		briefs = append(briefs, slices.DeleteFunc(some, func(b brief.Brief) bool { return !filter.Matches(b.Cell) })...)
	}
	slices.SortFunc(briefs, func(a, b brief.Brief) int { return cmp.Or(cmp.Compare(a.DueDate, b.DueDate), cmp.Compare(a.ID, b.ID)) })
	return briefs, nil
}

// resolve turns the names in a filter into the values that assets store.
func (c *Client) resolve(ctx context.Context, names catalog.Filter) (filter catalog.Filter, err error) {
	err = c.read(ctx, Where{Filter: names}, func(_ pgx.Tx, _ view.Board, sel view.Selection) error {
		filter = sel.Filter
		return nil
	})
	return filter, err
}

// Exports lists what can be exported.
var Exports = []string{"briefs", "cards", "roadmap", "view", "report", "relationships"}

// ExportRequest says what to export, and how.
type ExportRequest struct {
	What   string        `json:"what"` // one of Exports
	Format export.Format `json:"format"`
	Where  Where         `json:"where,omitzero"`
	RunID  string        `json:"run_id,omitempty"` // report
	Status brief.Status  `json:"status,omitempty"` // briefs; approved if empty
	Days   int           `json:"days,omitempty"`   // roadmap
	By     []string      `json:"by,omitempty"`     // view
	// Download says that the output is a file, which a spreadsheet may open: CSV then starts with a byte-order mark.
	Download bool `json:"-"`
	// SaveImage, if set, stores a card's image beside a document that cannot hold it, and returns how to refer to it.
	SaveImage func(name string, image []byte) (string, error) `json:"-"`
}

// Export writes a document to w, as a job in the ledger. If the job that it returns
// needs review it has written nothing, and the same request will once that is accepted.
func (c *Client) Export(ctx context.Context, req ExportRequest, w io.Writer) (job ledger.Job, err error) {
	if req.Format, err = export.ParseFormat(string(req.Format)); err != nil {
		return job, err
	}
	document, err := c.document(ctx, req)
	if err != nil {
		return job, err
	}
	if req.Format == export.ICalendar && document.Events == nil {
		return job, fault.New(fault.Invalid, "only the roadmap can be written as iCalendar")
	}
	if job, err = c.exportJob(ctx, req); err != nil || job.Status == ledger.NeedsReview {
		return job, err
	}
	if req.Download && req.Format == export.CSV {
		_, err = io.WriteString(w, "\uFEFF")
	}
	if err == nil {
		err = document.Write(w, req.Format)
	}
	ctx = context.WithoutCancel(ctx)
	if job.Status = ledger.Completed; err != nil {
		job.Status, job.Error = ledger.Failed, err.Error()
	}
	step := ledger.Step{RunID: job.ID, Agent: job.Topic, ID: job.Topic, Code: ledger.StepStage, Tool: job.Topic}
	return job, errors.Join(err, step.Finished(ctx, c.DB, job.Key), ledger.Advance(ctx, c.DB, job.ID, ledger.Move{Status: job.Status, Error: job.Error}))
}

// exportJob returns the job of an export: running, or held if the registry wants an approval that it lacks.
func (c *Client) exportJob(ctx context.Context, req ExportRequest) (job ledger.Job, err error) {
	registry, err := c.Registry(ctx)
	if err != nil {
		return job, err
	}
	m, err := registry.Get(ingest.StageExport)
	if err != nil {
		return job, err
	}
	asked, err := activities.Conform(m.ID, m.Accepts, req)
	if err != nil {
		return job, err
	}
	id := ledger.NewID(m.ID)
	key := ledger.Key{Topic: m.ID, Subject: req.What + " as " + string(req.Format), InputHash: digest.Of(string(asked)), ConfigVersion: id}
	err = pgx.BeginFunc(ctx, c.DB, func(tx pgx.Tx) error {
		held, err := postgres.Column[string](ctx, tx,
			`SELECT id FROM jobs WHERE (topic, subject, input_hash, status) = ($1, $2, $3, 'needs_review') FOR UPDATE`, key.Topic, key.Subject, key.InputHash)
		if err != nil {
			return err
		}
		if len(held) > 0 {
			job, err = ledger.Get(ctx, tx, held[0])
		} else if job, err = ledger.Create(ctx, tx, id, key, ""); err == nil {
			err = ingest.Request{}.Save(ctx, tx, id)
		}
		if err != nil {
			return err
		}
		_, approved, err := ingest.LoadRequest(ctx, tx, job.ID)
		if err != nil {
			return err
		}
		if m.Autonomy == agent.Proposes && !approved {
			job.Status = ledger.NeedsReview
			return review.Hold(ctx, tx, job.ID, review.Item{Summary: "an export of " + key.Subject, Proposal: "let it be written once", Count: 1, Evidence: []string{string(asked)}})
		}
		job.Status, job.Error = ledger.Running, ""
		return ledger.Advance(ctx, tx, job.ID, ledger.Move{Status: ledger.Running})
	})
	return job, err
}

func (c *Client) document(ctx context.Context, req ExportRequest) (d export.Document, err error) {
	t, err := c.Taxonomy(ctx)
	if err != nil {
		return d, err
	}
	if (req.What == "report") != (req.RunID != "") {
		return d, fault.New(fault.Invalid, "a report takes the id of a run, and no other export does")
	}
	switch req.What {
	case "briefs":
		status := cmp.Or(req.Status, brief.Approved)
		briefs, err := c.briefsIn(ctx, req.Where.Filter, status)
		return export.Briefs(t, status, briefs), err
	case "cards":
		filter, err := c.resolve(ctx, req.Where.Filter)
		pictures := export.Pictures{Limit: c.Config.Ingest.MaxImageBytes, Embed: req.Format == export.HTML, Save: req.SaveImage}
		return export.Cards(ctx, c.DB, filter, c.Config.Zone, pictures), err
	case "roadmap":
		r, err := c.Roadmap(ctx, req.Where, req.Days)
		briefs := make([]brief.Brief, len(r.Briefs))
		for i, b := range r.Briefs {
			briefs[i] = b.Brief
		}
		return export.Roadmap(t, r.Stamp, r.Events, briefs), err
	case "view":
		v, err := c.View(ctx, req.Where, req.By, catalog.Period{})
		return export.View(v.Stamp, v.By, v.Cells), err
	case "report":
		err = postgres.Snapshot(ctx, c.DB, func(tx pgx.Tx) error {
			r, err := run.Get(ctx, tx, req.RunID)
			if err != nil {
				return err
			}
			evidence, err := run.Evidence(ctx, tx, r.ID)
			d = export.Report(t, r, evidence)
			return err
		})
		return d, err
	case "relationships":
		return export.Relationships(ctx, c.DB), nil
	}
	return d, fault.New(fault.Invalid, "%q cannot be exported; use one of %v", req.What, Exports)
}
