package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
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

func (t *Table) startCSV(head []byte, body io.Reader, opts Options) error {
	t.Format = CSV
	var best header
	separator := ','
	for _, candidate := range ",\t;|" {
		if h := findHeader(csvRows(bytes.NewReader(head), candidate, opts.Limits.Row), opts.Known); h.beats(best) {
			best, separator = h, candidate
		}
	}
	if best.Line == 0 {
		return refuse("the file has no header; its first row should name the columns")
	}
	t.under(best, csvRows(body, separator, opts.Limits.Row))
	return nil
}

func csvRows(r io.Reader, separator rune, limit int) func() (Row, error) {
	source := &window{r: r, limit: limit}
	records := newCSV(source, separator)
	return func() (Row, error) {
		cells, err := records.Read()
		raw := source.take(records.InputOffset())
		broken, isBroken := errors.AsType[*csv.ParseError](err)
		switch {
		case err == nil:
			line, _ := records.FieldPos(0)
			return Row{Line: line, Cells: cells}, nil
		case !isBroken:
			return Row{}, err
		case errors.Is(err, csv.ErrBareQuote):
			// A quote inside an unquoted text is harmless. Only this row is read leniently,
			// because over a whole file one open quote would swallow the rows after it.
			lenient := newCSV(bytes.NewReader(raw), separator)
			lenient.LazyQuotes = true
			cells, err = lenient.Read()
			return Row{Line: broken.StartLine, Cells: cells}, err
		case broken.Line > broken.StartLine:
			return Row{}, refuse("line %d: a quote is opened and not closed, so the rows after it cannot be told apart", broken.StartLine)
		}
		return Row{Line: broken.StartLine, Problem: `a quote is out of place; inside a quoted text, write it twice ("")`}, nil
	}
}

func newCSV(r io.Reader, separator rune) *csv.Reader {
	records := csv.NewReader(r)
	records.Comma = separator
	records.FieldsPerRecord = -1
	records.TrimLeadingSpace = separator != '\t'
	return records
}

// Quote makes a spreadsheet show a cell as text that it would otherwise run as a
// formula. Reading the CSV back here removes the mark.
func Quote(cell string) string {
	if isFormula(cell) {
		return "'" + cell
	}
	return cell
}

func unquote(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && isFormula(rest) {
		return rest
	}
	return cell
}

func isFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, "' \n"))
	return strings.ContainsRune("=+-@\t\r＝＋－＠", first)
}
