package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/search"
	"github.com/sutradhar/sutradhar/internal/words"
	"github.com/sutradhar/sutradhar/starter"
)

func (a *app) searchCommand() *cobra.Command {
	var where starter.Where
	var limit int
	cmd := &cobra.Command{
		Use:     "search QUERY",
		Short:   "Find cards by their words, in any script",
		Example: "  sutradhar search deepavali lamp --locale ta --limit 5",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			results, err := s.Search(ctx, where, strings.Join(args, " "), limit)
			if err != nil {
				return err
			}
			if behind := words.Number(results.Behind); results.Behind > 0 {
				if results.Behind == search.MaxBehind {
					behind += " or more"
				}
				defer a.note("The index is behind by %s cards, so matches may be missing; `%s refresh` catches it up.", behind, a.command())
			}
			return a.emit(results, func() {
				var rows [][]string
				for _, hit := range results.Hits {
					match := "near"
					if hit.Matched {
						match = "words"
					}
					rows = append(rows, []string{hit.ID, fmt.Sprintf("%.2f", hit.Score), match, hit.Status, hit.Occasion, hit.Locale, clip(hit.Title, widestCell)})
				}
				a.list([]string{"Id", "Score", "Match", "Status", "Occasion", "Language", "Title"}, rows, emptyCatalog)
			})
		}),
	}
	filterFlags(cmd, &where.Filter)
	limitFlag(cmd, &limit, search.DefaultLimit)
	return cmd
}
