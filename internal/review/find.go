package review

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/words"
)

// maxFound is how many findings are read before those already decided are dropped.
const maxFound = 5000

var filings = summary{"cell_filings", `
	SELECT occasion, locale, deity, theme, also_under, inferred, min(id), max(id), count(*)
	FROM assets WHERE (occasion, locale, deity, theme) = (c.occasion, c.locale, c.deity, c.theme) AND status <> 'retired'
	GROUP BY 1, 2, 3, 4, 5, 6`}

func unknownValues(ctx context.Context, q postgres.Querier) ([]Item, error) {
	ref, err := catalog.Load(ctx, q)
	if err != nil {
		return nil, err
	}
	var known []string
	for _, axis := range catalog.Axes {
		for _, id := range append(ref.Taxonomy.IDs(axis), "") {
			known = append(known, string(axis)+":"+id)
		}
	}
	if err := filings.catchUp(ctx, q); err != nil {
		return nil, err
	}
	found, err := postgres.All[struct {
		Label, Example string
		Assets         int
	}](ctx, q, `
		SELECT label, min(first_id), sum(assets)::bigint
		FROM cell_filings, unnest(ARRAY['occasion:' || occasion, 'locale:' || locale, 'deity:' || deity, 'theme:' || theme] || also_under) AS label
		WHERE label <> ALL ($1) GROUP BY label ORDER BY 3 DESC, 1 LIMIT $2`, known, maxFound)
	items := make([]Item, len(found))
	for i, f := range found {
		name, value, _ := strings.Cut(f.Label, ":")
		axis := catalog.Axis(name)
		items[i] = Item{
			ID: ID(UnknownValue, name, catalog.ValueKey(value)), Count: f.Assets,
			Summary:  fmt.Sprintf("the %s %q, on %s, is not in the taxonomy", axis, value, words.Count(f.Assets, "asset")),
			Proposal: fmt.Sprintf("add it as a name of the %s that you give with --as, and recount", axis),
			Evidence: []string{"such as " + f.Example},
			Subject:  Subject{Axis: axis, Value: value},
		}
		if match, ok := ref.Taxonomy.Suggest(axis, value); ok {
			items[i].Choices, items[i].Proposal = []string{match}, fmt.Sprintf("add it as a name of %s, and recount", match)
		}
	}
	return items, err
}

func inferences(ctx context.Context, q postgres.Querier) ([]Item, error) {
	if err := filings.catchUp(ctx, q); err != nil {
		return nil, err
	}
	found, err := postgres.All[struct {
		Axis               catalog.Axis
		Value, First, Last string
		Words              []string
		Assets             int
	}](ctx, q, `
		SELECT axis, guess->>'value', min(first_id), max(last_id), (array_agg(DISTINCT guess->>'words'))[:10], sum(assets)::bigint
		FROM cell_filings, jsonb_each(inferred) AS guesses (axis, guess)
		WHERE CASE axis WHEN 'occasion' THEN occasion WHEN 'locale' THEN locale ELSE deity END = ''
		GROUP BY 1, 2 ORDER BY 6 DESC, 1, 2`)
	items := make([]Item, len(found))
	for i, f := range found {
		items[i] = Item{
			ID: ID(Inference, string(f.Axis), f.Value, f.First, f.Last, strconv.Itoa(f.Assets)), Count: f.Assets,
			Summary:  fmt.Sprintf("the words of %s show the %s %s", words.Count(f.Assets, "asset"), f.Axis, f.Value),
			Proposal: "file them under " + f.Value,
			Evidence: []string{fmt.Sprintf("the words %q", f.Words), "such as " + f.First},
			Subject:  Subject{Axis: f.Axis, Value: f.Value},
		}
	}
	return items, err
}

func orphans(ctx context.Context, q postgres.Querier) ([]Item, error) {
	if _, err := q.Exec(ctx, `DELETE FROM awaited_assets WHERE EXISTS (SELECT FROM assets WHERE id = asset_id OFFSET 0)`); err != nil {
		return nil, err
	}
	found, err := postgres.All[struct {
		ID           string
		Assets, Rows int
	}](ctx, q, `SELECT asset_id, count(*) OVER (), (sum(signals) OVER ())::bigint FROM awaited_assets ORDER BY asset_id LIMIT 20`)
	if len(found) == 0 {
		return nil, err
	}
	item := Item{
		Count:    found[0].Rows,
		Summary:  fmt.Sprintf("the catalog lacks %s, named by %s", words.Count(found[0].Assets, "asset"), words.Count(found[0].Rows, "signal")),
		Proposal: "leave the signals to wait; they count as soon as their assets are imported",
	}
	for _, f := range found {
		item.Subject.Assets = append(item.Subject.Assets, f.ID)
	}
	item.ID = ID(Orphans, append([]string{strconv.Itoa(found[0].Assets)}, item.Subject.Assets...)...)
	item.Evidence = []string{"such as " + some(item.Subject.Assets)}
	return []Item{item}, nil
}

// deliveries offers each asset to one brief, the first that is due.
func deliveries(ctx context.Context, q postgres.Querier) ([]Item, error) {
	found, err := postgres.All[struct {
		Brief string
		catalog.Cell
		Wanted int
		Assets []string
	}](ctx, q, `
		SELECT b.id, b.occasion, b.locale, b.deity, b.theme,
		       b.count - (SELECT count(*) FROM assets WHERE brief_id = b.id AND status <> 'retired'),
		       ARRAY(SELECT a.id FROM assets a
		             WHERE (a.occasion, a.locale) = (b.occasion, b.locale) AND a.deity IN (b.deity, '') AND a.theme IN (b.theme, '')
		               AND a.brief_id IS NULL AND a.status <> 'retired' AND a.added_by >= since.revision
		               AND coalesce(a.created_at >= first.at::date - 1, true)
		               AND NOT EXISTS (SELECT FROM review_items WHERE kind = 'delivery' AND status = 'dismissed'
		                               AND subject->>'brief_id' = b.id AND subject->'assets' ? a.id)
		             ORDER BY a.deity = '', a.theme = '', a.id LIMIT 1000)
		FROM briefs b,
		     LATERAL (SELECT min(created_at) AS at FROM briefs WHERE id = b.id) first,
		     LATERAL (SELECT min(revision) AS revision FROM imports WHERE created_at > first.at) since
		WHERE b.latest AND b.status = 'approved' AND since.revision IS NOT NULL ORDER BY b.due_date, b.id`)
	var items []Item
	offered := map[string]bool{}
	for _, f := range found {
		var assets []string
		for _, id := range f.Assets {
			if !offered[id] && len(assets) < f.Wanted {
				offered[id], assets = true, append(assets, id)
			}
		}
		if len(assets) > 0 {
			items = append(items, Item{
				ID: ID(Delivery, append([]string{f.Brief}, assets...)...), Count: len(assets),
				Summary:  fmt.Sprintf("the brief %s wants %s, and %s would fit it", f.Brief, words.Count(f.Wanted, "more card"), words.Count(len(assets), "new asset")),
				Proposal: "count them as its delivery",
				Evidence: []string{"imported after the brief, with no brief_id, in " + cellName(f.Cell), some(assets)},
				Subject:  Subject{BriefID: f.Brief, Assets: assets},
			})
		}
	}
	return items, err
}

func cellName(c catalog.Cell) string {
	var values []string
	for _, axis := range catalog.Axes {
		if value := *c.At(axis); value != "" {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return "the unfiled cell"
	}
	return strings.Join(values, " × ")
}
