package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/words"
	"github.com/sutradhar/sutradhar/starter"
)

func (a *app) runCommands() []*cobra.Command {
	return []*cobra.Command{a.askCommand(), a.inboxCommand(), a.showCommand(), a.runsCommand(), a.eventsCommand(), {
		Use:     "cancel RUN",
		Short:   "Stop a run, with all its agents and any request in flight",
		Example: "  sutradhar cancel run-k3v9q2xd7a",
		Args:    cobra.ExactArgs(1),
		RunE: a.writing(func(ctx context.Context, s *session, args []string) error {
			r, err := s.Cancel(ctx, args[0])
			if err != nil {
				return err
			}
			return a.printRun(ctx, s, r)
		}),
	}}
}

func (a *app) showCommand() *cobra.Command {
	var evidence, transcript bool
	cmd := &cobra.Command{
		Use:     "show RUN",
		Short:   "Show a run: its answer, its briefs in full and what it waits for",
		Example: "  sutradhar show run-k3v9q2xd7a\n  sutradhar show run-k3v9q2xd7a --evidence",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			switch {
			case transcript:
				return writeTranscript(ctx, s, args[0], a.out)
			case !evidence:
				a.verbose = true
				return a.show(ctx, s, args[0])
			}
			issued, err := s.Evidence(ctx, args[0])
			if err != nil {
				return err
			}
			return a.emit(struct {
				Evidence []tool.Evidence `json:"evidence"`
			}{issued}, func() {
				for _, e := range issued {
					a.printf("%s\n  %s", e.ID, e.Text)
				}
			})
		}),
	}
	cmd.Flags().BoolVar(&evidence, "evidence", false, "show what each evidence id stands for")
	cmd.Flags().BoolVar(&transcript, "transcript", false, "print every agent's turns, as JSON")
	cmd.MarkFlagsMutuallyExclusive("evidence", "transcript")
	return cmd
}

func (a *app) show(ctx context.Context, s *session, id string) error {
	r, err := s.Run(ctx, id)
	if err != nil {
		return err
	}
	return a.printRun(ctx, s, r)
}

var statuses = []ledger.Status{ledger.Queued, ledger.Running, ledger.NeedsReview, ledger.Completed, ledger.Failed, ledger.Cancelled}

func (a *app) runsCommand() *cobra.Command {
	var query run.Query
	cmd := &cobra.Command{
		Use:     "runs",
		Short:   "List runs, newest first",
		Example: "  sutradhar runs --status failed",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			runs, err := s.Runs(ctx, query)
			if err != nil {
				return err
			}
			defer a.more(query.Page, len(runs), func() string { return runs[len(runs)-1].ID })
			return a.emit(struct {
				Runs []run.Run `json:"runs"`
			}{runs}, func() {
				var rows [][]string
				for _, r := range runs {
					rows = append(rows, []string{r.ID, s.clock(r.CreatedAt), string(r.Status), string(r.StopReason), strconv.Itoa(len(r.Briefs)), clip(r.Question, widestCell)})
				}
				a.list([]string{"Run", "Asked", "Status", "Stopped as", "Briefs", "Question"}, rows, `No runs. Try: sutradhar ask "What should we make next?"`)
			})
		}),
	}
	choiceFlag(cmd, &query.Status, "status", "only runs in this state", statuses...)
	pageFlags(cmd, &query.Page)
	return cmd
}

func (a *app) inboxCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "inbox",
		Short:   "List what waits for you",
		Example: "  sutradhar inbox",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			items, err := s.Inbox(ctx)
			if err != nil {
				return err
			}
			return a.emit(struct {
				Items []starter.Item `json:"items"`
			}{items}, func() {
				var rows [][]string
				for _, item := range items {
					due := ""
					if item.DueAt != nil {
						due = s.clock(*item.DueAt)
					}
					next := strings.Replace(item.Command, "sutradhar", a.command(), 1)
					rows = append(rows, []string{strings.ReplaceAll(string(item.Kind), "_", " "), item.Title, strconv.Itoa(item.Count), due, next})
				}
				a.list([]string{"Kind", "What", "Count", "Due", "Next"}, rows, "Nothing waits for you.")
			})
		}),
	}
}

func (a *app) eventsCommand() *cobra.Command {
	var follow bool
	cmd := &cobra.Command{
		Use:     "events RUN",
		Short:   "Print the events of a run or a job",
		Example: "  sutradhar events run-k3v9q2xd7a --follow --json",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			each := func(e ledger.Event) error { return a.printEvent(s, e) }
			if follow {
				_, err := s.Follow(ctx, args[0], starter.Following{Each: each})
				return err
			}
			events, err := s.Events(ctx, args[0], 0)
			for i := 0; i < len(events) && err == nil; i++ {
				err = each(events[i])
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&follow, "follow", false, "go on until it ends or waits for you")
	return cmd
}

func (a *app) printEvent(s *session, e ledger.Event) error {
	if a.json {
		return json.NewEncoder(a.out).Encode(e)
	}
	phase := "start"
	if e.Complete {
		phase = "done"
	}
	line := fmt.Sprintf("%4d  %s  %-12s %-5s %s %s", e.ID, e.At.In(s.Config.Zone).Format("15:04:05.000"), e.Agent, phase, words.English.Say("step."+string(e.Step)), e.Tool)
	if string(e.Data) != "{}" {
		line += "  " + clip(string(e.Data), 2*widestCell)
	}
	a.printf("%s", strings.TrimRight(line, " "))
	return nil
}
