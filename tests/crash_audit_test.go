package tests

import (
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/view"
)

// audit checks what the storm left, once the system has settled by itself.
func (c *crashTest) audit() {
	c.eventually("no job is under way and the view has caught up", func() bool {
		stamp, err := view.ReadStamp(c.ctx, c.DB)
		return err == nil && !stamp.Pending && c.count(`SELECT count(*) FROM jobs WHERE status IN ('queued', 'running')`) == 0
	})
	statuses := c.auditRuns()
	c.auditCatalog()
	c.auditLessons()
	lost := c.auditSpend()
	c.t.Logf("seed %d: runs %v, verdicts %d, briefs %d, cards imported %d, made %d, lessons %d; model requests %d, failed %d, hung %d; replies lost to a kill %d",
		c.seed, statuses, c.count(`SELECT count(*) FROM verdicts`), c.count(`SELECT count(*) FROM briefs`), c.count(`SELECT count(*) FROM assets WHERE brief_id IS NULL`),
		c.count(`SELECT count(*) FROM cards`), c.count(`SELECT count(*) FROM lessons`), len(c.model.Requests()), c.refused.Load(), c.hung.Load(), lost)
}

// none asserts that a query of offenders finds none.
func (c *crashTest) none(what, sql string, args ...any) {
	c.t.Helper()
	offenders, err := postgres.Column[string](c.ctx, c.DB, `SELECT left(o::text, 300) FROM (`+sql+`) o LIMIT 5`, args...)
	require.NoError(c.t, err)
	assert.Empty(c.t, offenders, what)
}

// haltedProduction is true of a job j whose cards stopped for its budget or its model.
const haltedProduction = `j.status = 'failed' OR EXISTS (SELECT FROM runs WHERE id = j.id AND outcome->>'stop' = 'budget_exhausted')`

func (c *crashTest) auditRuns() map[ledger.Status]int {
	statuses, decided := map[ledger.Status]int{}, 0
	for _, id := range c.runIDs {
		r, err := c.Run(c.ctx, id)
		require.NoError(c.t, err)
		statuses[r.Status]++
		switch r.Status {
		case ledger.NeedsReview:
			gate, err := c.Temporal.Describe(c.ctx, r.Gate.WorkflowID)
			require.NoError(c.t, err)
			assert.True(c.t, gate.Running(), "%s waits at no gate", id)
		case ledger.Failed:
			assert.Contains(c.t, []agent.Stop{agent.InvalidAction, agent.AdapterFailed}, r.StopReason, "only the model may fail a run: %s: %s", id, r.Error)
			c.requireWholeSteps(id)
		default:
			assert.Equal(c.t, ledger.Completed, r.Status, id)
			c.requireWholeSteps(id)
		}
		for i, v := range r.Verdicts {
			given, _ := c.verdicts.Load(brief.GateID(id, i+1))
			assert.Equal(c.t, given, v.Kind, id)
			decided++
		}
	}
	given := 0
	c.verdicts.Range(func(_, _ any) bool { given++; return true })
	assert.Equal(c.t, given, decided, "verdicts")
	assert.Positive(c.t, given)
	assert.Equal(c.t, c.runs, c.count(`SELECT count(*) FROM runs WHERE NOT request ? 'scheduled'`))

	c.none("a proposal whose briefs are not stored once each", `
		SELECT run_id, round FROM proposals p
		WHERE (SELECT count(*) FROM briefs b WHERE (b.run_id, b.round) = (p.run_id, p.round))
		   <> jsonb_array_length(coalesce(nullif(document->'briefs', 'null'), '[]'))`)
	c.none("a brief whose status is not its verdict's", `
		SELECT b.id, b.status, verdict FROM briefs b JOIN jobs j ON j.id = run_id LEFT JOIN verdicts v USING (run_id, round)
		WHERE b.status <> CASE
			WHEN verdict = 'approve' AND b.count > (SELECT count(*) FROM cards WHERE brief_id = b.id) AND (`+haltedProduction+`) THEN b.status
			WHEN verdict = 'approve' AND NOT dropped @> jsonb_build_array(jsonb_build_object('brief', b.id)) THEN 'approved'
			WHEN verdict = 'reject' THEN 'rejected' WHEN verdict = 'veto' THEN 'vetoed'
			WHEN verdict IS NULL AND j.status = 'needs_review' THEN 'proposed' ELSE 'cancelled' END`)
	c.none("a job that ended with a step open", `
		SELECT run_id, step_id FROM events JOIN jobs j ON j.id = run_id WHERE status <> 'needs_review' GROUP BY 1, 2 HAVING count(*) <> 2`)
	return statuses
}

