package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/table"
)

// sheet is a table whose columns have been given their meanings.
type sheet struct {
	*table.Table
	run        *run
	columns    []Column
	at         [fieldCount]int // the column of each field, or -1
	attributes map[int]string  // the name under which each other column is kept
	orders     [fieldCount]table.Order
}

func (r *run) openTable() (*table.Table, error) {
	return table.Open(r.src, table.Options{
		Limits: r.Settings.Limits, Encoding: r.Encoding, Sheet: r.Sheet,
		Known: func(header string) bool {
			_, _, ok := meaning(r.Kind, header)
			return ok || r.mapped(header) != ""
		},
	})
}

// mapped returns what --map makes of a column, or "".
func (o Options) mapped(header string) string {
	if target, ok := o.Map[header]; ok {
		return target
	}
	for _, name := range slices.Sorted(maps.Keys(o.Map)) {
		if key := squash(name); key != "" && key == squash(header) {
			return o.Map[name]
		}
	}
	return ""
}

func (r *run) openSheet() (*sheet, error) {
	t, err := r.openTable()
	if err != nil {
		return nil, err
	}
	s := &sheet{Table: t, run: r}
	if t.Format == table.ICalendar && r.Kind != Calendar {
		err = refuse("it is an iCalendar file; use `import calendar`")
	}
	for name := range r.Map {
		if err == nil && !slices.ContainsFunc(t.Columns, func(column string) bool { return squash(column) == squash(name) }) {
			err = refuse("--map names the column %q, and the file has %s", name, s.names())
		}
	}
	if err = cmp.Or(err, s.bind()); err != nil {
		t.Close()
		return nil, err
	}
	return s, nil
}

// bind gives each field the column that names it most surely.
func (s *sheet) bind() error {
	kind := s.run.Kind
	var ranks [fieldCount]int
	var rivals [fieldCount]string
	for f := range s.at {
		s.at[f] = -1
	}
	for i, header := range s.Columns {
		spelling, rank, ok := meaning(kind, header)
		switch target := s.run.mapped(header); target {
		case "":
		case asAttribute, asIgnored:
			continue
		default:
			if spelling, _, ok = meaning(kind, target); !ok {
				return refuse("--map names the field %q; the fields of %s are %s", target, kind, fieldNames(kind))
			}
			rank = -1
		}
		switch f := spelling.field; {
		case !ok:
		case s.at[f] < 0 || rank < ranks[f]:
			s.at[f], ranks[f], rivals[f] = i, rank, ""
		case rank == ranks[f]:
			rivals[f] = header
		}
	}
	s.columns, s.attributes = make([]Column, len(s.Columns)), map[int]string{}
	for _, spelling := range spellings[kind] {
		if i := s.at[spelling.field]; rivals[spelling.field] != "" {
			return refuse("the columns %q and %q both mean %s; rename one, or choose with --map", s.Columns[i], rivals[spelling.field], spelling.names[0])
		} else if i >= 0 {
			s.columns[i] = Column{s.Columns[i], spelling.names[0]}
		}
	}
	taken := map[string]int{}
	for i, header := range s.Columns {
		switch name := cmp.Or(header, fmt.Sprintf("column %d", i+1)); {
		case s.columns[i].Field != "":
		case kind != Assets || s.run.mapped(header) == asIgnored:
			s.columns[i] = Column{name, asIgnored}
		default:
			key := strings.ToLower(name)
			if taken[key]++; taken[key] > 1 {
				name = fmt.Sprintf("%s (%d)", name, taken[key])
			}
			s.columns[i], s.attributes[i] = Column{name, asAttribute}, name
		}
	}
	return nil
}

func fieldNames(kind Kind) string {
	var names []string
	for _, spelling := range spellings[kind] {
		names = append(names, spelling.names[0])
	}
	return strings.Join(append(names, asAttribute, asIgnored), ", ")
}

func (s *sheet) names() string {
	return fmt.Sprintf("the columns %.40q", s.Columns[:min(len(s.Columns), 30)])
}

func (s *sheet) has(f field) bool { return s.at[f] >= 0 }

