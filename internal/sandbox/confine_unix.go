//go:build linux || darwin

package sandbox

import (
	"errors"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/sys/unix"
)

// hostMemory is what Go and the compiler may take beside the script's heap.
const hostMemory = 512 << 20

// confine takes from this process, for good, the right to open files and sockets,
// to dump core and to grow far past heap.
func confine(heap uint64) error {
	runtime.GOMAXPROCS(1)
	debug.SetMaxStack(hostMemory / 4)
	err := errors.Join(
		unix.Setrlimit(unix.RLIMIT_NOFILE, &unix.Rlimit{}),
		unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}))
	// macOS has no such limit on mapped memory, and the race detector maps many times what is used.
	if runtime.GOOS != "linux" || raceDetector() {
		return err
	}
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_DATA, &limit); err != nil {
		return err
	}
	size := min(limit.Cur, heap+hostMemory)
	return errors.Join(err, unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: size, Max: size}))
}

func raceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
