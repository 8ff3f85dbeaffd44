package run

import (
	"context"
	"time"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// Stats say how well the view is answering, and what the rest costs.
type Stats struct {
	Since     time.Time `json:"since"`
	Questions int64     `json:"questions"`
	Hits      int64     `json:"hits"`
	HitRate   float64   `json:"hit_rate"`
	Misses    []Miss    `json:"misses"` // the commonest
	Days      []Day     `json:"days"`

	ByAgent []spend.Line `json:"by_agent"`
	ByDay   []spend.Line `json:"by_day"`
	// TokensKeptOut estimates what subagents read and the Chief never saw.
	TokensKeptOut int64 `json:"tokens_kept_out"`
}

// Miss is a kind of question that the view did not answer.
type Miss struct {
	Kind    string `json:"kind"`
	Words   string `json:"words"` // that the view could not apply
	Count   int64  `json:"count"`
	Example string `json:"example"`
}

// Day is one day's questions.
type Day struct {
	Date      string `json:"date"`
	Questions int64  `json:"questions"`
	Hits      int64  `json:"hits"`
}

// ReadStats covers the runs since a time, by the days of that time's zone.
func ReadStats(ctx context.Context, q postgres.Querier, since time.Time) (s Stats, err error) {
	const answered = ` FROM jobs JOIN runs USING (id) WHERE created_at >= $1 AND topic = '` + Chief + `' AND view_hit IS NOT NULL `
	s.Since = since
	if s.Days, err = postgres.All[Day](ctx, q, `
		SELECT (created_at AT TIME ZONE $2)::date::text, count(*), count(*) FILTER (WHERE view_hit)`+answered+`GROUP BY 1 ORDER BY 1`,
		since, since.Location().String()); err != nil {
		return s, err
	}
	for _, day := range s.Days {
		s.Questions, s.Hits = s.Questions+day.Questions, s.Hits+day.Hits
		s.HitRate = float64(s.Hits) / float64(s.Questions)
	}
	if s.Misses, err = postgres.All[Miss](ctx, q, `
		SELECT setup #>> '{question,kind}', translate(coalesce(setup #>> '{question,words}', setup #>> '{question,unapplied}', ''), '[]",', ''), count(*), min(setup->>'text')`+
		answered+`AND NOT view_hit GROUP BY 1, 2 ORDER BY 3 DESC, 2 LIMIT 10`, since); err != nil {
		return s, err
	}
	if s.ByAgent, err = spend.ByAgent(ctx, q, since); err != nil {
		return s, err
	}
	if s.ByDay, err = spend.ByDay(ctx, q, since); err != nil {
		return s, err
	}
	err = q.QueryRow(ctx, `SELECT coalesce(sum(tokens), 0) FROM findings WHERE nested AND created_at >= $1`, since).Scan(&s.TokensKeptOut)
	return s, err
}
