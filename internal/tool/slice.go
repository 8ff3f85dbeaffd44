package tool

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Slice is the part of the view that a question is about. Its size is bounded,
// whatever the size of the catalog.
type Slice struct {
	Stamp    view.Stamp     `json:"stamp"`
	Question scope.Question `json:"question"`
	Total    view.Row       `json:"total"`

	By       []catalog.Axis `json:"by"`
	Rows     []view.Row     `json:"rows"` // in the order that the question asks for
	RowCount int            `json:"row_count"`
	Last     view.Row       `json:"last"`           // the far end of that order
	Rank     int            `json:"rank,omitempty"` // the place of the one value that was named, among all

	Gaps     []view.Gap  `json:"gaps"`
	Stock    Stock       `json:"stock"`
	Stocks   []Stock     `json:"stocks,omitempty"`   // by one axis, the least ready first
	Missing  []view.Need `json:"missing,omitempty"`  // the first few with no cards at all
	Pressing []view.Gap  `json:"pressing,omitempty"` // the gaps to draft for
	NoDate   []string    `json:"no_date,omitempty"`

	Events     []view.Upcoming `json:"events"`
	EventCount int             `json:"event_count"`

	Due *Due `json:"due,omitempty"` // only for a question on what is due
}

// Stock adds up entries of the gap map.
type Stock struct {
	catalog.Cell
	Missing, Thin, Covered    int
	Assets, Target            int
	Fresh, FreshTarget        int
	Shortfall, InFlight, Open int
}

func (s *Stock) add(g view.Gap) {
	switch g.State {
	case view.Missing:
		s.Missing++
	case view.Thin:
		s.Thin++
	case view.Covered:
		s.Covered++
	}
	s.Assets, s.Target = s.Assets+g.Assets, s.Target+g.Target
	s.Fresh, s.FreshTarget = s.Fresh+g.Fresh, s.FreshTarget+g.FreshTarget
	s.Shortfall, s.InFlight, s.Open = s.Shortfall+g.Shortfall, s.InFlight+g.InFlight, s.Open+g.Open
}

// The section that a question is about gets more lines than the others.
const mainLines, sideLines = 12, 3

// question returns what the call asks. With no input of its own, a top agent's
// call asks the founder's question.
func (r Request) question() scope.Question {
	q := r.Task.Setup.Question
	if text := cmp.Or(r.Call.Input, r.Task.Objective); text != r.Task.Setup.Text {
		except := q.Except
		if q = scope.Resolve(r.ref, text, r.Task.Setup.AsOf); q.Except.IsEmpty() {
			q.Except = except
		}
	}
	for _, axis := range catalog.Axes {
		// What the call's scope names comes first, then its input, then the task's scope.
		if len(*r.Call.Scope.At(axis)) > 0 || r.Call.Input == "" && len(*r.scope.At(axis)) > 0 || len(*q.Filter.At(axis)) == 0 {
			*q.Filter.At(axis) = *r.scope.At(axis)
		}
	}
	return q
}

// OrderOf returns what the founder's question orders, within a scope.
func OrderOf(setup agent.Setup, within catalog.Filter) brief.Order {
	q := setup.Question
	order := brief.Order{Selection: view.Selection{Filter: within, Except: q.Except}, Notes: setup.Notes, Language: words.For(q.Language)}
	order.UnknownOccasion, order.UnknownLocale = q.UnknownOccasion, q.UnknownLocale
	if q.Kind != scope.KindCommission {
		return order
	}
	order.Count, order.Ceiling = q.Count, q.Budget && q.Count > 0
	// "25 cards this month" says when to make them, not which festivals they are for.
	if len(within.Occasions) == 0 && q.Count == 0 && q.Period.Since > setup.AsOf || len(within.Occasions) > 0 {
		order.Period.Since = q.Period.Since
		if len(within.Occasions) == 0 {
			order.Period.Until = q.Period.Until
		}
	}
	if len(q.Unapplied) > 0 {
		order.Notes = append([]string{setup.Text}, order.Notes...) // it has wishes that only a designer can read
	}
	return order
}

