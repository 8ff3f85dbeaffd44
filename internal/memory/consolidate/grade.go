package consolidate

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// gradeSQL derives each episode from the outcomes as they now stand, so that a
// repeated outcome changes nothing and a corrected one regrades. $1 is the time zone, and
// $2 says whether to sum the signals again. Expiry, unattended approval and "not now" are no decisions.
const gradeSQL = `
	WITH decided AS (
		SELECT b.id, b.round, v.by, v.decided_at,
			CASE WHEN b.status = 'rejected' AND v.verdict = 'approve' THEN '' ELSE v.note END AS note,
			CASE WHEN b.status IN ('rejected', 'vetoed') THEN b.status
			     WHEN cardinality(v.only_ids) > 0 AND b.id <> ALL (v.only_ids) THEN NULL
			     WHEN v.verdict = 'revise' THEN 'revised'
			     WHEN v.verdict = 'approve' AND NOT v.dropped @> jsonb_build_array(jsonb_build_object('brief', b.id)) THEN 'approved' END AS verdict
		FROM (SELECT DISTINCT ON (id, round) id, run_id, round, status FROM briefs ORDER BY id, round, version DESC) b
		JOIN verdicts v USING (run_id, round)
		WHERE v.verdict <> 'expire' AND NOT v.unattended AND NOT v.no_lesson
	), decisions AS (
		SELECT id, jsonb_agg(jsonb_build_object('round', round, 'verdict', verdict, 'by', by, 'note', note,
			'on', (decided_at AT TIME ZONE $1)::date) ORDER BY round) AS decisions
		FROM decided WHERE verdict IS NOT NULL GROUP BY id
	), judged AS (
		SELECT brief_id AS id,
			jsonb_build_object('scorecards', count(*), 'passed', count(*) FILTER (WHERE passed), 'score', round(avg(score)::numeric, 3)) AS judged,
			jsonb_agg(jsonb_build_object(
				'criterion', (SELECT key FROM jsonb_each(criteria) WHERE veto = '' ORDER BY value, key LIMIT 1),
				'text', coalesce(nullif(veto, ''), critique), 'on', (judged_at AT TIME ZONE $1)::date) ORDER BY card_id, attempt)
				FILTER (WHERE veto <> '' OR NOT passed) AS critiques
		FROM scorecards GROUP BY brief_id
	), arms AS (
		SELECT id, jsonb_agg(to_jsonb(arm) - 'id' ORDER BY attributes) AS arms FROM (
			SELECT a.brief_id AS id, a.attributes, sum(s.impressions) AS impressions, sum(s.shares) AS shares,
				min(s.date) AS first, max(s.date) AS last
			FROM assets a JOIN signals s ON s.asset_id = a.id
			WHERE $2 AND a.brief_id IS NOT NULL AND s.impressions > 0 GROUP BY 1, 2) arm
		GROUP BY id
		UNION ALL SELECT id COLLATE "default", document->'arms' FROM episodes WHERE NOT $2
	), graded AS (
		SELECT id, jsonb_strip_nulls(jsonb_build_object('id', id, 'run_id', run_id, 'occasion', occasion, 'locale', locale,
			'deity', deity, 'theme', theme, 'event_date', event_date, 'barred', status = 'vetoed',
			'decisions', decisions, 'judged', judged, 'critiques', critiques, 'arms', arms)) AS document
		FROM briefs LEFT JOIN decisions USING (id) LEFT JOIN judged USING (id) LEFT JOIN arms USING (id)
		WHERE latest
	)
	INSERT INTO episodes SELECT g.id, g.document FROM graded g LEFT JOIN episodes e ON e.id = g.id COLLATE "C"
	WHERE e.document IS DISTINCT FROM g.document
	ON CONFLICT (id) DO UPDATE SET document = excluded.document`

// grade brings the episodes up to date, and returns how many changed.
func grade(ctx context.Context, tx pgx.Tx, zone *time.Location, recount bool) (int, error) {
	tag, err := tx.Exec(ctx, gradeSQL, zone.String(), recount)
	return int(tag.RowsAffected()), err
}

// graded returns the episodes that have an outcome.
func graded(ctx context.Context, tx pgx.Tx) ([]memory.Episode, error) {
	return postgres.Column[memory.Episode](ctx, tx, `SELECT document FROM episodes WHERE document ?| '{decisions,judged,arms}' ORDER BY id`)
}
