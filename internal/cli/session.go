package cli

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/starter"
	"github.com/sutradhar/sutradhar/worker"
)

// session is a command's hold on its home's services.
type session struct {
	*starter.Client
	stack  *local.Stack
	worker *worker.Worker // this command's own, when nothing else polls
}

// action is the body of a command.
type action func(ctx context.Context, s *session, args []string) error

// reading runs a command that needs only Postgres, and so resumes no paid work.
func (a *app) reading(fn action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, err := a.open(cmd.Context(), false)
		if err != nil {
			return err
		}
		defer s.close()
		return fn(cmd.Context(), s, args)
	}
}

// writing runs a command that needs a worker. With no `up`, it runs one itself, and
// stays for the upkeep that the command causes.
func (a *app) writing(fn action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		s, err := a.open(ctx, true)
		if err != nil {
			return err
		}
		defer s.close()
		if err := a.ensureWorker(ctx, s); err != nil {
			return err
		}
		if s.worker != nil {
			defer s.CloseExpired(ctx)
		}
		if err := fn(ctx, s, args); err != nil || s.worker == nil {
			return err
		}
		indexing, err := s.Settle(ctx)
		if indexing {
			a.note("The search index is still catching up; `sutradhar refresh` or `sutradhar up` finishes it.")
		}
		if err != nil && ctx.Err() == nil {
			a.note("The command is done, but the upkeep after it failed: %v", err)
			return nil
		}
		return err
	}
}

// open starts or joins the services that the settings do not replace.
func (a *app) open(ctx context.Context, temporal bool) (*session, error) {
	cfg, err := a.config()
	if err != nil {
		return nil, err
	}
	return a.openWith(ctx, cfg, temporal)
}

func (a *app) openWith(ctx context.Context, cfg *config.Config, temporal bool) (_ *session, err error) {
	private := cfg.TemporalAddress == ""
	s := &session{}
	s.stack, err = a.acquire(ctx, local.Options{Home: cfg.Home, Postgres: cfg.DatabaseURL == "", Temporal: temporal && private})
	if err != nil {
		return nil, err
	}
	if s.Client, err = starter.Open(ctx, cfg, cmp.Or(string(cfg.DatabaseURL), s.stack.DatabaseURL)); err != nil {
		return nil, errors.Join(err, s.stack.Close())
	}
	if temporal {
		if err := s.Connect(ctx, cmp.Or(cfg.TemporalAddress, s.stack.TemporalAddress), private, slog.Default()); err != nil {
			s.close()
			return nil, err
		}
	}
	return s, nil
}

// acquire holds private services, which stop with their last command even if that is killed.
func (a *app) acquire(ctx context.Context, o local.Options) (*local.Stack, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	o.Progress, o.Sweeper = a.err, []string{self, "sweep", o.Home}
	return local.Acquire(ctx, o)
}

func sweepCommand() *cobra.Command {
	return &cobra.Command{
		Use: "sweep HOME", Short: "Stop the private services that a killed command left", Hidden: true, Args: cobra.ExactArgs(1),
		Example: "  sutradhar sweep ~/.local/share/sutradhar",
		RunE:    func(_ *cobra.Command, args []string) error { return local.Sweep(args[0]) },
	}
}

// ensureWorker starts a worker for this command, unless one that stays is there. It
// first waits out other commands that have other models, since workers share their
// task queues and would take each other's turns.
func (a *app) ensureWorker(ctx context.Context, s *session) error {
	for waited := false; ; waited = true {
		if served, err := s.served(ctx); err != nil || served {
			return err
		}
		others, err := run.Workers(ctx, s.DB)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(others, func(w run.Worker) bool { return !slices.Equal(w.Models, s.Config.ModelNames()) }) {
			return s.startWorker(ctx)
		}
		if !waited {
			a.note("Waiting for another command, which runs with other models.")
		}
		time.Sleep(200 * time.Millisecond)
	}
}

// served reports whether a worker that stays, from `up` or `worker`, is there to
// take this command's work.
func (s *session) served(ctx context.Context) (bool, error) {
	pids, err := run.Standing(ctx, s.DB)
	if s.Config.TemporalAddress == "" {
		// A private Temporal's workers are on this machine, so one that was killed is known at once.
		pids = slices.DeleteFunc(pids, func(pid int) bool {
			process, err := os.FindProcess(pid)
			return err != nil || errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
		})
	}
	return len(pids) > 0, err
}

func (s *session) startWorker(ctx context.Context) (err error) {
	s.worker, err = worker.Start(ctx, s.Config, s.DB, s.Tools, s.Temporal)
	return err
}

func (s *session) close() {
	if s.worker != nil {
		s.worker.Stop()
	}
	s.Close()
	if err := s.stack.Close(); err != nil {
		slog.Error("stop the local services", "error", err)
	}
}

// clock writes a time in the configured zone.
func (s *session) clock(t time.Time) string { return t.In(s.Config.Zone).Format("2006-01-02 15:04") }
