//go:build !unix

package process

import (
	"errors"
	"os/exec"
)

func runInGroup(*exec.Cmd) error {
	return errors.New("external commands run on Linux and macOS only; use Docker")
}
