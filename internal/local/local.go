// Package local runs a home's private Postgres and Temporal dev server, and
// installs them when the machine has none.
//
// The servers belong to no one command. Each command that needs one holds a
// shared file lock on it: the first starts it and the last stops it. The kernel
// drops the locks of a process that dies, so nothing is ever stale.
package local

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Options say which services of which home a command needs.
type Options struct {
	Home               string
	Postgres, Temporal bool
	FreePorts          bool      // leave the usual ports to other homes
	Progress           io.Writer // told of installations; may be nil
	// Sweeper is a command that calls Sweep. It is run if this process dies without
	// Close; with none, the services stay until the home's next Acquire.
	Sweeper []string
}

// Stack is one command's hold on a home's services. The fields of a service that
// was not asked for are empty.
type Stack struct {
	DatabaseURL     string
	TemporalAddress string
	// TemporalUI is the address of the Web UI, which no browser will open, or "" if it has none.
	TemporalUI string

	home     string
	mu       sync.Mutex
	releases []func() error
	services []service // those that it holds
	retire   func()    // stops the reviving, if that was started
	dismiss  func()    // ends the wait to run the sweeper, if there is one
}

// Acquire shares the home's running services and starts those that are missing.
// They run at least until Close; ctx bounds only the wait for them. A service that
// is not asked for, and that a killed command left running, is stopped.
func Acquire(ctx context.Context, o Options) (*Stack, error) {
	if (o.Postgres || o.Temporal) && runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		return nil, fault.New(fault.Unavailable, "the private services run on Linux and macOS only; "+
			"start docker-compose.yml with Docker, then set SUTRADHAR_DATABASE_URL and SUTRADHAR_TEMPORAL_ADDRESS")
	}
	home, err := filepath.Abs(o.Home)
	if err != nil {
		return nil, err
	}
	if err := makeHome(home); err != nil {
		if !o.Postgres && !o.Temporal {
			return &Stack{home: home}, nil // a container's home may be read-only, and then has nothing to stop
		}
		return nil, err
	}
	if o.Progress == nil {
		o.Progress = io.Discard
	}
	s := &Stack{home: home}
	if len(o.Sweeper) > 0 && (o.Postgres || o.Temporal) {
		if s.dismiss, err = watch(o.Sweeper); err != nil {
			return nil, err
		}
	}
	p := postgres{dir: filepath.Join(home, "postgres"), progress: o.Progress}
	t := temporal{dir: filepath.Join(home, "temporal"), progress: o.Progress}
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error {
		at, err := s.hold(ctx, p.service(), o.Postgres, o.FreePorts)
		if o.Postgres && err == nil {
			s.DatabaseURL, err = p.url(at)
		}
		return err
	})
	g.Go(func() error {
		at, err := s.hold(ctx, t.service(), o.Temporal, o.FreePorts)
		if o.Temporal {
			s.TemporalAddress = address(at.Port)
		}
		if at.UIPort != 0 {
			s.TemporalUI = address(at.UIPort)
		}
		return err
	})
	if err := g.Wait(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Stack) hold(ctx context.Context, svc service, wanted, freePorts bool) (ports, error) {
	svc.home = s.home
	if !wanted {
		return ports{}, svc.sweep()
	}
	if freePorts {
		svc.usual = 0
	}
	at, release, err := svc.hold(ctx)
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.services, s.releases = append(s.services, svc), append(s.releases, release)
	}
	return at, err
}

func (s *Stack) onClose(release func() error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.releases = append(s.releases, release)
}

// Close withdraws an announcement and lets go of the services. Those that no
// other command holds have ended when it returns. A second call does nothing.
func (s *Stack) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.retire != nil {
		s.retire()
	}
	var g errgroup.Group
	for _, release := range s.releases {
		g.Go(release)
	}
	err := g.Wait()
	if s.dismiss != nil {
		s.dismiss()
	}
	s.releases, s.dismiss = nil, nil
	return err
}

// Ready reports whether a home has a private database already.
func Ready(home string) bool {
	major, _ := dataMajor(filepath.Join(home, "postgres", "data"))
	return major > 0
}

// DefaultHome is the product's folder in the user's data directory.
func DefaultHome() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "sutradhar"), nil
	}
	dir, err := os.UserConfigDir() // where macOS and Windows keep data too
	if runtime.GOOS == "linux" {
		dir, err = os.UserHomeDir()
		dir = filepath.Join(dir, ".local", "share")
	}
	if err != nil {
		return "", fault.New(fault.Invalid, "find the data directory: %w; name one with --home or SUTRADHAR_HOME", err)
	}
	return filepath.Join(dir, "sutradhar"), nil
}

// runDir holds the locks and the records of what is running.
func runDir(home string) string { return filepath.Join(home, "run") }

func makeHome(home string) error {
	if err := os.MkdirAll(runDir(home), 0o700); err != nil {
		return fault.New(fault.Invalid, "use %s as the home: %w; choose another with --home", home, err)
	}
	return nil
}
