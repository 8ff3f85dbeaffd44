package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/local"
)

func (a *app) serviceCommands() []*cobra.Command {
	return []*cobra.Command{{
		Use: "up", Short: "Run the database, Temporal, the worker, the schedules and the console", Example: "  sutradhar up", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.stand(cmd.Context()) },
	}, {
		Use: "worker", Short: "Run a worker alone", Example: "  sutradhar worker", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.stand(cmd.Context()) },
	}, a.statusCommand()}
}

func (a *app) stand(ctx context.Context) error {
	a.logToStderr()
	s, err := a.open(ctx, true)
	if err != nil {
		return err
	}
	defer s.close()
	stop, err := a.observe(ctx, s)
	if err != nil {
		return err
	}
	defer stop()
	if err := s.startWorker(ctx); err != nil {
		return err
	}
	if err := s.worker.Stand(ctx); err != nil {
		return err
	}
	up := local.Up{
		TemporalAddress: cmp.Or(s.Config.TemporalAddress, s.stack.TemporalAddress),
		TemporalUIURL:   cmp.Or(s.Config.TemporalUIURL, s.stack.TemporalUIURL),
		DatabaseURL:     cmp.Or(string(s.Config.DatabaseURL), s.stack.DatabaseURL),
	}
	if err := s.stack.Announce(up); err != nil {
		return err
	}
	a.note("Running. Temporal's Web UI is at %s.", up.TemporalUIURL)
	<-ctx.Done()
	return nil
}

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status", Short: "Say whether `up` is running, and where", Example: "  sutradhar status --json", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			cfg, err := a.config()
			if err != nil {
				return err
			}
			up, running, err := local.Running(cfg.Home)
			if err != nil {
				return err
			}
			return a.emit(struct {
				Running bool `json:"running"`
				local.Up
			}{running, up}, func() {
				if !running {
					a.printf("Not running in %s. Start it with `sutradhar up`.", cfg.Home)
					return
				}
				a.printf("Running in %s.\nConsole: %s\nTemporal: %s\nTemporal's Web UI: %s", cfg.Home, up.ConsoleURL, up.TemporalAddress, up.TemporalUIURL)
			})
		},
	}
}
