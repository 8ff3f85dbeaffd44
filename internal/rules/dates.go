package rules

import (
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/tool"
)

func (d *decider) calendar(s *tool.Slice) {
	d.noDate(s)
	if p := s.Question.Period; !p.IsZero() && (len(s.Question.Filter.Occasions) == 0 || s.EventCount == 0) {
		d.say("answer.event_count", d.period(p), s.EventCount)
	} else if s.EventCount == 0 && len(s.NoDate) == 0 {
		d.say("answer.undated", d.subject(s))
	}
	d.events(s)
}

func (d *decider) events(s *tool.Slice) {
	const listed = 4
	var late []string
	for i, e := range s.Events {
		if e.Shortfall > e.InFlight && e.StartBy < d.Task.Setup.AsOf && e.DaysLeft >= 0 {
			late = append(late, e.Occasion)
		}
		if i >= listed {
			continue
		}
		d.cite(e.EvidenceID())
		name := d.name(catalog.AxisOccasion, e.Occasion)
		switch {
		case e.DaysLeft < 0:
			d.say("answer.event_past", name, e.Date)
		case e.DaysLeft == 0:
			d.say("answer.event_today", name)
		case len(s.Question.Filter.Occasions) > 0 && e.StartBy >= d.Task.Setup.AsOf:
			d.say("answer.event_start", name, e.Date, e.DaysLeft, e.StartBy)
		case len(s.Question.Filter.Occasions) > 0:
			d.say("answer.event_started", name, e.Date, e.DaysLeft, e.StartBy)
		default:
			d.say("answer.event", name, e.Date, e.DaysLeft)
		}
	}
	if len(late) > 0 && len(s.Question.Filter.Occasions) == 0 {
		d.say("answer.late", d.names(catalog.AxisOccasion, slices.Compact(late)))
	}
}

func (d *decider) noDate(s *tool.Slice) {
	const listed = 3
	switch n := len(s.NoDate); {
	case n > listed && len(s.Question.Filter.Occasions) == 0:
		d.say("answer.no_dates", n)
	case n > 0:
		d.say("answer.no_date", d.names(catalog.AxisOccasion, s.NoDate))
	}
}

// due says which approved briefs are to be delivered in the period, and what lies on either side of it.
func (d *decider) due(s *tool.Slice) {
	due, q, today := s.Due, s.Question, d.Task.Setup.AsOf
	onlyLate := q.Period == catalog.Period{Until: today.Add(-1)}
	state := d.lang.Say("due.owed")
	if onlyLate {
		state = d.lang.Say("due.late")
	} else if !q.Period.IsZero() {
		state = d.lang.Say("due.during", d.period(q.Period))
	}
	if !q.Filter.IsEmpty() || !q.Except.IsEmpty() {
		d.say("due.of", d.subject(s))
	}
	delivery := func(key string, b tool.Delivery) {
		d.cite(b.EvidenceID())
		d.say(key, d.need(b.Need), b.Cards, b.DueDate)
	}
	if due.Briefs > 0 {
		d.say("due.some", due.Briefs, due.Cards, state)
		delivery("due.first", due.First[0])
	} else {
		d.say("due.none", state)
	}
	if due.Briefs == 0 && due.Next != nil {
		delivery("due.next", *due.Next)
	}
	if due.Overdue > 0 && !onlyLate {
		d.say("due.overdue", due.Overdue)
	}
	if due.Briefs > len(due.First) {
		d.say("due.more", len(due.First))
	}
	if due.Waiting > 0 {
		d.say("due.waiting", due.Waiting)
	}
	if due.Briefs == 0 && due.Next == nil && len(q.Filter.Occasions) > 0 && (onlyLate || q.Period.IsZero()) {
		d.events(s) // "When is Holi due?" with nothing ordered
	}
}
