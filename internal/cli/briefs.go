package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/starter"
)

type briefList struct {
	Briefs []starter.Brief `json:"briefs"`
}

func (a *app) briefCommands() []*cobra.Command {
	var query brief.Query
	cmd := &cobra.Command{
		Use:     "briefs",
		Short:   "List briefs, show one for a designer, or settle one",
		Example: "  sutradhar briefs --status approved\n  sutradhar briefs show brief-k3v9q2xd7a-1",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			briefs, err := s.Briefs(ctx, query)
			if err != nil {
				return err
			}
			defer a.more(query.Page, len(briefs), func() string { return briefs[len(briefs)-1].ID })
			return a.printBriefs(briefs)
		}),
	}
	choiceFlag(cmd, &query.Status, "status", "only briefs in this state", brief.Statuses...)
	pageFlags(cmd, &query.Page)

	cmd.AddCommand(&cobra.Command{
		Use:     "show BRIEF",
		Short:   "Print a brief as text for a designer; with --json, all its versions",
		Example: "  sutradhar briefs show brief-k3v9q2xd7a-1",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			versions, err := s.BriefVersions(ctx, args[0])
			if err != nil {
				return err
			}
			a.note("Version %d, %s.", versions[0].Version, versions[0].Status)
			return a.emit(briefList{versions}, func() { a.printf("%s", versions[0].Text) })
		}),
	},
		a.settleCommand("done", brief.Done, "Mark approved briefs as delivered"),
		a.settleCommand("cancel", brief.Cancelled, "Cancel approved briefs, which opens their gaps again"))
	return []*cobra.Command{cmd}
}

func (a *app) settleCommand(verb string, status brief.Status, short string) *cobra.Command {
	return &cobra.Command{
		Use: verb + " BRIEF...", Short: short, Example: "  sutradhar briefs " + verb + " brief-k3v9q2xd7a-1", Args: cobra.MinimumNArgs(1),
		ValidArgsFunction: a.offer(briefIDs(brief.Approved)),
		RunE: a.reading(func(ctx context.Context, s *session, ids []string) error {
			var settled []starter.Brief
			for _, id := range ids {
				b, err := s.SettleBrief(ctx, id, status)
				if err != nil {
					return err
				}
				settled = append(settled, b)
			}
			return a.printBriefs(settled)
		}),
	}
}

func (a *app) printBriefs(briefs []starter.Brief) error {
	return a.emit(briefList{briefs}, func() {
		var rows [][]string
		for _, b := range briefs {
			live := fmt.Sprintf("%d/%d", b.Delivered, b.Count)
			if b.Released > 0 {
				live += fmt.Sprintf(", %d given up", b.Released)
			}
			rows = append(rows, []string{b.ID, string(b.Status), b.DueDate.String(), live, b.Title})
		}
		a.list([]string{"Brief", "Status", "Due", "Live", "What"}, rows, `No briefs. Try: sutradhar ask "What should we make next?"`)
	})
}
