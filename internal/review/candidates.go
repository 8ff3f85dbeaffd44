package review

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/words"
)

// lapse checks again the candidates of the assets that a query for ids selects. One
// lapses when either of its assets is retired or rewritten, and is back if that is undone.
func lapse(ids string) string {
	return `
		UPDATE relationships r SET lapsed = NOT lapsed WHERE ctid = ANY (ARRAY(
			SELECT pair.place FROM (` + ids + `) AS changed (id),
			LATERAL (SELECT ctid AS place, * FROM relationships WHERE asset_id = changed.id
			         UNION ALL SELECT ctid, * FROM relationships WHERE other_id = changed.id OFFSET 0) pair
			WHERE pair.status = 'open' AND pair.lapsed = (
				SELECT a.status <> 'retired' AND b.status <> 'retired' AND (a.locale = b.locale) = (kind = 'duplicate') AND basis = likeness_basis(a, b)
				FROM assets a, assets b WHERE a.id = asset_id AND b.id = other_id)))`
}

// lapseAhead makes candidate_relationships true of the assets that Relate has yet to reach.
func lapseAhead(ctx context.Context, q postgres.Querier) error {
	revision, id, err := relatedUpTo(ctx, q)
	if err == nil {
		_, err = q.Exec(ctx, lapse(`SELECT id FROM assets WHERE `+afterPlace), pgx.QueryExecModeDescribeExec, revision, id)
	}
	return err
}

// Settle gives a decided item's status to the candidates that it stands for, and
// returns the later asset of each pair.
func Settle(ctx context.Context, tx pgx.Tx, item Item) ([]string, error) {
	if err := lapseAhead(ctx, tx); err != nil {
		return nil, err
	}
	column, value := "evidence", item.Subject.Value
	if item.Kind == Duplicate {
		column, value = "other_id", item.Subject.Assets[0]
	}
	return postgres.Column[string](ctx, tx,
		`UPDATE candidate_relationships SET status = $1 WHERE kind = $2 AND `+column+` = $3 RETURNING asset_id`, item.Status, item.Kind, value)
}

// duplicates suggests keeping a live asset where the group has one, so that accepting takes no card out of stock.
func duplicates(ctx context.Context, q postgres.Querier) ([]Item, error) {
	if err := lapseAhead(ctx, q); err != nil {
		return nil, err
	}
	found, err := postgres.All[struct {
		First, Words, Keep string
		Copies             int
		Assets, Evidence   []string
	}](ctx, q, `
		SELECT other_id, left(coalesce(nullif(title, ''), text), 60),
		       coalesce(CASE WHEN `+live+` THEN id END,
		                (SELECT asset_id FROM (SELECT asset_id FROM candidate_relationships WHERE kind = 'duplicate' AND other_id = g.other_id ORDER BY 1) copy
		                 WHERE (SELECT `+live+` FROM assets WHERE id = asset_id) LIMIT 1), id),
		       copies, ids, evidence
		FROM (SELECT other_id, count(*) AS copies FROM candidate_relationships WHERE kind = 'duplicate' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT $1) g,
		     LATERAL (SELECT * FROM assets WHERE id = other_id LIMIT 1) first,
		     LATERAL (SELECT array_agg(asset_id ORDER BY asset_id) AS ids, array_agg(asset_id || ': ' || evidence ORDER BY asset_id) AS evidence
		              FROM (SELECT * FROM (SELECT * FROM candidate_relationships WHERE kind = 'duplicate' AND other_id = g.other_id OFFSET 0) copy
		                    ORDER BY asset_id LIMIT 20) shown) sample
		ORDER BY copies DESC, other_id`, maxItems)
	items := make([]Item, len(found))
	for i, f := range found {
		group := append([]string{f.First}, f.Assets...)
		others := slices.DeleteFunc(slices.Clone(group), func(id string) bool { return id == f.Keep })
		items[i] = Item{
			ID: ID(Duplicate, append([]string{strconv.Itoa(f.Copies)}, group...)...), Count: f.Copies,
			Summary:  fmt.Sprintf("%s %q has %s", f.First, f.Words, words.Count(f.Copies, "likely duplicate")),
			Proposal: fmt.Sprintf("keep %s and retire the rest", f.Keep),
			Evidence: f.Evidence, Choices: append([]string{f.Keep}, others...), Subject: Subject{Assets: group},
		}
	}
	return items, err
}

const live = `status = 'published' AND coalesce(expires_at > now(), true)`

func translations(ctx context.Context, q postgres.Querier) ([]Item, error) {
	if err := lapseAhead(ctx, q); err != nil {
		return nil, err
	}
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
			Summary:  fmt.Sprintf("%s of assets in different locales with %s", words.Count(f.Assets, "pair"), f.Evidence),
			Proposal: "record them as translations of each other",
			Evidence: f.Pairs, Subject: Subject{Value: f.Evidence},
		}
	}
	return items, err
}
