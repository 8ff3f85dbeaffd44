package starter

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/serviceerror"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/workflows"
)

// Learned is what Consolidate returns, under a name that a surface may use.
type Learned = workflows.Learned

// Asset returns one asset with its performance and lineage.
func (c *Client) Asset(ctx context.Context, id string) (tool.Card, error) {
	cards, err := tool.ReadCards(ctx, c.DB, []string{id})
	if err != nil {
		return tool.Card{}, err
	}
	if len(cards) == 0 {
		return tool.Card{}, fault.New(fault.NotFound, "no card has the id %q; a search finds ids", id)
	}
	return cards[0], nil
}

// AssetsIn returns some of the live assets of one occasion and locale. A blank deity or
// theme means any. They come in the order of the cell's index, so few rows are read.
func (c *Client) AssetsIn(ctx context.Context, cell catalog.Cell, skip, limit int) ([]tool.Card, error) {
	ids, err := postgres.Column[string](ctx, c.DB, `
		SELECT id FROM assets
		WHERE occasion = $1 AND locale = $2 AND $3 IN ('', deity) AND $4 IN ('', theme)
		  AND status = 'published' AND coalesce(expires_at, 'infinity') > now()
		ORDER BY deity, theme, id OFFSET $5 LIMIT $6`, cell.Occasion, cell.Locale, cell.Deity, cell.Theme, skip, limit)
	if err != nil {
		return nil, err
	}
	return tool.ReadCards(ctx, c.DB, ids)
}

// Stocked reports whether the catalog has any asset.
func (c *Client) Stocked(ctx context.Context) (stocked bool, err error) {
	err = c.DB.QueryRow(ctx, `SELECT EXISTS (SELECT FROM assets)`).Scan(&stocked)
	return stocked, err
}

// Schedule is an agent's schedule as Temporal holds it.
type Schedule struct {
	Agent  string    `json:"agent"`
	Spec   string    `json:"spec"`
	Paused bool      `json:"paused"`
	Last   time.Time `json:"last,omitzero"`
	Next   time.Time `json:"next,omitzero"`
}

// Schedules returns the schedules that a standing worker has made.
func (c *Client) Schedules(ctx context.Context) ([]Schedule, error) {
	registry, err := c.Registry(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	schedules := []Schedule{}
	for _, m := range registry.Agents {
		if m.Schedule == "" {
			continue
		}
		held, err := c.Temporal.ScheduleClient().GetHandle(ctx, c.Temporal.Of(m.ID)).Describe(ctx)
		if _, absent := errors.AsType[*serviceerror.NotFound](err); absent {
			continue
		} else if err != nil {
			return nil, unavailable(err, "read the schedules")
		}
		s := Schedule{Agent: m.ID, Spec: m.Schedule, Paused: held.Schedule.State.Paused}
		if next := held.Info.NextActionTimes; len(next) > 0 {
			s.Next = next[0]
		}
		if recent := held.Info.RecentActions; len(recent) > 0 {
			s.Last = recent[len(recent)-1].ActualTime
		}
		schedules = append(schedules, s)
	}
	return schedules, nil
}
