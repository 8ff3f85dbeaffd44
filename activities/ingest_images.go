package activities

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"go.temporal.io/sdk/temporal"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model"
)

const captionSchema = `{"type":"object","properties":{"caption":{"type":"string"}},"required":["caption"],"additionalProperties":false}`

// VisionModel returns the model that captions: the one under `vision`, or else the main one.
func VisionModel(cfg *config.Config) (model.Settings, error) {
	if cfg.Vision.Configured() {
		return cfg.Vision, nil
	}
	return cfg.Chat("")
}

// Shot is one picture of a captioning job, by its place in the request.
type Shot struct {
	Stage
	Picture int `json:"picture"`
}

// captioned is the step whose event records that a picture is done. Its id is the
// same in every execution, so that a retry buys only what is missing.
func captioned(jobID string, picture ingest.Picture) ledger.Step {
	return ledger.Step{RunID: jobID, Agent: ingest.StageImages, ID: "caption/" + picture.AssetID, Code: ledger.StepStage, Tool: "caption"}
}

func (a *Funnel) uncaptioned(ctx context.Context, jobID string, request ingest.Request) (places []int, err error) {
	if len(request.Pictures) == 0 {
		return nil, nil
	}
	events, err := ledger.Events(ctx, a.DB, jobID, 0)
	done := map[string]bool{}
	for _, e := range events {
		done[e.StepID] = true
	}
	for i, picture := range request.Pictures {
		if !done[captioned(jobID, picture).ID] {
			places = append(places, i)
		}
	}
	return places, err
}

// CaptionPicture has the vision model describe one picture.
func (a *Funnel) CaptionPicture(ctx context.Context, shot Shot) error {
	m, err := a.Registry.Get(shot.Topic)
	if err != nil {
		return err
	}
	request, _, err := ingest.LoadRequest(ctx, a.DB, shot.JobID)
	if err != nil {
		return err
	}
	vision, err := VisionModel(a.Config)
	if err != nil || vision.Name != request.Model {
		return fault.New(fault.Invalid, "%s was agreed to, and this worker's vision model is %q; restart it with that model", request.Model, vision.Name)
	}
	picture := request.Pictures[shot.Picture]
	image, err := picture.Bytes(ctx, a.DB)
	if err != nil {
		return err
	}
	bill := model.Bill{Key: shot.JobID + "/" + shot.step(ctx, m.ID, picture.AssetID).ID, JobID: shot.JobID, Agent: m.ID}
	reply, err := a.Models.Chat(ctx, vision, bill, model.Chat{
		System: m.Prompt, User: "Describe this card.", Images: [][]byte{image}, Schema: json.RawMessage(captionSchema), MaxOutput: m.MaxOutputTokens,
	})
	if err != nil {
		return fmt.Errorf("%s: %w", picture.AssetID, err)
	}
	var answer struct{ Caption string }
	if encoded, err := model.ExtractJSON(reply.Text); reply.Defect != "" || err != nil || json.Unmarshal(encoded, &answer) != nil || strings.TrimSpace(answer.Caption) == "" {
		return temporal.NewNonRetryableApplicationError(strings.TrimSpace(picture.AssetID+": the model gave no caption. "+reply.Defect), ErrAdapter, nil)
	}
	return pgx.BeginFunc(ctx, a.DB, func(tx pgx.Tx) error {
		if err := picture.SaveCaption(ctx, tx, strings.TrimSpace(answer.Caption), reply.Revision, m.Autonomy == agent.Proposes); err != nil {
			return err
		}
		return captioned(shot.JobID, picture).Finished(ctx, tx, arrow{Subject: picture.AssetID, InputHash: picture.Upload.SHA256, Producer: reply.Revision})
	})
}

// endCaptions counts a job's captions, and discards the pictures once none is missing.
func (a *Funnel) endCaptions(ctx context.Context, tx pgx.Tx, jobID string, m agent.Manifest) (json.RawMessage, error) {
	request, _, err := ingest.LoadRequest(ctx, tx, jobID)
	if err != nil {
		return nil, err
	}
	missing, err := a.uncaptioned(ctx, jobID, request)
	if err == nil && len(missing) == 0 {
		err = request.Discard(ctx, tx)
	}
	if err != nil {
		return nil, err
	}
	return Conform(m.ID, m.Result, struct {
		Captioned int `json:"captioned"`
		Failed    int `json:"failed"`
	}{len(request.Pictures) - len(missing), len(missing)})
}
