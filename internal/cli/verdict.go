package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
)

func (a *app) verdictCommands() []*cobra.Command {
	return []*cobra.Command{
		a.verdictCommand(brief.Approve, "Approve a proposal's briefs: all, some, or edited", `  sutradhar approve run-k3v9q2xd7a
  sutradhar approve run-k3v9q2xd7a --only brief-k3v9q2xd7a-1 --count brief-k3v9q2xd7a-1=4`),
		a.verdictCommand(brief.Reject, "Reject a proposal", `  sutradhar reject run-k3v9q2xd7a --note "Too formal for our audience"
  sutradhar reject run-k3v9q2xd7a --no-lesson`),
		a.verdictCommand(brief.Revise, "Send a proposal back with a note, for another round", `  sutradhar revise run-k3v9q2xd7a --note "Only the family theme"`),
		a.verdictCommand(brief.Veto, "Veto briefs as culturally wrong, so that they are not proposed again", `  sutradhar veto run-k3v9q2xd7a --only brief-k3v9q2xd7a-2 --note "Not how we show Surya"`),
	}
}

func (a *app) verdictCommand(kind brief.Kind, short, example string) *cobra.Command {
	v := brief.Verdict{Kind: kind}
	var counts, directions []string
	cmd := &cobra.Command{
		Use: string(kind) + " RUN", Short: short, Example: example, Args: cobra.ExactArgs(1),
		ValidArgsFunction: a.offer(runIDs(ledger.NeedsReview)),
		PreRunE: func(*cobra.Command, []string) (err error) {
			if v.Edits, err = parseEdits(counts, directions); err == nil {
				err = v.Validate()
			}
			if err != nil {
				return fault.New(fault.Invalid, "%w", err)
			}
			return nil
		},
		RunE: a.writing(func(ctx context.Context, s *session, args []string) error {
			id := args[0]
			if _, err := s.Run(ctx, id); err != nil {
				return err
			}
			before, err := s.Events(ctx, id, 0)
			if err != nil {
				return err
			}
			if _, err := s.Decide(ctx, id, v, ""); err != nil {
				return err
			}
			if err := a.follow(ctx, s, id, before[len(before)-1].ID); err != nil || kind != brief.Veto {
				return err
			}
			return a.printTaught(ctx, s, id)
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&v.Note, "note", "", "why; it is recorded with the verdict")
	flags.StringVar(&v.Digest, "digest", "", "count only if the proposal still has this digest")
	flags.StringSliceVar(&v.Only, "only", nil, "only this `brief`; repeat for several")
	_ = cmd.RegisterFlagCompletionFunc("only", a.offer(briefIDs(brief.Proposed)))
	flags.StringVar(&v.By, "by", a.whoami(), "who decides")
	if kind != brief.Veto {
		flags.BoolVar(&v.NoLesson, "no-lesson", false, `"not now": learn nothing from this`)
	}
	if kind == brief.Approve {
		flags.StringArrayVar(&counts, "count", nil, "change a count, as `BRIEF=N`")
		flags.StringArrayVar(&directions, "direction", nil, "replace a direction, as `BRIEF=TEXT`")
	}
	return cmd
}

func parseEdits(counts, directions []string) (edits []brief.Edit, err error) {
	for _, pair := range counts {
		id, text, _ := strings.Cut(pair, "=")
		count, err := strconv.Atoi(text)
		if err != nil || count < 1 {
			return nil, fault.New(fault.Invalid, "--count takes BRIEF=N with N from 1, not %q; to drop a brief, leave it out of --only", pair)
		}
		edits = append(edits, brief.Edit{Brief: id, Count: count})
	}
	for _, pair := range directions {
		id, text, _ := strings.Cut(pair, "=")
		if strings.TrimSpace(text) == "" {
			return nil, fault.New(fault.Invalid, "--direction takes BRIEF=TEXT, not %q", pair)
		}
		edits = append(edits, brief.Edit{Brief: id, Direction: text})
	}
	return edits, nil
}
