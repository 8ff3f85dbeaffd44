package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// TotalID is how the slice's total is cited.
func (s *Slice) TotalID() string {
	return view.EvidenceID(s.Selection(), catalog.Cell{}, nil, s.PerformancePeriod())
}

// RowID is how one of the slice's rows is cited.
func (s *Slice) RowID(r view.Row) string {
	return view.EvidenceID(s.rowSelection(), r.Cell, s.By, s.PerformancePeriod())
}

func (s *Slice) print(out *Output) {
	q := s.Question
	out.printf("view version %d", s.Stamp.Version)
	if s.Stamp.Behind {
		out.printf("The view is behind the catalog; say so.")
	}
	if len(q.Unapplied) > 0 && q.Kind != scope.KindCommission {
		out.printf("These figures ignore: %s", oneLine(strings.Join(q.Unapplied, " "), 40))
	}
	out.cite(s.TotalID(), rowText(s.Total, true), s.Total)
	if len(s.Rows) > 0 {
		out.printf("by %v, ranked (%d of %d):", s.By, len(s.Rows), s.RowCount)
	}
	for _, row := range s.Rows {
		out.cite(s.RowID(row), rowText(row, q.Topic == scope.TopicQuality || q.Topic == scope.TopicFreshness), row)
	}
	if s.RowCount > len(s.Rows) && len(s.Rows) == mainLines {
		out.cite(s.RowID(s.Last), "last: "+rowText(s.Last, false), s.Last)
	}
	if s.Rank > 0 {
		out.printf("The one named ranks %d.", s.Rank)
	}

	stock := s.Stock
	out.printf("gaps, most pressing first (%d missing, %d thin, %d covered; %d cards short, %d in flight):",
		stock.Missing, stock.Thin, stock.Covered, stock.Shortfall, stock.InFlight)
	for _, g := range s.Gaps {
		out.cite(g.EvidenceID(), gapText(g), g)
	}
	if q.Topic == scope.TopicGaps {
		for _, need := range s.Missing {
			if !slices.Contains(out.Issued, need.EvidenceID()) {
				out.cite(need.EvidenceID(), "missing", need)
			}
		}
		for _, stock := range first(s.Stocks, mainLines) {
			out.printf("%s%s in all: %d short of %d", stock.Occasion, stock.Locale, stock.Shortfall, stock.Target)
		}
	}
	if len(s.NoDate) > 0 {
		out.printf("The calendar has no coming date for: %s", strings.Join(first(s.NoDate, mainLines), ", "))
	}
	if len(s.Events) > 0 {
		out.printf("calendar (%d of %d):", len(s.Events), s.EventCount)
	}
	for _, e := range s.Events {
		out.cite(e.EvidenceID(), fmt.Sprintf("%d days left, start by %s, %d cards short", e.DaysLeft, e.StartBy, e.Shortfall), e)
	}
}

func rowText(r view.Row, whole bool) string {
	text := fmt.Sprintf("%d live", r.Assets)
	if whole {
		text += fmt.Sprintf(" (top %d, good %d, weak %d, unscored %d), %d expired", r.Tiers.Top, r.Tiers.Good, r.Tiers.Weak, r.Tiers.Unscored, r.Expired)
	}
	switch {
	case r.Impressions > 0:
		text += fmt.Sprintf(", %d shares, %s of %d impressions", r.Shares, words.Percent(r.ShareRate), r.Impressions)
	case r.Shares > 0:
		text += fmt.Sprintf(", %d shares", r.Shares)
	}
	return text
}

func gapText(g view.Gap) string {
	text := fmt.Sprintf("%s: has %d of %d, fresh %d of %d, in flight %d, to make %d", g.State, g.Assets, g.Target, g.Fresh, g.FreshTarget, g.InFlight, g.Open)
	if !g.EventDate.IsZero() {
		text += fmt.Sprintf(", %d days left", g.DaysLeft)
	}
	return text
}

// Label names a cell by its values on the axes.
func Label(t *catalog.Taxonomy, lang words.Language, c catalog.Cell, axes ...catalog.Axis) string {
	names := make([]string, len(axes))
	for i, axis := range axes {
		names[i] = cmp.Or(t.Name(axis, *c.At(axis), string(lang)), lang.Say("none."+string(axis)))
	}
	return strings.Join(names, " / ")
}

// table lays out the section that the question is about.
func (s *Slice) table(t *catalog.Taxonomy) *Table {
	q, lang, n := s.Question, words.For(s.Question.Language), strconv.Itoa
	table := &Table{}
	add := func(cells ...string) { table.Rows = append(table.Rows, cells) }
	switch {
	case q.Kind != scope.KindView && q.Kind != scope.KindCommission:
	case q.Topic == scope.TopicCalendar:
		table.Columns = []string{"occasion", "date", "days_left", "start_by", "short"}
		for _, e := range s.Events {
			add(t.Name(catalog.AxisOccasion, e.Occasion, string(lang)), e.Date.String(), n(e.DaysLeft), e.StartBy.String(), n(e.Shortfall))
		}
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
