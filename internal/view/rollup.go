package view

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// Tiers counts live assets by Judge score.
type Tiers struct {
	Top      int `json:"top"`
	Good     int `json:"good"`
	Weak     int `json:"weak"`
	Unscored int `json:"unscored"`
}

// Row is one cell, or several added up.
type Row struct {
	catalog.Cell
	Assets      int     `json:"assets"` // live ones
	Tiers       Tiers   `json:"tiers"`
	Expired     int     `json:"expired"`
	Staged      int     `json:"staged"`
	Impressions int64   `json:"impressions"`
	Shares      int64   `json:"shares"`
	RatedShares int64   `json:"rated_shares"`        // shares that came with impressions
	ShareRate   float64 `json:"share_rate,omitzero"` // RatedShares over Impressions
}

func (r *Row) add(o *Row) {
	r.Assets += o.Assets
	r.Tiers.Top += o.Tiers.Top
	r.Tiers.Good += o.Tiers.Good
	r.Tiers.Weak += o.Tiers.Weak
	r.Tiers.Unscored += o.Tiers.Unscored
	r.Expired += o.Expired
	r.Staged += o.Staged
	r.Impressions += o.Impressions
	r.Shares += o.Shares
	r.RatedShares += o.RatedShares
	r.rate()
}

func (r *Row) rate() {
	r.ShareRate = 0
	if r.Impressions > 0 {
		r.ShareRate = float64(r.RatedShares) / float64(r.Impressions)
	}
}

// priorShares is how many shares' worth of evidence a parent's rate counts for.
const priorShares = 50

// Shrunk returns the row's share rate drawn toward its parent's, the more so the
// less was seen of it, so that 2 shares of 3 does not win.
func (r Row) Shrunk(parent float64) float64 {
	if parent <= 0 {
		return r.ShareRate
	}
	return (float64(r.RatedShares) + priorShares) / (float64(r.Impressions) + priorShares/parent)
}

// Selection is the cells that pass Filter and have no value listed in Except.
type Selection struct {
	Filter catalog.Filter `json:"filter"`
	Except catalog.Filter `json:"except"`
}

// Allows reports whether value is selected on axis.
func (s *Selection) Allows(axis catalog.Axis, value string) bool {
	only := *s.Filter.At(axis)
	return (len(only) == 0 || slices.Contains(only, value)) && !slices.Contains(*s.Except.At(axis), value)
}

// Matches reports whether c is selected on every axis.
func (s *Selection) Matches(c *catalog.Cell) bool {
	return s.Allows(catalog.AxisOccasion, c.Occasion) && s.Allows(catalog.AxisLocale, c.Locale) &&
		s.Allows(catalog.AxisDeity, c.Deity) && s.Allows(catalog.AxisTheme, c.Theme)
}

// Total adds up the selected cells.
func (s Snapshot) Total(sel Selection) Row {
	var total Row
	for i := range s.cells {
		if c := &s.cells[i]; sel.Matches(&c.Cell) {
			total.add(&c.Row)
		}
	}
	return total
}

// Rollup adds up the selected cells by the given axes, sorted by their values.
func (s Snapshot) Rollup(sel Selection, by ...catalog.Axis) []Row {
	rows := []Row{}
	at := map[catalog.Cell]int{}
	for i := range s.cells {
		c := &s.cells[i]
		if !sel.Matches(&c.Cell) {
			continue
		}
		key := c.Only(by...)
		n, seen := at[key]
		if !seen {
			n, at[key] = len(rows), len(rows)
			rows = append(rows, Row{Cell: key})
		}
		rows[n].add(&c.Row)
	}
	slices.SortFunc(rows, func(a, b Row) int { return compareCells(a.Cell, b.Cell) })
	return rows
}

// Cell returns one cell, which is empty if the catalog has nothing there.
func (s Snapshot) Cell(c catalog.Cell) Row {
	if i, ok := s.find(c); ok {
		return s.cells[i].Row
	}
	return Row{Cell: c}
}

func (s Snapshot) find(c catalog.Cell) (int, bool) {
	return slices.BinarySearchFunc(s.cells, c, func(a cell, b catalog.Cell) int { return compareCells(a.Cell, b) })
}

// under returns the cells of one occasion in one locale.
func (s Snapshot) under(occasion, locale string) []cell {
	first, _ := s.find(catalog.Cell{Occasion: occasion, Locale: locale})
	end := first
	for end < len(s.cells) && s.cells[end].Occasion == occasion && s.cells[end].Locale == locale {
		end++
	}
	return s.cells[first:end]
}

// compareCells orders as the "C" collation of the view's columns does.
func compareCells(a, b catalog.Cell) int {
	return cmp.Or(strings.Compare(a.Occasion, b.Occasion), strings.Compare(a.Locale, b.Locale),
		strings.Compare(a.Deity, b.Deity), strings.Compare(a.Theme, b.Theme))
}

// Cells yields every cell.
func (s Snapshot) Cells() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for i := range s.cells {
			if !yield(s.cells[i].Row) {
				return
			}
		}
	}
}
