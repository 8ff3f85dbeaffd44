package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/starter"
	"github.com/sutradhar/sutradhar/worker"
)

func (a *app) workCommand() *cobra.Command {
	var k asking
	var dir string
	work := a.writing(func(ctx context.Context, s *session, _ []string) (err error) {
		if k.Request, err = s.Work(ctx, k.Request, dir); err != nil {
			return err
		}
		stop, err := worker.Tree(s.Config, s.DB, s.Temporal, s.RunID(k.Request))
		if err != nil {
			return err
		}
		defer stop()
		return a.ask(ctx, s, k)
	})
	cmd := &cobra.Command{
		Use:     "work TASK --dir REPO",
		Short:   "Have an orchestrator, a worker and a reviewer carry out a task in a Git work tree",
		Example: `  sutradhar work "Add a Pongal template with a kolam border" --dir ../card-templates`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, err := a.config()
			if err != nil {
				return err
			}
			if _, err := starter.CheckWork(cmd.Context(), cfg, dir); err != nil {
				return err
			}
			return work(cmd, args)
		},
	}
	k.flags(cmd)
	cmd.Flags().StringVar(&dir, "dir", "", "the work tree's `folder`")
	_ = cmd.MarkFlagRequired("dir")
	_ = cmd.MarkFlagDirname("dir")
	return cmd
}
