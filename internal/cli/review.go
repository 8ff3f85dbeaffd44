package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/review"
)

type reviewItems struct {
	Items []review.Item `json:"items"`
}

func (a *app) reviewCommand() *cobra.Command {
	var query review.Query
	cmd := &cobra.Command{
		Use:     "review",
		Short:   "List and decide what imports have raised",
		Example: "  sutradhar review --kind unknown_value\n  sutradhar review accept rev-5d41402abc4b --as diwali",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			items, err := s.ReviewItems(ctx, query)
			if err != nil {
				return err
			}
			return a.emit(reviewItems{items}, func() {
				var rows [][]string
				for _, item := range items {
					question := item.Summary
					if len(item.Choices) > 0 {
						question += ". Accept to " + item.Proposal
					}
					rows = append(rows, []string{item.ID, string(item.Kind), question})
				}
				a.list([]string{"Item", "Kind", "Question"}, rows, "Nothing to review.")
				if len(items) > 0 && len(items) == query.Limit {
					a.note("There may be more; narrow with --kind, or raise --limit.")
				}
			})
		}),
	}
	choiceFlag(cmd, &query.Kind, "kind", "only items of this kind", review.Kinds...)
	choiceFlag(cmd, &query.Status, "status", "items in this state instead of open ones", review.Open, review.Accepted, review.Dismissed)
	limitFlag(cmd, &query.Limit, ledger.DefaultLimit)

	cmd.AddCommand(a.decideCommand("accept", "Do what items propose", true), a.decideCommand("dismiss", "Leave things as they are, and do not ask again", false),
		&cobra.Command{
			Use: "show ITEM", Short: "Show an item with its evidence", Example: "  sutradhar review show rev-5d41402abc4b", Args: cobra.ExactArgs(1),
			RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
				item, err := s.ReviewItem(ctx, args[0])
				if err != nil {
					return err
				}
				return a.emit(item, func() { a.printReviewItem(item) })
			}),
		},
		&cobra.Command{
			Use: "scan", Short: "Search the catalog for questions now, and wait", Example: "  sutradhar review scan", Args: cobra.NoArgs,
			RunE: a.writing(func(ctx context.Context, s *session, _ []string) error {
				jobs, err := s.Scan(ctx)
				if err != nil {
					return err
				}
				return a.emit(struct {
					Jobs []ledger.Job `json:"jobs"`
				}{jobs}, func() { a.printJobs(s, jobs...) })
			}),
		})
	return cmd
}

func (a *app) printReviewItem(item review.Item) {
	a.printf("%s (%s, %s): %s", item.ID, item.Kind, item.Status, item.Summary)
	for _, line := range item.Evidence {
		a.printf("  %s", line)
	}
	if item.Status != review.Open {
		return
	}
	accept := a.command() + " review accept " + item.ID
	if item.NeedsChoice() {
		accept += " --as ID"
	}
	a.printf("\nTo %s:\n  %s", item.Proposal, accept)
	if len(item.Choices) > 1 {
		a.printf("--as picks another of: %s", strings.Join(item.Choices[1:], ", "))
	}
}

func (a *app) decideCommand(verb, short string, accept bool) *cobra.Command {
	var kind review.Kind
	var as string
	cmd := &cobra.Command{
		Use: verb + " [ITEM...]", Short: short,
		Example: "  sutradhar review " + verb + " rev-5d41402abc4b\n  sutradhar review " + verb + " --kind outlier",
		RunE: a.writing(func(ctx context.Context, s *session, ids []string) error {
			if (len(ids) == 0) == (kind == "") {
				return fault.New(fault.Invalid, "name the items, or else all of one kind with --kind")
			}
			if kind != "" {
				items, err := s.ReviewItems(ctx, review.Query{Kind: kind})
				if err != nil {
					return err
				}
				for _, item := range items {
					if !accept || as != "" || !item.NeedsChoice() {
						ids = append(ids, item.ID)
					}
				}
			}
			decisions := make([]review.Decision, len(ids))
			for i, id := range ids {
				decisions[i] = review.Decision{ID: id, Accept: accept, As: as, By: a.whoami()}
			}
			items, err := s.Review(ctx, decisions...)
			if err != nil {
				return err
			}
			return a.emit(reviewItems{items}, func() {
				var rows [][]string
				for _, item := range items {
					rows = append(rows, []string{item.ID, string(item.Status), item.Choice, item.Summary})
				}
				a.list([]string{"Item", "Decision", "As", "Question"}, rows, "No open item of that kind can be decided so.")
			})
		}),
	}
	choiceFlag(cmd, &kind, "kind", "every open item of this kind", review.Kinds...)
	if accept {
		cmd.Flags().StringVar(&as, "as", "", "another choice than the suggested one: a taxonomy id, an asset to keep, or a date")
	}
	return cmd
}
