package review

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/words"
)

// An outlier's rate is several times off its cell's median, and further off than
// chance would put it. The median, so that one runaway card does not make the rest look poor.
const (
	outlierRatio       = 3.0
	outlierSigmas      = 4.0
	outlierImpressions = 200 // fewer say little about an asset
	outlierPeers       = 5   // rated assets that a cell needs
	outlierLimit       = 20
	peerSample         = 200
)

type outlier struct {
	ID string
	catalog.Cell
	Shares, Impressions int
	Median              float64
	Peers               int
}

var cellOutliers = summary{"cell_outliers", fmt.Sprintf(`
	WITH rated AS (
		SELECT id, shares, impressions, shares::float8 / impressions AS rate
		FROM assets a, LATERAL (SELECT sum(shares)::bigint AS shares, sum(impressions)::bigint AS impressions
		                        FROM signals WHERE asset_id = a.id AND impressions > 0) s
		WHERE (occasion, locale, deity, theme) = (c.occasion, c.locale, c.deity, c.theme) AND status = 'published' AND impressions >= %[1]d
	), cell AS MATERIALIZED (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY rate) AS median, count(*) AS peers FROM rated)
	SELECT c.*, id, shares, impressions, median, peers, sigmas
	FROM rated, cell, LATERAL (SELECT abs(shares - median * impressions) / sqrt(greatest(median * impressions, shares, 1)) AS sigmas) chance
	WHERE peers >= %[2]d AND (rate >= median * %[3]g OR rate <= median / %[3]g) AND sigmas >= %[4]g`,
	outlierImpressions, outlierPeers, outlierRatio, outlierSigmas)}

func outliers(ctx context.Context, q postgres.Querier) ([]Item, error) {
	if err := cellOutliers.catchUp(ctx, q); err != nil {
		return nil, err
	}
	found, err := postgres.All[outlier](ctx, q, `
		SELECT asset_id, occasion, locale, deity, theme, shares, impressions, median, peers FROM cell_outliers
		WHERE asset_id NOT IN (SELECT subject->'assets'->>0 FROM review_items WHERE kind = 'outlier' AND status <> 'open')
		ORDER BY sigmas DESC, asset_id LIMIT $1`, outlierLimit)
	if err != nil {
		return nil, err
	}
	items := make([]Item, len(found))
	for i, o := range found {
		evidence, err := distinctions(ctx, q, o)
		if err != nil {
			return nil, err
		}
		rate, direction := float64(o.Shares)/float64(o.Impressions), "more"
		if rate < o.Median {
			direction = "less"
		}
		items[i] = Item{
			ID: ID(Outlier, o.ID), Count: 1, Subject: Subject{Assets: []string{o.ID}},
			Summary:  fmt.Sprintf("%s is shared far %s than others in %s: %.2f%% against %.2f%%", o.ID, direction, cellName(o.Cell), 100*rate, 100*o.Median),
			Proposal: "mark it as seen; the asset does not change",
			Evidence: append([]string{fmt.Sprintf("%s of %s, against the median of %d assets", words.Count(o.Shares, "share"), words.Count(o.Impressions, "impression"), o.Peers)}, evidence...),
		}
	}
	return items, nil
}

type card struct {
	Title, Text string
	HasImage    bool
	Score       *float64
	Attributes  map[string]string
}

// distinctions says what sets an outlier apart from most of its cell. None of it is a cause.
func distinctions(ctx context.Context, q postgres.Querier, o outlier) ([]string, error) {
	cards, err := postgres.All[card](ctx, q, `
		SELECT title, left(text, 2000), image <> '', judge_score, attributes FROM (
			SELECT 0 AS place, * FROM assets WHERE id = $1 UNION ALL
			(SELECT 1, * FROM assets WHERE (occasion, locale, deity, theme) = ($2, $3, $4, $5) AND id <> $1 AND status = 'published' LIMIT $6)
		) cell ORDER BY place`, o.ID, o.Occasion, o.Locale, o.Deity, o.Theme, peerSample)
	if len(cards) < 2 {
		return nil, err
	}
	peers := cards[1:]
	sharing := map[string]int{}
	for _, peer := range peers {
		for _, feature := range peer.features() {
			sharing[feature]++
		}
	}
	var evidence []string
	for _, feature := range cards[0].features() {
		// An attribute that differs on every asset, such as a link, sets none apart.
		name, _, isAttribute := strings.Cut(feature, ` "`)
		hasNorm := !isAttribute || slices.ContainsFunc(slices.Collect(maps.Keys(sharing)), func(other string) bool {
			return strings.HasPrefix(other, name+` "`) && sharing[other] > 1
		})
		if hasNorm && 4*sharing[feature] <= len(peers) {
			evidence = append(evidence, fmt.Sprintf("it %s, like %d of %d others", feature, sharing[feature], len(peers)))
		}
	}
	return evidence[:min(len(evidence), 6)], nil
}

func (c card) features() []string {
	words := c.Title + " " + c.Text
	either := func(has bool, yes, no string) string {
		if has {
			return yes
		}
		return no
	}
	length := "has more than 30 words"
	if n := len(strings.Fields(words)); n <= 30 {
		length = either(n <= 8, "has at most 8 words", "has 9 to 30 words")
	}
	features := []string{
		length,
		either(strings.ContainsAny(words, "?？"), "asks a question", "asks no question"),
		either(strings.ContainsFunc(words, func(r rune) bool { return unicode.Is(unicode.So, r) }), "has emoji", "has no emoji"),
		either(c.HasImage, "has an image", "has no image"),
	}
	if c.Score != nil {
		features = append(features, either(*c.Score >= 0.7, "has a Judge score of 0.7 or more", "has a Judge score under 0.7"))
	}
	for _, name := range slices.Sorted(maps.Keys(c.Attributes)) {
		if value := c.Attributes[name]; len(value) <= 60 {
			features = append(features, "has "+name+" "+strconv.Quote(value))
		}
	}
	return features
}
