package table

import (
	"fmt"
	"slices"
	"strings"
)

// headerDepth is how many rows are searched for the header.
const headerDepth = 50

// header is a row that may name the columns.
type header struct {
	Row
	known int // how many of its cells name a field
}

// findHeader returns the first row with the most known names.
func findHeader(next func() (Row, error), known func(string) bool) header {
	var best header
	for range headerDepth {
		row, err := next()
		if err != nil {
			break
		}
		candidate := header{Row: row}
		for _, cell := range row.Cells {
			if known(cell) {
				candidate.known++
			}
		}
		if !isBlank(row.Cells) && candidate.beats(best) {
			best = candidate
		}
	}
	return best
}

func (h header) beats(other header) bool {
	return h.known > other.known || h.known == 0 && other.known == 0 && len(h.Cells) > len(other.Cells)
}

// under makes t the rows that next yields below h.
func (t *Table) under(h header, next func() (Row, error)) {
	for _, name := range h.Cells {
		t.Columns = append(t.Columns, clean(strings.ToValidUTF8(name, "\uFFFD")))
	}
	width := len(t.Columns)
	for width > 0 && t.Columns[width-1] == "" {
		width--
	}
	t.Columns = t.Columns[:width]
	t.next = func() (Row, error) {
		row, err := next()
		for err == nil && (row.Line <= h.Line || slices.Equal(row.Cells, h.Cells)) { // joined exports repeat it
			row, err = next()
		}
		cells := len(row.Cells)
		switch {
		case err != nil || row.Problem != "" || isBlank(row.Cells):
		case cells > width && !isBlank(row.Cells[width:]):
			row.Problem = fmt.Sprintf("the row has %d fields and the header names %d; put quotes around a text that holds the separator", cells, width)
		case cells < width && t.Format == CSV:
			row.Problem = fmt.Sprintf("the row has only %d of the header's %d fields", cells, width)
		default: // a workbook leaves out the empty cells that end a row
			row.Cells = append(row.Cells, make([]string, max(width-cells, 0))...)[:width]
		}
		return row, err
	}
}
