package view

import (
	"cmp"
	"math"
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// Coverage says how well an occasion is stocked in a locale.
type Coverage string

// The states of the gap map.
const (
	Missing Coverage = "missing"
	Thin    Coverage = "thin"
	Covered Coverage = "covered"
)

// Need identifies a gap. EventDate is zero for an undated occasion.
type Need struct {
	Occasion  string    `json:"occasion"`
	Locale    string    `json:"locale"`
	EventDate date.Date `json:"event_date"`
}

// sameOccurrenceDays is more than regions, or corrections, ever move a festival by.
const sameOccurrenceDays = 30

// Is reports whether two needs are one gap, even if its date has since been corrected.
func (n Need) Is(other Need) bool {
	days := n.EventDate.Sub(other.EventDate)
	return n.Occasion == other.Occasion && n.Locale == other.Locale && max(days, -days) <= sameOccurrenceDays
}

// Claim is a brief's hold on a gap.
type Claim struct {
	Need
	BriefID  string
	Deity    string
	Theme    string
	DueDate  date.Date
	Approved bool
	Cards    int // its count, less its live assets in the version being read
	Waived   int // cards that a person cut from it, and so does not want
}

// Gap is one entry of the gap map.
type Gap struct {
	Need
	State       Coverage  `json:"state"`
	Assets      int       `json:"assets"`
	Target      int       `json:"target"`
	Fresh       int       `json:"fresh"`
	FreshTarget int       `json:"fresh_target"`
	Shortfall   int       `json:"shortfall"`
	InFlight    int       `json:"in_flight"`
	Waived      int       `json:"waived,omitzero"`
	Open        int       `json:"open"` // the shortfall, less what is in flight or waived
	StartBy     date.Date `json:"start_by,omitzero"`
	DaysLeft    int       `json:"days_left"`
	ShareRate   float64   `json:"share_rate"` // shrunk toward the locale's
	Lift        float64   `json:"lift"`       // ShareRate over the catalog's
	Priority    float64   `json:"priority"`
}

// Board is all that planning reads, as of one moment and one planning date.
type Board struct {
	*catalog.Reference
	View   Snapshot
	Claims []Claim
	Today  date.Date
}

// GapMap is the gaps of a selection, most pressing first.
type GapMap struct {
	Gaps []Gap `json:"gaps"`
	// NoDate lists occasions for which the calendar has run out. They have no gaps.
	NoDate []string `json:"no_date"`
}

// undatedSeasonDays is how long a card for an everyday occasion counts as fresh.
const undatedSeasonDays = 90

// Gaps returns an entry for each selected occasion and each locale that keeps it,
// covered ones too. Unless the selection names locales, it plans for those that
// the catalog stocks. A period selects by event date.
func (b Board) Gaps(sel Selection, period catalog.Period) GapMap {
	m := GapMap{Gaps: []Gap{}, NoDate: b.NoDate(sel)}
	rates := b.rates()
	for _, o := range b.Occasions(sel) {
		for _, locale := range b.locales(o, sel, rates) {
			gap, dated := b.gap(o, locale, max(b.Today, period.Since), rates)
			if dated && (o.Undated || period.Until.IsZero() || gap.EventDate <= period.Until) {
				m.Gaps = append(m.Gaps, gap)
			}
		}
	}
	slices.SortStableFunc(m.Gaps, ByPriority)
	return m
}

// NoDate lists the selected occasions for which the calendar has run out.
func (b Board) NoDate(sel Selection) []string {
	ids := []string{}
	for _, o := range b.Occasions(sel) {
		if _, ok := b.Calendar.Next(o, nil, b.Today); !ok && !o.Undated {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

// Gap returns the entry for the first occurrence that has not ended by from,
// whether or not the locale keeps the occasion. It reports false when there is none.
func (b Board) Gap(occasion, locale string, from date.Date) (Gap, bool) {
	o, ok := b.Taxonomy.Occasion(occasion)
	if !ok {
		return Gap{}, false
	}
	return b.gap(o, locale, max(b.Today, from), b.rates())
}

// Occasions returns the selected occasions. Where none is named, a named deity
// or theme selects those that it fits.
func (b Board) Occasions(sel Selection) []catalog.Occasion {
	fits := func(named, fitting []string) bool {
		return len(named) == 0 || slices.ContainsFunc(named, func(id string) bool { return slices.Contains(fitting, id) })
	}
	var occasions []catalog.Occasion
	for _, o := range b.Taxonomy.Occasions {
		named := len(sel.Filter.Occasions) > 0
		if sel.Allows(catalog.AxisOccasion, o.ID) && (named || fits(sel.Filter.Deities, o.Deities) && fits(sel.Filter.Themes, o.Themes)) {
			occasions = append(occasions, o)
		}
	}
	return occasions
}

func (b Board) locales(o catalog.Occasion, sel Selection, r rates) []string {
	fitting := slices.DeleteFunc(slices.Clone(o.Locales), func(id string) bool { return !sel.Allows(catalog.AxisLocale, id) })
	if len(sel.Filter.Locales) > 0 || !r.stocked {
		return fitting
	}
	stocked := slices.DeleteFunc(slices.Clone(fitting), func(id string) bool { return r.locales[id].Assets == 0 })
	if len(stocked) == 0 && len(sel.Filter.Occasions) > 0 {
		return fitting // it was asked for by name
	}
	return stocked
}

// rates are the parents toward which a gap's share rate is shrunk.
type rates struct {
	all     Row
	locales map[string]Row
	stocked bool // some locale of the taxonomy has live assets
}

func (b Board) rates() rates {
	r := rates{locales: map[string]Row{}}
	for _, row := range b.View.byLocale {
		r.all.add(&row)
		r.locales[row.Locale] = row
		_, known := b.Taxonomy.Locale(row.Locale)
		r.stocked = r.stocked || known && row.Assets > 0
	}
	return r
}

func (b Board) gap(o catalog.Occasion, localeID string, from date.Date, r rates) (Gap, bool) {
	locale, ok := b.Taxonomy.Locale(localeID)
	if !ok {
		return Gap{}, false
	}
	g := Gap{Need: Need{Occasion: o.ID, Locale: localeID}, Target: o.Target, FreshTarget: o.Fresh}
	season := month(b.Today.Add(-undatedSeasonDays))
	if !o.Undated {
		event, ok := b.Calendar.Next(o, locale.Regions, from)
		if !ok {
			return g, false
		}
		g.EventDate, g.StartBy, g.DaysLeft = event.Date, event.Date.Add(-o.LeadDays), event.Date.Sub(b.Today)
		season = b.seasonStart(o, locale, event.Date)
	}

	var stock Row
	for _, c := range b.View.under(o.ID, localeID) {
		stock.add(&c.Row)
		for i, made := range c.MadeMonths {
			if made >= season {
				g.Fresh += int(c.MadeCounts[i])
			}
		}
	}
	for _, claim := range b.Claims {
		if claim.Is(g.Need) {
			g.InFlight += claim.Cards
			g.Waived += claim.Waived
		}
	}
	g.Assets = stock.Assets
	g.Shortfall = max(g.Target-g.Assets, g.FreshTarget-g.Fresh, 0)
	g.Open = max(g.Shortfall-g.InFlight-g.Waived, 0)
	switch {
	case g.Shortfall == 0:
		g.State = Covered
	case g.Assets == 0:
		g.State = Missing
	default:
		g.State = Thin
	}

	g.ShareRate, g.Lift = stock.Shrunk(r.locales[localeID].Shrunk(r.all.ShareRate)), 1
	if r.all.ShareRate > 0 {
		g.Lift = g.ShareRate / r.all.ShareRate
	}
	// The roots keep a large language from burying a small one's own festival.
	reach := math.Sqrt(o.Reach*locale.Reach) / math.Sqrt(float64(max(slices.Index(o.Locales, localeID), 0)+1))
	g.Priority = float64(g.Open) / float64(max(g.Target, 1)) * g.urgency(b.Today) * reach * min(max(g.Lift, 0.5), 2)
	return g, true
}

// seasonStart is the first month whose cards count as made for this occurrence:
// the month after the last one ended.
func (b Board) seasonStart(o catalog.Occasion, locale catalog.Locale, event date.Date) int32 {
	const longestYear = 390 // days between occurrences, with a leap month
	last := event.Add(-365)
	if previous, ok := b.Calendar.Previous(o, locale.Regions, event); ok && event.Sub(previous.Date) <= longestYear {
		last = previous.Date
	}
	// Cards made today for the coming occurrence are fresh, however lately the last one ended.
	return min(month(last.Add(o.Days-1))+1, max(month(b.Today), month(last)))
}

func month(d date.Date) int32 {
	year, m, _ := d.Time().Date()
	return int32(year*12 + int(m) - 1)
}

// urgency is 1 on the day that work should start. It halves for each three weeks
// before that, and doubles on the way to the event.
func (g Gap) urgency(today date.Date) float64 {
	const halfLifeDays, everyday, underWay = 21, 0.3, 0.2
	switch {
	case g.EventDate.IsZero():
		return everyday
	case g.DaysLeft <= 0:
		return underWay
	case today < g.StartBy:
		return math.Exp2(-float64(g.StartBy.Sub(today)) / halfLifeDays)
	}
	return 1 + float64(today.Sub(g.StartBy))/float64(g.EventDate.Sub(g.StartBy))
}

// ByPriority orders gaps, the most pressing first. Of those with nothing left to
// make, the ones that still wait for their cards come before the covered.
func ByPriority(a, b Gap) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(b.Shortfall, a.Shortfall))
}
