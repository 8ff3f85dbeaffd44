package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/starter"
)

func (a *app) publishCommands() []*cobra.Command {
	return []*cobra.Command{a.cardsCommand(), {
		Use:     "publish RUN|BRIEF|CARD...",
		Short:   "Make staged cards live, and wait until the view shows them",
		Example: "  sutradhar publish run-k3v9q2xd7a\n  sutradhar publish card-k3v9q2xd7a-1-001",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.writing(func(ctx context.Context, s *session, ids []string) error {
			cards, err := s.Publish(ctx, a.whoami(), ids...)
			if err != nil {
				return err
			}
			return a.printCards(cards, "Those cards are live already.")
		}),
	}}
}

func (a *app) cardsCommand() *cobra.Command {
	var query card.Query
	cmd := &cobra.Command{
		Use:     "cards [RUN|BRIEF]",
		Short:   "List the cards that a model made, trace one, or settle one",
		Example: "  sutradhar cards --state staged\n  sutradhar cards show card-k3v9q2xd7a-1-001",
		Args:    cobra.MaximumNArgs(1),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			query.Of = cmp.Or(args...)
			cards, err := s.ListCards(ctx, query)
			if err != nil {
				return err
			}
			defer a.more(query.Page, len(cards), func() string { return cards[len(cards)-1].ID })
			if slices.ContainsFunc(cards, func(c card.Card) bool { return c.State == card.Escalated || c.State == card.Vetoed }) {
				defer a.note("Next: %s cards show|accept|discard CARD", a.command())
			}
			return a.printCards(cards, "No cards. A model makes them for approved briefs when the settings say `production: model`.")
		}),
	}
	choiceFlag(cmd, &query.State, "state", "only cards in this state", card.States...)
	pageFlags(cmd, &query.Page)
	cmd.AddCommand(&cobra.Command{
		Use:     "show CARD",
		Short:   "Show a card's drafts and scorecards, and its brief, run and evidence",
		Example: "  sutradhar cards show card-k3v9q2xd7a-1-001",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			lineage, err := s.Card(ctx, args[0])
			if err != nil {
				return err
			}
			return a.emit(lineage, func() { a.printLineage(lineage) })
		}),
	},
		a.settleCardCommand("accept", "Stage escalated cards despite their scores", (*starter.Client).AcceptCard),
		a.settleCardCommand("discard", "Drop vetoed, escalated or staged cards, which opens their gaps again", (*starter.Client).DiscardCard))
	return cmd
}

func (a *app) settleCardCommand(verb, short string, settle func(*starter.Client, context.Context, string, string) (card.Card, error)) *cobra.Command {
	return &cobra.Command{
		Use: verb + " CARD...", Short: short, Example: "  sutradhar cards " + verb + " card-k3v9q2xd7a-1-001", Args: cobra.MinimumNArgs(1),
		RunE: a.writing(func(ctx context.Context, s *session, ids []string) error {
			var cards []card.Card
			for _, id := range ids {
				c, err := settle(s.Client, ctx, id, a.whoami())
				if err != nil {
					return err
				}
				cards = append(cards, c)
			}
			return a.printCards(cards, "")
		}),
	}
}

func (a *app) printCards(cards []card.Card, none string) error {
	return a.emit(struct {
		Cards []card.Card `json:"cards"`
	}{cards}, func() {
		var rows [][]string
		for _, c := range cards {
			score := "-"
			if c.Score != nil {
				score = fmt.Sprintf("%.2f", *c.Score)
			}
			rows = append(rows, []string{c.ID, string(c.State), score, c.Copy.Greeting, c.Reason})
		}
		a.list([]string{"Card", "State", "Score", "Greeting", "Why held"}, rows, none)
	})
}

func (a *app) printLineage(l starter.Lineage) {
	line := func(label, text string) {
		if text != "" {
			a.printf("%s: %s", label, text)
		}
	}
	c := l.Card
	line(c.ID, string(c.State))
	line("Why held", c.Reason)
	line("Settled by", c.SettledBy)
	line("Greeting", c.Copy.Greeting)
	line("Share text", c.Copy.ShareText)
	line("Alt text", c.Copy.AltText)
	line("Image prompt", c.Copy.ImagePrompt)
	line("Image", c.Image)
	for _, attempt := range l.Attempts {
		a.printf("\nDraft %d: %s", attempt.Number, attempt.Copy.Greeting)
		line("  Checks", strings.Join(attempt.Problems, " "))
		if s := attempt.Scorecard; s != nil {
			var marks []string
			for _, name := range slices.Sorted(maps.Keys(s.Criteria)) {
				marks = append(marks, fmt.Sprintf("%s %.2f", name, s.Criteria[name]))
			}
			a.printf("  Score: %.2f, %s, by rubric %s (%s)", s.Score, s.Tier, s.Rubric, strings.Join(marks, ", "))
			line("  Veto", s.Veto)
			line("  Critique", s.Critique)
		}
	}
	if b := l.Brief; b != nil {
		a.printf("\nBrief: %s, version %d: %s\nRun: %s: %s", b.ID, b.Version, b.Title, b.RunID, l.Question)
	}
	if d := l.Verdict; d != nil {
		a.printf("Verdict: %s, by %s on %s", d.Kind, d.By, d.Digest)
	}
	for _, e := range l.Evidence {
		a.printf("Evidence: [%s] %s", e.ID, e.Text)
	}
}
