package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/console"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/internal/mcp"
	"github.com/sutradhar/sutradhar/internal/run"
)

const (
	usualPort           = 8484
	usualTemporalUIPort = 8233
)

// roles says what a process that stays does. `up` has both roles.
type roles struct {
	work, serve bool
	demo        bool
}

func (r roles) up() bool { return r.work && r.serve }

func (a *app) serviceCommands() []*cobra.Command {
	standing := func(r *roles, use, short, example string) *cobra.Command {
		return &cobra.Command{
			Use: use, Short: short, Example: example, Args: cobra.NoArgs,
			RunE: func(cmd *cobra.Command, _ []string) error {
				// Being told to stop is how these commands end, also while they start.
				if err := a.stand(cmd.Context(), *r); cmd.Context().Err() == nil {
					return err
				}
				return nil
			},
		}
	}
	all := &roles{work: true, serve: true}
	up := standing(all, "up", "Run the database, Temporal, the worker, the schedules and the console", "  sutradhar up\n  sutradhar up --demo")
	up.Flags().BoolVar(&all.demo, "demo", false, "use the synthetic catalog, in the demo's own home")
	return []*cobra.Command{
		up,
		standing(&roles{work: true}, "worker", "Run a worker and the schedules alone", "  sutradhar worker"),
		standing(&roles{serve: true}, "serve", "Serve the console, the API and MCP alone", "  SUTRADHAR_LISTEN=0.0.0.0:8484 sutradhar serve"),
		a.statusCommand(),
	}
}

// stand runs until ctx ends. A second `up`, or a busy address, is refused before any service starts.
func (a *app) stand(ctx context.Context, r roles) error {
	if r.demo {
		if err := a.enterDemo(); err != nil {
			return err
		}
	}
	a.logToStderr()
	cfg, err := a.config()
	if err != nil {
		return err
	}
	var owner string
	if r.up() {
		lock, err := local.Claim(cfg.Home)
		if err != nil {
			return err
		}
		defer lock.Close()
		if owner, err = access.OwnerSecret(cfg.Home); err != nil {
			return err
		}
	}
	var listener net.Listener
	if r.serve {
		if listener, err = listen(cfg); err != nil {
			return err
		}
		defer listener.Close()
		cfg.PublicURL = cmp.Or(cfg.PublicURL, localURL(listener))
	}

	s, err := a.openWith(ctx, cfg, true)
	if err != nil {
		return err
	}
	defer s.close()
	guard, err := api.NewGuard(s.Client, owner)
	if err != nil {
		return err
	}
	if r.serve && s.stack.TemporalUI != "" {
		stop, err := serveTemporalUI(ctx, s, guard)
		if err != nil {
			return err
		}
		defer stop()
	}
	stop, err := a.observe(ctx, s)
	if err != nil {
		return err
	}
	defer stop()
	if r.work {
		if err := a.standWorker(ctx, s, r.demo); err != nil {
			return err
		}
	}

	switch {
	case r.up():
		if err := a.announce(s, localURL(listener), owner); err != nil {
			return err
		}
	case r.serve:
		a.note("Serving %s. `%s tokens create NAME --role approver` makes a token to sign in with.", cfg.PublicURL, a.command())
	default:
		a.note("The worker is polling.")
		<-ctx.Done()
		return nil
	}
	mux := http.NewServeMux()
	api.Register(mux, guard)
	console.Register(mux, guard, s.Client)
	mcp.Register(mux, guard, s.Client)
	return api.Serve(ctx, listener, guard.Wrap(mux))
}

func listen(cfg *config.Config) (net.Listener, error) {
	if cfg.Listen == "" {
		return local.Listen("127.0.0.1", usualPort)
	}
	l, err := net.Listen("tcp", cfg.Listen)
	if err != nil {
		return nil, fault.New(fault.Invalid, "%w; set `listen` to a free address such as 127.0.0.1:%d", err, usualPort)
	}
	return l, nil
}

// serveTemporalUI lets this machine's browser reach the private Temporal's Web UI.
func serveTemporalUI(ctx context.Context, s *session, guard *api.Guard) (stop func(), err error) {
	listener, err := local.Listen("127.0.0.1", usualTemporalUIPort)
	if err != nil {
		return nil, err
	}
	s.Config.TemporalUIURL = cmp.Or(s.Config.TemporalUIURL, localURL(listener))
	ctx, stop = context.WithCancel(ctx)
	go func() {
		if err := api.Serve(ctx, listener, guard.Proxy(s.stack.TemporalUI)); err != nil {
			slog.Error("Temporal's Web UI is no longer served", "error", err)
		}
	}()
	return stop, nil
}

// localURL returns where this machine reaches a listener.
func localURL(l net.Listener) string {
	address := *l.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + address.String()
}

// standWorker starts a worker that stays. The demo gets a proposal to open on.
func (a *app) standWorker(ctx context.Context, s *session, demo bool) error {
	if err := s.startWorker(ctx); err != nil {
		return err
	}
	if demo {
		if err := a.loadDemo(ctx, s); err != nil {
			return err
		}
		if _, err := s.Ask(ctx, run.Request{Question: demoQuestion}); err != nil {
			return err
		}
	}
	return s.worker.Stand(ctx)
}

func (a *app) announce(s *session, consoleURL, token string) error {
	up := local.Up{
		ConsoleURL: consoleURL, Token: token, TemporalUIURL: s.Config.TemporalUIURL,
		TemporalAddress: cmp.Or(s.Config.TemporalAddress, s.stack.TemporalAddress),
		DatabaseURL:     cmp.Or(string(s.Config.DatabaseURL), s.stack.DatabaseURL),
	}
	if err := s.stack.Announce(up); err != nil {
		return err
	}
	entrance := signInLink(consoleURL, token)
	if !a.watched() { // the owner's token stays out of logs
		entrance = fmt.Sprintf("%s, with the link that `%s status` prints", consoleURL, a.command())
	}
	a.note("%s\nCtrl-C stops it.", whereabouts(s.Config, up, entrance))
	return nil
}

// signInLink keeps the token in the fragment, which a browser sends to no server or proxy log.
func signInLink(base, token string) string { return base + "/signin#" + token }

func whereabouts(cfg *config.Config, up local.Up, entrance string) string {
	text := fmt.Sprintf("Running in %s.\n  Sign in:   %s\n  Temporal:  %s", cfg.Home, entrance, up.TemporalAddress)
	if up.TemporalUIURL != "" {
		text += ", with its Web UI at " + up.TemporalUIURL
	}
	return text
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
				if running {
					a.printf("%s", whereabouts(cfg, up, signInLink(up.ConsoleURL, up.Token)))
				} else {
					a.printf("Not running in %s. Start it with `%s up`.", cfg.Home, a.command())
				}
			})
		},
	}
}
