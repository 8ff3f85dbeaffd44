package api

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/search"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/starter"
)

func catalogOperations() []Operation {
	return []Operation{
		define("view", "GET /api/view", access.Viewer, "Count cards, impressions and shares by occasion, locale, deity or theme", rollup),
		define("gaps", "GET /api/gaps", access.Viewer, "List what the catalog lacks for coming festivals, most pressing first", gaps),
		define("calendar", "GET /api/calendar", access.Viewer, "List coming festivals, with when to start and how ready each is", calendar),
		define("search", "GET /api/search", access.Viewer, "Find cards by their words, in any script", find),
		define("get_asset", "GET /api/assets/{id}", access.Viewer, "Read a card with its score, shares and brief",
			func(ctx context.Context, c Call, in byID) (tool.Card, error) { return c.Asset(ctx, in.ID) }),
		define("taxonomy", "GET /api/taxonomy", access.Viewer, "Read the occasions, locales, deities and themes",
			func(ctx context.Context, c Call, _ none) (*catalog.Taxonomy, error) { return c.Taxonomy(ctx) }),
		define("analyze", "POST /api/analyze", access.Operator, "Run a TypeScript analysis in the sandbox", analyze),
		define("refresh", "POST /api/refresh", access.Operator, "Run the Steward now, and wait for it",
			func(ctx context.Context, c Call, in struct {
				Full bool `json:"full,omitempty" jsonschema:"count every cell again"`
			}) (view.Stamp, error) {
				return c.Refresh(ctx, in.Full)
			}),
	}
}

// selection narrows a read of the catalog.
type selection struct {
	Occasion []string  `json:"occasion,omitempty" jsonschema:"ids or names, such as diwali"`
	Locale   []string  `json:"locale,omitempty" jsonschema:"ids or names, such as hi or Tamil"`
	Deity    []string  `json:"deity,omitempty"`
	Theme    []string  `json:"theme,omitempty"`
	AsOf     date.Date `json:"as_of,omitzero" jsonschema:"read as if it were this day"`
}

func (s selection) where() starter.Where {
	return starter.Where{Filter: catalog.Filter{Occasions: s.Occasion, Locales: s.Locale, Deities: s.Deity, Themes: s.Theme}, AsOf: s.AsOf}
}

func rollup(ctx context.Context, c Call, in struct {
	By []string `json:"by,omitempty" jsonschema:"axes; occasion and locale if absent"`
	selection
	catalog.Period
}) (starter.View, error) {
	return c.View(ctx, in.where(), in.By, in.Period)
}

func gaps(ctx context.Context, c Call, in struct {
	selection
	All bool `json:"all,omitempty" jsonschema:"include what is covered"`
}) (starter.Gaps, error) {
	return c.Gaps(ctx, in.where(), in.All)
}

func calendar(ctx context.Context, c Call, in struct {
	selection
	Days *int `json:"days,omitempty" jsonschema:"how far ahead; 90 if absent"`
}) (starter.Calendar, error) {
	return c.Calendar(ctx, in.where(), *cmp.Or(in.Days, new(90)))
}

func find(ctx context.Context, c Call, in struct {
	Query string `json:"q" jsonschema:"the words to look for"`
	selection
	Limit int `json:"limit,omitempty"`
}) (search.Results, error) {
	return c.Search(ctx, in.where(), in.Query, cmp.Or(in.Limit, search.DefaultLimit))
}

func analyze(ctx context.Context, c Call, in struct {
	Script string `json:"script" jsonschema:"TypeScript source"`
	selection
}) (out struct {
	Result json.RawMessage `json:"result"`
}, err error) {
	out.Result, err = c.Analyze(ctx, in.where(), in.Script)
	return out, err
}
