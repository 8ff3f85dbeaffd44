package cli

import (
	"context"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
)

const (
	demoAssets   = 3000
	demoQuestion = "What should we make next?"
)

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "demo",
		Short:   "Try it on a synthetic catalog, in a home of its own",
		Example: "  sutradhar demo",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return a.enterDemo() },
		RunE: a.writing(func(ctx context.Context, s *session, _ []string) error {
			if err := a.loadDemo(ctx, s); err != nil {
				return err
			}
			a.note("Asking: %s", demoQuestion)
			if err := a.ask(ctx, s, asking{Request: run.Request{Question: demoQuestion}}); err != nil {
				return err
			}
			a.note("\nThen go on:\n  %[1]s ask \"Which themes are shared most in Hindi?\"\n  %[1]s gaps\n  %[1]s up    # the console, and Temporal's Web UI", a.command())
			return nil
		}),
	}
}

// enterDemo points the command at the demo's home. The user's own home, settings,
// database and models are all left out of it.
func (a *app) enterDemo() error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	if a.getenv("SUTRADHAR_DATABASE_URL")+a.getenv("SUTRADHAR_TEMPORAL_ADDRESS") != "" {
		a.note("The demo ignores SUTRADHAR_DATABASE_URL and SUTRADHAR_TEMPORAL_ADDRESS; unset them before the commands that it prints.")
	}
	if a.home+a.configFile != "" {
		a.note("The demo has a home of its own, and ignores --home and --config.")
	}
	a.home, a.configFile, a.getenv = filepath.Join(cache, "sutradhar", "demo"), "", func(string) string { return "" }
	return nil
}

// loadDemo loads the sample, and withdraws what an earlier demo left waiting.
func (a *app) loadDemo(ctx context.Context, s *session) error {
	waiting, err := s.Runs(ctx, run.Query{Status: ledger.NeedsReview})
	if err != nil {
		return err
	}
	for _, r := range waiting {
		if r.Question == demoQuestion {
			if _, err := s.Cancel(ctx, r.ID); err != nil {
				a.note("Could not withdraw %s: %v", r.ID, err)
			}
		}
	}
	a.note("Loading %d synthetic cards, with invented shares, into %s", demoAssets, a.home)
	return s.LoadSample(ctx, demoAssets)
}
