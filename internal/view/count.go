package view

import "fmt"

const live = `(status = 'published' AND (expires_at IS NULL OR expires_at > now()))`

// The two ways of finding the dirty cells' signals. Postgres chooses the scan even
// for a few cells, since it cannot know that probing in key order is so much cheaper.
const (
	scanSignals  = `assets a JOIN signals s ON s.asset_id = a.id WHERE {dirty}`
	probeSignals = `(SELECT id, occasion, locale, deity, theme FROM assets WHERE {dirty} ORDER BY id OFFSET 0) a,
		LATERAL (SELECT * FROM signals WHERE asset_id = a.id OFFSET 0) s`
)

// countCells counts stock from live assets, and performance from all of them:
// how last year's cards were shared is still true after they expire.
var countCells = fmt.Sprintf(`
	WITH made AS (
		SELECT occasion, locale, deity, theme,
		       (date_part('year', coalesce(created_at, added_on)) * 12 + date_part('month', coalesce(created_at, added_on)) - 1)::int AS month,
		       count(*) FILTER (WHERE %[1]s) AS assets,
		       count(*) FILTER (WHERE judge_score >= %[2]g AND %[1]s) AS top,
		       count(*) FILTER (WHERE judge_score >= %[3]g AND judge_score < %[2]g AND %[1]s) AS good,
		       count(*) FILTER (WHERE judge_score < %[3]g AND %[1]s) AS weak,
		       count(*) FILTER (WHERE status = 'published' AND expires_at <= now()) AS expired,
		       count(*) FILTER (WHERE status = 'staged') AS staged,
		       min(expires_at) FILTER (WHERE %[1]s) AS next_expiry
		FROM assets WHERE {dirty} GROUP BY 1, 2, 3, 4, 5
	), stock AS (
		SELECT occasion, locale, deity, theme, sum(assets) AS assets, sum(top) AS top, sum(good) AS good, sum(weak) AS weak,
		       sum(expired) AS expired, sum(staged) AS staged, min(next_expiry) AS next_expiry,
		       array_agg(month) AS months, array_agg(assets) AS counts
		FROM made GROUP BY 1, 2, 3, 4
	), daily AS (
		SELECT occasion, locale, deity, theme, s.date,
		       coalesce(sum(s.impressions), 0)::bigint AS impressions, sum(s.shares)::bigint AS shares,
		       coalesce(sum(s.shares) FILTER (WHERE s.impressions > 0), 0)::bigint AS rated
		FROM {signals} GROUP BY 1, 2, 3, 4, 5
	), shared AS (
		SELECT occasion, locale, deity, theme, sum(impressions) AS impressions, sum(shares) AS shares, sum(rated) AS rated,
		       array_agg(date ORDER BY date) AS days, array_agg(impressions ORDER BY date) AS day_impressions,
		       array_agg(shares ORDER BY date) AS day_shares, array_agg(rated ORDER BY date) AS day_rated
		FROM daily GROUP BY 1, 2, 3, 4
	)
	INSERT INTO view_cells
	SELECT occasion, locale, deity, theme, assets, top, good, weak, assets - top - good - weak, expired, staged,
	       coalesce(impressions, 0), coalesce(shares, 0), coalesce(rated, 0), months, counts, next_expiry,
	       days, day_impressions, day_shares, day_rated
	FROM stock LEFT JOIN shared USING (occasion, locale, deity, theme)`, live, TopScore, GoodScore)

const countDeliveries = `
	INSERT INTO view_deliveries
	SELECT occasion, locale, deity, theme, brief_id, count(*) FILTER (WHERE ` + live + `)
	FROM assets WHERE brief_id IS NOT NULL AND {dirty} GROUP BY 1, 2, 3, 4, 5`
