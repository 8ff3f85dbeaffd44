// Package sandbox runs TypeScript that nobody has vouched for against a read-only
// view of the catalog.
//
// Each script is compiled and run in a child process that has no environment, no
// credential and no way to open a file or a socket. The parent answers its
// catalog calls over a pipe and kills it at the deadline. That contains crashes
// and the abuse of resources; it is no defence against an exploit of the engine.
package sandbox

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Settings are the limits of one script, and of all scripts together.
type Settings struct {
	Timeout     time.Duration `koanf:"timeout"`      // for a script and its calls
	MemoryMiB   int           `koanf:"memory_mib"`   // of the script's own heap
	SourceBytes int           `koanf:"source_bytes"` // of its text
	OutputBytes int           `koanf:"output_bytes"` // of its result as JSON, and of one call's arguments
	Rows        int           `koanf:"rows"`         // that one call may return
	Calls       int           `koanf:"calls"`        // to the catalog
	Children    int           `koanf:"children"`     // scripts that run at once; more wait their turn
}

// DefaultSettings returns limits that an analysis of a million assets fits in.
func DefaultSettings() Settings {
	return Settings{
		Timeout: 30 * time.Second, MemoryMiB: 256, SourceBytes: 64 << 10, OutputBytes: 256 << 10,
		Rows: 20_000, Calls: 200, Children: 2,
	}
}

// Validate refuses a limit that is not positive: none of them can be turned off.
func (s Settings) Validate() error {
	if s.Timeout <= 0 || min(s.MemoryMiB, s.SourceBytes, s.OutputBytes, s.Rows, s.Calls, s.Children) <= 0 {
		return fault.New(fault.Invalid, "every limit of the sandbox must be above zero, but they are %+v", s)
	}
	return nil
}

// API holds the calls that a script may make as catalog.NAME(args). A call's
// fault.Invalid or fault.NotFound is thrown into the script; any other error ends the run.
type API map[string]func(ctx context.Context, args json.RawMessage) (json.RawMessage, error)

// Only returns the calls that have one of the given names.
func (a API) Only(names ...string) API {
	granted := API{}
	for name, call := range a {
		if slices.Contains(names, name) {
			granted[name] = call
		}
	}
	return granted
}

// Sandbox runs scripts. It is safe for concurrent use.
type Sandbox struct {
	settings Settings
	slots    chan struct{}
}

// New returns a Sandbox with the given limits.
func New(s Settings) *Sandbox {
	return &Sandbox{settings: s, slots: make(chan struct{}, max(s.Children, 1))}
}

// Run calls the default export of source with api and params, which may be nil,
// and returns its result as JSON. The script's own failure is a fault.ScriptFailed,
// whose message is written for the script's author.
func (s *Sandbox) Run(ctx context.Context, source string, api API, params json.RawMessage) (json.RawMessage, error) {
	if !childWired.Load() {
		return nil, errors.New("this program cannot run scripts: its main does not call sandbox.Child")
	}
	if err := s.settings.Validate(); err != nil {
		return nil, err
	}
	if len(source) > s.settings.SourceBytes {
		return nil, fault.New(fault.ScriptFailed, "the script is %d bytes long and the limit is %d; shorten it", len(source), s.settings.SourceBytes)
	}
	if len(params) == 0 {
		params = json.RawMessage(`{}`)
	}
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}

	limited, cancel := context.WithTimeout(context.WithValue(ctx, rowLimitKey{}, s.settings.Rows), s.settings.Timeout)
	defer cancel()
	names := slices.AppendSeq([]string{}, maps.Keys(api))
	slices.Sort(names)
	result, err := s.spawn(limited, job{Source: source, Params: params, Granted: names, Limits: s.settings}, api)
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fault.New(fault.ScriptFailed, "the script ran past its time limit of %s; look for an endless loop, and make fewer and narrower calls", s.settings.Timeout)
	}
	return nil, err
}

func (s *Sandbox) spawn(ctx context.Context, j job, api API) (json.RawMessage, error) {
	program := "/proc/self/exe" // still this program after an upgrade has replaced its file
	if runtime.GOOS != "linux" {
		var err error
		if program, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	cmd := exec.CommandContext(ctx, program)
	cmd.Args, cmd.Env, cmd.Dir = []string{childName}, []string{}, "/"
	toChild, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	fromChild, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start the sandbox: %w", err)
	}
	defer func() {
		_ = cmd.Process.Kill() // it has said all that it will
		_ = cmd.Wait()
	}()
	return s.serve(ctx, j, api, toChild, fromChild)
}

// serve hands the child its job and answers its calls until it reports an outcome.
// It checks each limit itself: the child is not trusted to.
func (s *Sandbox) serve(ctx context.Context, j job, api API, toChild io.Writer, fromChild io.Reader) (json.RawMessage, error) {
	out := json.NewEncoder(toChild)
	_ = out.Encode(j) // a child that has died shows as the end of its output
	in := bufio.NewScanner(fromChild)
	in.Buffer(nil, s.settings.OutputBytes+messageOverhead)
	for calls := 0; in.Scan(); calls++ {
		var m message
		if err := json.Unmarshal(in.Bytes(), &m); err != nil {
			break
		}
		switch {
		case m.Error != "":
			return nil, fault.New(fault.ScriptFailed, "the script failed: %s", m.Error)
		case len(m.Data) > s.settings.OutputBytes:
			return nil, s.tooMuchOutput()
		case m.Call == "":
			return m.Data, nil
		case calls == s.settings.Calls:
			return nil, fault.New(fault.ScriptFailed, "the script made more than %d catalog calls; group with `by` instead of calling in a loop", s.settings.Calls)
		case api[m.Call] == nil:
			return nil, fault.New(fault.ScriptFailed, "catalog.%s is not granted to this script", m.Call)
		}
		rows, err := api[m.Call](ctx, m.Data)
		reply := message{Data: rows}
		if code := fault.CodeOf(err); code == fault.Invalid || code == fault.NotFound {
			reply = message{Error: fmt.Sprintf("catalog.%s: %v", m.Call, err)}
		} else if err != nil {
			return nil, fmt.Errorf("catalog.%s: %w", m.Call, err)
		}
		if err := out.Encode(reply); err != nil {
			break
		}
	}
	if errors.Is(in.Err(), bufio.ErrTooLong) {
		return nil, s.tooMuchOutput()
	}
	return nil, fault.New(fault.ScriptFailed, "the script crashed the sandbox: it needs more than %d MiB of memory or nests too deeply; keep less data, and flatten it", s.settings.MemoryMiB)
}

func (s *Sandbox) tooMuchOutput() error {
	return fault.New(fault.ScriptFailed, "the script's result, or an argument of a call, is larger than the limit of %d bytes; return a summary or the top rows", s.settings.OutputBytes)
}
