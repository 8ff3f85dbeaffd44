// Package table reads files as people save them (CSV, TSV, JSON, JSON Lines, xlsx
// and iCalendar) as rows of text under a header, and that text as numbers and dates.
// It knows nothing of what the columns mean.
package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Source is a file that can be read more than once.
type Source struct {
	Name string
	Open func() (io.ReadCloser, error)
}

// Limits bound what a file may cost. All are in bytes but Rows and Columns.
type Limits struct {
	File     int64 `koanf:"max_file_bytes"`
	Workbook int64 `koanf:"max_xlsx_bytes"` // lower, as a workbook is opened in memory
	Rows     int   `koanf:"max_rows"`
	Row      int   `koanf:"max_row_bytes"`
	Field    int   `koanf:"max_field_bytes"`
	Columns  int   `koanf:"max_columns"`
}

// DefaultLimits are far above any real catalog.
func DefaultLimits() Limits {
	return Limits{File: 4 << 30, Workbook: 100 << 20, Rows: 10_000_000, Row: 1 << 20, Field: 256 << 10, Columns: 1000}
}

// Options say how to read a file.
type Options struct {
	Limits   Limits
	Encoding string                   // of a text file with no byte-order mark; UTF-8 when empty
	Sheet    string                   // of a workbook; the one with the best header when empty
	Known    func(header string) bool // tells the header from the rows above it
}

// Format is the kind of a file.
type Format string

// The formats.
const (
	CSV       Format = "csv" // with any separator
	JSON      Format = "json"
	Workbook  Format = "xlsx"
	ICalendar Format = "ics"
)

// Absent is the cell of a key that a JSON record lacks. No real cell holds it.
const Absent = "\x00"

// Row is one record. Its cells are trimmed and in NFC.
type Row struct {
	Line    int
	Cells   []string
	Problem string // why it cannot be read; empty for a sound row
}

// Cell returns the cell of a column, which is Absent for a column that the row lacks.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return Absent
	}
	return r.Cells[column]
}

// Table is an open file.
type Table struct {
	Format   Format
	Columns  []string // grows when a late JSON record brings a new key
	Date1904 bool     // the workbook counts its days from 1904

	limits  Limits
	next    func() (Row, error)
	closers []io.Closer
}

// headSize is how much of a file is looked at to tell its format and find its header.
const headSize = 256 << 10

// Open reads a file as far as its header. The caller closes the table.
func Open(src Source, opts Options) (*Table, error) {
	file, err := src.Open()
	if err != nil {
		return nil, err
	}
	t := &Table{limits: opts.Limits, closers: []io.Closer{file}}
	if err := t.start(file, strings.ToLower(filepath.Ext(src.Name)), opts); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *Table) start(file io.Reader, extension string, opts Options) error {
	raw := bufio.NewReader(file)
	switch magic, _ := raw.Peek(4); string(magic) { // a failed read fails again below
	case "PK\x03\x04":
		return t.startWorkbook(raw, opts)
	case "\xd0\xcf\x11\xe0":
		return refuse("this is an old or password-protected Excel file; save it as .xlsx or CSV with no password")
	}
	text, err := Text(raw, opts.Encoding)
	if err != nil {
		return err
	}
	in := bufio.NewReaderSize(text, headSize)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	var body io.Reader = in
	if bytes.IndexByte(head, '\n') < 0 {
		head, body = bytes.ReplaceAll(head, []byte("\r"), []byte("\n")), carriageReturns{in}
	}
	first := bytes.TrimSpace(head)
	opening := first[:min(len(first), 16)]
	switch {
	case len(first) == 0:
		return refuse("the file is empty")
	case bytes.IndexByte(opening, 0) >= 0:
		return refuse("the file is not UTF-8 text; save it as CSV UTF-8, or name its encoding, as in --encoding utf-16le")
	case bytes.HasPrefix(bytes.ToUpper(opening), []byte("BEGIN:VCALENDAR")) || extension == ".ics":
		return t.startCalendar(body)
	case slices.Contains([]string{".json", ".jsonl", ".ndjson"}, extension),
		extension != ".csv" && extension != ".tsv" && (first[0] == '{' || first[0] == '['):
		return t.startJSON(first, body, opts)
	}
	return t.startCSV(head, body, opts)
}

// Close releases the file.
func (t *Table) Close() {
	for _, c := range t.closers {
		_ = c.Close() // it was only read
	}
}

// Rows yields every row that is not blank. An error ends the sequence; a row that
// is merely unreadable is yielded with its Problem.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for count := 0; ; {
			row, err := t.next()
			if errors.Is(err, io.EOF) {
				return
			}
			if err == nil {
				if t.tidy(&row); row.Problem == "" && isBlank(row.Cells) {
					continue
				}
				count++
				err = t.withinLimits(count)
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

func (t *Table) withinLimits(rows int) error {
	switch {
	case rows > t.limits.Rows:
		return refuse("the file has more than %d rows; split it, or raise ingest.limits.max_rows", t.limits.Rows)
	case len(t.Columns) > t.limits.Columns:
		return refuse("the file has more than %d columns; drop some, or raise ingest.limits.max_columns", t.limits.Columns)
	}
	return nil
}

func (t *Table) tidy(row *Row) {
	for i, cell := range row.Cells {
		switch {
		case t.Format == JSON && cell == Absent:
		case len(cell) > t.limits.Field:
			row.Problem = fmt.Sprintf("a field has %d bytes, over the limit of %d (ingest.limits.max_field_bytes)", len(cell), t.limits.Field)
		case !utf8.ValidString(cell):
			row.Problem = notUTF8
		case t.Format == CSV:
			row.Cells[i] = clean(unquote(cell))
		default:
			row.Cells[i] = clean(cell)
		}
	}
}

const notUTF8 = "the text is not UTF-8; save the file as CSV UTF-8, or name its encoding, as in --encoding windows-1252"

func clean(cell string) string {
	return norm.NFC.String(strings.TrimFunc(strings.ReplaceAll(cell, "\x00", ""), func(r rune) bool {
		return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B'
	}))
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != Absent && strings.TrimSpace(cell) != "" })
}

func refuse(format string, args ...any) error { return fault.New(fault.Invalid, format, args...) }
