package console

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/search"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/starter"
)

// square is one occasion in one locale.
type square struct {
	catalog.Cell
	Assets int
	Gap    *view.Gap // nil where no cards are planned
}

// Heat grades a square from 0, covered, to 4, with no cards at all.
func (s square) Heat() int {
	switch {
	case s.Gap.Shortfall == 0:
		return 0
	case s.Gap.Assets == 0:
		return 4
	}
	return min(3, int(math.Ceil(3*float64(s.Gap.Shortfall)/float64(max(s.Gap.Target, 1)))))
}

type heatRow struct {
	Occasion string
	Next     date.Date // zero if undated or unplanned
	Squares  []square
}

func (v *visit) coverage(ctx context.Context) error {
	gaps, err := v.client.Gaps(ctx, starter.Where{}, true)
	if err != nil {
		return err
	}
	counts, err := v.client.View(ctx, starter.Where{}, nil, catalog.Period{})
	if err != nil {
		return err
	}
	page := struct {
		view.Stamp
		Locales                []string
		Rows                   []heatRow
		Assets, Open, Unplaced int
	}{Stamp: counts.Stamp, Locales: v.Taxonomy.IDs(catalog.AxisLocale)}

	squares := map[catalog.Cell]*square{}
	for _, occasion := range v.Taxonomy.IDs(catalog.AxisOccasion) {
		row := heatRow{Occasion: occasion, Squares: make([]square, len(page.Locales))}
		for i, locale := range page.Locales {
			row.Squares[i].Cell = catalog.Cell{Occasion: occasion, Locale: locale}
			squares[row.Squares[i].Cell] = &row.Squares[i]
		}
		page.Rows = append(page.Rows, row)
	}
	for _, c := range counts.Cells {
		if page.Assets += c.Assets; squares[c.Cell] != nil {
			squares[c.Cell].Assets = c.Assets
		} else {
			page.Unplaced += c.Assets
		}
	}
	next := map[string]date.Date{}
	for _, g := range gaps.Gaps {
		if s := squares[catalog.Cell{Occasion: g.Occasion, Locale: g.Locale}]; s != nil {
			s.Gap, next[g.Occasion] = &g, min(cmp.Or(next[g.Occasion], g.EventDate), g.EventDate)
			page.Open += g.Open
		}
	}
	for i := range page.Rows {
		page.Rows[i].Next = next[page.Rows[i].Occasion]
	}
	slices.SortStableFunc(page.Rows, func(a, b heatRow) int {
		return soonest(a.Next, b.Next)
	})
	return v.show("coverage", "coverage", page)
}

// cellURL returns the page that shows a cell. A blank deity or theme means any.
func cellURL(c catalog.Cell) string {
	if c.Occasion == "" || c.Locale == "" {
		return "/coverage"
	}
	query := url.Values{}
	for _, axis := range catalog.Axes {
		if id := *c.At(axis); id != "" {
			query.Set(string(axis), id)
		}
	}
	return "/coverage/cell?" + query.Encode()
}

// chosen returns the cell that the address or the form names.
func (v *visit) chosen() (c catalog.Cell, where starter.Where) {
	for _, axis := range catalog.Axes {
		if id := v.Field(string(axis)); id != "" {
			*c.At(axis) = v.Taxonomy.Canonical(axis, id)
			*where.Filter.At(axis) = []string{*c.At(axis)}
		}
	}
	return c, where
}

// breakdown is a cell's cards by the values of one axis.
type breakdown struct {
	Axis catalog.Axis
	Rows []share
	Most int
}

type share struct {
	view.Row
	ID string
}

func (v *visit) cell(ctx context.Context) error {
	c, where := v.chosen()
	if c.Occasion == "" || c.Locale == "" {
		return v.seeOther("/coverage")
	}
	skip, err := v.number("after", 0)
	if err != nil {
		return err
	}
	page := struct {
		catalog.Cell
		Whole      catalog.Cell // with any deity and theme
		Gap        *view.Gap
		Fits       catalog.Occasion
		Breakdowns []breakdown
		Assets     []tool.Card
		Next       int
	}{Cell: c, Whole: c.Only(catalog.AxisOccasion, catalog.AxisLocale)}
	page.Fits, _ = v.Taxonomy.Occasion(c.Occasion)

	gaps, err := v.client.Gaps(ctx, starter.Where{Filter: catalog.Filter{Occasions: where.Filter.Occasions, Locales: where.Filter.Locales}}, true)
	if err != nil {
		return err
	}
	if len(gaps.Gaps) > 0 {
		page.Gap = &gaps.Gaps[0]
	}
	for _, axis := range []catalog.Axis{catalog.AxisDeity, catalog.AxisTheme} {
		rollup, err := v.client.View(ctx, where, []string{string(axis)}, catalog.Period{})
		if err != nil {
			return err
		}
		b := breakdown{Axis: axis}
		slices.SortStableFunc(rollup.Cells, func(a, b view.Row) int { return b.Assets - a.Assets })
		for _, row := range rollup.Cells[:min(len(rollup.Cells), pageSize)] {
			b.Rows, b.Most = append(b.Rows, share{row, *row.At(axis)}), max(b.Most, row.Assets)
		}
		page.Breakdowns = append(page.Breakdowns, b)
	}
	const shown = 12
	if page.Assets, err = v.client.AssetsIn(ctx, c, skip, shown+1); err != nil {
		return err
	}
	if len(page.Assets) > shown {
		page.Assets, page.Next = page.Assets[:shown], skip+shown
	}
	return v.show("cell", "coverage", page)
}

// commission orders cards in the words that a founder would use, so the order takes the same path as any other.
func (v *visit) commission(ctx context.Context) error {
	count, err := v.number("count", 1)
	if err != nil {
		return err
	}
	c, _ := v.chosen()
	if c.Occasion == "" || c.Locale == "" {
		return fault.New(fault.Invalid, "an order needs an occasion and a language")
	}
	name := func(axis catalog.Axis) string { return v.Taxonomy.Name(axis, *c.At(axis), "en") }
	order := fmt.Sprintf("Commission %d %s cards for %s in %s", count, name(catalog.AxisDeity), name(catalog.AxisOccasion), name(catalog.AxisLocale))
	if c.Theme != "" {
		order += ", theme " + name(catalog.AxisTheme)
	}
	return v.start(ctx, run.Request{Question: strings.Join(strings.Fields(order), " "), Mode: agent.Proposes})
}

func (v *visit) search(ctx context.Context) (err error) {
	var results search.Results
	if text := v.Field("q"); text != "" {
		_, where := v.chosen()
		if results, err = v.client.Search(ctx, where, text, 24); err != nil {
			return err
		}
	}
	return v.show("search", "search", results)
}

// asset takes its id from the query, since an imported id may be any text, even "..".
func (v *visit) asset(ctx context.Context) error {
	asset, err := v.client.Asset(ctx, v.r.Form.Get("id"))
	if err != nil {
		return err
	}
	return v.show("asset", "search", asset)
}
