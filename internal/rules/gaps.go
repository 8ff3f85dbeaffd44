package rules

import (
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/scope"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
)

func (d *decider) gaps(s *tool.Slice) {
	if f := s.Question.Filter; len(f.Deities)+len(f.Themes) > 0 {
		d.count(s) // targets are set for an occasion and a locale, not for a deity or a theme
	}
	n := len(s.Stocks)
	if n < 2 || s.Stocks[0].Shortfall == 0 {
		d.readiness(s)
		return
	}
	name := func(stock tool.Stock) string {
		return d.name(catalog.AxisOccasion, stock.Occasion) + d.name(catalog.AxisLocale, stock.Locale) // one is empty
	}
	least, most := s.Stocks[0], s.Stocks[n-1]
	d.say("gaps.least_most", name(least), least.Shortfall, least.Target, name(most), most.Shortfall, most.Target)
	d.noDate(s)
	d.shortfall(s)
}

// readiness says how the scope stands against its targets, and what comes first.
func (d *decider) readiness(s *tool.Slice) {
	d.noDate(s)
	switch {
	case len(s.Gaps) == 0:
		if len(s.NoDate) == 0 {
			d.say("gaps.none_planned", d.subject(s))
		}
	case len(s.Gaps) == 1:
		d.gap(s.Gaps[0], d.need(s.Gaps[0].Need))
	case s.Stock.Shortfall == 0:
		d.say("gaps.all_covered", s.Stock.Assets, s.Stock.Target)
	default:
		d.shortfall(s)
		if s.Gaps[0].Open > 0 {
			d.say("gaps.first", d.need(s.Gaps[0].Need))
			d.gap(s.Gaps[0], d.lang.Say("gap.it"))
		}
	}
}

func (d *decider) shortfall(s *tool.Slice) {
	stock := s.Stock
	below, all := stock.Missing+stock.Thin, stock.Missing+stock.Thin+stock.Covered
	name, lacking := d.need, "gaps.missing" // what the question has named is not named again
	switch f := s.Question.Filter; {
	case len(f.Occasions) == 1 && len(f.Locales) != 1:
		d.say("gaps.of_occasion", below, all, stock.Shortfall, d.names(catalog.AxisOccasion, f.Occasions))
		name, lacking = func(n view.Need) string { return d.name(catalog.AxisLocale, n.Locale) }, "gaps.missing_in"
	case len(f.Locales) == 1:
		d.say("gaps.of_locale", below, all, stock.Shortfall, d.names(catalog.AxisLocale, f.Locales))
		name = func(n view.Need) string { return d.name(catalog.AxisOccasion, n.Occasion) }
	default:
		d.say("gaps.summary", below, all, stock.Shortfall)
	}
	d.inFlight(stock.InFlight)
	var missing []string
	for _, need := range s.Missing {
		missing = append(missing, name(need))
		d.cite(need.EvidenceID())
	}
	if more := stock.Missing - len(missing); more > 0 {
		missing = append(missing, d.lang.Say("list.more", more))
	}
	if len(missing) > 0 {
		d.say(lacking, d.lang.List(missing))
	}
}

func (d *decider) inFlight(cards int) {
	if cards > 0 {
		d.say("gap.in_flight", cards)
	}
}

func (d *decider) need(n view.Need) string {
	return brief.NeedName(d.taxonomy, d.lang, n)
}

// gap says what is missing and by when.
func (d *decider) gap(g view.Gap, name string) {
	d.cite(g.EvidenceID())
	switch {
	case g.State == view.Covered:
		d.say("gap.covered", name, g.Assets, g.Target, g.Fresh)
		return
	case g.State == view.Missing:
		d.say("gap.missing", name, g.Target)
	case g.Shortfall > g.Target-g.Assets:
		d.say("gap.stale", name, g.Assets, g.Fresh, g.FreshTarget, g.Shortfall)
	default:
		d.say("gap.thin", name, g.Assets, g.Target, g.Shortfall)
	}
	d.inFlight(g.InFlight)
	if g.Waived > 0 {
		d.say("gap.waived", g.Waived)
	}
	switch {
	case g.EventDate.IsZero():
	case g.DaysLeft <= 0:
		d.say("gap.under_way", g.EventDate)
	case g.StartBy < d.Task.Setup.AsOf && g.Open > 0:
		d.say("gap.late", g.EventDate, g.DaysLeft, g.StartBy)
	case g.Open > 0:
		d.say("gap.start_by", g.EventDate, g.DaysLeft, g.StartBy)
	default:
		d.say("gap.date", g.EventDate, g.DaysLeft)
	}
}