// digest returns a fingerprint of a query's rows.
func (w *world) digest(sql string) (sum string) {
	w.t.Helper()
	require.NoError(w.t, w.DB.QueryRow(w.ctx, `SELECT md5(coalesce(string_agg(r::text, '' ORDER BY r::text), '')) FROM (`+sql+`) r`).Scan(&sum))
	return sum
}

func (c *crashTest) auditCatalog() {
	files := c.runs / runsPerImport
	assert.Equal(c.t, files*cardsPerFile, c.count(`SELECT count(*) FROM assets WHERE brief_id IS NULL`))
	c.none("a staged card that is not one asset", `
		SELECT id FROM (SELECT id FROM cards WHERE state = 'staged') c FULL JOIN (SELECT id FROM assets WHERE brief_id IS NOT NULL) a USING (id)
		WHERE c.id IS NULL OR a.id IS NULL`)
	c.none("an approved brief with too many cards, or too few for no reason", `
		SELECT b.id, b.count, made FROM briefs b JOIN jobs j ON j.id = run_id, LATERAL (SELECT count(*) FROM cards WHERE brief_id = b.id) AS c (made)
		WHERE b.status = 'approved' AND (made > b.count OR made < b.count AND NOT (`+haltedProduction+`))`)
	assert.Equal(c.t, files*cardsPerFile, c.count(`SELECT sum((result->>'added')::int) FROM imports`), "each card was added once")
	assert.Equal(c.t, files*cardsPerFile, c.count(`SELECT sum(assets) FROM view_cells`))
	kept := c.digest(`TABLE view_cells`)
	_, err := c.Refresh(c.ctx, true)
	require.NoError(c.t, err)
	assert.Equal(c.t, kept, c.digest(`TABLE view_cells`), "the view equals a rebuild")
}

func (c *crashTest) auditLessons() {
	const support = `SELECT id, support, evidence FROM lessons`
	_ = c.Temporal.Idle(c.ctx, queue.Consolidation) // a pass that a kill failed leaves its work to the next
	require.NoError(c.t, c.Temporal.Await(c.ctx, queue.Consolidation, queue.Pass{}))
	kept := c.digest(support)
	require.NoError(c.t, c.Temporal.Await(c.ctx, queue.Consolidation, queue.Pass{Asked: true, Full: true}))
	assert.Equal(c.t, kept, c.digest(support), "lessons equal a rebuild")
	c.none("a lesson that counts an episode twice", `
		SELECT id, support, evidence FROM lessons WHERE greatest(support, cardinality(evidence)) > (SELECT count(DISTINCT e) FROM unnest(evidence) e)`)
	c.none("a rejection that is no episode", `SELECT id FROM briefs WHERE status = 'rejected' AND id NOT IN (SELECT id FROM episodes)`)
	c.none("a veto that taught nothing", `
		SELECT id FROM briefs b WHERE status = 'vetoed' AND NOT EXISTS (SELECT FROM lessons WHERE b.id = ANY (evidence))`)
}

// auditSpend returns how many replies were paid for and never saved.
func (c *crashTest) auditSpend() (lost int) {
	assert.GreaterOrEqual(c.t, c.count(`SELECT sum(input_tokens + output_tokens) FROM model_calls`), c.model.Tokens())
	assert.GreaterOrEqual(c.t, c.count(`SELECT count(*) FROM model_calls`), len(c.model.Requests()))
	c.none("an account that is not the sum of its calls", `
		SELECT a.* FROM accounts a, LATERAL (
			SELECT count(*) AS calls, coalesce(sum(input_tokens + output_tokens), 0) AS tokens, coalesce(sum(micros), 0) AS micros
			FROM model_calls WHERE a.id = ANY (accounts)) c
		WHERE (a.calls, a.tokens, a.micros) <> (c.calls, c.tokens, c.micros)`)
	c.none("a run over its cap", `
		SELECT a.* FROM accounts a JOIN runs USING (id), jsonb_to_record(setup #> '{budget,cap}') AS cap (calls int, tokens int, cost float8)
		WHERE a.calls > cap.calls OR a.tokens > cap.tokens OR a.micros > cap.cost * 1e6`)
	c.none("a reply that was saved and bought again", `
		SELECT again.key FROM model_calls saved JOIN model_calls again ON again.key = saved.key AND again.id > saved.id WHERE saved.reply IS NOT NULL`)

	lost = int(c.answered.Load()) - c.count(`SELECT count(*) FROM model_calls WHERE reply IS NOT NULL`)
	assert.LessOrEqual(c.t, lost, c.count(`SELECT count(*) FROM model_calls WHERE open_until IS NOT NULL`),
		"a reply is lost only by a worker that died between sending and saving")
	return lost
}
