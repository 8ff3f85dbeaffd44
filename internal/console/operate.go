package console

import (
	"context"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/spend"
	"github.com/sutradhar/sutradhar/starter"
)

func (v *visit) jobs(ctx context.Context) error {
	page, err := readListing(v, func(j ledger.Job) string { return j.ID }, func(p ledger.Page) ([]ledger.Job, error) {
		return v.client.Jobs(ctx, ledger.Query{Topic: v.Field("topic"), Status: ledger.Status(v.Field("status")), Page: p})
	})
	if err != nil {
		return err
	}
	return v.show("jobs", "jobs", page)
}

func (v *visit) job(ctx context.Context) error {
	events, err := v.client.Events(ctx, v.id(), 0)
	if err != nil {
		return err
	}
	job, err := v.client.Job(ctx, v.id())
	if err != nil {
		return err
	}
	if job.Subject == job.ID { // as only a run's is
		return v.seeOther("/runs/" + job.ID)
	}
	return v.show("job", "jobs", struct {
		ledger.Job
		Timeline timeline
	}{job, timelineOf(events, v.client.Config.Now())})
}

func (v *visit) cancelJob(ctx context.Context) error {
	if _, err := v.client.CancelJob(ctx, v.id()); err != nil {
		return err
	}
	return v.seeOther("/jobs/" + v.id())
}

func (v *visit) retryJob(ctx context.Context) error {
	if _, err := v.client.RetryJob(ctx, v.id()); err != nil {
		return err
	}
	return v.seeOther("/jobs/" + v.id())
}

func (v *visit) agents(ctx context.Context) error {
	registry, err := v.client.Registry(ctx)
	if err != nil {
		return err
	}
	page := struct {
		Groups    map[agent.Kind][]agent.Manifest
		Schedules []starter.Schedule
		Trouble   error // the manifests are worth showing while Temporal is away
	}{Groups: map[agent.Kind][]agent.Manifest{}}
	for _, m := range registry.Agents {
		page.Groups[m.Kind] = append(page.Groups[m.Kind], m)
	}
	page.Schedules, page.Trouble = v.client.Schedules(ctx)
	return v.show("agents", "agents", page)
}

// column is one day of the charts.
type column struct {
	Date date.Date
	run.Day
	spend.Usage
	X                    span
	Asked, Hit, Spending span // downward from the top, as SVG counts
}

func (v *visit) stats(ctx context.Context) error {
	days, err := v.number("days", 30)
	if err != nil {
		return err
	}
	stats, err := v.client.Stats(ctx, days)
	if err != nil {
		return err
	}
	page := struct {
		run.Stats
		Length                    int
		First                     date.Date
		Columns                   []column
		Tokens                    int64
		Cost                      float64
		MostQuestions, MostTokens int64
	}{Stats: stats, Length: days, First: date.Of(stats.Since), Columns: make([]column, days)}

	byDate := map[string]*column{}
	for i := range page.Columns {
		width := 100 / float64(days)
		page.Columns[i] = column{Date: page.First.Add(i), X: span{(float64(i) + 0.15) * width, 0.7 * width}}
		byDate[page.First.Add(i).String()] = &page.Columns[i]
	}
	for _, day := range stats.Days {
		if c := byDate[day.Date]; c != nil {
			c.Day, page.MostQuestions = day, max(page.MostQuestions, day.Questions)
		}
	}
	for _, line := range stats.ByDay {
		if c, tokens := byDate[line.Of], line.InputTokens+line.OutputTokens; c != nil {
			c.Usage, page.MostTokens = line.Usage, max(page.MostTokens, tokens)
			page.Tokens, page.Cost = page.Tokens+tokens, page.Cost+line.Cost
		}
	}
	rising := func(value, most int64) span {
		height := 100 * float64(value) / float64(max(most, 1))
		return span{100 - height, height}
	}
	for i := range page.Columns {
		c := &page.Columns[i]
		c.Asked, c.Hit = rising(c.Questions, page.MostQuestions), rising(c.Hits, page.MostQuestions)
		c.Spending = rising(c.InputTokens+c.OutputTokens, page.MostTokens)
	}
	return v.show("stats", "stats", page)
}
