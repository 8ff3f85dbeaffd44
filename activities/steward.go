package activities

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/search"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Upkeep is the work of the Steward and the indexer.
type Upkeep struct{ *Env }

// Limits are the part of a manifest that a plain workflow needs.
type Limits struct {
	Autonomy agent.Mode    `json:"autonomy"`
	MaxLoops int           `json:"max_loops"`
	Timeout  time.Duration `json:"timeout"`
}

// LimitsOf returns a plain workflow's limits from this worker's registry.
func (a *Upkeep) LimitsOf(_ context.Context, id string) (Limits, error) {
	m, err := a.Registry.Get(id)
	return Limits{Autonomy: m.Autonomy, MaxLoops: m.MaxLoops, Timeout: m.Timeout}, err
}

// PublishView makes one pass of the Steward, and reports whether cells are dirty again.
func (a *Upkeep) PublishView(ctx context.Context, pass queue.Pass) (more bool, err error) {
	published, err := view.Publish(ctx, a.DB, pass.Full, func(tx pgx.Tx, p view.Published) error {
		if err := brief.Fulfil(ctx, tx); err != nil {
			return err
		}
		return a.recordPass(ctx, tx, p)
	})
	if err != nil {
		return false, err
	}
	found, err := run.Findings(ctx, a.DB, pass.Keep)
	if err != nil {
		return false, err
	}
	for _, out := range found {
		if err := view.Keep(ctx, a.DB, *out.Candidates); err != nil {
			return false, err
		}
	}
	if published.Changed {
		if err := a.wake(ctx, queue.Indexer, queue.Pass{}); err != nil {
			return false, err
		}
	}
	if published.Deliveries {
		if err := a.wake(ctx, queue.Consolidation, queue.Pass{}); err != nil {
			return false, err
		}
	}
	stamp, err := view.ReadStamp(ctx, a.DB)
	return stamp.Pending, err
}

// recordPass enters a version in the ledger. A pass that changed nothing leaves no entry.
func (a *Upkeep) recordPass(ctx context.Context, tx pgx.Tx, p view.Published) error {
	id := fmt.Sprintf("view-%d", p.Version)
	key := ledger.Key{Topic: queue.Steward, Subject: id, InputHash: digest.Of(id), ConfigVersion: a.RegistryDigest}
	if _, err := ledger.Create(ctx, tx, id, key, ""); err != nil {
		return err
	}
	if err := (ledger.Step{RunID: id, Agent: queue.Steward, ID: id, Code: ledger.StepStage, Tool: "publish"}).Finished(ctx, tx, p); err != nil {
		return err
	}
	result, _ := json.Marshal(p)
	return ledger.Advance(ctx, tx, id, ledger.Move{Status: ledger.Completed, Result: result})
}

// AdvanceIndex indexes one batch of assets, and reports whether more are waiting.
func (a *Upkeep) AdvanceIndex(ctx context.Context, _ queue.Pass) (more bool, err error) {
	ref, err := catalog.Load(ctx, a.DB)
	if err != nil {
		return false, err
	}
	return search.Advance(ctx, a.DB, ref.Taxonomy, a.Tools.Embedder(ref.Taxonomy, model.Bill{Key: queue.Indexer, Agent: queue.Indexer}))
}
