//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// runInGroup runs cmd in a process group that is killed when cmd ends.
//
// The group's leader is a shell that waits on a pipe from us and then kills the
// group. So the command ends even when this process is killed outright, and the
// group's id cannot pass to a stranger while we may still signal it.
func runInGroup(cmd *exec.Cmd) error {
	leader := exec.Command("/bin/sh", "-c", `trap '' TERM HUP INT; read -r _; kill -s KILL 0`)
	leader.Env, leader.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	if _, err := leader.StdinPipe(); err != nil {
		return err
	}
	if err := leader.Start(); err != nil {
		return err
	}
	group := leader.Process.Pid
	defer func() {
		_ = syscall.Kill(-group, syscall.SIGKILL) // it fails only if all have ended
		_ = leader.Wait()
	}()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	cmd.Cancel = func() error { return syscall.Kill(-group, syscall.SIGTERM) }
	return cmd.Run()
}
