package local

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/sutradhar/sutradhar/internal/fault"
)

const (
	startTimeout = 5 * time.Minute // long enough for Postgres to replay a full log after a crash
	killTimeout  = 10 * time.Second
	bindAttempts = 5
)

var errExited = errors.New("it exited")

// record describes the server that was started last.
type record struct {
	ports
	PID   int  `json:"pid"`
	Ready bool `json:"ready"`
}

// service is a server shared by the commands of one home, through three locks:
//
//	NAME.lock   held while starting, joining, leaving or stopping
//	NAME.users  shared by every command that uses the server
//	NAME.alive  held by the server's own processes, which inherit it
//
// Whether the server runs is thus never guessed from a process id, which may
// have been reused.
type service struct {
	name  string
	home  string
	usual int // its port, unless that is busy
	// uiPorts are those that its Web UI may have, if it has one.
	uiPorts []int
	// grace is how long the server may take to stop after an interrupt.
	grace time.Duration
	// command installs and initialises what it must, and returns the server, not started.
	command func(context.Context, ports) (*exec.Cmd, error)
	// ready succeeds once the server, whose output so far is log, can be used.
	ready func(ctx context.Context, at ports, log []byte) error
}

func (s service) file(ext string) string { return filepath.Join(runDir(s.home), s.name+ext) }

// hold makes sure that the server runs, and keeps it running until release.
func (s service) hold(ctx context.Context) (at ports, release func() error, err error) {
	users := flock.New(s.file(".users"))
	leave := func() error {
		if err := users.Unlock(); err != nil {
			return err
		}
		return s.stopIfUnused()
	}
	err = exclusively(ctx, s.file(".lock"), func() error {
		if err := users.RLock(); err != nil {
			return err
		}
		if at, err = s.ensure(ctx); err != nil {
			return errors.Join(err, leave())
		}
		return nil
	})
	return at, func() error { return exclusively(context.Background(), s.file(".lock"), leave) }, err
}

// revive starts the server again if it has died, on the ports that it had if they are free.
func (s service) revive(ctx context.Context) error {
	return exclusively(ctx, s.file(".lock"), func() error {
		if alive, err := held(s.file(".alive")); alive || err != nil {
			return err
		}
		slog.Warn("restarting a private service that died", "service", s.name, "log", s.file(".previous.log"))
		_, err := s.ensure(ctx)
		return err
	})
}

// sweep stops a server that nobody holds. It never waits for a command that is busy with it.
func (s service) sweep() error {
	lock := flock.New(s.file(".lock"))
	if ok, err := lock.TryLock(); !ok {
		return err
	}
	return errors.Join(s.stopIfUnused(), lock.Unlock())
}

func (s service) stopIfUnused() error {
	if used, err := held(s.file(".users")); used || err != nil {
		return err
	}
	return s.stop()
}

func (s service) ensure(ctx context.Context) (ports, error) {
	want := ports{Port: s.usual}
	if last, err := readJSON[record](s.file(".json")); err == nil {
		alive, err := held(s.file(".alive"))
		if err != nil {
			return ports{}, err
		}
		if alive && last.Ready && listening(last.Port) {
			return last.ports, nil
		}
		want = last.ports // commands that outlived the server still look for it there
	}
	for attempt := 1; ; attempt++ {
		if err := s.stop(); err != nil {
			return ports{}, err
		}
		at, err := s.start(ctx, want)
		// Another program can take a port between our choosing it and the server's binding it.
		if !errors.Is(err, errExited) || attempt == bindAttempts {
			return at, err
		}
		want = ports{}
	}
}

func (s service) start(ctx context.Context, want ports) (ports, error) {
	at, err := want.orFree(s.uiPorts)
	if err != nil {
		return at, err
	}
	cmd, err := s.command(ctx, at)
	if err != nil {
		return at, err
	}
	_ = os.Rename(s.file(".log"), s.file(".previous.log")) // there is none the first time
	if err := s.launch(cmd); err != nil {
		return at, fault.New(fault.Unavailable, "start %s: %w", s.name, err)
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	started := record{ports: at, PID: cmd.Process.Pid}
	if err := writeJSON(s.file(".json"), started); err != nil {
		return at, errors.Join(err, cmd.Process.Kill())
	}

	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, fmt.Errorf("not ready after %s", startTimeout))
	defer cancel()
	var log []byte
	err = poll(ctx, func() (bool, error) {
		gone := len(exited) > 0
		if log, err = os.ReadFile(s.file(".log")); err != nil {
			return false, err
		}
		if gone {
			return false, errExited
		}
		return s.ready(ctx, at, log) == nil, nil
	})
	if errors.Is(err, context.Canceled) {
		return at, err
	}
	if err != nil {
		return at, fault.New(fault.Unavailable, "start %s: %w; %s ends:\n%s", s.name, err, s.file(".log"), tail(log))
	}
	started.Ready = true
	return at, writeJSON(s.file(".json"), started)
}

// launch starts cmd so that it outlives this process and holds NAME.alive.
func (s service) launch(cmd *exec.Cmd) error {
	defer closeExtraFiles(cmd)
	log, err := os.OpenFile(s.file(".log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := detach(cmd, s.file(".alive")); err != nil {
		return err
	}
	return cmd.Start()
}

// stop ends the server, if it runs, and waits for the last of its processes.
func (s service) stop() error {
	ended := func() (bool, error) {
		alive, err := held(s.file(".alive"))
		return !alive, err
	}
	last, _ := readJSON[record](s.file(".json")) // without a record we can only wait
	for _, step := range []struct {
		signal os.Signal
		wait   time.Duration
	}{{os.Interrupt, s.grace}, {os.Kill, killTimeout}} {
		if gone, _ := ended(); !gone && last.PID > 0 {
			if p, err := os.FindProcess(last.PID); err == nil {
				_ = p.Signal(step.signal) // it may have ended meanwhile
				_ = p.Release()
			}
		}
		ctx, cancel := context.WithTimeout(context.Background(), step.wait)
		err := poll(ctx, ended)
		cancel()
		if err == nil {
			return os.RemoveAll(s.file(".json"))
		}
	}
	return fault.New(fault.Unavailable, "%s did not stop; end the processes that have %s open", s.name, s.file(".alive"))
}

func closeExtraFiles(cmd *exec.Cmd) {
	for _, f := range cmd.ExtraFiles {
		f.Close()
	}
}
