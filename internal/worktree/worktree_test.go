package worktree_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/worktree"
)

func sh(t *testing.T, dir, script string) {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_COMMITTER_NAME=test", "EMAIL=test@example.com",
	}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
}

// dirtyTree has an edit, an untracked file and a nested repository from the start.
func dirtyTree(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	sh(t, dir, `git init -q; mkdir cards; echo 1 > clean; echo 1 > dirty; echo 1 > cards/a; echo '*.log' > .gitignore; ln -s clean link
		git init -q module; (cd module; echo 1 > f; git add .; git commit -qm one)
		git add . 2> /dev/null; git commit -qm one; echo 2 > dirty; echo 1 > untracked; git init -q nested`)
	return dir
}

func fingerprint(t *testing.T, dir string) worktree.State {
	t.Helper()
	state, err := worktree.Fingerprint(t.Context(), dir)
	require.NoError(t, err)
	return state
}

func TestChanged(t *testing.T) {
	t.Parallel()
	for script, want := range map[string][]string{
		`touch clean; git status; git diff; git log; echo 1 > build.log`: nil,
		`echo 3 > dirty`:                         {"dirty"},
		`git checkout -q dirty`:                  {"dirty"},
		`git add dirty`:                          {"dirty"},
		`echo 2 > untracked`:                     {"untracked"},
		`rm untracked clean`:                     {"clean", "untracked"},
		`chmod +x clean`:                         {"clean"},
		`ln -sf dirty link`:                      {"link"},
		`rm clean; mkfifo clean`:                 {"clean"},
		`rm -r cards; : > cards`:                 {"cards", "cards/a"},
		`: > 'cards/नया card'`:                   {"cards/नया card"},
		`echo 2 > module/f`:                      {"module/f"},
		`: > nested/new`:                         {"nested/new"},
		`git commit -qam two`:                    {".git/HEAD", "dirty"},
		`git checkout -qb other`:                 {".git/HEAD"},
		`: > .git/hooks/pre-push`:                {".git/hooks/pre-push"},
		`git commit -q --allow-empty -m two`:     {".git/HEAD"},
		`echo new >> .git/info/exclude; : > new`: {".git/info/exclude"},
		`git update-index --assume-unchanged clean; echo 2 > clean`:   {"clean"},
		`cp -p clean old.log; echo 2 > clean; touch -r old.log clean`: {"clean"},
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			dir := dirtyTree(t)
			before := fingerprint(t, filepath.Join(dir, "cards"))
			sh(t, dir, script)
			require.Equal(t, want, worktree.Changed(before, fingerprint(t, dir)), script)
		})
	}
}

func TestRepositoryWithNoCommit(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	sh(t, dir, `git init -q`)
	before := fingerprint(t, dir)
	sh(t, dir, `: > first`)
	require.Equal(t, []string{"first"}, worktree.Changed(before, fingerprint(t, dir)))
}

func TestProgramsInTheRepositorysConfigurationDoNotRun(t *testing.T) {
	t.Parallel()
	dir := dirtyTree(t)
	sh(t, dir, `printf '#!/bin/sh\n: > ran\n' > mark; chmod +x mark; echo '* filter=f diff=d' > .gitattributes
		for key in core.fsmonitor core.pager filter.f.clean diff.d.textconv diff.external; do git config $key ./mark; done`)
	fingerprint(t, dir)
	require.NoFileExists(t, filepath.Join(dir, "ran"))
	sh(t, dir, `git status; test -f ran`) // Git itself would have
}

func TestFolderOutsideGitIsRefused(t *testing.T) {
	t.Parallel()
	_, err := worktree.Root(t.Context(), t.TempDir())
	require.Equal(t, fault.Invalid, fault.CodeOf(err))
}

func TestLockCoversTheWholeTreeAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	dir := dirtyTree(t)
	before := fingerprint(t, dir)
	unlock, err := worktree.Lock(t.Context(), dir)
	require.NoError(t, err)
	require.Empty(t, worktree.Changed(before, fingerprint(t, dir)))

	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	_, err = worktree.Lock(ctx, filepath.Join(dir, "cards"))
	require.ErrorIs(t, err, context.DeadlineExceeded)

	require.NoError(t, unlock())
	unlock, err = worktree.Lock(t.Context(), filepath.Join(dir, "cards"))
	require.NoError(t, err)
	require.NoError(t, unlock())
}
