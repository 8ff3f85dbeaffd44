package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/view"
)

// In the SQL of this file, a is an asset and s one of its signals.

var statuses = map[string]string{
	"live":      `a.status = 'published' AND (a.expires_at IS NULL OR a.expires_at > now())`,
	"any":       `true`,
	"published": `a.status = 'published'`,
	"staged":    `a.status = 'staged'`,
	"draft":     `a.status = 'draft'`,
	"retired":   `a.status = 'retired'`,
}

var orders = map[string]string{
	"id": "a.id", "judge_score": "a.judge_score", "created_at": "a.created_at",
	"shares": "coalesce(p.shares, 0)", "impressions": "coalesce(p.impressions, 0)", "rate": "p.rate",
}

var dimensions = map[string]string{
	"occasion": "a.occasion", "locale": "a.locale", "deity": "a.deity", "theme": "a.theme",
	"asset":      "a.id",
	"brief":      "a.brief_id",
	"date":       "s.date",
	"week":       "date_trunc('week', s.date::timestamp)::date",
	"month":      "to_char(s.date::timestamp, 'YYYY-MM')",
	"year":       "date_part('year', s.date)",
	"weekday":    "date_part('isodow', s.date)",
	"age_weeks":  "CASE WHEN s.date >= a.created_at THEN (s.date - a.created_at) / 7 END",
	"judge_band": "trunc(a.judge_score::numeric, 1)",
	"judge_tier": fmt.Sprintf(`CASE WHEN a.judge_score >= %v THEN 'top' WHEN a.judge_score >= %v THEN 'good'
		WHEN a.judge_score IS NULL THEN 'unscored' ELSE 'weak' END`, view.TopScore, view.GoodScore),
}

// ratedShares leaves out the days with no impressions, which would inflate a rate.
const ratedShares = `(sum(s.shares) FILTER (WHERE s.impressions > 0))::float8`

// selection picks assets beyond what an axis filter can.
type selection struct {
	IDs    list   `json:"ids"`
	Status string `json:"status"`
}

func (sel selection) where(f catalog.Filter, defaultStatus string) (string, pgx.NamedArgs, error) {
	where, err := choose("status", cmp.Or(sel.Status, defaultStatus), statuses)
	params := pgx.NamedArgs{}
	for _, axis := range catalog.Axes {
		if values := *f.At(axis); len(values) > 0 {
			where += fmt.Sprintf(" AND a.%s = ANY(@%[1]s)", axis)
			params[string(axis)] = values
		}
	}
	if sel.IDs != nil {
		where += " AND a.id = ANY(@ids)"
		params["ids"] = []string(sel.IDs)
	}
	return where, params, err
}

type assetsArgs struct {
	axisFilter
	selection
	Order          string  `json:"order"`
	Ascending      bool    `json:"ascending"`
	MinImpressions uint32  `json:"min_impressions"`
	Limit          *uint32 `json:"limit"`
	Offset         uint32  `json:"offset"`
}

func (s Source) assets(ctx context.Context, args assetsArgs, f catalog.Filter) ([]json.RawMessage, error) {
	where, params, err := args.where(f, "live")
	if err != nil {
		return nil, err
	}
	by := cmp.Or(args.Order, "id")
	order, err := choose("order", by, orders)
	if err != nil {
		return nil, err
	}
	if by != "id" && !args.Ascending {
		order += " DESC NULLS LAST"
	}
	if args.MinImpressions > 0 {
		where += " AND p.impressions >= @min_impressions"
	}
	params["min_impressions"], params["offset"] = args.MinImpressions, args.Offset
	params["limit"] = bounded(args.Limit, math.MaxInt32, rowLimit(ctx)+1)
	return postgres.Column[json.RawMessage](ctx, s.DB, `
		SELECT to_json(r) FROM (
			SELECT a.id, a.title, a.text, a.occasion, a.locale, a.deity, a.theme, a.status, a.judge_score,
				a.created_at, a.brief_id, coalesce(a.attributes, '{}') AS attributes,
				coalesce(p.impressions, 0) AS impressions, coalesce(p.shares, 0) AS shares, p.rate
			FROM assets a, LATERAL (
				SELECT sum(s.impressions) AS impressions, sum(s.shares) AS shares,
					`+ratedShares+` / nullif(sum(s.impressions), 0) AS rate
				FROM signals s WHERE s.asset_id = a.id) p
			WHERE `+where+` ORDER BY `+order+`, a.id LIMIT @limit OFFSET @offset) r`, params)
}

type signalsArgs struct {
	scope
	selection
	By list `json:"by"`
}

// signals sums twice, first for each asset, because one card's impressions are not
// independent trials: the error of a rate comes from how much the assets differ.
// It is the usual standard error of a ratio over clusters, with its square expanded.
func (s Source) signals(ctx context.Context, args signalsArgs, f catalog.Filter) ([]json.RawMessage, error) {
	where, params, err := args.where(f, "any")
	if err := cmp.Or(err, args.checkPeriod()); err != nil {
		return nil, err
	}
	if !args.Since.IsZero() {
		where, params["since"] = where+" AND s.date >= @since", args.Since
	}
	if !args.Until.IsZero() {
		where, params["until"] = where+" AND s.date <= @until", args.Until
	}
	params["limit"] = rowLimit(ctx) + 1

	var expressions, columns, groupBy, orderBy string
	var names []string
	for _, name := range args.By {
		expression, err := choose("by", name, dimensions)
		if err != nil {
			return nil, err
		}
		if column := (pgx.Identifier{name}).Sanitize(); !slices.Contains(names, column) {
			names = append(names, column)
			expressions += expression + " AS " + column + ", "
			columns += column + ", "
		}
	}
	if all := strings.Join(names, ", "); all != "" {
		groupBy, orderBy = "GROUP BY "+all, "ORDER BY "+all
	}
	return postgres.Column[json.RawMessage](ctx, s.DB, `
		WITH by_asset AS (
			SELECT `+expressions+`count(*) AS days, sum(s.shares) AS shares, sum(s.impressions) AS impressions,
				`+ratedShares+` AS y, nullif(sum(s.impressions), 0)::float8 AS n
			FROM signals s JOIN assets a ON a.id = s.asset_id
			WHERE `+where+` GROUP BY `+columns+`a.id
		), totals AS (
			SELECT `+columns+`count(*) AS assets, count(n) AS rated_assets, coalesce(sum(days), 0) AS asset_days,
				coalesce(sum(shares), 0) AS shares, coalesce(sum(impressions), 0) AS impressions,
				sum(y) / sum(n) AS rate, sum(y * y) AS yy, sum(y * n) AS yn, sum(n * n) AS nn
			FROM by_asset `+groupBy+`)
		SELECT to_json(r) FROM (
			SELECT `+columns+`assets, rated_assets, asset_days, shares, impressions, rate,
				sqrt(greatest(yy - 2 * rate * yn + rate * rate * nn, 0) * rated_assets / nullif(rated_assets - 1, 0))
					/ nullif(impressions, 0) AS rate_error
			FROM totals `+orderBy+` LIMIT @limit) r`, params)
}
