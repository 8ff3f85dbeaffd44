package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// answer words what the view says on the question's topic.
func (d *decider) answer(s *tool.Slice) {
	d.cite(s.TotalID())
	switch s.Question.Topic {
	case scope.TopicCount:
		d.count(s)
	case scope.TopicGaps:
		d.gaps(s)
	case scope.TopicCalendar:
		d.calendar(s)
	case scope.TopicDue:
		d.due(s)
	case scope.TopicPerformance:
		d.performance(s)
	case scope.TopicQuality:
		d.quality(s)
	case scope.TopicFreshness:
		d.say("answer.freshness", d.subject(s), s.Total.Expired, s.Total.Assets)
		if s.Stock.FreshTarget > 0 {
			d.say("answer.fresh", s.Stock.Fresh, s.Stock.FreshTarget)
		}
	default:
		d.say("answer.count", d.subject(s), s.Total.Assets)
		if s.Total.Impressions > 0 {
			d.say("answer.overall_rate", words.Percent(s.Total.ShareRate))
		}
		d.readiness(s)
	}
}

// subject names the scope, as in "Pongal in Tamil (Surya)".
func (d *decider) subject(s *tool.Slice) string {
	f, except := s.Question.Filter, s.Question.Except
	// The widest thing that is named leads, and the rest go in brackets.
	named := []string{d.names(catalog.AxisOccasion, f.Occasions), d.names(catalog.AxisDeity, f.Deities), d.names(catalog.AxisTheme, f.Themes)}
	subject := cmp.Or(named...)
	qualifiers := slices.DeleteFunc(named, func(name string) bool { return name == "" || name == subject })
	if subject = cmp.Or(subject, d.lang.Say("scope.all")); len(f.Locales) > 0 {
		subject = d.lang.Say("scope.in", subject, d.names(catalog.AxisLocale, f.Locales))
	}
	for _, axis := range catalog.Axes {
		if ids := *except.At(axis); len(ids) > 0 {
			qualifiers = append(qualifiers, d.lang.Say("scope.except", d.names(axis, ids)))
		}
	}
	if len(qualifiers) > 0 {
		subject += " (" + strings.Join(qualifiers, ", ") + ")"
	}
	return subject
}

func (d *decider) label(s *tool.Slice, r view.Row) string {
	d.cite(s.RowID(r))
	return tool.Label(d.taxonomy, d.lang, r.Cell, s.By...)
}

// ends returns the highest and the lowest row, whichever way the rows are sorted.
func ends(s *tool.Slice) (high, low view.Row) {
	if s.Question.Worst {
		return s.Last, s.Rows[0]
	}
	return s.Rows[0], s.Last
}

func (d *decider) count(s *tool.Slice) {
	d.say("answer.count", d.subject(s), s.Total.Assets)
	if s.RowCount > 1 && s.Total.Assets > 0 {
		d.spread(s)
	}
	if f := s.Question.Filter; len(f.Occasions) > 0 && len(f.Deities)+len(f.Themes) == 0 && s.Stock.Shortfall > 0 {
		d.say("answer.short", s.Stock.Shortfall)
		d.inFlight(s.Stock.InFlight)
	}
}

// spread says which rows have the most and the fewest cards, and singles out none of several that tie.
func (d *decider) spread(s *tool.Slice) {
	const listed = 3
	tied := func(end view.Row) (labels []string) {
		for _, r := range s.Rows {
			if r.Assets == end.Assets && r.Cell != end.Cell {
				labels = append(labels, d.label(s, r))
			}
		}
		labels = append(labels, d.label(s, end))
		slices.Sort(labels)
		if len(labels) > listed+1 {
			labels = append(labels[:listed], d.lang.Say("list.others"))
		}
		return labels
	}
	high, low := ends(s)
	most, fewest := tied(high), tied(low)
	switch {
	case high.Assets == low.Assets:
		d.say("answer.each", d.lang.List(most), high.Assets)
	case low.Assets == 0:
		d.say("answer.most", d.lang.List(most), len(most), high.Assets)
		d.say("answer.none", d.lang.List(fewest), len(fewest))
	default:
		d.say("answer.most", d.lang.List(most), len(most), high.Assets)
		d.say("answer.fewest", d.lang.List(fewest), len(fewest), low.Assets)
	}
}

func (d *decider) quality(s *tool.Slice) {
	t := s.Total.Tiers
	if s.Total.Assets == t.Unscored {
		d.say("answer.unscored", d.subject(s), s.Total.Assets)
		return
	}
	d.say("answer.quality", d.subject(s), s.Total.Assets, t.Top, words.Percent(float64(t.Top)/float64(s.Total.Assets)), t.Good, t.Weak, t.Unscored)
}

func (d *decider) performance(s *tool.Slice) {
	subject, total := d.subject(s), s.Total
	if p := s.Question.Period; !p.IsZero() {
		subject = d.lang.Say("scope.during", subject, d.period(p))
	}
	ranked := s.RowCount > 1 && total.Impressions+total.Shares > 0
	if ranked && len(s.Question.By) > 0 && s.Rank == 0 { // the ranking is what was asked for
		d.ranking(s)
		ranked = false
	}
	switch {
	case total.Impressions > 0:
		d.say("answer.rate", subject, total.Shares, total.Impressions, words.Percent(total.ShareRate))
	case total.Shares > 0:
		d.say("answer.no_rate", subject, total.Shares)
	default:
		d.say("answer.no_signals", subject)
		return
	}
	if s.Rank > 0 {
		d.say("answer.rank", s.Rank, s.RowCount)
	}
	for _, axis := range s.By {
		compared := *s.Question.Filter.At(axis)
		if absent := slices.DeleteFunc(slices.Clone(compared), func(id string) bool {
			return slices.ContainsFunc(s.Rows, func(r view.Row) bool { return *r.At(axis) == id })
		}); len(compared) > 1 && len(absent) > 0 && s.RowCount == len(s.Rows) {
			d.say("answer.nothing_to_compare", d.names(axis, absent))
		}
	}
	if ranked {
		d.ranking(s)
	}
}

// ranking names the best and the worst row, and warns when the first is down to one or two cards.
func (d *decider) ranking(s *tool.Slice) {
	rated := func(r view.Row) string {
		if r.Impressions == 0 {
			return d.lang.Say("answer.row_shares", d.label(s, r), r.Shares)
		}
		return d.lang.Say("answer.row_rate", d.label(s, r), words.Percent(r.ShareRate), r.Impressions)
	}
	key := "answer.best_worst"
	if s.Question.Worst {
		key = "answer.worst_best"
	}
	first := s.Rows[0]
	d.say(key, rated(first), rated(s.Last))
	if first.Assets > 0 && first.Assets < handful {
		d.say("answer.few_cards", d.label(s, first), first.Assets)
	}
}

func (d *decider) period(p catalog.Period) string {
	switch {
	case p.Since == p.Until:
		return d.lang.Say("period.on", p.Since)
	case p.Until.IsZero():
		return d.lang.Say("period.since", p.Since)
	case p.Since.IsZero():
		return d.lang.Say("period.until", p.Until)
	}
	return d.lang.Say("period.between", p.Since, p.Until)
}
