package run

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/tool"
)

// Turn is one exchange with an adapter.
type Turn struct {
	Agent    string        `json:"agent"`
	Adapter  agent.Adapter `json:"adapter"`
	Model    string        `json:"model,omitempty"`
	Fallback bool          `json:"fallback,omitempty"`
	Session  string        `json:"session,omitempty"` // an external command's conversation
	System   string        `json:"system,omitempty"`
	Prompt   string        `json:"prompt,omitempty"`
	Reply    string        `json:"reply"`
	Fault    string        `json:"fault,omitempty"` // why the reply was no valid action
}

// SaveTurn queues the saving of a turn. The first saved under a key stands.
func SaveTurn(batch *pgx.Batch, runID, key string, turn Turn) {
	batch.Queue(`INSERT INTO turns (key, run_id, document) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, key, runID, turn)
}

// Session returns the conversation that an agent's command last reported under a
// place in a run, or "".
func Session(ctx context.Context, q postgres.Querier, runID, agentID, within string) (session string, err error) {
	err = q.QueryRow(ctx, `
		SELECT coalesce((SELECT document->>'session' FROM turns WHERE run_id = $1 AND document->>'agent' = $2 AND document ? 'session'
		                 AND starts_with(key, $3) ORDER BY created_at DESC LIMIT 1), '')`, runID, agentID, within).Scan(&session)
	return session, err
}

// SaveFinding queues the saving of an output that an agent at some depth is to
// read, with its evidence, and returns working memory's note of it.
func SaveFinding(batch *pgx.Batch, runID, key, author string, depth int, out tool.Output) agent.Finding {
	batch.Queue(`
		INSERT INTO findings (key, run_id, agent, nested, tokens, document) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (key) DO UPDATE SET tokens = excluded.tokens, document = excluded.document`,
		key, runID, author, depth > 0, agent.Tokens(out.Text), out)
	if len(out.Evidence) > 0 {
		// In one order, since parallel agents can issue the same ids.
		batch.Queue(`
			INSERT INTO evidence (run_id, id, text, data)
			SELECT $1, id, text, coalesce(data, 'null') FROM jsonb_to_recordset($2) AS e (id text, text text, data jsonb) ORDER BY id
			ON CONFLICT (run_id, id) DO UPDATE SET text = excluded.text, data = excluded.data`, runID, out.Evidence)
	}
	finding := agent.Finding{Key: key, Name: out.Call.Name, Covers: out.Covers}
	if !out.Failed {
		finding.Digest = digest.Of(out.Text)
	}
	return finding
}

// Findings returns the outputs saved under the keys, in that order.
func Findings(ctx context.Context, q postgres.Querier, keys []string) ([]tool.Output, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	return postgres.Column[tool.Output](ctx, q, `SELECT document FROM findings WHERE key = ANY ($1) ORDER BY array_position($1, key)`, keys)
}

// Entry is one item of a transcript: a turn, or what a call returned.
type Entry struct {
	Key    string `json:"key"`
	Agent  string `json:"agent"`
	Turn   *Turn  `json:"turn,omitempty"`
	Result *struct {
		Call   agent.Call `json:"call"`
		Failed bool       `json:"failed,omitempty"`
		Text   string     `json:"text"`
	} `json:"result,omitempty"`
}

// Transcript returns the whole tree's turns and results, depth first. The order
// does not depend on how parallel agents interleaved.
func Transcript(ctx context.Context, q postgres.Querier, runID string) ([]Entry, error) {
	return postgres.All[Entry](ctx, q, `
		SELECT key, document->>'agent', document, NULL::jsonb FROM turns WHERE run_id = $1
		UNION ALL SELECT key, agent, NULL, document FROM findings WHERE run_id = $1
		ORDER BY key`, runID)
}

// Evidence returns all that a run's tools issued.
func Evidence(ctx context.Context, q postgres.Querier, runID string) ([]tool.Evidence, error) {
	return postgres.All[tool.Evidence](ctx, q, `SELECT id, text, data FROM evidence WHERE run_id = $1 ORDER BY id`, runID)
}

// Registry returns the manifests that were recorded under a digest.
func Registry(ctx context.Context, q postgres.Querier, digest string) (*agent.Registry, error) {
	var registry *agent.Registry
	err := q.QueryRow(ctx, `SELECT document FROM registries WHERE digest = $1`, digest).Scan(&registry)
	if errors.Is(err, pgx.ErrNoRows) {
		err = fault.New(fault.NotFound, "the manifests %s are not in the database", digest)
	}
	return registry, err
}
