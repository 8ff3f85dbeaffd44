package export

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Briefs is a list of briefs to hand to designers.
func Briefs(t *catalog.Taxonomy, status brief.Status, briefs []brief.Brief) Document {
	return Document{
		Title:  label(string(status)) + " briefs",
		Note:   fmt.Sprintf("%s in all. Import each finished card with its brief's id in the column brief_id.", brief.Cards(brief.Total(briefs))),
		Tables: []Table{briefTable(t, briefs)},
	}
}

func briefTable(t *catalog.Taxonomy, briefs []brief.Brief) Table {
	const columns = "id version title status occasion locale deity theme count delivered released due_date event_date direction rationale evidence"
	return tableOf("briefs", columns, briefs, func(b brief.Brief) []any {
		return []any{
			b.ID, b.Version, b.Title(t), string(b.Status), b.Occasion, b.Locale, b.Deity, b.Theme,
			b.Count, b.Delivered, b.Released, b.DueDate, b.EventDate, b.Direction, b.Rationale, b.Evidence,
		}
	})
}

func stampNote(s view.Stamp) string {
	return fmt.Sprintf("From version %d of the Catalog View, built %s.", s.Version, s.BuiltAt.UTC().Format(time.RFC3339))
}

// View is a rollup of the Catalog View.
func View(stamp view.Stamp, by []catalog.Axis, rows []view.Row) Document {
	var axes strings.Builder
	for _, axis := range by {
		axes.WriteString(string(axis) + " ")
	}
	cells := tableOf("cells", axes.String()+"assets top good weak unscored staged expired impressions shares share_rate", rows, func(r view.Row) (row []any) {
		for _, axis := range by {
			row = append(row, *r.At(axis))
		}
		var rate any // none without impressions
		if r.Impressions > 0 {
			rate = math.Round(r.ShareRate*1e6) / 1e6
		}
		return append(row, r.Assets, r.Tiers.Top, r.Tiers.Good, r.Tiers.Weak, r.Tiers.Unscored, r.Staged, r.Expired, r.Impressions, r.Shares, rate)
	})
	return Document{Title: "Catalog View", Note: stampNote(stamp), Tables: []Table{cells}}
}

// Roadmap is one timeline of festivals, the days on which work for them should start, and briefs' due dates.
func Roadmap(t *catalog.Taxonomy, stamp view.Stamp, festivals []view.Upcoming, briefs []brief.Brief) Document {
	type milestone struct {
		Event
		kind, occasion, locale, briefID string
		cards                           int
	}
	var timeline []milestone
	for _, f := range festivals {
		name, id := t.Name(catalog.AxisOccasion, f.Occasion, "en"), fmt.Sprintf("%s-%s-%s", f.Occasion, f.Region, f.Date)
		readiness := fmt.Sprintf("%d of %d cards are live; %d short, %d in flight.", f.Assets, f.Target, f.Shortfall, f.InFlight)
		timeline = append(timeline,
			milestone{Event{id, f.Date, name, readiness}, "festival", f.Occasion, "", "", f.Shortfall},
			milestone{Event{"start-" + id, f.StartBy, "Start work on " + name, readiness}, "start", f.Occasion, "", "", f.Shortfall})
	}
	for _, b := range briefs {
		summary := "Due: " + b.Title(t)
		if b.Status == brief.Proposed {
			summary = "Due if approved: " + b.Title(t)
		}
		timeline = append(timeline, milestone{Event{b.ID, b.DueDate, summary, b.Handoff(t)}, string(b.Status), b.Occasion, b.Locale, b.ID, b.Owed()})
	}
	slices.SortStableFunc(timeline, func(a, b milestone) int { return a.Date.Sub(b.Date) })
	events := make([]Event, len(timeline))
	for i, m := range timeline {
		events[i] = m.Event
	}
	return Document{Title: "Roadmap", Note: stampNote(stamp), Events: events, Tables: []Table{
		tableOf("roadmap", "date kind what occasion locale cards_to_make brief_id", timeline, func(m milestone) []any {
			return []any{m.Date, m.kind, m.Summary, m.occasion, m.locale, max(m.cards, 0), m.briefID}
		}),
	}}
}

// Report is one run, with the evidence that it rests on.
func Report(t *catalog.Taxonomy, r run.Run, evidence []tool.Evidence) Document {
	var summary [][]any
	for i, lines := range [][]string{r.Summary.Changed, r.Summary.Verified, r.Summary.Deferred, r.Summary.NotDone, r.Summary.Open} {
		for _, line := range lines {
			summary = append(summary, []any{[]string{"changed", "verified", "deferred", "notDone", "open"}[i], line})
		}
	}
	cited := map[string]bool{}
	for _, id := range r.Evidence {
		cited[id] = true
	}
	for _, b := range r.Briefs {
		for _, id := range b.Evidence {
			cited[id] = true
		}
	}
	tables := []Table{
		tableOf("run", "id question answer status stop_reason as_of mode adapter model confidence view_hit model_calls", []run.Run{r}, func(r run.Run) []any {
			return []any{r.ID, r.Question, r.Answer, string(r.Status), string(r.StopReason), r.AsOf, string(r.Mode), string(r.Adapter), r.Model, r.Confidence, r.ViewHit, r.Usage.ModelCalls}
		}),
	}
	if r.Table != nil {
		figures := tableOf("figures", "", r.Table.Rows, func(cells []string) (row []any) {
			for _, cell := range cells {
				row = append(row, cell)
			}
			return row
		})
		figures.Columns = r.Table.Columns // a script names them, so they are any text
		tables = append(tables, figures)
	}
	return Document{Title: r.Question, Note: "The report of " + r.ID + ".", Tables: append(tables,
		tableOf("summary", "section text", summary, func(row []any) []any { return row }),
		briefTable(t, r.Briefs),
		tableOf("verdicts", "verdict by note only decided_at", r.Verdicts, func(d brief.Decision) []any {
			return []any{string(d.Kind), d.By, d.Note, d.Only, d.DecidedAt.UTC().Format(time.RFC3339)}
		}),
		tableOf("evidence", "id cited text", evidence, func(e tool.Evidence) []any { return []any{e.ID, cited[e.ID], e.Text} }),
	)}
}