func (b *Box) view(ctx context.Context, req Request, out *Output) error {
	q := req.question()
	return b.Desk.Read(ctx, req.Task.Setup.AsOf, func(tx pgx.Tx, board view.Board) (err error) {
		s := &Slice{Stamp: board.View.Stamp, Question: q}
		s.readGaps(board)
		s.readCalendar(board)
		if q.Kind == scope.KindCommission {
			s.Pressing, _ = b.Config.Gate.Pressing(board, OrderOf(req.Task.Setup, q.Filter))
		}
		if q.Topic == scope.TopicDue {
			if s.Due, err = readDue(ctx, tx, board, s.Selection(), q.Period); err != nil {
				return err
			}
		}
		s.chooseAxes()
		snapshot, err := board.View.During(ctx, tx, s.rowSelection().Filter, s.PerformancePeriod())
		if err != nil {
			return err
		}
		s.readRows(board, snapshot)

		out.Slice, out.Covers, out.Table = s, s.covers(), s.table(board.Taxonomy)
		s.print(out)
		if q.Kind == scope.KindExplore {
			return b.kept(ctx, tx, req, q, out)
		}
		return nil
	})
}

// Selection returns the cells that the question is about.
func (s *Slice) Selection() view.Selection {
	return view.Selection{Filter: s.Question.Filter, Except: s.Question.Except}
}

// PerformancePeriod returns the days that the slice's shares are from.
func (s *Slice) PerformancePeriod() catalog.Period {
	if s.Question.Topic == scope.TopicPerformance {
		return s.Question.Period
	}
	return catalog.Period{}
}

// covers also counts it as evidence for drafting that an occasion has no open gap.
func (s *Slice) covers() []agent.Need {
	q := s.Question
	needs := agent.Over(agent.NeedView, q.Filter.Occasions)
	if q.Kind != scope.KindCommission || q.Count > 0 && !q.Budget {
		return needs
	}
	for _, need := range agent.Over(agent.NeedDrafts, q.Filter.Occasions) {
		if !slices.ContainsFunc(s.Pressing, func(g view.Gap) bool { return need.Occasion == "" || need.Occasion == g.Occasion }) {
			needs = append(needs, need)
		}
	}
	return needs
}

func (s *Slice) lines(topics ...scope.Topic) int {
	if s.Question.Kind == scope.KindView && slices.Contains(topics, s.Question.Topic) {
		return mainLines
	}
	return sideLines
}

func (s *Slice) readGaps(board view.Board) {
	q := s.Question
	var period catalog.Period
	if q.Topic == scope.TopicGaps && (q.Period.Until.IsZero() || q.Period.Until >= board.Today) {
		period = q.Period
	}
	m := board.Gaps(s.Selection(), period)
	var axis []catalog.Axis
	switch {
	case slices.Contains(q.By, catalog.AxisLocale), len(q.Filter.Locales) > 1 && len(q.Filter.Occasions) < 2:
		axis = []catalog.Axis{catalog.AxisLocale}
	case slices.Contains(q.By, catalog.AxisOccasion), len(q.Filter.Occasions) > 1:
		axis = []catalog.Axis{catalog.AxisOccasion}
	}
	for _, g := range m.Gaps {
		if s.Stock.add(g); g.State == view.Missing && len(s.Missing) < mainLines/2 {
			s.Missing = append(s.Missing, g.Need)
		}
		key := catalog.Cell{Occasion: g.Occasion, Locale: g.Locale}.Only(axis...)
		i := slices.IndexFunc(s.Stocks, func(stock Stock) bool { return stock.Cell == key })
		if i < 0 {
			i, s.Stocks = len(s.Stocks), append(s.Stocks, Stock{Cell: key})
		}
		s.Stocks[i].add(g)
	}
	if axis == nil {
		s.Stocks = nil
	}
	slices.SortStableFunc(s.Stocks, func(a, b Stock) int { return cmp.Compare(b.Shortfall*a.Target, a.Shortfall*b.Target) })
	lines := s.lines(scope.TopicGaps)
	if q.Kind == scope.KindCommission || q.Topic == scope.TopicOverview {
		lines = mainLines / 2
	}
	s.Gaps, s.NoDate = first(m.Gaps, lines), m.NoDate
}

func (s *Slice) readCalendar(board view.Board) {
	var period catalog.Period
	if s.Question.Topic == scope.TopicCalendar {
		period = s.Question.Period
	}
	events := board.Upcoming(s.Selection(), period)
	s.Events, s.EventCount = first(events, s.lines(scope.TopicCalendar)), len(events)
}

