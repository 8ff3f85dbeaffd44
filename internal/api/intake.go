package api

import (
	"cmp"
	"context"
	"mime"
	"net/http"
	"strings"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/export"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/table"
	"github.com/sutradhar/sutradhar/internal/words"
	"github.com/sutradhar/sutradhar/starter"
)

func intakeOperations() []Operation {
	return []Operation{
		define("import", "POST /api/imports/{kind}", access.Operator, "Import the body as a file, and wait until the view shows it", importFile,
			func(op *Operation) { op.upload = true }),
		define("retry_job", "POST /api/jobs/{id}/retry", access.Operator, "Run a failed or cancelled job of the ingest funnel again",
			func(ctx context.Context, c Call, in byID) (ledger.Job, error) { return c.RetryJob(ctx, in.ID) }),
		define("list_review", "GET /api/review", access.Viewer, "List the questions that imports have raised", listReview),
		define("decide_review", "POST /api/review/{id}", access.Approver, "Accept or dismiss such a question", decideReview),
		define("roadmap", "GET /api/roadmap", access.Viewer, "List the coming festivals and every open brief",
			func(ctx context.Context, c Call, in struct {
				selection
				Days int `json:"days,omitempty"`
			}) (starter.Roadmap, error) {
				return c.Roadmap(ctx, in.where(), in.Days)
			}),
		define("export", "POST /api/exports/{what}", access.Viewer, "Download briefs, cards, the roadmap, the view, a report or relationships", exportFile, streams("*/*")),
	}
}

func importFile(ctx context.Context, c Call, in struct {
	Kind        ingest.Kind `json:"kind" jsonschema:"assets, signals, calendar or taxonomy"`
	Name        string      `json:"name" jsonschema:"the file's name, whose extension helps to tell its format"`
	Map         []string    `json:"map,omitempty" jsonschema:"each as COLUMN=FIELD"`
	DryRun      bool        `json:"dry_run,omitempty"`
	SkipBadRows bool        `json:"skip_bad_rows,omitempty"`
	Replace     bool        `json:"replace,omitempty"`
	Retire      int         `json:"retire,omitempty" jsonschema:"with replace, the most assets that may be retired; a dry run gives the number"`
	Encoding    string      `json:"encoding,omitempty"`
	Sheet       string      `json:"sheet,omitempty"`
	DateOrder   table.Order `json:"date_order,omitempty"`
	Date        date.Date   `json:"date,omitzero"`
	Sum         bool        `json:"sum,omitempty"`
	Cumulative  bool        `json:"cumulative,omitempty"`
	Daily       bool        `json:"daily,omitempty"`
	Region      string      `json:"region,omitempty"`
}) (starter.Imported, error) {
	if len(in.Map) > 1 { // the query was cut at every comma, and a column's name may hold one
		in.Map = []string{strings.Join(in.Map, ",")}
	}
	columns, err := ingest.ParseMap(in.Map)
	if err != nil {
		return starter.Imported{}, err
	}
	return c.Import(ctx, starter.ImportRequest{
		Name: in.Name, File: http.MaxBytesReader(c.w, c.r.Body, c.Config.Ingest.Limits.File),
		Options: ingest.Options{
			Kind: in.Kind, Map: columns, DryRun: in.DryRun, SkipBadRows: in.SkipBadRows, Replace: in.Replace, Encoding: in.Encoding, Sheet: in.Sheet,
			DateOrder: in.DateOrder, Date: in.Date, Sum: in.Sum, Cumulative: in.Cumulative, Daily: in.Daily, Region: in.Region,
		},
		Confirm: func(preview ingest.Result) error {
			if preview.Retired > in.Retire {
				return fault.New(fault.Conflict, "replacing would retire %s; send retire=%d to agree", words.Count(preview.Retired, "asset"), preview.Retired)
			}
			return nil
		},
	})
}

func listReview(ctx context.Context, c Call, in struct {
	Kind   review.Kind   `json:"kind,omitempty"`
	Status review.Status `json:"status,omitempty" jsonschema:"open, accepted or dismissed; open if absent"`
	Limit  int           `json:"limit,omitempty"`
}) (out struct {
	Items []review.Item `json:"items"`
}, err error) {
	out.Items, err = c.ReviewItems(ctx, review.Query{Kind: in.Kind, Status: cmp.Or(in.Status, review.Open), Limit: ledger.Page{Limit: in.Limit}.Size()})
	return out, err
}

func decideReview(ctx context.Context, c Call, in struct {
	byID
	Accept bool   `json:"accept"`
	As     string `json:"as,omitempty" jsonschema:"one of the item's choices"`
}) (review.Item, error) {
	items, err := c.Review(ctx, review.Decision{ID: in.ID, Accept: in.Accept, As: in.As, By: c.Caller.Name})
	if err != nil {
		return review.Item{}, err
	}
	return items[0], nil
}

func exportFile(ctx context.Context, c Call, in struct {
	What   string        `json:"what" jsonschema:"briefs, cards, roadmap, view, report or relationships"`
	Format export.Format `json:"format" jsonschema:"csv, json, md, html or ics"`
	selection
	RunID  string       `json:"run_id,omitempty" jsonschema:"for a report"`
	Status brief.Status `json:"status,omitempty" jsonschema:"for briefs"`
	Days   int          `json:"days,omitempty" jsonschema:"for the roadmap"`
	By     []string     `json:"by,omitempty" jsonschema:"for the view"`
}) (none, error) {
	return none{}, Download(ctx, c.w, c.Client, starter.ExportRequest{
		What: in.What, Format: in.Format, Where: in.where(), RunID: in.RunID, Status: in.Status, Days: in.Days, By: in.By,
	})
}

// Download sends an export as a file. It returns an error only while nothing has been
// sent; after that it breaks the connection, so that half a file never looks whole.
func Download(ctx context.Context, w http.ResponseWriter, client *starter.Client, req starter.ExportRequest) (err error) {
	if req.Format, err = export.ParseFormat(string(req.Format)); err != nil {
		return err
	}
	req.Download = true
	file := &attachment{w: w, name: req.What + "." + string(req.Format), mediaType: req.Format.ContentType()}
	job, err := client.Export(ctx, req, file)
	switch {
	case err != nil && file.begun:
		panic(http.ErrAbortHandler)
	case err == nil && job.Status == ledger.NeedsReview:
		return fault.New(fault.Conflict, "the export waits for approval as %s; accept it in review, then export again", job.ID)
	}
	return err
}

// attachment sets a download's headers with its first byte.
type attachment struct {
	w               http.ResponseWriter
	name, mediaType string
	begun           bool
}

func (a *attachment) Write(p []byte) (int, error) {
	if !a.begun {
		a.begun = true
		a.w.Header().Set("Content-Type", a.mediaType)
		a.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": a.name}))
	}
	return a.w.Write(p)
}
