package local

import (
	"errors"
	"fmt"
	"os/exec"
)

// watch arranges for a command to run if this process dies before calling dismiss.
// A shell waits on a pipe that only this process has open, so that even kill -9 wakes it.
func watch(command []string) (dismiss func(), err error) {
	shell := exec.Command("/bin/sh", append([]string{"-c", `read -r _; exec "$@"`, "sutradhar-sweeper"}, command...)...)
	ownSession(shell)
	if _, err = shell.StdinPipe(); err == nil {
		err = shell.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("watch over the private services: %w", err)
	}
	return func() {
		_ = shell.Process.Kill()
		_ = shell.Wait()
	}, nil
}

// Sweep stops those of a home's services that no command holds.
func Sweep(home string) error {
	pg, t := postgres{}.service(), temporal{}.service()
	pg.home, t.home = home, home
	return errors.Join(t.sweep(), pg.sweep())
}
