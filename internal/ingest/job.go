package ingest

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/review"
)

// The stages of the funnel. Each is an agent in the registry and a topic in the ledger.
const (
	StageIngest        = "ingest"
	StageExtract       = "extract"
	StageReview        = "review"
	StageOutliers      = "outliers"
	StageRelationships = "relationships"
	StageImages        = "images"
	StageExport        = "export"
)

// Searches lists the stages that look over the catalog, the quickest first.
var Searches = []string{StageReview, StageOutliers, StageRelationships}

// Questions holds the kinds of review item that each search finds.
var Questions = map[string][]review.Kind{
	StageReview:        {review.UnknownValue, review.Inference, review.Orphans, review.Delivery},
	StageOutliers:      {review.Outlier},
	StageRelationships: {review.Duplicate, review.Translation},
}

// Changed returns how many rows the import changed.
func (r Result) Changed() int { return r.Added + r.Updated + r.Retired }

// Searches returns the searches whose findings the import may have changed.
func (r Result) Searches() []string {
	switch {
	case r.Changed() == 0 || r.Kind == Calendar:
		return nil
	case r.Kind == Signals:
		return []string{StageReview, StageOutliers}
	}
	return Searches
}

// Request is what a job was asked to do. It is stored, so that the job can be
// approved or retried later and its workflow carries only an id.
type Request struct {
	Upload      Upload  `json:"upload,omitzero"`
	Options     Options `json:"options,omitzero"`
	Folder      string  `json:"folder,omitempty"`
	Fingerprint string  `json:"fingerprint,omitempty"`

	Pictures []Picture `json:"pictures,omitempty"`
	Model    string    `json:"model,omitempty"` // the one that the person agreed to
}

// Save stores a job's request, in place of any earlier one.
func (r Request) Save(ctx context.Context, q postgres.Querier, jobID string) error {
	_, err := q.Exec(ctx, `
		INSERT INTO job_requests (job_id, request) VALUES ($1, $2)
		ON CONFLICT (job_id) DO UPDATE SET request = excluded.request, approved = false`, jobID, r)
	return err
}

// LoadRequest returns a job's request, and whether a person has approved it.
func LoadRequest(ctx context.Context, q postgres.Querier, jobID string) (r Request, approved bool, err error) {
	err = q.QueryRow(ctx, `SELECT request, approved FROM job_requests WHERE job_id = $1`, jobID).Scan(&r, &approved)
	if errors.Is(err, pgx.ErrNoRows) {
		err = fault.New(fault.Invalid, "%s is not a job of the ingest funnel; to run it again, repeat the command that made it", jobID)
	}
	return r, approved, err
}

// Committed returns the result of a job's import, or nil if it has not committed.
func Committed(ctx context.Context, q postgres.Querier, jobID string) (*Result, error) {
	results, err := postgres.Column[Result](ctx, q, `SELECT result FROM imports WHERE job_id = $1`, jobID)
	if len(results) == 0 {
		return nil, err
	}
	return &results[0], nil
}

// Repeat returns the job of the catalog's latest write and what importing its file
// again would report, if that write was an import with this fingerprint. Any other
// write since may have changed what the file says, so then the file is read again.
// So is one that names images and is now in another folder.
func (r Request) Repeat(ctx context.Context, q postgres.Querier) (jobID string, result Result, err error) {
	err = q.QueryRow(ctx, `
		SELECT job_id, result FROM imports JOIN catalog_state USING (revision)
		WHERE fingerprint = $1 AND job_id IS NOT NULL
		  AND ($2 IN ('', folder) OR NOT result @> '{"columns": [{"field": "image"}]}')`, r.Fingerprint, r.Folder).Scan(&jobID, &result)
	if errors.Is(err, pgx.ErrNoRows) {
		return "", result, nil
	}
	result.Unchanged += result.Added + result.Updated
	result.Added, result.Updated, result.Retired, result.Inferred, result.Changes = 0, 0, 0, 0, nil
	return jobID, result, err
}

// largeImport is the number of rows past which searches take more than a moment.
const largeImport = 20_000

// Large reports whether the import changed so much that nobody should wait for its searches.
func (r Result) Large() bool { return r.Changed() > largeImport }

// Discard deletes the request's uploads.
func (r Request) Discard(ctx context.Context, q postgres.Querier) error {
	err := r.Upload.Discard(ctx, q)
	for i := 0; err == nil && i < len(r.Pictures); i++ {
		err = r.Pictures[i].Upload.Discard(ctx, q)
	}
	return err
}
