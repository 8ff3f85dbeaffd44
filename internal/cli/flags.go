package cli

import (
	"cmp"
	"errors"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/starter"
)

// dateValue is a date as a flag.
type dateValue struct{ *date.Date }

func (d dateValue) Set(text string) error { return d.UnmarshalText([]byte(text)) }
func (dateValue) Type() string            { return "YYYY-MM-DD" }

func dateFlag(cmd *cobra.Command, d *date.Date, name, usage string) {
	cmd.Flags().Var(dateValue{d}, name, usage)
}

func asOfFlag(cmd *cobra.Command, d *date.Date) {
	dateFlag(cmd, d, "as-of", "plan as if it were this day")
}

// filterFlags adds --occasion, --locale, --deity and --theme.
func filterFlags(cmd *cobra.Command, f *catalog.Filter) {
	for _, axis := range catalog.Axes {
		cmd.Flags().StringSliceVar(f.At(axis), string(axis), nil, "only this "+string(axis)+", by id or `name`; repeat for several")
	}
}

func whereFlags(cmd *cobra.Command, w *starter.Where) {
	filterFlags(cmd, &w.Filter)
	asOfFlag(cmd, &w.AsOf)
}

// choiceFlag adds a string flag whose values the shell can complete.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...T) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	cmd.Flags().Var(choiceValue[T]{value}, name, usage+": "+strings.Join(words, ", "))
	completeFlag(cmd, name, words...)
}

func completeFlag(cmd *cobra.Command, name string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

type choiceValue[T ~string] struct{ value *T }

func (c choiceValue[T]) String() string { return string(*c.value) }
func (choiceValue[T]) Type() string     { return "string" }
func (c choiceValue[T]) Set(text string) error {
	*c.value = T(text)
	return nil
}

// limitValue is the length of a list as a flag.
type limitValue struct{ n *int }

func (l limitValue) String() string { return strconv.Itoa(*l.n) }
func (limitValue) Type() string     { return "int" }
func (l limitValue) Set(text string) (err error) {
	if *l.n, err = strconv.Atoi(text); err != nil || *l.n < 1 {
		return errors.New("give a whole number from 1 up")
	}
	return nil
}

func limitFlag(cmd *cobra.Command, limit *int, usual int) {
	*limit = usual
	cmd.Flags().Var(limitValue{limit}, "limit", "list at most this many")
}

func pageFlags(cmd *cobra.Command, p *ledger.Page) {
	limitFlag(cmd, &p.Limit, ledger.DefaultLimit)
	cmd.Flags().StringVar(&p.After, "after", "", "list those older than this `id`")
}

// more says how to get the next page, if this one was full.
func (a *app) more(p ledger.Page, count int, lastID func() string) {
	if count == p.Size() {
		a.note("There may be more; add --after %s.", lastID())
	}
}

// whoami names the person at the terminal, for the record of what they decide.
func (a *app) whoami() string {
	if u, err := user.Current(); err == nil && u.Username != "" {
		return u.Username
	}
	return cmp.Or(a.getenv("USER"), "cli")
}

// command returns how to call this program again on the same home.
func (a *app) command() string {
	program := os.Args[0]
	if strings.Contains(filepath.Dir(program), "go-build") {
		program = "go run ." // the binary that `go run` made will be gone
	} else {
		program = shellWord(program)
	}
	return program + a.homeFlags()
}

// homeFlags repeats --home and --config, each after a space.
func (a *app) homeFlags() (flags string) {
	if a.home != "" {
		flags += " --home " + shellWord(a.home)
	}
	if a.configFile != "" {
		flags += " --config " + shellWord(a.configFile)
	}
	return flags
}
