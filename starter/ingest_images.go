package starter

import (
	"context"
	"errors"

	"github.com/sutradhar/sutradhar/activities"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/words"
)

// CaptionPlan is what a person agrees to before any image is sent.
type CaptionPlan struct {
	Model  string         `json:"model"`
	Images []ingest.Image `json:"images"`
	Left   []ingest.Image `json:"left_out"` // selected, but not readable
}

// PlanCaptions says which images a selection stands for, and which model would see them.
func (c *Client) PlanCaptions(ctx context.Context, selection ingest.ImageSelection) (plan CaptionPlan, err error) {
	vision, err := activities.VisionModel(c.Config)
	if err != nil {
		return plan, err
	}
	if selection.Filter, err = c.resolve(ctx, selection.Filter); err != nil {
		return plan, err
	}
	plan.Model = vision.Name
	images, err := ingest.SelectImages(ctx, c.DB, c.Config.Ingest, selection)
	for _, image := range images {
		if image.Problem == "" {
			plan.Images = append(plan.Images, image)
		} else {
			plan.Left = append(plan.Left, image)
		}
	}
	return plan, err
}

// Caption carries out a plan from PlanCaptions, and waits for it. If ctx ends first
// the job goes on, and comes with the error.
func (c *Client) Caption(ctx context.Context, plan CaptionPlan) (job ledger.Job, err error) {
	if _, err := c.requireWorker(ctx); err != nil {
		return job, err
	}
	request, hashes := ingest.Request{Model: plan.Model}, []string{}
	for _, image := range plan.Images {
		picture, err := image.Store(ctx, c.DB, c.Config.Ingest.MaxImageBytes)
		if err != nil {
			return job, errors.Join(err, request.Discard(ctx, c.DB))
		}
		request.Pictures, hashes = append(request.Pictures, picture), append(hashes, picture.AssetID, picture.Upload.SHA256)
	}
	key := ledger.Key{Topic: ingest.StageImages, Subject: words.Count(len(plan.Images), "image"), InputHash: digest.Of(hashes...), ConfigVersion: plan.Model}
	job, taken, err := c.enqueue(ctx, "caption", key, request, nil)
	if !taken {
		err = errors.Join(err, request.Discard(ctx, c.DB))
	}
	if err != nil {
		return job, err
	}
	ended, err := c.finishStage(ctx, job.ID, nil)
	ended.ID = job.ID
	return ended, err
}
