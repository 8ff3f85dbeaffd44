package sandbox

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Types declares the Catalog in TypeScript, for people and for models.
//
//go:embed catalog.d.ts
var Types string

//go:embed scripts
var scripts embed.FS

// Bundled returns the script named coverage-grid, theme-lift or freshness-decay.
// Each takes Params and returns {summary, rows}.
func Bundled(name string) (source string, ok bool) {
	data, err := scripts.ReadFile("scripts/" + name + ".ts")
	return string(data), err == nil
}

const (
	defaultCalendarDays = 90
	defaultSearchLimit  = 10
)

// Source is where the Catalog's answers come from.
type Source struct {
	DB postgres.Querier // read-only
	// Resolve turns the names in a filter into ids. Without it, scripts must give ids.
	Resolve  func(context.Context, catalog.Filter) (catalog.Filter, error)
	Cells    func(ctx context.Context, by []catalog.Axis, f catalog.Filter, p catalog.Period) ([]Cell, error)
	Calendar func(ctx context.Context, f catalog.Filter, days int) ([]Festival, error)
	Search   func(ctx context.Context, query string, f catalog.Filter, limit int) ([]Hit, error)
}

// Cell is a row of catalog.cells.
type Cell struct {
	catalog.Cell
	Assets      int64 `json:"assets"`
	Impressions int64 `json:"impressions"`
	Shares      int64 `json:"shares"`
}

// Festival is a row of catalog.calendar.
type Festival struct {
	Occasion string    `json:"occasion"`
	Date     date.Date `json:"date"`
	Region   string    `json:"region"`
	DaysLeft int       `json:"days_left"`
	StartBy  date.Date `json:"start_by"`
}

// Hit is a row of catalog.search.
type Hit struct {
	ID     string  `json:"id"`
	Title  string  `json:"title"`
	Score  float64 `json:"score"`
	Status string  `json:"status"`
}

// Catalog returns every call that Types declares. API.Only narrows it to a grant.
func Catalog(s Source) API {
	return API{
		"cells":    call(s, s.cells),
		"assets":   call(s, s.assets),
		"signals":  call(s, s.signals),
		"calendar": call(s, s.calendar),
		"search":   call(s, s.search),
	}
}

// rowLimitKey carries Settings.Rows from Run to the calls that it makes.
type rowLimitKey struct{}

func rowLimit(ctx context.Context) int {
	limit, _ := ctx.Value(rowLimitKey{}).(int)
	return cmp.Or(limit, DefaultSettings().Rows)
}

// call does what is the same for every call: strict arguments, a resolved filter, the row limit.
func call[Args interface{ filter() catalog.Filter }, Row any](
	s Source, query func(context.Context, Args, catalog.Filter) ([]Row, error),
) func(context.Context, json.RawMessage) (json.RawMessage, error) {
	return func(ctx context.Context, data json.RawMessage) (json.RawMessage, error) {
		args, err := decode[Args](data)
		if err != nil {
			return nil, err
		}
		filter, err := s.resolve(ctx, args.filter())
		if err != nil {
			return nil, err
		}
		rows, err := query(ctx, args, filter)
		if err != nil {
			return nil, err
		}
		if limit := rowLimit(ctx); len(rows) > limit {
			return nil, fault.New(fault.Invalid, "more than %d rows match; narrow the filter, group more coarsely, or give a smaller limit", limit)
		}
		return json.Marshal(append([]Row{}, rows...))
	}
}

// resolve never widens a filter: a blank value selects the assets that have none, as in the rows.
func (s Source) resolve(ctx context.Context, given catalog.Filter) (ids catalog.Filter, err error) {
	if ids = given; s.Resolve != nil {
		if ids, err = s.Resolve(ctx, given); err != nil {
			return ids, err
		}
	}
	for _, axis := range catalog.Axes {
		values := *given.At(axis)
		if values != nil && len(values) == 0 {
			return ids, fault.New(fault.Invalid, "%s is an empty list; leave it out to mean every %[1]s", axis)
		}
		if slices.Contains(values, "") || len(values) > 0 && len(*ids.At(axis)) == 0 {
			*ids.At(axis) = append(*ids.At(axis), "")
		}
	}
	return ids, nil
}

type cellsArgs struct {
	scope
	By list `json:"by"`
}

func (s Source) cells(ctx context.Context, args cellsArgs, f catalog.Filter) ([]Cell, error) {
	if args.By == nil {
		args.By = list{string(catalog.AxisOccasion), string(catalog.AxisLocale)}
	}
	by, err := catalog.ParseAxes(args.By)
	if err := cmp.Or(err, args.checkPeriod()); err != nil {
		return nil, err
	}
	return s.Cells(ctx, by, f, args.Period)
}

type calendarArgs struct {
	axisFilter
	Days *uint32 `json:"days"`
}

func (s Source) calendar(ctx context.Context, args calendarArgs, f catalog.Filter) ([]Festival, error) {
	return s.Calendar(ctx, f, bounded(args.Days, defaultCalendarDays, 100*366))
}

type searchArgs struct {
	axisFilter
	Query string  `json:"query"`
	Limit *uint32 `json:"limit"`
}

func (s Source) search(ctx context.Context, args searchArgs, f catalog.Filter) ([]Hit, error) {
	query := strings.TrimSpace(postgres.Text(args.Query))
	if query == "" {
		return nil, fault.New(fault.Invalid, "give the words to look for as query")
	}
	if slices.Contains(slices.Concat(f.Occasions, f.Locales, f.Deities, f.Themes), "") {
		return nil, fault.New(fault.Invalid, `it cannot filter by "", the lack of a value; leave that filter out, or use assets`)
	}
	limit := bounded(args.Limit, defaultSearchLimit, rowLimit(ctx)+1)
	if limit == 0 {
		return nil, nil
	}
	return s.Search(ctx, query, f, limit)
}

// bounded returns a number that a script may have left out, and at most most.
func bounded(given *uint32, otherwise, most int) int {
	if given == nil {
		return min(otherwise, most)
	}
	return min(int(*given), most)
}
