package review

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/script"
)

// finders holds the kinds of question that follow from the catalog as it is now.
var finders = map[Kind]func(context.Context, postgres.Querier) ([]Item, error){
	UnknownValue: unknownValues, Inference: inferences, Orphans: orphans, Delivery: deliveries,
	Duplicate: duplicates, Translation: translations, Outlier: outliers,
}

// Refresh asks the questions of the given kinds that the catalog now raises, and
// withdraws those that it no longer does. Other kinds are raised as they happen.
func Refresh(ctx context.Context, q postgres.Querier, kinds ...Kind) error {
	for _, kind := range kinds {
		find := finders[kind]
		if find == nil {
			continue
		}
		items, err := find(ctx, q)
		if err == nil {
			err = replace(ctx, q, kind, items)
		}
		if err != nil {
			return fmt.Errorf("find review items of the kind %s: %w", kind, err)
		}
	}
	return nil
}

// maxFound is how many findings are read before those already decided are dropped.
const maxFound = 5000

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
	found, err := postgres.All[struct {
		Value, Example string
		Assets         int
	}](ctx, q, `
		SELECT value, min(example), sum(assets)::bigint
		FROM (SELECT occasion, locale, deity, theme, also_under, min(id) AS example, count(*) AS assets
		      FROM assets WHERE status <> 'retired' GROUP BY 1, 2, 3, 4, 5) cells,
		     unnest(ARRAY['occasion:' || occasion, 'locale:' || locale, 'deity:' || deity, 'theme:' || theme] || also_under COLLATE "C") AS value
		WHERE value <> ALL ($1) GROUP BY value ORDER BY 3 DESC, 1 LIMIT $2`, known, maxFound)
	var items []Item
	at := map[string]int{} // spellings that differ only in case or punctuation are one question
	for _, f := range found {
		name, value, _ := strings.Cut(f.Value, ":")
		axis, id := catalog.Axis(name), ID(UnknownValue, name, script.Key(value))
		if _, ok := at[id]; !ok {
			at[id] = len(items)
			item := Item{ID: id, Subject: Subject{Axis: axis, Value: value}, Proposal: fmt.Sprintf("add it as a name of the %s that you give with --as, and recount", axis)}
			if match, ok := ref.Taxonomy.Suggest(axis, value); ok {
				item.Choices, item.Proposal = []string{match}, fmt.Sprintf("add it as a name of %s, and recount", match)
			}
			items = append(items, item)
		}
		item := &items[at[id]]
		item.Count += f.Assets
		item.Summary = fmt.Sprintf("the %s %q, on %s, is not in the taxonomy", axis, item.Subject.Value, Count(item.Count, "asset"))
		item.Evidence = append(item.Evidence, fmt.Sprintf("%q on %s, such as %s", value, Count(f.Assets, "asset"), f.Example))
	}
	return items, err
}

func inferences(ctx context.Context, q postgres.Querier) ([]Item, error) {
	found, err := postgres.All[struct {
		Axis               catalog.Axis
		Value, First, Last string
		Words              []string
		Assets             int
	}](ctx, q, `
		SELECT axis, guess->>'value', min(id), max(id), (array_agg(DISTINCT guess->>'words'))[:10], count(*)
		FROM assets, jsonb_each(inferred) AS guesses (axis, guess)
		WHERE inferred IS NOT NULL AND (occasion = '' OR locale = '' OR deity = '') AND status <> 'retired'
		  AND CASE axis WHEN 'occasion' THEN occasion WHEN 'locale' THEN locale ELSE deity END = ''
		GROUP BY 1, 2 ORDER BY 6 DESC, 1, 2`)
	items := make([]Item, len(found))
	for i, f := range found {
		items[i] = Item{
			ID: ID(Inference, string(f.Axis), f.Value, f.First, f.Last, strconv.Itoa(f.Assets)), Count: f.Assets,
			Summary:  fmt.Sprintf("the words of %s show the %s %s", Count(f.Assets, "asset"), f.Axis, f.Value),
			Proposal: "file them under " + f.Value,
			Evidence: []string{fmt.Sprintf("the words %q", f.Words), "such as " + f.First},
			Subject:  Subject{Axis: f.Axis, Value: f.Value},
		}
	}
	return items, err
}

func orphans(ctx context.Context, q postgres.Querier) ([]Item, error) {
	found, err := postgres.All[struct {
		ID           string
		Assets, Rows int
	}](ctx, q, `
		SELECT asset_id, count(*) OVER (), (sum(count(*)) OVER ())::bigint FROM signals
		WHERE NOT EXISTS (SELECT FROM assets WHERE id = asset_id) GROUP BY asset_id ORDER BY asset_id LIMIT 20`)
	if len(found) == 0 {
		return nil, err
	}
	item := Item{
		Count:    found[0].Rows,
		Summary:  fmt.Sprintf("the catalog lacks %s, named by %s", Count(found[0].Assets, "asset"), Count(found[0].Rows, "signal")),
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
				Summary:  fmt.Sprintf("the brief %s wants %s, and %s would fit it", f.Brief, Count(f.Wanted, "more card"), Count(len(assets), "new asset")),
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

func duplicates(ctx context.Context, q postgres.Querier) ([]Item, error) {
	found, err := postgres.All[struct {
		First, Words     string
		Copies           int
		Assets, Evidence []string
	}](ctx, q, `
		SELECT other_id, (SELECT left(coalesce(nullif(title, ''), text), 60) FROM assets WHERE id = other_id), copies, ids, evidence
		FROM (SELECT other_id, count(*) AS copies, (array_agg(asset_id ORDER BY asset_id))[:20] AS ids,
		             (array_agg(asset_id || ': ' || evidence ORDER BY asset_id))[:20] AS evidence
		      FROM candidate_relationships WHERE kind = 'duplicate' GROUP BY other_id ORDER BY 2 DESC, 1 LIMIT $1) groups`, maxItems)
	items := make([]Item, len(found))
	for i, f := range found {
		group := append([]string{f.First}, f.Assets...)
		items[i] = Item{
			ID: ID(Duplicate, append([]string{strconv.Itoa(f.Copies)}, group...)...), Count: f.Copies,
			Summary:  fmt.Sprintf("%s %q has %s", f.First, f.Words, Count(f.Copies, "likely duplicate")),
			Proposal: fmt.Sprintf("keep %s and retire the rest", f.First),
			Evidence: f.Evidence, Choices: group, Subject: Subject{Assets: group},
		}
	}
	return items, err
}

func translations(ctx context.Context, q postgres.Querier) ([]Item, error) {
	found, err := postgres.All[struct {
		Evidence string
		Assets   int
		Pairs    []string
	}](ctx, q, `
		SELECT evidence, max(total), array_agg(asset_id || ' and ' || other_id ORDER BY n)
		FROM (SELECT *, row_number() OVER (PARTITION BY evidence ORDER BY asset_id, other_id) AS n, count(*) OVER (PARTITION BY evidence) AS total
		      FROM candidate_relationships WHERE kind = 'translation') pairs
		WHERE n <= 20 GROUP BY evidence`)
	items := make([]Item, len(found))
	for i, f := range found {
		items[i] = Item{
			ID: ID(Translation, append([]string{f.Evidence, strconv.Itoa(f.Assets)}, f.Pairs...)...), Count: f.Assets,
			Summary:  fmt.Sprintf("%s of assets in different locales with %s", Count(f.Assets, "pair"), f.Evidence),
			Proposal: "record them as translations of each other",
			Evidence: f.Pairs, Subject: Subject{Value: f.Evidence},
		}
	}
	return items, err
}
