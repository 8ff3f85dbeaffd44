package starter

import (
	"context"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/tool"
)

// Asset returns one asset with its performance and lineage.
func (c *Client) Asset(ctx context.Context, id string) (tool.Card, error) {
	cards, err := tool.ReadCards(ctx, c.DB, []string{id})
	if err != nil {
		return tool.Card{}, err
	}
	if len(cards) == 0 {
		return tool.Card{}, fault.New(fault.NotFound, "no card has the id %q; a search finds ids", id)
	}
	return cards[0], nil
}

// AssetsIn returns some of the live assets of one occasion and locale. A blank deity or
// theme means any. They come in the order of the cell's index, so few rows are read.
func (c *Client) AssetsIn(ctx context.Context, cell catalog.Cell, skip, limit int) ([]tool.Card, error) {
	ids, err := postgres.Column[string](ctx, c.DB, `
		SELECT id FROM assets
		WHERE occasion = $1 AND locale = $2 AND $3 IN ('', deity) AND $4 IN ('', theme)
		  AND status = 'published' AND coalesce(expires_at, 'infinity') > now()
		ORDER BY deity, theme, id OFFSET $5 LIMIT $6`, cell.Occasion, cell.Locale, cell.Deity, cell.Theme, skip, limit)
	if err != nil {
		return nil, err
	}
	return tool.ReadCards(ctx, c.DB, ids)
}

// Stocked reports whether the catalog has any asset.
func (c *Client) Stocked(ctx context.Context) (stocked bool, err error) {
	err = c.DB.QueryRow(ctx, `SELECT EXISTS (SELECT FROM assets)`).Scan(&stocked)
	return stocked, err
}