// propose says what was drafted and why that first. It gives no totals: those are
// known only after the drafts are recounted against other runs' claims.
func (d *decider) propose(s *tool.Slice) {
	if unknown := tool.OrderOf(d.Task.Setup, s.Question.Filter).Unknown(); len(unknown) > 0 {
		d.sentences = append(d.sentences, unknown...)
		return
	}
	var plan brief.Plan
	drafted := false // some Commission did its work
	for _, o := range d.read {
		if o.Plan != nil {
			plan.Gaps, plan.Refused = append(plan.Gaps, o.Plan.Gaps...), append(plan.Refused, o.Plan.Refused...)
			d.cite(o.Issued...)
			drafted = drafted || !o.Failed
		}
	}
	if d.Task.Setup.Mode == agent.Manual {
		plan.Gaps = s.Pressing
	}
	slices.SortStableFunc(plan.Gaps, view.ByPriority)
	var needs []string
	for _, g := range plan.Gaps {
		needs = append(needs, d.need(g.Need))
	}

	ordered := s.Question.Count > 0 && !s.Question.Budget && d.Task.Setup.Mode != agent.Manual
	if ordered && len(plan.Gaps)+len(plan.Refused) > 0 {
		d.chosen(s.Question.Filter)
	}
	switch {
	case len(plan.Gaps) == 0 && len(plan.Refused) > 0:
	case len(plan.Gaps) == 0 && len(s.Pressing) == 0 && !ordered:
		d.say("propose.nothing")
		if len(s.Question.Filter.Occasions) == 0 && len(s.Gaps) > 0 && s.Gaps[0].Open > 0 {
			d.say("propose.later")
			d.gap(s.Gaps[0], d.need(s.Gaps[0].Need))
		} else {
			d.readiness(s)
		}
	case len(plan.Gaps) == 0 && drafted:
		d.say("propose.claimed")
	case len(plan.Gaps) == 0:
		d.say("propose.failed")
	case ordered:
		d.say("propose.ordered", d.lang.List(needs))
		if len(needs) == 1 {
			needs[0] = d.lang.Say("gap.it")
		}
		d.gap(plan.Gaps[0], needs[0])
	case len(plan.Gaps) == 1:
		d.gap(plan.Gaps[0], needs[0])
	default:
		d.say("propose.first", needs[0])
		d.say("propose.why")
		d.gap(plan.Gaps[0], d.lang.Say("gap.it"))
		d.say("propose.then", d.lang.List(needs[1:]))
	}
	d.sentences = append(d.sentences, plan.Refused...)
	if len(plan.Gaps) > 0 {
		d.wishes(s.Question)
	}
	if d.Task.Setup.Mode == agent.Manual {
		d.say("propose.manual")
	}
}

// wishes says what became of the words that the plan does not follow to the letter.
func (d *decider) wishes(q scope.Question) {
	for _, phrase := range q.Rounded {
		d.say("propose.rounded", phrase)
	}
	wishes := slices.DeleteFunc(slices.Clone(q.Unapplied), func(w string) bool { return slices.Contains(q.Rounded, w) })
	switch {
	case len(wishes) == 0:
	case d.Task.Setup.Mode == agent.Manual:
		d.say("propose.unapplied", strings.Join(wishes, ", "))
	default:
		d.say("propose.passed_on", strings.Join(wishes, ", "))
	}
}

// chosen owns up to each part of an order that the planner picked.
func (d *decider) chosen(f catalog.Filter) {
	if len(f.Occasions) == 0 {
		d.say("propose.chose_occasion")
	}
	if len(f.Locales) == 0 {
		d.say("propose.chose_locale")
	}
}
