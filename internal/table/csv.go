package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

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
	before := 0 // lines that earlier readers have taken
	return func() (Row, error) {
		cells, err := records.Read()
		broken, isBroken := errors.AsType[*csv.ParseError](err)
		raw := source.upTo(records.InputOffset())
		// Past the limit, several lines are a quote that is never closed, and one is just too long.
		neverClosed := err != nil && source.full() && bytes.ContainsRune(bytes.TrimSpace(raw), '\n')
		if separator == '\t' && (isBroken && len(raw) <= limit || neverClosed || spansRows(cells, raw)) {
			// Spreadsheets quote a TSV's cells as in CSV, and most other programs write them as
			// they are. A row whose quotes make no sense the first way is one line of the second.
			text, line := source.restartAfterLine()
			records, before = newCSV(source, separator), line
			return Row{Line: line, Cells: strings.Split(text, "\t")}, nil
		}
		source.take(records.InputOffset())
		switch {
		case err == nil:
			line, _ := records.FieldPos(0)
			return Row{Line: before + line, Cells: cells}, nil
		case !isBroken:
			return Row{}, err
		case len(raw) > limit:
			return Row{}, rowTooLong(before+broken.StartLine, limit)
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

// spansRows reports whether what was read as one record is several lines with the
// same number of tabs, which two stray quotes have run together.
func spansRows(cells []string, raw []byte) bool {
	if !slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
		return false
	}
	var tabs []int
	for line := range bytes.Lines(raw) {
		if len(bytes.TrimSpace(line)) > 0 {
			tabs = append(tabs, bytes.Count(line, []byte("\t")))
		}
	}
	return len(tabs) > 1 && tabs[0] > 0 && tabs[0] >= len(cells)-1 && len(slices.Compact(tabs)) == 1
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
