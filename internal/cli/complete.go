package cli

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/starter"
)

// completionTimeout is as long as anyone will wait after pressing Tab.
const completionTimeout = 3 * time.Second

// lister finds the values that a shell may offer. One that fails offers none.
type lister func(ctx context.Context, s *session) []cobra.Completion

// listers holds the ids that each placeholder of a usage line stands for.
var listers = map[string]lister{
	"RUN":   runIDs(""),
	"BRIEF": briefIDs(""),
	"JOB": func(ctx context.Context, s *session) []cobra.Completion {
		jobs, _ := s.Jobs(ctx, ledger.Query{})
		return described(jobs, func(j ledger.Job) (string, string) { return j.ID, j.Subject })
	},
	"CARD": func(ctx context.Context, s *session) []cobra.Completion {
		cards, _ := s.ListCards(ctx, card.Query{})
		return described(cards, func(c card.Card) (string, string) { return c.ID, c.Copy.Greeting })
	},
	"ITEM": func(ctx context.Context, s *session) []cobra.Completion {
		items, _ := s.ReviewItems(ctx, review.Query{Limit: ledger.DefaultLimit})
		return described(items, func(i review.Item) (string, string) { return i.ID, i.Summary })
	},
	"LESSON": func(ctx context.Context, s *session) []cobra.Completion {
		lessons, _ := s.Lessons(ctx, starter.Where{}, "")
		return described(lessons, func(l memory.Lesson) (string, string) { return l.ID, l.Text })
	},
}

func runIDs(status ledger.Status) lister {
	return func(ctx context.Context, s *session) []cobra.Completion {
		runs, _ := s.Runs(ctx, run.Query{Status: status})
		return described(runs, func(r run.Run) (string, string) { return r.ID, r.Question })
	}
}

func briefIDs(status brief.Status) lister {
	return func(ctx context.Context, s *session) []cobra.Completion {
		briefs, _ := s.Briefs(ctx, brief.Query{Status: status})
		return described(briefs, func(b starter.Brief) (string, string) { return b.ID, b.Title })
	}
}

func described[T any](items []T, describe func(T) (id, text string)) (offers []cobra.Completion) {
	for _, item := range items {
		id, text := describe(item)
		offers = append(offers, cobra.CompletionWithDesc(id, clip(oneLine(text), widestCell)))
	}
	return offers
}

// lookUp runs listers on the home's database. It makes no home and installs nothing.
func (a *app) lookUp(ctx context.Context, lists ...lister) (offers []cobra.Completion) {
	a.err = io.Discard
	cfg, err := a.config()
	if len(lists) == 0 || err != nil || cfg.DatabaseURL == "" && !local.Ready(cfg.Home) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	s, err := a.openWith(ctx, cfg, false)
	if err != nil {
		return nil
	}
	defer s.close()
	for _, list := range lists {
		offers = append(offers, list(ctx, s)...)
	}
	return offers
}

func (a *app) offer(list lister) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return a.lookUp(cmd.Context(), list), cobra.ShellCompDirectiveNoFileComp
	}
}

// completeOperand completes an argument from its place in the usage line, where a
// word in capitals is a placeholder and any other stands for itself.
func (a *app) completeOperand(cmd *cobra.Command, args []string, _ string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	words := operands(cmd)
	if len(words) == 0 || len(args) >= len(words) && !strings.Contains(words[len(words)-1], "...") {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var lists []lister
	for choice := range strings.SplitSeq(strings.Trim(words[min(len(args), len(words)-1)], "[.]"), "|") {
		switch {
		case choice == "FILE":
			return nil, cobra.ShellCompDirectiveDefault
		case listers[choice] != nil:
			lists = append(lists, listers[choice])
		case choice != strings.ToUpper(choice):
			offers = append(offers, choice)
		}
	}
	return append(offers, a.lookUp(cmd.Context(), lists...)...), cobra.ShellCompDirectiveNoFileComp
}

// completeAxis offers an axis's ids: the home's own, or else the built-in ones.
func (a *app) completeAxis(axis catalog.Axis) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		ids := a.lookUp(cmd.Context(), func(ctx context.Context, s *session) []cobra.Completion {
			t, err := s.Taxonomy(ctx)
			if err != nil {
				return nil
			}
			return t.IDs(axis)
		})
		if len(ids) == 0 {
			ids = catalog.Builtin().Taxonomy.IDs(axis)
		}
		return slices.Sorted(slices.Values(ids)), cobra.ShellCompDirectiveNoFileComp
	}
}

// assist gives a command, and those under it, completion and plain usage errors.
func (a *app) assist(cmd *cobra.Command) {
	explainArgs(cmd)
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = a.completeOperand
	}
	for _, axis := range catalog.Axes {
		_ = cmd.RegisterFlagCompletionFunc(string(axis), a.completeAxis(axis)) // it fails where there is no such flag
	}
	for _, sub := range cmd.Commands() {
		a.assist(sub)
	}
}
