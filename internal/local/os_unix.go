//go:build linux || darwin

package local

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
)

// ownSession puts cmd out of reach of the terminal's Ctrl-C.
func ownSession(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setsid = true
}

// detach puts cmd in a session of its own, and hands it a lock on path that lasts
// as long as any of its processes.
func detach(cmd *exec.Cmd, path string) error {
	lock, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return err
	}
	cmd.ExtraFiles = append(cmd.ExtraFiles, lock)
	ownSession(cmd)
	return syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
}

// prepare makes one of Postgres's programs run as a, on the data folder, in a
// session of its own. The caller closes cmd.ExtraFiles.
func (a account) prepare(cmd *exec.Cmd, data string) error {
	owner, path := os.Geteuid(), data
	cmd.SysProcAttr = &syscall.SysProcAttr{}
	switch a {
	case self:
	case mapped:
		cmd.SysProcAttr = inUserNamespace()
	case nobody:
		owner = nobodyID
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobodyID, Gid: nobodyID}
		if runtime.GOOS == "linux" {
			// An open folder can be entered even when the folders above it cannot.
			dir, err := os.Open(data)
			if err != nil {
				return err
			}
			path = fmt.Sprintf("/proc/self/fd/%d", 3+len(cmd.ExtraFiles))
			cmd.ExtraFiles = append(cmd.ExtraFiles, dir)
		}
	}
	ownSession(cmd)
	cmd.Dir, cmd.Env = "/", []string{"PGDATA=" + path, "LC_ALL=C", "PATH=/usr/bin:/bin"}
	if a == self {
		return nil
	}
	return giveTo(owner, data)
}

// giveTo changes the owner of a tree. The top goes last, and so vouches for the rest.
func giveTo(owner int, dir string) error {
	info, err := os.Stat(dir)
	if err != nil || int(info.Sys().(*syscall.Stat_t).Uid) == owner {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	err = fs.WalkDir(root.FS(), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		return root.Lchown(filepath.FromSlash(path), owner, owner)
	})
	if err != nil {
		return err
	}
	return os.Chown(dir, owner, owner)
}
