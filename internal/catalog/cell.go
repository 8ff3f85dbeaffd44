// Package catalog is the raw catalog and its reference data: the four axes, the
// taxonomy that names their values, the festival calendar, and the assets.
package catalog

import (
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
)

// Axis is one dimension along which the catalog is counted.
type Axis string

// The axes. Each is also the name of its column.
const (
	AxisOccasion Axis = "occasion"
	AxisLocale   Axis = "locale"
	AxisDeity    Axis = "deity"
	AxisTheme    Axis = "theme"
)

// Axes lists every axis, widest first.
var Axes = []Axis{AxisOccasion, AxisLocale, AxisDeity, AxisTheme}

// ParseAxes reads axis names, dropping repeats.
func ParseAxes(names []string) ([]Axis, error) {
	var axes []Axis
	for _, name := range names {
		axis := Axis(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(Axes, axis) {
			return nil, fault.New(fault.Invalid, "%q is not an axis; use occasion, locale, deity or theme", name)
		}
		if !slices.Contains(axes, axis) {
			axes = append(axes, axis)
		}
	}
	return axes, nil
}

// Cell is one value on each axis. An empty value means that the asset has none.
type Cell struct {
	Occasion string `json:"occasion"`
	Locale   string `json:"locale"`
	Deity    string `json:"deity"`
	Theme    string `json:"theme"`
}

// At returns the cell's field for axis.
func (c *Cell) At(axis Axis) *string {
	return pick(axis, &c.Occasion, &c.Locale, &c.Deity, &c.Theme)
}

// Only returns the cell with every axis but the given ones blanked.
func (c Cell) Only(axes ...Axis) Cell {
	var kept Cell
	for _, axis := range axes {
		*kept.At(axis) = *c.At(axis)
	}
	return kept
}

// Filter selects cells: any of the listed values on each axis, and every value
// on an axis that lists none.
type Filter struct {
	Occasions []string `json:"occasions"`
	Locales   []string `json:"locales"`
	Deities   []string `json:"deities"`
	Themes    []string `json:"themes"`
}

// At returns the filter's list for axis.
func (f *Filter) At(axis Axis) *[]string {
	return pick(axis, &f.Occasions, &f.Locales, &f.Deities, &f.Themes)
}

// Allows reports whether value passes the filter on axis.
func (f Filter) Allows(axis Axis, value string) bool {
	values := *f.At(axis)
	return len(values) == 0 || slices.Contains(values, value)
}

// Matches reports whether c passes on every axis.
func (f Filter) Matches(c Cell) bool {
	for _, axis := range Axes {
		if !f.Allows(axis, *c.At(axis)) {
			return false
		}
	}
	return true
}

// IsEmpty reports whether the filter passes everything.
func (f Filter) IsEmpty() bool {
	return len(f.Occasions)+len(f.Locales)+len(f.Deities)+len(f.Themes) == 0
}

// Lists returns the filter with no nil list, so that JSON shows [] and SQL an empty array.
func (f Filter) Lists() Filter {
	for _, axis := range Axes {
		if *f.At(axis) == nil {
			*f.At(axis) = []string{}
		}
	}
	return f
}

// Period is a span of days, both ends included. A zero end is open.
type Period struct {
	Since date.Date `json:"since,omitzero"`
	Until date.Date `json:"until,omitzero"`
}

// IsZero reports whether the period is all of time.
func (p Period) IsZero() bool { return p == Period{} }

// Contains reports whether d falls in the period.
func (p Period) Contains(d date.Date) bool { return d >= p.Since && (p.Until.IsZero() || d <= p.Until) }

func pick[T any](axis Axis, occasion, locale, deity, theme T) T {
	switch axis {
	case AxisOccasion:
		return occasion
	case AxisLocale:
		return locale
	case AxisDeity:
		return deity
	case AxisTheme:
		return theme
	}
	panic("catalog: unknown axis " + axis)
}
