package table

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// inflation is how many times its limit a workbook may be once unzipped.
const inflation = 20

// handMade is the size up to which merged cells are looked for, which takes the whole sheet into memory.
const handMade = 2 << 20

func (t *Table) startWorkbook(r io.Reader, opts Options) error {
	t.Format = Workbook
	zipped, err := io.ReadAll(io.LimitReader(r, opts.Limits.Workbook+1))
	if err != nil {
		return err
	}
	if int64(len(zipped)) > opts.Limits.Workbook {
		return refuse("the workbook is larger than %d bytes; save it as CSV, or raise ingest.limits.max_xlsx_bytes", opts.Limits.Workbook)
	}
	// Raw values, because a cell's display format rounds numbers and reorders dates.
	book, err := excelize.OpenReader(bytes.NewReader(zipped),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: inflation * opts.Limits.Workbook})
	if err != nil {
		return unreadableWorkbook(err)
	}
	t.closers = append(t.closers, book)
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return unreadableWorkbook(err)
	}
	t.Date1904 = properties.Date1904 != nil && *properties.Date1904

	var best header
	var sheets []string // those whose header is as good as the best
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !strings.EqualFold(sheet, opts.Sheet) && (opts.Sheet != "" || !visible) {
			continue
		}
		switch h := findHeader(t.sheetRows(book, sheet), opts.Known); {
		case h.beats(best):
			best, sheets = h, []string{sheet}
		case h.known > 0 && h.known == best.known:
			sheets = append(sheets, sheet)
		}
	}
	switch {
	case len(sheets) == 0:
		return refuse("found no table to read; the workbook's sheets are %q, and --sheet picks one", book.GetSheetList())
	case len(sheets) > 1:
		return refuse("the sheets %q all hold such a table; pick one with --sheet", sheets)
	}
	rows := t.sheetRows(book, sheets[0])
	if len(zipped) <= handMade {
		if rows, err = unmerged(book, sheets[0], best.Line, rows); err != nil {
			return unreadableWorkbook(err)
		}
	}
	t.under(best, rows)
	return nil
}

// unmerged repeats a cell that is merged down a column in each of its rows below the header.
func unmerged(book *excelize.File, sheet string, header int, next func() (Row, error)) (func() (Row, error), error) {
	merges, err := book.GetMergeCells(sheet, true)
	if err != nil {
		return nil, err
	}
	type span struct {
		column, last int
		text         string
	}
	starting := map[int][]span{}
	for _, merge := range merges {
		column, first, errFirst := excelize.CellNameToCoordinates(merge.GetStartAxis())
		_, last, errLast := excelize.CellNameToCoordinates(merge.GetEndAxis())
		if errFirst == nil && errLast == nil && first > header {
			starting[first] = append(starting[first], span{column: column - 1, last: last})
		}
	}
	var open []span
	return func() (Row, error) {
		row, err := next()
		open = slices.DeleteFunc(open, func(s span) bool { return s.last < row.Line })
		for i := 0; i < len(open) && !isBlank(row.Cells); i++ {
			row.Cells = append(row.Cells, make([]string, max(open[i].column+1-len(row.Cells), 0))...)
			row.Cells[open[i].column] = open[i].text
		}
		for _, s := range starting[row.Line] {
			if s.column < len(row.Cells) {
				open = append(open, span{s.column, s.last, row.Cells[s.column]})
			}
		}
		return row, err
	}, nil
}

func (t *Table) sheetRows(book *excelize.File, sheet string) func() (Row, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return func() (Row, error) { return Row{}, unreadableWorkbook(err) }
	}
	t.closers = slices.Insert(t.closers, 0, io.Closer(rows))
	line := 0
	return func() (Row, error) {
		if !rows.Next() {
			if err := rows.Error(); err != nil {
				return Row{}, unreadableWorkbook(err)
			}
			return Row{}, io.EOF
		}
		line++
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return Row{}, unreadableWorkbook(err)
		}
		return Row{Line: line, Cells: cells}, nil
	}
}

func unreadableWorkbook(err error) error {
	return refuse("the file is not a readable .xlsx workbook (%v); save it again as .xlsx or CSV", err)
}
