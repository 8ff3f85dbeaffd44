package ingest

import (
	"context"
	"strings"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/words"
)

// doubtTotals refuses to take for daily figures what looks like running totals. From one
// date to the next, daily figures fall about as often as they rise, in shares or in
// impressions; totals fall only by a correction.
func (r *run) doubtTotals(ctx context.Context, s *sheet) error {
	const advice = "add --cumulative if each row is the total so far, or --daily if it is that day's own"
	if !s.has(fieldShares) {
		return nil
	}
	switch header := s.Columns[s.at[fieldShares]]; {
	case strings.Contains(squash(header), "cumulative"), strings.Contains(squash(header), "lifetime"):
		return refuse("the column %q sounds like running totals; %s", header, advice)
	case strings.Contains(squash(header), "daily"):
		return nil
	}
	var rises, falls, longest int
	var steepest string // the asset with the most rises
	if err := r.tx.QueryRow(ctx, `
		WITH steps AS (
			SELECT asset_id, shares - lag(shares) OVER days AS shares, impressions - lag(impressions) OVER days AS impressions
			FROM signal_days WINDOW days AS (PARTITION BY asset_id ORDER BY date)
		), assets AS (
			SELECT asset_id, count(*) FILTER (WHERE shares > 0) AS rises, count(*) FILTER (WHERE least(shares, impressions) < 0) AS falls
			FROM steps GROUP BY asset_id)
		SELECT coalesce(sum(rises), 0), coalesce(sum(falls), 0), coalesce(max(rises), 0),
		       coalesce((SELECT asset_id FROM assets ORDER BY rises DESC, asset_id LIMIT 1), '')
		FROM assets`).Scan(&rises, &falls, &longest, &steepest); err != nil {
		return err
	}
	// By chance, daily figures would do this in well under one file in a hundred.
	if suspect := falls*50 <= rises && (rises >= 12 || rises >= 6 && longest >= 2 || longest >= 5); !suspect {
		return nil
	}
	example, err := postgres.Column[string](ctx, r.tx, `SELECT shares::text FROM signal_days WHERE asset_id = $1 ORDER BY date LIMIT 6`, steepest)
	if err != nil {
		return err
	}
	return refuse("the shares look like running totals, which would be counted many times over: from one date to the next they rise %s and fall %s (%s has %s); %s",
		words.Count(rises, "time"), words.Count(falls, "time"), steepest, strings.Join(example, ", "), advice)
}

// differenceTotals turns running totals into days. It lays the file's totals over
// those that the stored days add up to, so that exports may come in any order: a
// stored day after a new total gives up what that total now accounts for.
func (r *run) differenceTotals(ctx context.Context) error {
	if _, err := r.tx.Exec(ctx, `
		CREATE TEMP TABLE signal_totals ON COMMIT DROP AS
		WITH stored AS (
			SELECT asset_id, date, sum(shares) OVER days AS shares,
			       CASE WHEN impressions IS NOT NULL THEN sum(impressions) OVER days END AS impressions
			FROM signals WHERE asset_id IN (SELECT asset_id FROM signal_days)
			WINDOW days AS (PARTITION BY asset_id ORDER BY date)
		), totals AS (
			SELECT f.line, asset_id, date, coalesce(f.rows, 0) AS rows, coalesce(f.shares, s.shares) AS shares,
			       CASE WHEN f.says_impressions THEN f.impressions ELSE s.impressions END AS impressions
			FROM signal_days f FULL JOIN stored s USING (asset_id, date))
		SELECT *, coalesce(max(shares) OVER earlier, 0) AS shares_before, coalesce(max(impressions) OVER earlier, 0) AS impressions_before
		FROM totals WINDOW earlier AS (PARTITION BY asset_id ORDER BY date ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)`); err != nil {
		return err
	}
	const fell = `line IS NOT NULL AND (shares < shares_before OR coalesce(impressions < impressions_before, false))`
	if _, err := r.badRows(ctx, `
		SELECT line, format('the running total of %s falls on %s, from %s to %s', asset_id, date,
		       CASE WHEN shares < shares_before THEN shares_before || ' shares' ELSE impressions_before || ' impressions' END,
		       CASE WHEN shares < shares_before THEN shares ELSE impressions END) AS problem
		FROM signal_totals WHERE `+fell); err != nil {
		return err
	}
	_, err := r.tx.Exec(ctx, `
		TRUNCATE signal_days;
		INSERT INTO signal_days (line, asset_id, date, shares, impressions, says_impressions, rows)
		SELECT line, asset_id, date, greatest(shares - shares_before, 0),
		       CASE WHEN impressions IS NOT NULL THEN greatest(impressions - impressions_before, 0) END, true, rows
		FROM signal_totals WHERE NOT (`+fell+`);
		ANALYZE signal_days`)
	return err
}
