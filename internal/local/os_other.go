//go:build !linux && !darwin

package local

import (
	"errors"
	"os/exec"
)

// Acquire starts no service on these systems; it points to Docker.

func ownSession(*exec.Cmd) {}

func detach(*exec.Cmd, string) error { return errors.ErrUnsupported }

func (account) prepare(*exec.Cmd, string) error { return errors.ErrUnsupported }

func userNamespacesWork() bool { return false }
