package local

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Up says where a running `up` can be reached.
type Up struct {
	ConsoleURL      string `json:"console_url"`
	Token           string `json:"token"`
	TemporalAddress string `json:"temporal_address"`
	TemporalUIURL   string `json:"temporal_ui_url"`
	DatabaseURL     string `json:"database_url"`
}

// Claim refuses a second `up` at once, before the first has anything to announce.
// It holds until it is closed.
func Claim(home string) (io.Closer, error) {
	if err := makeHome(home); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(runDir(home), "up.claim"))
	return lock, lockUp(lock, home)
}

func lockUp(lock *flock.Flock, home string) error {
	if ok, err := lock.TryLock(); ok || err != nil {
		return err
	}
	return fault.New(fault.Conflict, "`sutradhar up` is already running in %s; `sutradhar status` says where to reach it", home)
}

// Announce makes this process the home's `up` until Close, and so the one that
// restarts a service that dies. It fails with fault.Conflict while there is one already.
func (s *Stack) Announce(up Up) error {
	base := filepath.Join(runDir(s.home), "up")
	alive := flock.New(base + ".alive")
	err := exclusively(context.Background(), base+".lock", func() error {
		if err := lockUp(alive, s.home); err != nil {
			return err
		}
		return writeJSON(base+".json", up)
	})
	if err != nil {
		return errors.Join(err, alive.Unlock())
	}
	s.onClose(func() error {
		return exclusively(context.Background(), base+".lock", func() error {
			return errors.Join(os.Remove(base+".json"), alive.Unlock())
		})
	})
	s.keepAlive()
	return nil
}

const reviveInterval = time.Second

func (s *Stack) keepAlive() {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, cancel := context.WithCancel(context.Background())
	var keepers sync.WaitGroup
	s.retire = func() {
		cancel()
		keepers.Wait()
	}
	for _, svc := range s.services {
		keepers.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case <-time.After(reviveInterval):
				}
				if err := svc.revive(ctx); err != nil && ctx.Err() == nil {
					slog.Error("could not restart a private service", "service", svc.name, "error", err)
				}
			}
		})
	}
}

// Running returns what the home's `up` announced, if it still runs. It starts
// nothing, and does not create the home.
func Running(home string) (up Up, running bool, err error) {
	base := filepath.Join(runDir(home), "up")
	if _, err := os.Stat(base + ".json"); errors.Is(err, fs.ErrNotExist) {
		return Up{}, false, nil
	}
	err = exclusively(context.Background(), base+".lock", func() error {
		if running, err = held(base + ".alive"); running {
			up, err = readJSON[Up](base + ".json")
		}
		return err
	})
	return up, running, err
}
