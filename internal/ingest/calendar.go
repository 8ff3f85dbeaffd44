package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/teambition/rrule-go"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/table"
)

// maxDates bounds the dates of known occasions in one file, which are held in memory.
const maxDates = 20_000

// repeatYears is how far ahead a yearly rule is followed.
const repeatYears = 5

// entry is one date that the file gives for an occasion.
type entry struct {
	catalog.Event
	line  int
	name  string // as the file has it
	exact bool   // the name had no qualifier, as "Janmashtami (Smarta)" has
	row   int    // its row's number; a repeating event has several entries
}

// calendarImport gathers a file's dates, then settles them one occurrence at a time.
type calendarImport struct {
	*run
	sheet     *sheet
	region    string
	entries   []entry
	unknown   map[string]int  // rows by the name that the taxonomy lacks
	unrepeats map[string]bool // occasions whose rule was not followed
}

func (r *run) importCalendar(ctx context.Context, s *sheet) (err error) {
	if err := s.require(fieldOccasion, fieldDate); err != nil {
		return err
	}
	in := &calendarImport{run: r, sheet: s, unknown: map[string]int{}, unrepeats: map[string]bool{}}
	if in.region, err = regionCode(cmp.Or(r.Region, catalog.Nationwide)); err != nil {
		return refuse("--region: %w", err)
	}
	for row, err := range s.rows(ctx) {
		if err == nil {
			err = s.skip(row, in.read(row))
		}
		if err != nil {
			return err
		}
		if len(in.entries) > maxDates {
			return refuse("it gives more than %d festival dates; split it", maxDates)
		}
	}
	if err := r.refusal(); err != nil {
		return err
	}
	if names := slices.Sorted(maps.Keys(in.unknown)); len(names) > 0 {
		slices.SortStableFunc(names, func(a, b string) int { return in.unknown[b] - in.unknown[a] })
		r.note("Skipped, as the taxonomy has no such dated occasion: %.60q%s.", names[:min(len(names), 5)], andMore(len(names)-5))
	}
	if ids := slices.Sorted(maps.Keys(in.unrepeats)); len(ids) > 0 {
		r.note("Only the first date was read for %s%s: a repeating rule cannot give the date of a festival that moves.",
			strings.Join(ids[:min(len(ids), 5)], ", "), andMore(len(ids)-5))
	}
	return in.settle(ctx)
}

func andMore(n int) string {
	if n <= 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more", n)
}

func (in *calendarImport) read(row table.Row) error {
	s := in.sheet
	name, _ := s.cell(row, fieldOccasion)
	if name == "" && s.Format != table.ICalendar {
		return rowError{errors.New("the row names no occasion")}
	}
	occasion, exact := in.occasion(name)
	text, _ := s.cell(row, fieldDate)
	moment, err := s.moment(fieldDate, text)
	if known := occasion.ID != "" && !occasion.Undated; !known && (err == nil || s.Format == table.ICalendar) {
		if in.result.Skipped++; len(in.unknown) < maxSpellings {
			in.unknown[fmt.Sprintf("%.60s", name)]++
		}
		return nil
	} else if err != nil {
		return err
	}
	first := entry{Event: catalog.Event{Occasion: occasion.ID, Date: date.Of(moment.Time), Region: in.region}, line: row.Line, name: name, exact: exact}
	if text, _ := s.cell(row, fieldRegion); !table.IsNothing(text) {
		if first.Region, err = regionCode(text); err != nil {
			return s.invalid(fieldRegion, err)
		}
	}
	days := []date.Date{first.Date}
	if s.Format == table.ICalendar {
		if days, err = in.expand(row, occasion, first.Date); err != nil {
			return rowError{err}
		}
	}
	if len(days) == 0 {
		in.result.Skipped++
	}
	for _, day := range days {
		first.Date, first.row = day, in.result.Rows
		in.entries = append(in.entries, first)
	}
	return nil
}

var nameParts = regexp.MustCompile(`[/()\[\]]| [-–—] `)

// occasion finds what a feed means by a name such as "Diwali/Deepavali" or "Bakrid
// (tentative)". Only a whole part counts, so "Christmas Eve" is not Christmas.
func (in *calendarImport) occasion(name string) (o catalog.Occasion, exact bool) {
	for i, part := range append([]string{name}, nameParts.Split(name, 8)...) {
		if id, ok := in.ref.Taxonomy.Lookup(catalog.AxisOccasion, part); ok {
			o, _ = in.ref.Taxonomy.Occasion(id)
			return o, i == 0
		}
	}
	return o, false
}

// expand returns every date of an event. A rule is followed only where it can be
// true: yearly, for an occasion with a fixed day or one set by a weekday.
func (in *calendarImport) expand(row table.Row, o catalog.Occasion, start date.Date) ([]date.Date, error) {
	days := []date.Date{start}
	if text := row.Cells[table.EventRule]; text != "" {
		option, err := rrule.StrToROption(strings.ToUpper(strings.TrimRight(text, ";")))
		if err != nil {
			return nil, fmt.Errorf("RRULE: %w", err)
		}
		byWeekday := len(option.Byweekday) == 1 && len(option.Bymonth) == 1 && (option.Byweekday[0].N() != 0 || len(option.Bysetpos) == 1)
		if option.Freq == rrule.YEARLY && (o.Fixed && len(option.Byweekday) == 0 || byWeekday) {
			option.Dtstart, option.Byhour, option.Byminute, option.Bysecond = start.Time(), nil, nil, nil
			if horizon := in.Now().AddDate(repeatYears, 0, 0); option.Until.IsZero() || option.Until.After(horizon) {
				option.Until = horizon
			}
			rule, err := rrule.NewRRule(*option)
			if err != nil {
				return nil, fmt.Errorf("RRULE: %w", err)
			}
			for _, t := range rule.All() {
				days = append(days, date.Of(t))
			}
		} else {
			in.unrepeats[o.ID] = true
		}
	}
	extra, err := in.dateList(row.Cells[table.EventExtraDates])
	if err != nil {
		return nil, fmt.Errorf("RDATE: %w", err)
	}
	except, err := in.dateList(row.Cells[table.EventExceptDates])
	if err != nil {
		return nil, fmt.Errorf("EXDATE: %w", err)
	}
	days = slices.Compact(slices.Sorted(slices.Values(append(days, extra...))))
	return slices.DeleteFunc(days, func(day date.Date) bool { return slices.Contains(except, day) }), nil
}

func (in *calendarImport) dateList(list string) (days []date.Date, err error) {
	for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		start, _, _ := strings.Cut(text, "/") // of a period
		moment, err := table.Dates{Zone: in.Zone}.Read(start)
		if err != nil {
			return nil, err
		}
		days = append(days, date.Of(moment.Time))
	}
	return days, nil
}

func regionCode(text string) (string, error) {
	if code := cmp.Or(regions[squash(text)], regions["in"+squash(text)]); code != "" {
		return code, nil
	}
	if code := strings.ToUpper(text); catalog.IsRegion(code) {
		return code, nil
	}
	return "", fmt.Errorf("%.40q is not a region; write IN, a state's name, or a code such as IN-TN", text)
}
