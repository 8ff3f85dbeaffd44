package view

import "fmt"

const live = `(status = 'published' AND (expires_at IS NULL OR expires_at > now()))`

// The two ways of finding the dirty cells' signals. Postgres chooses the scan even
// for a few cells, since it cannot know that probing in key order is so much cheaper.
const (
	scanSignals  = `assets a JOIN signals s ON s.asset_id = a.id WHERE {dirty} AND s.date >= {since} AND {since} < 'infinity'`
	probeSignals = `(SELECT id, occasion, locale, deity, theme FROM assets WHERE {dirty} ORDER BY id OFFSET 0) a,
		LATERAL (SELECT * FROM signals WHERE asset_id = a.id AND date >= {since} OFFSET 0) s WHERE {since} < 'infinity'`
)

// clearCells removes the dirty cells, and keeps aside their days before {since}.
const clearCells = `
	CREATE TEMP TABLE kept ON COMMIT DROP AS
	WITH cleared AS (DELETE FROM view_cells WHERE {dirty} RETURNING *, width_bucket({since} - 1, days) AS n)
	SELECT occasion, locale, deity, theme, days[:n], day_impressions[:n], day_shares[:n], day_rated_shares[:n] FROM cleared`

// countCells counts stock from live assets, and performance from all of them: how last
// year's cards were shared is still true after they expire. It reads only the signals
// from {since} on, and none at all when that is infinity.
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
		SELECT occasion, locale, deity, theme,
		       array_agg(date ORDER BY date) AS days, array_agg(impressions ORDER BY date) AS day_impressions,
		       array_agg(shares ORDER BY date) AS day_shares, array_agg(rated ORDER BY date) AS day_rated
		FROM daily GROUP BY 1, 2, 3, 4
	)
	INSERT INTO view_cells
	SELECT occasion, locale, deity, theme, assets, top, good, weak, assets - top - good - weak, expired, staged,
	       (SELECT coalesce(sum(x), 0) FROM unnest(whole.impressions) x), (SELECT coalesce(sum(x), 0) FROM unnest(whole.shares) x),
	       (SELECT coalesce(sum(x), 0) FROM unnest(whole.rated) x), months, counts, next_expiry, whole.*
	FROM stock LEFT JOIN kept k USING (occasion, locale, deity, theme) LEFT JOIN shared s USING (occasion, locale, deity, theme),
	     LATERAL (SELECT k.days || s.days, k.day_impressions || s.day_impressions AS impressions,
	                     k.day_shares || s.day_shares AS shares, k.day_rated_shares || s.day_rated AS rated) whole`, live, TopScore, GoodScore)

const countDeliveries = `
	INSERT INTO view_deliveries
	SELECT occasion, locale, deity, theme, brief_id, count(*) FILTER (WHERE ` + live + `)
	FROM assets WHERE brief_id IS NOT NULL AND {dirty} GROUP BY 1, 2, 3, 4, 5`
