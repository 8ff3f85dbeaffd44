// Package cli is the command line. It parses, calls the starter and prints.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/local"
)

// The exit statuses.
const (
	exitOK          = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// app is one invocation.
type app struct {
	in       io.Reader
	out, err io.Writer
	getenv   func(string) string
	environ  []string

	home, configFile string
	json             bool
	verbose          bool // print briefs in full
	printed          bool // a JSON document is on stdout already
	jsonLog          bool // stderr is a log of JSON records, which a line of text would break
	started          bool // the arguments were accepted, so an error is not about usage
}

// Main runs a command line and returns its exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills

	a := &app{in: os.Stdin, out: os.Stdout, err: os.Stderr, getenv: os.Getenv, environ: os.Environ()}
	slog.SetDefault(slog.New(slog.NewTextHandler(a.err, &slog.HandlerOptions{Level: slog.LevelError + 1})))
	root := a.root()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil:
		fmt.Fprintln(a.err, "Interrupted.")
		return exitInterrupted
	case !a.started:
		err = fault.New(fault.Invalid, "%w\nRun `%s --help` for usage.", err, cmd.CommandPath())
	}
	return a.fail(err)
}

func (a *app) fail(err error) int {
	code := fault.CodeOf(err)
	a.tell(slog.LevelError, "sutradhar: "+err.Error())
	if a.json && !a.printed {
		_ = a.emit(fault.BodyOf(err), nil)
	}
	if code == fault.Invalid || code == fault.NotFound {
		return exitUsage
	}
	return exitFailed
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "sutradhar",
		Short: "A Chief of Content & Product for a catalog of festival cards",
		Example: `  sutradhar demo
  sutradhar import assets cards.csv
  sutradhar ask "What should we make next?"`,
		Version:       config.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			a.started = err == nil
			return err
		},
	}
	root.SetIn(a.in)
	root.SetOut(a.out)
	root.SetErr(a.err)
	flags := root.PersistentFlags()
	flags.StringVar(&a.home, "home", "", "data `folder` (or SUTRADHAR_HOME)")
	flags.StringVar(&a.configFile, "config", "", "settings `file` (default: sutradhar.yaml in the home)")
	_ = root.MarkPersistentFlagDirname("home")
	flags.BoolVar(&a.json, "json", false, "print JSON on stdout")

	for _, group := range []struct {
		title    string
		commands [][]*cobra.Command
	}{
		{"Start", [][]*cobra.Command{{a.demoCommand()}, a.serviceCommands()}},
		{"Ask and decide", [][]*cobra.Command{a.runCommands(), a.verdictCommands(), a.briefCommands(), a.publishCommands(), {a.workCommand()}}},
		{"The catalog", [][]*cobra.Command{a.ingestCommands(), a.viewCommands(), a.lessonCommands()}},
		{"Operate", [][]*cobra.Command{a.ledgerCommands(), {a.doctorCommand()}, a.backupCommands(), a.accessCommands()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title + ":"})
		for _, commands := range group.commands {
			for _, cmd := range commands {
				cmd.GroupID = group.title
				root.AddCommand(cmd)
			}
		}
	}
	root.AddCommand(sweepCommand())
	a.assist(root)
	return root
}

// config reads the settings of the home that the command names.
func (a *app) config() (_ *config.Config, err error) {
	home := cmp.Or(a.home, a.getenv("SUTRADHAR_HOME"))
	if home == "" {
		// With both services given, the home holds nothing but optional settings.
		if home, err = local.DefaultHome(); err != nil && a.getenv("SUTRADHAR_DATABASE_URL") != "" && a.getenv("SUTRADHAR_TEMPORAL_ADDRESS") != "" {
			home = "/var/lib/sutradhar"
		} else if err != nil {
			return nil, err
		}
	}
	if home, err = filepath.Abs(home); err != nil {
		return nil, err
	}
	file := a.configFile
	if file != "" {
		if file, err = filepath.Abs(file); err != nil {
			return nil, err
		}
	}
	for _, advice := range config.Misspelt(a.environ) {
		a.note("%s", advice)
	}
	a.environ = nil // once is enough
	return config.Load(home, file, a.getenv)
}
