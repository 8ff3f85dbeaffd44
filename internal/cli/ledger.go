package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/words"
)

func (a *app) ledgerCommands() []*cobra.Command {
	return []*cobra.Command{a.jobsCommand(), a.agentsCommand(), a.statsCommand()}
}

func (a *app) jobsCommand() *cobra.Command {
	var query ledger.Query
	cmd := &cobra.Command{
		Use:     "jobs",
		Short:   "List the job ledger, newest first",
		Example: "  sutradhar jobs --status failed\n  sutradhar jobs show view-3",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			jobs, err := s.Jobs(ctx, query)
			if err != nil {
				return err
			}
			defer a.more(query.Page, len(jobs), func() string { return jobs[len(jobs)-1].ID })
			return a.emit(struct {
				Jobs []ledger.Job `json:"jobs"`
			}{jobs}, func() { a.printJobs(s, jobs...) })
		}),
	}
	cmd.Flags().StringVar(&query.Topic, "topic", "", "only jobs of this `agent`")
	choiceFlag(cmd, &query.Status, "status", "only jobs in this state", statuses...)
	pageFlags(cmd, &query.Page)

	cmd.AddCommand(&cobra.Command{
		Use: "show JOB", Short: "Show a job with its events", Example: "  sutradhar jobs show view-3", Args: cobra.ExactArgs(1),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			job, err := s.Job(ctx, args[0])
			if err != nil {
				return err
			}
			events, err := s.Events(ctx, job.ID, 0)
			if err != nil {
				return err
			}
			return a.emit(struct {
				ledger.Job
				Events []ledger.Event `json:"events"`
			}{job, events}, func() {
				a.printJobs(s, job)
				a.printf("%s", job.Error)
				for _, e := range events {
					_ = a.printEvent(s, e)
				}
			})
		}),
	}, &cobra.Command{
		Use: "cancel JOB", Short: "Stop a job", Example: "  sutradhar jobs cancel import-k3v9q2xd7a", Args: cobra.ExactArgs(1),
		RunE: a.writing(func(ctx context.Context, s *session, args []string) error {
			job, err := s.CancelJob(ctx, args[0])
			if err != nil {
				return err
			}
			return a.emit(job, func() { a.printJobs(s, job) })
		}),
	}, &cobra.Command{
		Use: "retry JOB", Short: "Run a failed or cancelled import, search or captioning again",
		Example: "  sutradhar jobs retry caption-k3v9q2xd7a", Args: cobra.ExactArgs(1),
		RunE: a.writing(func(ctx context.Context, s *session, args []string) error {
			job, err := s.RetryJob(ctx, args[0])
			if err != nil {
				return a.abandon(ctx, s, args[0], err)
			}
			return a.emit(job, func() { a.printJobs(s, job) })
		}),
	})
	return cmd
}

func (a *app) printJobs(s *session, jobs ...ledger.Job) {
	var rows [][]string
	for _, job := range jobs {
		rows = append(rows, []string{job.ID, s.clock(job.CreatedAt), job.Topic, string(job.Status), job.Subject})
	}
	a.list([]string{"Job", "Queued", "Topic", "Status", "Subject"}, rows, "No jobs. Imports and questions make them.")
}

func (a *app) agentsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "agents", Short: "List the agent registry", Example: "  sutradhar agents --json", Args: cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			registry, err := s.Registry(ctx)
			if err != nil {
				return err
			}
			return a.emit(struct {
				Agents []agent.Manifest `json:"agents"`
			}{registry.Agents}, func() {
				var rows [][]string
				for _, m := range registry.Agents {
					rows = append(rows, []string{m.ID, string(m.Adapter), string(m.Autonomy), strconv.Itoa(m.MaxLoops), m.Schedule, m.Role})
				}
				a.table([]string{"Agent", "Adapter", "Autonomy", "Loops", "Schedule", "Role"}, rows)
			})
		}),
	}
}

func (a *app) statsCommand() *cobra.Command {
	var days int
	cmd := &cobra.Command{
		Use: "stats", Short: "Show the view's hit rate, its commonest misses, and tokens by agent", Example: "  sutradhar stats --days 7", Args: cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			stats, err := s.Stats(ctx, days)
			if err != nil {
				return err
			}
			return a.emit(stats, func() {
				a.printf("The view answered %d of %s in %s: a hit rate of %s.",
					stats.Hits, words.Count(int(stats.Questions), "question"), words.Count(days, "day"), words.Percent(stats.HitRate))
				a.printf("Subagents read about %s tokens that never entered the Chief's context.\n", words.Number(stats.TokensKeptOut))
				var misses, usage [][]string
				for _, m := range stats.Misses {
					misses = append(misses, []string{words.Number(m.Count), m.Kind, m.Words, clip(m.Example, widestCell)})
				}
				a.list([]string{"Misses", "Kind", "Words not applied", "Example"}, misses, "No misses.")
				for _, u := range stats.ByAgent {
					usage = append(usage, []string{u.Of, words.Number(u.ModelCalls), words.Number(u.InputTokens), words.Number(u.OutputTokens), fmt.Sprintf("%.4f", u.Cost)})
				}
				a.printf("")
				a.list([]string{"Agent", "Calls", "Input tokens", "Output tokens", "Cost"}, usage, "No model was called.")
			})
		}),
	}
	cmd.Flags().IntVar(&days, "days", 30, "how far back to look")
	return cmd
}
