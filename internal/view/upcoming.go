package view

import (
	"cmp"
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// Upcoming is a festival with its lead time and how ready the catalog is for it.
type Upcoming struct {
	Occasion  string    `json:"occasion"`
	Date      date.Date `json:"date"`
	Region    string    `json:"region"`
	DaysLeft  int       `json:"days_left"`
	StartBy   date.Date `json:"start_by"`
	Assets    int       `json:"assets"` // over the locales that are planned for
	Target    int       `json:"target"`
	Shortfall int       `json:"shortfall"`
	InFlight  int       `json:"in_flight"`
}

// Upcoming returns the selected festivals that touch the period, soonest first. A
// period with no start begins today, and one with no end has each festival once.
func (b Board) Upcoming(sel Selection, period catalog.Period) []Upcoming {
	since := cmp.Or(period.Since, b.Today)
	rates := b.rates()
	events := []Upcoming{}
	for _, o := range b.Occasions(sel) {
		if len(sel.Filter.Occasions) == 0 && !slices.ContainsFunc(o.Locales, func(id string) bool { return sel.Allows(catalog.AxisLocale, id) }) {
			continue
		}
		var first date.Date
		for _, e := range b.Calendar.Events(o.ID) {
			if e.Date.Add(o.Days) <= since {
				continue
			}
			first = cmp.Or(first, e.Date)
			if e.Date > cmp.Or(period.Until, first.Add(sameOccurrenceDays)) {
				break
			}
			u := Upcoming{Occasion: o.ID, Date: e.Date, Region: e.Region, DaysLeft: e.Date.Sub(b.Today), StartBy: e.Date.Add(-o.LeadDays)}
			for _, locale := range b.locales(o, sel, rates) {
				if g, ok := b.gap(o, locale, e.Date, rates); ok && g.EventDate == e.Date {
					u.Assets, u.Target = u.Assets+g.Assets, u.Target+g.Target
					u.Shortfall, u.InFlight = u.Shortfall+g.Shortfall, u.InFlight+g.InFlight
				}
			}
			events = append(events, u)
		}
	}
	slices.SortStableFunc(events, func(a, b Upcoming) int { return cmp.Compare(a.Date, b.Date) })
	return events
}
