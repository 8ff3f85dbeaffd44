package table

import (
	"errors"
	"io"
	"slices"
	"strings"

	ics "github.com/arran4/golang-ical"
)

// The columns of an iCalendar file, which has one row for each event.
const (
	EventSummary = iota
	EventStart
	EventRule
	EventExtraDates
	EventExceptDates
)

var eventColumns = []string{"SUMMARY", "DTSTART", "RRULE", "RDATE", "EXDATE"}

func (t *Table) startCalendar(body io.Reader) error {
	t.Format, t.Columns = ICalendar, eventColumns
	next := unfold(lines(body, t.limits.Row), t.limits.Row)
	var open []string // the components around this line
	t.next = func() (Row, error) {
		var event Row
		var cancelled bool
		for {
			rec, err := next()
			if errors.Is(err, io.EOF) && len(open) > 0 {
				return Row{}, refuse("the calendar is cut short: it has no END:%s", open[len(open)-1])
			} else if err != nil {
				return Row{}, err
			}
			property, err := ics.ParseProperty(ics.ContentLine(rec.raw))
			if err != nil || property == nil {
				if event.Problem = "a line of this event is not NAME:value"; len(open) == 0 {
					return Row{}, refuse("line %d: %.30q is not iCalendar", rec.line, rec.raw)
				}
				continue
			}
			name, word := strings.ToUpper(property.IANAToken), strings.ToUpper(strings.TrimSpace(property.Value))
			inEvent := len(open) > 0 && open[len(open)-1] == "VEVENT" && event.Cells != nil
			switch column := slices.Index(eventColumns, name); {
			case name == "BEGIN":
				if open = append(open, word); word == "VEVENT" {
					event, cancelled = Row{Line: rec.line, Cells: make([]string, len(eventColumns))}, false
				}
			case name == "END":
				if len(open) == 0 || open[len(open)-1] != word {
					return Row{}, refuse("line %d: END:%s closes nothing that is open", rec.line, word)
				}
				if open = open[:len(open)-1]; inEvent && !cancelled {
					return event, nil
				}
			case !inEvent:
			case name == "STATUS":
				cancelled = word == "CANCELLED"
			case column >= EventExtraDates && len(event.Cells[column]) <= t.limits.Field:
				event.Cells[column] = strings.TrimPrefix(event.Cells[column]+","+property.Value, ",")
			case column >= 0 && column < EventExtraDates:
				event.Cells[column] = property.Value
			}
		}
	}
	return nil
}

// unfold joins continued lines and drops blank ones. The library's own stream
// does this too, but loses the file's line numbers and has no bound.
func unfold(next func() (record, error), limit int) func() (record, error) {
	ahead, aheadErr := next()
	return func() (record, error) {
		for aheadErr == nil && strings.TrimSpace(string(ahead.raw)) == "" {
			ahead, aheadErr = next()
		}
		if aheadErr != nil {
			return record{}, aheadErr
		}
		rec := record{line: ahead.line, raw: slices.Clone(ahead.raw)}
		for ahead, aheadErr = next(); len(ahead.raw) > 0 && (ahead.raw[0] == ' ' || ahead.raw[0] == '\t'); ahead, aheadErr = next() {
			if rec.raw = append(rec.raw, ahead.raw[1:]...); len(rec.raw) > limit {
				return record{}, rowTooLong(rec.line, limit)
			}
		}
		return rec, nil
	}
}
