package catalog

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/sutradhar/sutradhar/internal/date"
)

// Nationwide is the region of a date that is not tied to a state.
const Nationwide = "IN"

var regionShape = regexp.MustCompile(`^[A-Z]{2}(-[A-Z0-9]{1,3})?$`)

// IsRegion reports whether code has the shape of an ISO 3166 code, such as IN or IN-TN.
func IsRegion(code string) bool { return regionShape.MatchString(code) }

// Event is the first day of one occurrence of an occasion in a region.
type Event struct {
	Occasion string    `json:"occasion"`
	Date     date.Date `json:"date"`
	Region   string    `json:"region"`
}

// Calendar holds the known dates. It never works one out.
type Calendar struct {
	taxonomy *Taxonomy
	events   map[string][]Event // by occasion, in order of date
}

// newCalendar returns a calendar in which each layer's dates replace the earlier layers'.
func newCalendar(taxonomy *Taxonomy, layers ...[]Event) *Calendar {
	c := &Calendar{taxonomy, map[string][]Event{}}
	for _, layer := range layers {
		for _, e := range layer {
			if known, ok := c.Occurrence(e); ok {
				c.events[e.Occasion] = slices.DeleteFunc(c.events[e.Occasion], func(k Event) bool { return k == known })
			}
			i, _ := slices.BinarySearchFunc(c.events[e.Occasion], e, func(a, b Event) int {
				return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Region, b.Region))
			})
			c.events[e.Occasion] = slices.Insert(c.events[e.Occasion], i, e)
		}
	}
	return c
}

// Events returns every known date of an occasion, in order.
func (c *Calendar) Events(occasion string) []Event { return slices.Clone(c.events[occasion]) }

// Next returns the first occurrence that has not ended by asOf, as the regions
// keep it. It is false for an undated occasion, and when the calendar has run out.
func (c *Calendar) Next(o Occasion, regions []string, asOf date.Date) (Event, bool) {
	for _, e := range c.kept(o, regions) {
		if e.Date.Add(max(o.Days, 1)) > asOf {
			return e, true
		}
	}
	return Event{}, false
}

// Previous returns the last occurrence that starts before the given day.
func (c *Calendar) Previous(o Occasion, regions []string, before date.Date) (Event, bool) {
	for _, e := range slices.Backward(c.kept(o, regions)) {
		if e.Date < before {
			return e, true
		}
	}
	return Event{}, false
}

// Occurrence returns the known date of the same occurrence as e in e's region.
func (c *Calendar) Occurrence(e Event) (known Event, ok bool) {
	window, events := c.Window(e.Occasion), c.events[e.Occasion]
	first, _ := slices.BinarySearchFunc(events, e.Date.Add(-window), func(k Event, d date.Date) int { return cmp.Compare(k.Date, d) })
	for _, k := range events[first:] {
		if k.Date > e.Date.Add(window) {
			break
		}
		if k.Region == cmp.Or(e.Region, Nationwide) {
			return k, true
		}
	}
	return Event{}, false
}

// Window returns how many days apart two dates may be and still claim one occurrence.
// It goes by distance and not by year, because an Eid can fall twice in a year.
func (c *Calendar) Window(occasion string) int {
	const yearly = 150
	o, _ := c.taxonomy.Occasion(occasion)
	return yearly / max(o.PerYear, 1)
}

// kept returns one date for each occurrence: that of the first of the regions to
// have its own, or the nationwide one, or failing both another region's.
func (c *Calendar) kept(o Occasion, regions []string) []Event {
	if o.Undated {
		return nil
	}
	rank := func(e Event) int {
		if i := slices.Index(regions, e.Region); i >= 0 && e.Region != Nationwide {
			return i
		}
		if e.Region == Nationwide {
			return len(regions)
		}
		return len(regions) + 1
	}
	window := c.Window(o.ID)
	var kept []Event
	for _, e := range c.events[o.ID] {
		switch last := len(kept) - 1; {
		case last < 0 || e.Date.Sub(kept[last].Date) > window:
			kept = append(kept, e)
		case rank(e) < rank(kept[last]):
			kept[last] = e
		}
	}
	return kept
}
