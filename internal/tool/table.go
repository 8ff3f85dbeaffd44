package tool

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Table is figures for a person to read. Each column is the key of a message.
type Table struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"`
}

// Header returns the columns' labels. A script's own columns keep their names.
func (t *Table) Header(lang words.Language) []string {
	header := slices.Clone(t.Columns)
	for i, column := range header {
		if lang.Has("column." + column) {
			header[i] = lang.Say("column." + column)
		}
	}
	return header
}

// nameValues puts names in place of the ids in a script's table: in a column that is
// called after an axis, and in a header that is a locale.
func (t *Table) nameValues(taxonomy *catalog.Taxonomy, lang words.Language) {
	for i, column := range t.Columns {
		if axis := catalog.Axis(column); slices.Contains(catalog.Axes, axis) {
			for _, row := range t.Rows {
				row[i] = valueName(taxonomy, lang, axis, row[i])
			}
		} else if !lang.Has("column." + column) {
			t.Columns[i] = valueName(taxonomy, lang, catalog.AxisLocale, column)
		}
	}
}

// Label names a cell by its values on the axes.
func Label(t *catalog.Taxonomy, lang words.Language, c catalog.Cell, axes ...catalog.Axis) string {
	names := make([]string, len(axes))
	for i, axis := range axes {
		names[i] = valueName(t, lang, axis, *c.At(axis))
	}
	return strings.Join(names, " / ")
}

func valueName(t *catalog.Taxonomy, lang words.Language, axis catalog.Axis, id string) string {
	return cmp.Or(t.Name(axis, id, string(lang)), lang.Say("none."+string(axis)))
}

// table lays out the section that the question is about.
func (s *Slice) table(t *catalog.Taxonomy) *Table {
	q, lang, n := s.Question, words.For(s.Question.Language), strconv.Itoa
	table := &Table{}
	add := func(cells ...string) { table.Rows = append(table.Rows, cells) }
	switch {
	case q.Kind != scope.KindView && q.Kind != scope.KindCommission:
	case q.UnknownOccasion != "" || q.UnknownLocale != "": // its figures would be of something else
	case s.Due != nil:
		table = s.Due.table(t, lang)
	case q.Topic == scope.TopicCalendar:
		table = EventTable(t, lang, s.Events)
	case q.Topic == scope.TopicGaps && len(s.Stocks) > 1 && len(q.By) > 0:
		axis := catalog.AxisLocale
		if s.Stocks[0].Locale == "" {
			axis = catalog.AxisOccasion
		}
		table.Columns = []string{string(axis), "assets", "target", "short", "in_flight"}
		for _, stock := range s.Stocks {
			add(Label(t, lang, stock.Cell, axis), n(stock.Assets), n(stock.Target), n(stock.Shortfall), n(stock.InFlight))
		}
	case q.Topic == scope.TopicGaps || q.Topic == scope.TopicOverview || q.Kind == scope.KindCommission:
		table = GapTable(t, lang, s.Gaps)
	default:
		table = RowTable(t, lang, s.Rows, s.By, q.Topic == scope.TopicQuality || q.Topic == scope.TopicFreshness)
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return table
}

// GapTable lays out entries of the gap map.
func GapTable(t *catalog.Taxonomy, lang words.Language, gaps []view.Gap) *Table {
	n := strconv.Itoa
	table := &Table{Columns: []string{"occasion", "locale", "state", "assets", "fresh", "in_flight", "to_make", "date", "start_by"}}
	for _, g := range gaps {
		table.Rows = append(table.Rows, []string{
			t.Name(catalog.AxisOccasion, g.Occasion, string(lang)), t.Name(catalog.AxisLocale, g.Locale, string(lang)),
			lang.Say("coverage." + string(g.State)), n(g.Assets) + "/" + n(g.Target), n(g.Fresh) + "/" + n(g.FreshTarget),
			n(g.InFlight), n(g.Open), g.EventDate.String(), g.StartBy.String(),
		})
	}
	return table
}

// RowTable lays out a rollup, with its tiers or with its shares.
func RowTable(t *catalog.Taxonomy, lang words.Language, rows []view.Row, by []catalog.Axis, tiers bool) *Table {
	n, table := strconv.Itoa, &Table{}
	for _, axis := range by {
		table.Columns = append(table.Columns, string(axis))
	}
	if tiers {
		table.Columns = append(table.Columns, "assets", "top", "good", "weak", "unscored", "expired")
	} else {
		table.Columns = append(table.Columns, "assets", "impressions", "shares", "share_rate")
	}
	for _, r := range rows {
		var cells []string
		for _, axis := range by {
			cells = append(cells, Label(t, lang, r.Cell, axis))
		}
		rate := ""
		if r.Impressions > 0 {
			rate = words.Percent(r.ShareRate)
		}
		if tiers {
			cells = append(cells, n(r.Assets), n(r.Tiers.Top), n(r.Tiers.Good), n(r.Tiers.Weak), n(r.Tiers.Unscored), n(r.Expired))
		} else {
			cells = append(cells, n(r.Assets), words.Number(r.Impressions), words.Number(r.Shares), rate)
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

// EventTable lays out coming festivals.
func EventTable(t *catalog.Taxonomy, lang words.Language, events []view.Upcoming) *Table {
	n := strconv.Itoa
	table := &Table{Columns: []string{"occasion", "date", "region", "days_left", "start_by", "assets", "short", "in_flight"}}
	for _, e := range events {
		table.Rows = append(table.Rows, []string{
			t.Name(catalog.AxisOccasion, e.Occasion, string(lang)), e.Date.String(), e.Region, n(e.DaysLeft), e.StartBy.String(),
			n(e.Assets) + "/" + n(e.Target), n(e.Shortfall), n(e.InFlight),
		})
	}
	return table
}
