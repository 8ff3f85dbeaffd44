package worktree

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"
)

// State describes a work tree: for each path from its top, what is staged and what
// is on disk. The commit and the branch are under .git/HEAD.
type State map[string]string

// Changed returns the paths that differ between two states, sorted.
func Changed(before, after State) []string {
	var paths []string
	for _, state := range []State{before, after} {
		for name := range state {
			if before[name] != after[name] {
				paths = append(paths, name)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Fingerprint reads the whole work tree that dir is in: HEAD, the index, the content
// and mode of every tracked and untracked file, nested repositories, and the files
// that steer Git itself. Ignored files are not watched. It hashes the bytes on disk,
// so neither a restored timestamp nor a flag in the index hides an edit.
func Fingerprint(ctx context.Context, dir string) (State, error) {
	root, err := Root(ctx, dir)
	if err != nil {
		return nil, err
	}
	l := listing{state: State{}, files: map[string]string{}}
	if err := l.add(ctx, root, ""); err != nil {
		return nil, err
	}
	type described struct{ name, text string }
	results := make(chan described, len(l.files))
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(runtime.GOMAXPROCS(0))
	for name, file := range l.files {
		g.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			text, err := describe(file)
			results <- described{name, text}
			return err
		})
	}
	if err := g.Wait(); err != nil {
		return nil, err
	}
	close(results)
	for r := range results {
		l.state[r.name] += r.text
	}
	return l.state, nil
}

// listing gathers what Git knows, and where the files are that remain to be read.
type listing struct {
	state State
	files map[string]string
}

func (l listing) add(ctx context.Context, root, prefix string) error {
	if err := l.addGitFolder(ctx, root, path.Join(prefix, ".git")); err != nil {
		return err
	}
	staged, err := git(ctx, root, "ls-files", "-z", "--stage", "-v")
	if err != nil {
		return err
	}
	untracked, err := git(ctx, root, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	var repositories []string
	watch := func(file, entry string) {
		name := path.Join(prefix, file)
		l.state[name] += entry
		l.files[name] = filepath.Join(root, file)
		if strings.HasSuffix(file, "/") || strings.Contains(entry, " "+gitlinkMode+" ") {
			repositories = append(repositories, file)
		}
	}
	for line := range strings.FieldsFuncSeq(staged, isNUL) {
		entry, file, _ := strings.Cut(line, "\t")
		watch(file, entry+" ")
	}
	for file := range strings.FieldsFuncSeq(untracked, isNUL) {
		watch(file, "")
	}
	for _, file := range repositories {
		// One that is not checked out has no work tree of its own.
		nested := filepath.Join(root, file)
		if top, err := Root(ctx, nested); err == nil && top == nested {
			if err := l.add(ctx, nested, path.Join(prefix, file)); err != nil {
				return err
			}
		}
	}
	return nil
}

const gitlinkMode = "160000"

func isNUL(r rune) bool { return r == 0 }

func (l listing) addGitFolder(ctx context.Context, root, prefix string) error {
	for _, args := range [][]string{{"rev-parse", "--verify", "--quiet", "HEAD"}, {"symbolic-ref", "--quiet", "HEAD"}} {
		out, err := git(ctx, root, args...)
		// Status 1 means no commit yet, or no branch.
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
			return err
		}
		l.state[path.Join(prefix, "HEAD")] += out + " "
	}
	folder, err := git(ctx, root, "rev-parse", "--git-common-dir")
	if err != nil {
		return err
	}
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(root, folder)
	}
	hooks, _ := fs.Glob(os.DirFS(folder), "hooks/*") // the pattern is valid
	for _, file := range append(hooks, "config", "info/exclude") {
		l.files[path.Join(prefix, file)] = filepath.Join(folder, file)
	}
	return nil
}

// describe follows no link and opens nothing but a regular file.
func describe(file string) (string, error) {
	info, err := os.Lstat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return "absent", nil
	case err != nil:
		return "", err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(file)
		return "link to " + target, err
	case !info.Mode().IsRegular():
		return info.Mode().String(), nil
	}
	f, err := os.Open(file)
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Sprint(info.Mode(), info.Size(), info.ModTime().UnixNano()), nil
	}
	if err != nil {
		return "", err
	}
	defer f.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return fmt.Sprintf("%s %x", info.Mode(), hash.Sum(nil)), err
}
