package cli

import (
	"context"

	"github.com/spf13/cobra"
)

// printTaught shows, on stderr, what a run's veto taught.
func (a *app) printTaught(context.Context, *session, string) error { return nil }

func (a *app) lessonCommands() []*cobra.Command { return nil }
