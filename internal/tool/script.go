package tool

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/search"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Analysis is a script's findings in words, where it has any.
type Analysis struct {
	Summary string `json:"summary"`
}

// Findings words the `findings` of a script's result. A script knows neither names nor
// the reader's language, so each is the code of a message with the ids and figures that fill it.
func Findings(t *catalog.Taxonomy, lang words.Language, result json.RawMessage) string {
	var r struct {
		Findings []struct {
			Code string
			catalog.Cell
			Figures []float64
		}
	}
	_ = json.Unmarshal(result, &r) // a result need not have findings, or be an object
	var sentences []string
	for _, f := range r.Findings {
		args := []any{Label(t, lang, f.Cell, catalog.AxisOccasion), Label(t, lang, f.Cell, catalog.AxisLocale), Label(t, lang, f.Cell, catalog.AxisTheme)}
		for _, figure := range f.Figures {
			args = append(args, figure)
		}
		if key := "finding." + f.Code; lang.Has(key) {
			sentences = append(sentences, lang.Say(key, args...))
		}
	}
	return strings.Join(sentences, " ")
}

// Catalog returns every call that a script can be granted.
func (b *Box) Catalog(t *catalog.Taxonomy, today date.Date, bill model.Bill) sandbox.API {
	return sandbox.Catalog(sandbox.Source{
		DB:      b.Desk.DB,
		Resolve: func(ctx context.Context, f catalog.Filter) (catalog.Filter, error) { return b.Resolve(ctx, t, f) },
		Cells: func(ctx context.Context, by []catalog.Axis, f catalog.Filter, p catalog.Period) (cells []sandbox.Cell, err error) {
			err = b.Desk.Read(ctx, today, func(tx pgx.Tx, board view.Board) error {
				snapshot, err := board.View.During(ctx, tx, f, p)
				for _, row := range snapshot.Rollup(view.Selection{Filter: f}, by...) {
					cells = append(cells, sandbox.Cell{Cell: row.Cell, Assets: int64(row.Assets), Impressions: row.Impressions, Shares: row.Shares})
				}
				return err
			})
			return cells, err
		},
		Calendar: func(ctx context.Context, f catalog.Filter, days int) (festivals []sandbox.Festival, err error) {
			err = b.Desk.Read(ctx, today, func(_ pgx.Tx, board view.Board) error {
				for _, e := range board.Upcoming(view.Selection{Filter: f}, catalog.Period{Until: today.Add(days)}) {
					festivals = append(festivals, sandbox.Festival{Occasion: e.Occasion, Date: e.Date, Region: e.Region, DaysLeft: e.DaysLeft, StartBy: e.StartBy})
				}
				return nil
			})
			return festivals, err
		},
		Search: func(ctx context.Context, query string, f catalog.Filter, limit int) (hits []sandbox.Hit, err error) {
			results, err := search.Search(ctx, b.Desk.DB, t, b.Embedder(t, bill), search.Query{Text: query, Filter: f, Limit: limit})
			for _, hit := range results.Hits {
				hits = append(hits, sandbox.Hit{ID: hit.ID, Title: hit.Title, Score: hit.Score, Status: hit.Status})
			}
			return hits, err
		},
	})
}

func (b *Box) script(ctx context.Context, req Request, out *Output) error {
	const resultTokens = 1500
	source, bundled := sandbox.Bundled(strings.TrimSpace(req.Call.Input))
	if !bundled {
		source = req.Call.Input
	}
	params := sandbox.Params(req.scope, req.Task.Setup.Question.Period)
	api := b.Catalog(req.ref.Taxonomy, req.Task.Setup.AsOf, req.bill()).Only(req.Manifest.Catalog...)
	raw, err := b.Sandbox.Run(ctx, source, api, params)
	if err != nil {
		return err
	}
	// A script's strings, like a model's, can hold what Postgres refuses.
	record, err := json.Marshal(struct {
		Source string          `json:"source"`
		Params json.RawMessage `json:"params"`
		Result json.RawMessage `json:"result"`
	}{source, params, raw})
	if err != nil {
		return err
	}
	if record, err = model.ExtractJSON(string(record)); err != nil {
		return err
	}
	t, lang := req.ref.Taxonomy, words.For(req.Task.Setup.Question.Language)
	out.Analysis, out.Covers = &Analysis{postgres.Text(Findings(t, lang, raw))}, agent.Over(agent.NeedAnalysis, req.scope.Occasions)
	if out.Analysis.Summary != "" {
		out.printf("%s", oneLine(out.Analysis.Summary, agent.FirewallTokens))
	}
	if out.Table = tableOf(record, raw, lang); out.Table != nil {
		out.Table.nameValues(t, lang)
	}
	out.cite("script:"+digest.Of(string(record))[:8], oneLine(string(raw), resultTokens), json.RawMessage(record))
	return nil
}

// tableOf lays out the `rows` of a stored script's result, if it has flat objects there.
func tableOf(record, raw json.RawMessage, lang words.Language) *Table {
	const mostRows = 20
	var stored struct {
		Result struct{ Rows []map[string]json.RawMessage }
	}
	if json.Unmarshal(record, &stored) != nil || len(stored.Result.Rows) == 0 {
		return nil
	}
	rows := first(stored.Result.Rows, mostRows)
	// The columns keep the order in which the script wrote them.
	at := func(column string) int { return bytes.Index(raw, []byte(`"`+column+`":`)) }
	table := &Table{Columns: slices.SortedFunc(maps.Keys(rows[0]), func(a, b string) int { return at(a) - at(b) })}
	for _, row := range rows {
		cells := make([]string, len(table.Columns))
		for i, column := range table.Columns {
			var number float64
			switch value := row[column]; {
			case json.Unmarshal(value, &cells[i]) == nil:
			case json.Unmarshal(value, &number) == nil:
				cells[i] = strconv.FormatFloat(math.Round(number*1e4)/1e4, 'f', -1, 64)
			case string(value) == "true":
				cells[i] = lang.Say("word.yes")
			case string(value) == "false":
				cells[i] = lang.Say("word.no")
			default:
				cells[i] = string(value)
			}
			cells[i] = oneLine(cells[i], 40)
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}