// chooseAxes splits the rows as the question asks, or by what it compares, or else
// by the first axis that it leaves open.
func (s *Slice) chooseAxes() {
	q := s.Question
	if s.By = q.By; len(s.By) > 0 {
		return
	}
	for _, axis := range catalog.Axes {
		if len(*q.Filter.At(axis)) > 1 {
			s.By = append(s.By, axis)
		}
	}
	open := []catalog.Axis{catalog.AxisLocale, catalog.AxisOccasion, catalog.AxisTheme, catalog.AxisDeity}
	if q.Topic == scope.TopicPerformance || q.Kind == scope.KindCommission {
		open = []catalog.Axis{catalog.AxisTheme, catalog.AxisDeity, catalog.AxisLocale, catalog.AxisOccasion}
	}
	if i := slices.IndexFunc(open, func(axis catalog.Axis) bool { return len(*q.Filter.At(axis)) == 0 }); len(s.By) == 0 {
		s.By = []catalog.Axis{open[max(i, 0)]}
	}
}

// ranked returns the one named value whose place among its peers is asked for.
func (s *Slice) ranked() (value string, ok bool) {
	if q := s.Question; len(q.By) == 1 && len(*q.Filter.At(q.By[0])) == 1 {
		return (*q.Filter.At(q.By[0]))[0], true
	}
	return "", false
}

func (s *Slice) rowSelection() view.Selection {
	sel := s.Selection()
	if _, ok := s.ranked(); ok {
		*sel.Filter.At(s.By[0]) = nil
	}
	return sel
}

func (s *Slice) readRows(board view.Board, snapshot view.Snapshot) {
	q, sel := s.Question, s.rowSelection()
	s.Total = snapshot.Total(s.Selection())
	rows := snapshot.Rollup(sel, s.By...)
	parent := snapshot.Total(sel)

	measure := func(r view.Row) float64 { return float64(r.Assets) }
	switch {
	case q.Topic == scope.TopicPerformance || q.Kind == scope.KindCommission:
		measure = func(r view.Row) float64 { return r.Shrunk(parent.ShareRate) }
		if parent.Impressions == 0 {
			measure = func(r view.Row) float64 { return float64(r.Shares) }
		}
		// What was never shown, or is filed under nothing, is neither best nor worst.
		rows = slices.DeleteFunc(rows, func(r view.Row) bool {
			return r.Impressions == 0 && (parent.Impressions > 0 || r.Shares == 0) || r.Cell == catalog.Cell{}
		})
	case q.Topic == scope.TopicFreshness:
		measure = func(r view.Row) float64 { return float64(r.Expired) }
	case q.Topic == scope.TopicQuality:
		measure = func(r view.Row) float64 { return float64(r.Tiers.Top) / float64(max(r.Assets, 1)) }
	case len(s.By) == 1:
		rows = append(rows, s.emptyRows(board, rows)...)
	}
	slices.SortStableFunc(rows, func(a, b view.Row) int {
		if q.Worst && q.Topic != scope.TopicFreshness {
			a, b = b, a
		}
		return cmp.Compare(measure(b), measure(a))
	})
	if value, ok := s.ranked(); ok {
		s.Rank = 1 + slices.IndexFunc(rows, func(r view.Row) bool { return *r.At(s.By[0]) == value })
	}
	if s.RowCount = len(rows); len(rows) > 0 {
		s.Last = rows[len(rows)-1]
	}
	s.Rows = first(rows, s.lines(scope.TopicCount, scope.TopicPerformance, scope.TopicQuality, scope.TopicFreshness))
}

// emptyRows returns the values that should have cards and have none at all.
func (s *Slice) emptyRows(board view.Board, have []view.Row) (rows []view.Row) {
	axis := s.By[0]
	wanted := slices.Clone(*s.Question.Filter.At(axis))
	if asked := len(s.Question.By) > 0; axis == catalog.AxisLocale && len(s.Question.Filter.Occasions) > 0 || asked && (axis == catalog.AxisOccasion || axis == catalog.AxisLocale) {
		for _, g := range board.Gaps(s.Selection(), catalog.Period{}).Gaps {
			cell := catalog.Cell{Occasion: g.Occasion, Locale: g.Locale}
			wanted = append(wanted, *cell.At(axis))
		}
	}
	slices.Sort(wanted)
	for _, value := range slices.Compact(wanted) {
		var row view.Row
		*row.At(axis) = value
		if !slices.ContainsFunc(have, func(r view.Row) bool { return r.Cell == row.Cell }) {
			rows = append(rows, row)
		}
	}
	return rows
}
