package notify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Lookout is the agent that sends alerts.
const Lookout = "lookout"

// warningDays is how long before a festival's start date the alert goes out.
const warningDays = 3

// Alert says that work for a festival should start, and that no brief covers it.
type Alert struct {
	Occasion  string
	EventDate date.Date
	Notice    Notice
}

// Due returns the alerts that have not been sent, the most pressing first. A start
// date that has passed counts too, for as long as the festival is ahead.
func Due(ctx context.Context, q postgres.Querier, board view.Board) (alerts []Alert, err error) {
	type festival struct {
		Occasion  string
		EventDate date.Date
	}
	seen, err := postgres.All[festival](ctx, q, `SELECT occasion, event_date FROM alerts WHERE event_date > $1`, board.Today)
	if err != nil {
		return nil, err
	}
	gaps := slices.DeleteFunc(board.Gaps(view.Selection{}, catalog.Period{}).Gaps, func(g view.Gap) bool {
		return g.Open == 0 || g.EventDate <= board.Today || g.StartBy > board.Today.Add(warningDays)
	})
	for _, first := range gaps {
		f := festival{first.Occasion, first.EventDate}
		if slices.Contains(seen, f) {
			continue
		}
		seen = append(seen, f)
		var open int
		var locales []string
		for _, g := range gaps {
			if f == (festival{g.Occasion, g.EventDate}) {
				open, locales = open+g.Open, append(locales, board.Taxonomy.Name(catalog.AxisLocale, g.Locale, "en"))
			}
		}
		name, should := board.Taxonomy.Name(catalog.AxisOccasion, f.Occasion, "en"), "should start"
		if first.StartBy < board.Today {
			should = "should have started"
		}
		alerts = append(alerts, Alert{f.Occasion, f.EventDate, Notice{
			Kind: StartDate, ID: fmt.Sprintf("%s-%s", f.Occasion, f.EventDate),
			Text: fmt.Sprintf("%s is on %s, and work %s by %s. It needs %s in %s that no brief covers.",
				name, f.EventDate, should, first.StartBy, brief.Cards(open), strings.Join(locales, ", ")),
		}})
	}
	return alerts, nil
}

// MarkSent keeps the alert from being due again.
func (a Alert) MarkSent(ctx context.Context, q postgres.Querier) error {
	_, err := q.Exec(ctx, `INSERT INTO alerts (occasion, event_date) VALUES ($1, $2) ON CONFLICT DO NOTHING`, a.Occasion, a.EventDate)
	return err
}
