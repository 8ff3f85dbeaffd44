package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// operands returns the words that follow a command's name in its usage line, such
// as "RUN" or "[ITEM...]".
func operands(cmd *cobra.Command) []string {
	words := strings.Fields(cmd.Use)[1:]
	if i := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") }); i >= 0 {
		return words[:i]
	}
	return words
}

// explainArgs makes a command that refuses its arguments say what it takes, in
// place of how many.
func explainArgs(cmd *cobra.Command) {
	check := cmd.Args
	if check == nil {
		return
	}
	cmd.SuggestionsMinimumDistance = 2
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) == nil {
			return nil
		}
		name, takes := strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()+" "), strings.Join(operands(cmd), " ")
		if len(args) > 0 {
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return fmt.Errorf("%s has no command %q; did you mean %s?", name, args[0], near[0])
			}
		}
		if takes == "" {
			return fmt.Errorf("%s does not take %q. For example:\n%s", name, args[0], cmd.Example)
		}
		return fmt.Errorf("%s takes %s. For example:\n%s", name, takes, cmd.Example)
	}
}
