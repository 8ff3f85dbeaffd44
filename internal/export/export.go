// Package export writes what the catalog holds and what was decided about it in
// the formats that people take elsewhere. A document streams, however long it is.
package export

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Format is a file format, named by its extension.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	JSON      Format = "json"
	Markdown  Format = "md"
	HTML      Format = "html"
	ICalendar Format = "ics"
)

var mediaTypes = map[Format]string{
	CSV: "text/csv", JSON: "application/json", Markdown: "text/markdown", HTML: "text/html", ICalendar: "text/calendar",
}

// ParseFormat reads a format's name, or the extension of a file's.
func ParseFormat(name string) (Format, error) {
	short := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	switch short {
	case "markdown":
		return Markdown, nil
	case "ical", "icalendar":
		return ICalendar, nil
	case "htm":
		return HTML, nil
	}
	if mediaTypes[Format(short)] == "" {
		return "", fault.New(fault.Invalid, "%q names no format; use --format csv, json, md, html or ics", filepath.Base(name))
	}
	return Format(short), nil
}

// ContentType returns the format's HTTP content type.
func (f Format) ContentType() string { return mediaTypes[f] + "; charset=utf-8" }

// Document is a title over some tables.
type Document struct {
	Title  string
	Note   string
	Tables []Table
	Events []Event // the document as a calendar; nil if it is not one
}

// Table is rows under column names.
type Table struct {
	Name    string // its key in JSON
	Columns []string
	// A cell is a string, a number, a date.Date, a []string, an Image or nil.
	Rows iter.Seq2[[]any, error]
}

// Image is a card's picture.
type Image struct {
	Ref   string // where it is, for a format that cannot hold it
	Bytes []byte // nil for one that could not be read
}

// MarshalText implements encoding.TextMarshaler.
func (i Image) MarshalText() ([]byte, error) { return []byte(i.Ref), nil }

// tableOf makes a table with one row for each item.
func tableOf[T any](name, columns string, items []T, row func(T) []any) Table {
	return Table{Name: name, Columns: strings.Fields(columns), Rows: func(yield func([]any, error) bool) {
		for _, item := range items {
			if !yield(row(item), nil) {
				return
			}
		}
	}}
}

// Write writes the document in a format.
func (d Document) Write(w io.Writer, format Format) error {
	write := map[Format]func(*bufio.Writer) error{
		CSV: d.csv, JSON: d.json, Markdown: d.markdown, HTML: d.html, ICalendar: d.calendar,
	}[format]
	if write == nil {
		return fault.New(fault.Invalid, "%q is not a format; use csv, json, md, html or ics", format)
	}
	// A bufio.Writer keeps its first error for Flush, so the formats need not check each write.
	out := bufio.NewWriter(w)
	if err := write(out); err != nil {
		return err
	}
	return out.Flush()
}

// text writes a cell for a person.
func text(cell any) string {
	switch v := cell.(type) {
	case nil:
		return ""
	case []string:
		return strings.Join(v, "; ")
	case Image:
		return v.Ref
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return fmt.Sprint(cell)
}

// label turns a name such as due_date into "Due date".
func label(name string) string {
	_, first := utf8.DecodeRuneInString(name)
	return strings.ToUpper(name[:first]) + strings.ReplaceAll(name[first:], "_", " ")
}
