package activities

import (
	"context"
	"encoding/json"
	"fmt"

	"go.temporal.io/sdk/activity"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/consolidate"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// Learning is the work of Consolidation.
type Learning struct{ *Env }

// writer holds what is learned for review unless the agent is autonomous or a person asked.
func (a *Learning) writer(pass queue.Pass) (consolidate.Writer, agent.Manifest, error) {
	m, err := a.Registry.Get(queue.Consolidation)
	return consolidate.Writer{DB: a.DB, Settings: a.Config.Learning, Zone: a.Config.Zone, Today: a.Config.Today(),
		Hold: m.Autonomy != agent.Auto && !pass.Asked, Version: a.RegistryDigest}, m, err
}

// Consolidate grades the episodes and updates the lessons, with no model.
func (a *Learning) Consolidate(ctx context.Context, pass queue.Pass) (consolidate.Report, error) {
	w, _, err := a.writer(pass)
	if err != nil {
		return consolidate.Report{}, err
	}
	return w.Pass(ctx)
}

// WordLessons has the model, if there is one, word and merge the verbal lessons, in one call.
func (a *Learning) WordLessons(ctx context.Context, pass queue.Pass) (none consolidate.Report, err error) {
	w, m, err := a.writer(pass)
	if err != nil || m.Adapter == agent.Rules || m.Model == "" && !a.Config.Model.Configured() {
		return none, err
	}
	settings, err := a.Config.Chat(m.Model)
	if err != nil {
		return none, err
	}
	drafts, err := consolidate.Drafts(ctx, a.DB)
	if err != nil || len(drafts) == 0 {
		return none, err
	}
	prompt, err := json.Marshal(drafts)
	if err != nil {
		return none, err
	}
	key := m.ID + "/" + w.Today.String() + "/" + digest.Of(m.Prompt, string(prompt))
	reply, err := a.Models.Chat(ctx, settings,
		model.Bill{Key: key, Agent: m.ID, Accounts: []spend.Account{{ID: "agent " + key, Cap: spend.Cap{Tokens: m.MaxTokens}}}},
		model.Chat{System: m.Prompt + "\nThe reply's JSON schema:\n" + consolidate.WordingSchema, User: string(prompt),
			Schema: json.RawMessage(consolidate.WordingSchema), MaxOutput: m.MaxOutputTokens})
	if err != nil {
		return none, err
	}
	wordings, err := parseWordings(reply.Text)
	if err != nil {
		return none, &model.Error{Permanent: true, Message: fmt.Sprintf("%s gave no usable wording: %v %s", settings.Name, err, reply.Defect)}
	}
	return w.Reword(ctx, settings.Name, wordings)
}

func parseWordings(text string) ([]consolidate.Wording, error) {
	raw, err := model.ExtractJSON(text)
	if err != nil {
		return nil, err
	}
	if err := agent.Conform(consolidate.WordingSchema, raw); err != nil {
		return nil, err
	}
	var reply struct{ Lessons []consolidate.Wording }
	err = json.Unmarshal(raw, &reply)
	return reply.Lessons, err
}

// EmbedLessons gives the active lessons their vectors.
func (a *Learning) EmbedLessons(ctx context.Context) error {
	ref, err := catalog.Load(ctx, a.DB)
	if err != nil {
		return err
	}
	bill := model.Bill{Key: queue.Consolidation, Agent: queue.Consolidation}
	return consolidate.Writer{DB: a.DB}.Embed(ctx, a.Tools.Embedder(ref.Taxonomy, bill))
}

// ApplyEdit makes the founder's edit, once for its workflow, and returns the lesson's id.
func (a *Learning) ApplyEdit(ctx context.Context, edit memory.Edit) (string, error) {
	w, _, err := a.writer(queue.Pass{})
	if err != nil {
		return "", err
	}
	ref, err := catalog.Load(ctx, a.DB)
	if err != nil {
		return "", err
	}
	return w.Apply(ctx, ref.Taxonomy, activity.GetInfo(ctx).WorkflowExecution.ID, edit)
}
