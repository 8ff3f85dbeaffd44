package starter

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/search"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
)

const (
	maxDays = 3660
	maxHits = 200
)

// Where says which part of the catalog to read, by ids or names, and as of when.
type Where struct {
	Filter catalog.Filter
	AsOf   date.Date // zero is today
}

// filterOf returns the taxonomy, and the filter that the names stand for.
func (c *Client) filterOf(ctx context.Context, w Where) (*catalog.Taxonomy, catalog.Filter, error) {
	t, err := c.Taxonomy(ctx)
	if err != nil {
		return nil, catalog.Filter{}, err
	}
	filter, err := c.Tools.Resolve(ctx, t, w.Filter)
	return t, filter, err
}

// read calls fn with the board and the selection that the names stand for.
func (c *Client) read(ctx context.Context, w Where, fn func(pgx.Tx, view.Board, view.Selection) error) error {
	_, filter, err := c.filterOf(ctx, w)
	if err != nil {
		return err
	}
	return c.Tools.Desk.Read(ctx, cmp.Or(w.AsOf, c.Config.Today()), func(tx pgx.Tx, board view.Board) error {
		return fn(tx, board, view.Selection{Filter: filter})
	})
}

// View is a rollup of the Catalog View.
type View struct {
	view.Stamp
	By    []catalog.Axis `json:"by"`
	Cells []view.Row     `json:"cells"`
}

// View adds up the view by some axes, by occasion and locale if none is given. The
// period applies to impressions and shares.
func (c *Client) View(ctx context.Context, w Where, by []string, period catalog.Period) (v View, err error) {
	if v.By, err = catalog.ParseAxes(by); err != nil {
		return v, err
	}
	if len(v.By) == 0 {
		v.By = []catalog.Axis{catalog.AxisOccasion, catalog.AxisLocale}
	}
	if !period.Until.IsZero() && period.Until < period.Since {
		return v, fault.New(fault.Invalid, "the period ends on %s, before it starts on %s", period.Until, period.Since)
	}
	err = c.read(ctx, w, func(tx pgx.Tx, board view.Board, sel view.Selection) error {
		snapshot, err := board.View.During(ctx, tx, sel.Filter, period)
		v.Stamp, v.Cells = snapshot.Stamp, snapshot.Rollup(sel, v.By...)
		return err
	})
	return v, err
}

// Gaps is the gap map.
type Gaps struct {
	view.Stamp
	view.GapMap
}

// Gaps returns the gaps, most pressing first; with all, the covered entries too.
func (c *Client) Gaps(ctx context.Context, w Where, all bool) (g Gaps, err error) {
	err = c.read(ctx, w, func(_ pgx.Tx, board view.Board, sel view.Selection) error {
		g = Gaps{board.View.Stamp, board.Gaps(sel, catalog.Period{})}
		g.Gaps = slices.DeleteFunc(g.Gaps, func(gap view.Gap) bool { return gap.State == view.Covered && !all })
		return nil
	})
	return g, err
}

// Calendar is the coming festivals.
type Calendar struct {
	view.Stamp
	Events []view.Upcoming `json:"events"`
	NoDate []string        `json:"no_date"` // occasions for which the calendar has run out
}

// Calendar returns the festivals of the next so many days.
func (c *Client) Calendar(ctx context.Context, w Where, days int) (cal Calendar, err error) {
	if days < 0 || days > maxDays {
		return cal, fault.New(fault.Invalid, "the number of days must be from 0 to %d", maxDays)
	}
	err = c.read(ctx, w, func(_ pgx.Tx, board view.Board, sel view.Selection) error {
		cal = Calendar{board.View.Stamp, board.Upcoming(sel, catalog.Period{Until: board.Today.Add(days)}), board.NoDate(sel)}
		return nil
	})
	return cal, err
}

// Search returns the assets nearest to some words.
func (c *Client) Search(ctx context.Context, w Where, text string, limit int) (results search.Results, err error) {
	switch {
	case strings.TrimSpace(text) == "":
		return results, fault.New(fault.Invalid, "give some words to search for")
	case limit < 1 || limit > maxHits:
		return results, fault.New(fault.Invalid, "the limit must be from 1 to %d", maxHits)
	}
	t, filter, err := c.filterOf(ctx, w)
	if err != nil {
		return results, err
	}
	embedder := c.Tools.Embedder(t, model.Bill{Key: "search", Agent: "embedding"})
	return search.Search(ctx, c.Tools.Desk.DB, t, embedder, search.Query{Text: text, Filter: filter, Limit: limit})
}

// Cards returns assets with their scorecards, performance and lineage.
func (c *Client) Cards(ctx context.Context, ids ...string) ([]tool.Card, error) {
	return tool.ReadCards(ctx, c.DB, ids)
}

// Analyze runs a script in the sandbox, with every Catalog call.
func (c *Client) Analyze(ctx context.Context, w Where, source string) (json.RawMessage, error) {
	t, filter, err := c.filterOf(ctx, w)
	if err != nil {
		return nil, err
	}
	api := c.Tools.Catalog(t, cmp.Or(w.AsOf, c.Config.Today()), model.Bill{Key: "analyze", Agent: "embedding"})
	return c.Tools.Sandbox.Run(ctx, source, api, sandbox.Params(filter, catalog.Period{}))
}
