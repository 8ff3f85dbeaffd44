package starter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/words"
)

// ImportRequest is a file to import, and how.
type ImportRequest struct {
	Name string // its extension helps to tell the format
	File io.Reader
	// Folder is where the file is on this machine, and so where its images may be
	// read from. A surface that takes uploads leaves it empty.
	Folder string
	ingest.Options
	Extract bool // apply extraction, whatever its agent's autonomy

	// Confirm is shown a dry run before Replace retires any asset, and stops the
	// import by returning an error. With none, such an import is refused.
	Confirm func(ingest.Result) error
	Each    func(ledger.Event) error // nil, or given the job's events
}

// Imported is the outcome of an import. A dry run has no job.
type Imported struct {
	JobID  string        `json:"job_id"`
	Status ledger.Status `json:"status"`
	ingest.Result
	Review int `json:"review"` // open review items, from this import or earlier ones
	// Searching says that a search which follows the import had not ended, so Review may yet grow.
	Searching bool `json:"searching,omitempty"`
}

// Import runs a file through the funnel, and returns once the view shows it or it
// waits for approval. If ctx ends first the job goes on, and its id comes with the error.
func (c *Client) Import(ctx context.Context, req ImportRequest) (done Imported, err error) {
	if err := req.Validate(); err != nil {
		return done, err
	}
	if !req.DryRun {
		if _, err := c.requireWorker(ctx); err != nil {
			return done, err
		}
	}
	registry, err := c.Registry(ctx)
	if err != nil {
		return done, err
	}
	switch extract, _ := registry.Get(ingest.StageExtract); {
	case req.Extract || extract.Autonomy == agent.Auto:
		req.Extraction = ingest.ExtractApply
	case extract.Autonomy == agent.Proposes:
		req.Extraction = ingest.ExtractPropose
	default:
		req.Extraction = ingest.ExtractNothing
	}
	upload, err := ingest.Store(ctx, c.DB, req.Name, req.File, c.Config.Ingest.Limits.File)
	if err != nil {
		return done, err
	}
	m, _ := registry.Get(ingest.StageIngest)
	done, handedOver, err := c.submit(ctx, req, upload, m.Autonomy == agent.Proposes)
	if !handedOver {
		err = errors.Join(err, upload.Discard(ctx, c.DB))
	}
	if err != nil || req.DryRun {
		return done, err
	}
	if done.Status.Active() {
		job, err := c.finishStage(ctx, done.JobID, req.Each)
		if done.Status = job.Status; err != nil {
			return done, err
		}
		done.Result = ingest.Result{}
		if err := json.Unmarshal(job.Result, &done.Result); err != nil {
			return done, err
		}
	}
	if done.Status == ledger.Completed {
		if done.Searching, err = c.awaitEffects(ctx, done); err != nil {
			return done, fmt.Errorf("%s was imported, but the view does not show it yet; run `sutradhar refresh`: %w", upload.Name, err)
		}
	}
	done.Review, err = review.Pending(ctx, c.DB)
	return done, err
}

// submit answers from a dry run or an earlier job if it can, and otherwise hands the upload over to a job.
func (c *Client) submit(ctx context.Context, req ImportRequest, upload ingest.Upload, hold bool) (done Imported, handedOver bool, err error) {
	done.Status = ledger.Completed
	options, _ := json.Marshal(req.Options)
	request := ingest.Request{Upload: upload, Options: req.Options, Folder: req.Folder, Fingerprint: digest.Of(upload.SHA256, string(options), c.Config.Timezone)}
	if done.JobID, done.Result, err = request.Repeat(ctx, c.DB); err != nil || done.JobID != "" {
		done.File = upload.Name
		return done, false, err
	}
	if mayRetire := req.Replace && req.Kind == ingest.Assets; req.DryRun || mayRetire || hold {
		if done.Result, err = c.preview(ctx, request); err != nil || req.DryRun {
			return done, false, err
		}
	}
	if done.Retired > 0 && !hold {
		if req.Confirm == nil {
			return done, false, fault.New(fault.Invalid, "replacing would retire %s; confirm that, and import again", words.Count(done.Retired, "asset"))
		}
		if err := req.Confirm(done.Result); err != nil {
			return done, false, err
		}
	}

	// The catalog's revision is part of the key, because the same file over another catalog is other work.
	var revision int64
	if err := c.DB.QueryRow(ctx, `SELECT revision FROM catalog_state`).Scan(&revision); err != nil {
		return done, false, err
	}
	key := ledger.Key{
		Topic: ingest.StageIngest, Subject: string(req.Kind) + " " + upload.Name,
		InputHash: upload.SHA256, ConfigVersion: digest.Of(request.Fingerprint, strconv.FormatInt(revision, 10)),
	}
	var approval *review.Item
	if hold {
		approval = importApproval(done.Result)
	}
	job, handedOver, err := c.enqueue(ctx, "import", key, request, approval)
	done.JobID, done.Status = job.ID, job.Status
	return done, handedOver, err
}

// previews bounds the dry runs at once, since each needs a second connection to finish.
var previews = make(chan struct{}, 2)

func (c *Client) preview(ctx context.Context, request ingest.Request) (ingest.Result, error) {
	select {
	case previews <- struct{}{}:
		defer func() { <-previews }()
	case <-ctx.Done():
		return ingest.Result{}, ctx.Err()
	}
	request.Options.DryRun = true
	return ingest.New(c.DB, c.Config.Ingest, c.Config.Zone).Import(ctx, request.Upload.Source(ctx, c.DB), request.Options, ingest.Origin{Folder: request.Folder})
}

func importApproval(r ingest.Result) *review.Item {
	item := &review.Item{
		Count: r.Rows, Proposal: "import it", Evidence: r.Notes,
		Summary: fmt.Sprintf("importing %s as %s would add %d, update %d and retire %d", r.File, r.Kind, r.Added, r.Updated, r.Retired),
	}
	for _, change := range r.Changes {
		item.Evidence = append(item.Evidence, change.String())
	}
	return item
}

// searchGrace is how long a small import waits for its searches, so that `review` is complete when it returns.
const searchGrace = 3 * time.Second

// awaitEffects waits for the view, and a little for the import's searches. It reports whether any goes on.
func (c *Client) awaitEffects(ctx context.Context, done Imported) (searching bool, err error) {
	if err := c.runNow(ctx, queue.Steward, queue.Pass{}); err != nil || done.Changed() == 0 {
		return false, err
	}
	searches, err := ledger.List(ctx, c.DB, ledger.Query{ParentID: done.JobID})
	if done.Large() {
		return len(searches) > 0, err
	}
	grace, cancel := context.WithTimeout(ctx, searchGrace)
	defer cancel()
	for _, search := range searches {
		if _, err := c.Follow(grace, search.ID, Following{}); err != nil {
			return true, nil // a search answers for itself in the ledger
		}
	}
	return false, err
}
