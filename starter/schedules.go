package starter

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/serviceerror"
)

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
