package tool

import (
	"fmt"
	"slices"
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
	if q.Kind == scope.KindOther && q.UnknownOccasion != "" {
		out.printf("The calendar has no occasion called %q.", oneLine(q.UnknownOccasion, 20))
	}
	if s.Due != nil {
		s.Due.print(out)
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
		out.cite(e.EvidenceID(), fmt.Sprintf("on %s, %d days left, start by %s, %d cards short", e.Date, e.DaysLeft, e.StartBy, e.Shortfall), e)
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
