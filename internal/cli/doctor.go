package cli

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/starter"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Check the database, Temporal, the worker, the registry and each model", Example: "  sutradhar doctor", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := a.config()
			if err != nil {
				return err
			}
			checks := a.examine(cmd.Context(), cfg)
			healthy := !slices.ContainsFunc(checks, func(c starter.Check) bool { return !c.OK })
			err = a.emit(struct {
				OK     bool            `json:"ok"`
				Checks []starter.Check `json:"checks"`
			}{healthy, checks}, func() {
				var rows [][]string
				for _, c := range checks {
					rows = append(rows, []string{c.Name, map[bool]string{true: "ok", false: "FAILED"}[c.OK], c.Detail})
				}
				a.table([]string{"Check", "Result", "Detail"}, rows)
			})
			if err == nil && !healthy {
				err = errors.New("a check failed")
			}
			return err
		},
	}
}

// examine starts no worker, so it resumes no work.
func (a *app) examine(ctx context.Context, cfg *config.Config) []starter.Check {
	s, err := a.openWith(ctx, cfg, false)
	if err != nil {
		return []starter.Check{starter.NewCheck("database", "", err)}
	}
	defer s.close()
	checks := []starter.Check{s.CheckDatabase(ctx), s.CheckRegistry()}

	private := cfg.TemporalAddress == ""
	stack, err := a.acquire(ctx, local.Options{Home: cfg.Home, Temporal: private})
	if err == nil {
		defer stack.Close()
		err = s.Connect(ctx, cmp.Or(cfg.TemporalAddress, stack.TemporalAddress), private, slog.Default())
	}
	if err != nil {
		checks = append(checks, starter.NewCheck("temporal", "", err))
	} else {
		checks = append(checks, s.CheckTemporal(ctx))
	}

	if served, _ := s.served(ctx); served || !private {
		checks = append(checks, s.CheckWorker(ctx))
	} else {
		checks = append(checks, starter.NewCheck("worker", "`up` is not running, so each command runs its own, and no schedule fires", nil))
	}
	return append(checks, s.CheckModels(ctx)...)
}
