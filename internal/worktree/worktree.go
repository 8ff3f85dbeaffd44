// Package worktree tells whether a Git work tree has changed, and keeps two agents
// from being in one at once. It never writes to the repository.
package worktree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Root returns the top folder of the work tree that dir is in.
func Root(ctx context.Context, dir string) (string, error) {
	root, err := git(ctx, dir, "rev-parse", "--show-toplevel")
	if _, refused := errors.AsType[*exec.ExitError](err); refused && ctx.Err() == nil {
		return "", fault.New(fault.Invalid, "%s is not in a Git work tree; name a folder that is, or run `git init` there (%w)", dir, err)
	}
	return root, err
}

// Lock waits until nobody else, in any process, holds the work tree that dir is in.
// The lock is on the top folder itself, and ends with the process that holds it.
func Lock(ctx context.Context, dir string) (unlock func() error, err error) {
	root, err := Root(ctx, dir)
	if err != nil {
		return nil, err
	}
	lock := flock.New(root, flock.SetFlag(os.O_RDONLY))
	if _, err := lock.TryLockContext(ctx, 25*time.Millisecond); err != nil {
		return nil, fmt.Errorf("wait for the other agent in %s: %w", root, err)
	}
	return lock.Unlock, nil
}

// git runs a plumbing command that reads no file's content. The repository's own
// configuration can still name programs, so every way to one is shut.
func git(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{
		"-C", dir, "--no-pager", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull,
	}, args...)...)
	// GIT_DIR and its kin would point at another repository; GIT_CONFIG_* are the user's settings.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_") && !strings.HasPrefix(v, "GIT_CONFIG")
	})
	cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", errors.Join(ctx.Err(), fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes())))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
