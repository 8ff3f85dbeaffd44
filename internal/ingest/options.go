package ingest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/table"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Kind is what a file holds.
type Kind string

// The kinds of file.
const (
	Assets   Kind = "assets"
	Signals  Kind = "signals"
	Calendar Kind = "calendar"
	Taxonomy Kind = "taxonomy"
)

// Kinds lists every kind of file.
var Kinds = []Kind{Assets, Signals, Calendar, Taxonomy}

// Extraction says what becomes of an axis value that is read from a title or text.
type Extraction string

// The ways of extracting.
const (
	ExtractApply   Extraction = ""        // it files the asset
	ExtractPropose Extraction = "propose" // it waits for review
	ExtractNothing Extraction = "off"
)

// Options say how to read a file. Each is the flag of `import` with the same name.
type Options struct {
	Kind        Kind              `json:"kind"`
	Map         map[string]string `json:"map,omitempty"` // from a column to a field, "attribute" or "ignore"
	SkipBadRows bool              `json:"skip_bad_rows,omitempty"`
	DryRun      bool              `json:"dry_run,omitempty"`
	Replace     bool              `json:"replace,omitempty"`
	Encoding    string            `json:"encoding,omitempty"`
	Sheet       string            `json:"sheet,omitempty"`
	DateOrder   table.Order       `json:"date_order,omitempty"`
	Extraction  Extraction        `json:"extraction,omitempty"` // assets
	Date        date.Date         `json:"date,omitzero"`        // signals
	Sum         bool              `json:"sum,omitempty"`        // signals
	Cumulative  bool              `json:"cumulative,omitempty"` // signals
	Daily       bool              `json:"daily,omitempty"`      // signals
	Region      string            `json:"region,omitempty"`     // calendar
}

// ParseMap reads COLUMN=FIELD pairs, each alone or in a list with commas. A column's own name may hold either sign.
func ParseMap(pairs []string) (map[string]string, error) {
	targets := map[string]string{}
	for _, list := range pairs {
		matches := mapping.FindAllStringSubmatch(list, -1)
		if len(matches) == 0 || !strings.HasSuffix(list, matches[len(matches)-1][0]) {
			return nil, refuse("--map takes COLUMN=FIELD, not %q", list)
		}
		for _, m := range matches {
			targets[strings.TrimSpace(m[1])] = strings.TrimSpace(m[2])
		}
	}
	return targets, nil
}

var mapping = regexp.MustCompile(`(.+?)=([\w ]+)(?:,|$)`)

// Validate refuses options that cannot go together.
func (o Options) Validate() error {
	switch {
	case !slices.Contains(Kinds, o.Kind):
		return refuse("%q is not a kind of file; use assets, signals, calendar or taxonomy", o.Kind)
	case !slices.Contains([]table.Order{"", table.DayFirst, table.MonthFirst}, o.DateOrder):
		return refuse("--date-order is dmy or mdy, not %q", o.DateOrder)
	case !slices.Contains([]Extraction{ExtractApply, ExtractPropose, ExtractNothing}, o.Extraction):
		return refuse("extraction is propose, off or left out, not %q", o.Extraction)
	case o.Kind != Signals && (o.Sum || o.Cumulative || o.Daily || !o.Date.IsZero()):
		return refuse("--date, --sum, --cumulative and --daily are for signals")
	case o.Cumulative && o.Daily:
		return refuse("a file is either --cumulative or --daily")
	case o.Kind == Signals && o.Replace:
		return refuse("--replace is not for signals: a later import replaces the days that it has")
	case o.Kind != Calendar && o.Region != "":
		return refuse("--region is for a calendar")
	}
	return nil
}

// Result is what an import did, or in a dry run would do. Every row is one of added,
// updated, unchanged and skipped.
type Result struct {
	Kind      Kind   `json:"kind"`
	File      string `json:"file"`
	DryRun    bool   `json:"dry_run,omitempty"`
	Rows      int    `json:"rows"`
	Added     int    `json:"added"`
	Updated   int    `json:"updated"`
	Unchanged int    `json:"unchanged"`
	Skipped   int    `json:"skipped"`
	Retired   int    `json:"retired"`  // assets that --replace retired
	Inferred  int    `json:"inferred"` // changed assets with an axis read from their words
	Disputed  int    `json:"disputed"` // skipped calendar rows that contradict another date

	Columns  []Column `json:"columns,omitempty"`
	Values   []Value  `json:"values,omitempty"`   // the commonest that are not ids
	Changes  []Remark `json:"changes,omitempty"`  // the first few
	BadRows  int      `json:"bad_rows,omitempty"` // skipped as unreadable
	Problems []Remark `json:"problems,omitempty"` // the first few of those
	Notes    []string `json:"notes,omitempty"`
}

// Column says how a column was read.
type Column struct {
	Name  string `json:"name"`
	Field string `json:"field"`
}

// Value says how one spelling in an axis column was read.
type Value struct {
	Axis   catalog.Axis `json:"axis"`
	Value  string       `json:"value"`
	ReadAs string       `json:"read_as"`
	Known  bool         `json:"known"`
	Rows   int          `json:"rows"`
}

// Remark is a sentence about one line of the file.
type Remark struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

func (r Remark) String() string { return fmt.Sprintf("line %d: %s", r.Line, r.Text) }

// maxRemarks and maxValues keep a result small whatever the file's size.
const (
	maxRemarks = 20
	maxValues  = 100
)

// bad records an unreadable row.
func (r *run) bad(line int, format string, args ...any) {
	r.result.BadRows++
	r.result.Skipped++
	if len(r.result.Problems) < maxRemarks {
		r.result.Problems = append(r.result.Problems, Remark{line, fmt.Sprintf(format, args...)})
	}
}

func (r *run) changed(line int, format string, args ...any) {
	if len(r.result.Changes) < maxRemarks {
		r.result.Changes = append(r.result.Changes, Remark{line, fmt.Sprintf(format, args...)})
	}
}

func (r *run) note(format string, args ...any) {
	r.result.Notes = append(r.result.Notes, fmt.Sprintf(format, args...))
}

// refused reports whether the rows so far doom the import.
func (r *run) refused() bool { return r.result.BadRows > 0 && !r.SkipBadRows }

// refusal is the error that names the unreadable rows, or nil if the import may go on.
func (r *run) refusal() error {
	slices.SortStableFunc(r.result.Problems, func(a, b Remark) int { return cmp.Compare(a.Line, b.Line) })
	if !r.refused() {
		return nil
	}
	var message strings.Builder
	if r.result.BadRows >= maxRemarks {
		message.WriteString("at least ")
	}
	fmt.Fprintf(&message, "%s cannot be read", words.Count(r.result.BadRows, "row"))
	for _, problem := range r.result.Problems {
		fmt.Fprintf(&message, "\n  %s", problem)
	}
	return refuse("%s\nFix the file, or leave such rows out with --skip-bad-rows", message.String())
}

func refuse(format string, args ...any) error { return fault.New(fault.Invalid, format, args...) }
