//go:build !linux && !darwin

package sandbox

import "errors"

func confine(uint64) error { return errors.New("scripts run on Linux and macOS only; use Docker") }