// require refuses a file that lacks one of the fields.
func (s *sheet) require(fields ...field) error {
	for _, spelling := range spellings[s.run.Kind] {
		if name := spelling.names[0]; slices.Contains(fields, spelling.field) && !s.has(spelling.field) && len(s.Columns) > 0 {
			return refuse("no column is %s: the file has %s; say which it is with --map COLUMN=%s", name, s.names(), name)
		}
	}
	return nil
}

// cell returns a row's text for a field, and whether the row has that field at all.
func (s *sheet) cell(row table.Row, f field) (string, bool) {
	if text := row.Cell(s.at[f]); text != table.Absent {
		return text, true
	}
	return "", false
}

// rows yields and counts the rows that could be split into cells, and records the
// others as bad. It stops early once a refusal has as many lines as it will name.
func (s *sheet) rows(ctx context.Context) iter.Seq2[table.Row, error] {
	return func(yield func(table.Row, error) bool) {
		r := s.run
		for row, err := range s.Rows() {
			if err == nil && len(s.Columns) > len(s.columns) {
				err = s.rebind(row)
			}
			if r.result.Rows++; r.result.Rows%1024 == 0 && err == nil {
				if err = ctx.Err(); r.Progress != nil {
					r.Progress(r.result.Rows)
				}
			}
			if err == nil && row.Problem != "" {
				r.bad(row.Line, "%s", row.Problem)
			} else if !yield(row, err) {
				return
			}
			if r.refused() && r.result.BadRows >= maxRemarks {
				return
			}
		}
	}
}

// rebind takes in the keys that a late JSON record brought.
func (s *sheet) rebind(row table.Row) error {
	before := s.at
	if err := s.bind(); err != nil {
		return err
	}
	for f, i := range before {
		if i >= 0 && s.at[f] != i {
			return refuse("line %d: the keys %q and %q mean the same field; choose with --map", row.Line, s.Columns[i], s.Columns[s.at[f]])
		}
	}
	return nil
}

// rowError makes one row unreadable. Any other error ends the import.
type rowError struct{ error }

// invalid blames a row's cell.
func (s *sheet) invalid(f field, err error) error {
	return rowError{fmt.Errorf("%s: %w", s.Columns[s.at[f]], err)}
}

// skip records err if it concerns only this row, and otherwise returns it.
func (s *sheet) skip(row table.Row, err error) error {
	if _, ok := errors.AsType[rowError](err); !ok {
		return err
	}
	s.run.bad(row.Line, "%v", err)
	return nil
}

// moment reads a date in a field's column. The first date that has an order sends
// it through the whole column once, so that every row is read the same way.
func (s *sheet) moment(f field, text string) (table.Moment, error) {
	dates := table.Dates{Zone: s.run.Zone, Order: cmp.Or(s.run.DateOrder, s.orders[f]), Date1904: s.Date1904}
	moment, err := dates.Read(text)
	if dates.Order == "" && (moment.Shows != "" || errors.Is(err, table.ErrAmbiguous)) {
		if s.orders[f], err = s.settle(f, dates); err != nil {
			return moment, err
		}
		return s.moment(f, text)
	}
	if err != nil {
		return moment, s.invalid(f, err)
	}
	return moment, nil
}

func (s *sheet) settle(f field, dates table.Dates) (table.Order, error) {
	t, err := s.run.openTable()
	if err != nil {
		return "", err
	}
	defer t.Close()
	const advice = "say which with --date-order dmy or --date-order mdy"
	var order table.Order
	var shown, doubt string
	for row, err := range t.Rows() {
		if err != nil {
			return "", err
		}
		text := row.Cell(s.at[f])
		switch moment, err := dates.Read(text); {
		case row.Problem != "":
		case errors.Is(err, table.ErrAmbiguous) && doubt == "":
			doubt = fmt.Sprintf("line %d: %s: %v", row.Line, s.Columns[s.at[f]], err)
		case moment.Shows == "" || moment.Shows == order:
		case order == "":
			order, shown = moment.Shows, fmt.Sprintf("%q on line %d", text, row.Line)
		default:
			return "", refuse("%s mixes day first and month first: %s, %q on line %d; %s", s.Columns[s.at[f]], shown, text, row.Line, advice)
		}
	}
	if order == "" {
		return "", refuse("%s, and nothing else in the column settles that ambiguous date; %s", doubt, advice)
	}
	return order, nil
}
