package cli

import "github.com/spf13/cobra"

func (a *app) ingestCommands() []*cobra.Command    { return nil }
func (a *app) ingestJobCommands() []*cobra.Command { return nil }
