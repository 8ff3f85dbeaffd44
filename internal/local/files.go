package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"
)

const pollInterval = 5 * time.Millisecond

// exclusively runs fn while no other process or goroutine holds the lock at path.
func exclusively(ctx context.Context, path string, fn func() error) error {
	lock := flock.New(path)
	if _, err := lock.TryLockContext(ctx, pollInterval); err != nil {
		return fmt.Errorf("lock %s: %w", path, err)
	}
	return errors.Join(fn(), lock.Unlock())
}

// held reports whether anyone holds the lock at path. Asking takes the lock for a
// moment, so those who ask and those who take it must hold another lock meanwhile.
func held(path string) (bool, error) {
	lock := flock.New(path)
	free, err := lock.TryLock()
	if err != nil {
		return false, err
	}
	return !free, lock.Unlock()
}

// poll calls done until it reports true or fails, or ctx ends.
func poll(ctx context.Context, done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pollInterval):
		}
	}
}

// writeJSON replaces path in one step with a file that only its owner can read.
func writeJSON[T any](path string, v T) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func readJSON[T any](path string) (v T, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return v, err
	}
	err = json.Unmarshal(data, &v)
	return v, err
}

// tail returns the end of a program's output, where its complaint is.
func tail(output []byte) string {
	const keep = 1500
	return string(output[max(0, len(output)-keep):])
}
