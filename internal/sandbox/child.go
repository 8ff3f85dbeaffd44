package sandbox

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/evanw/esbuild/pkg/api"
	"modernc.org/quickjs"
)

const (
	childName       = "sutradhar-sandbox" // its argv[0]
	maxErrorRunes   = 1500
	maxQuotedRunes  = 160
	maxSyntaxErrors = 5
	messageOverhead = 16 << 10 // room for an error's text, escaped
)

// job is the first line that the child reads.
type job struct {
	Source  string
	Params  json.RawMessage
	Granted []string
	Limits  Settings
}

// message is every other line, in both directions: a call with its arguments,
// or else a result or an error.
type message struct {
	Call  string          `json:"call,omitempty"`
	Data  json.RawMessage `json:"data,omitempty"`
	Error string          `json:"error,omitempty"`
}

//go:embed runtime.ts
var runtimeSource string

// childWired keeps a program that forgot Child from starting copies of itself.
var childWired atomic.Bool

// Child must be the first call of main and of TestMain. In a process that Run
// started it runs the script and exits; in any other it returns at once.
func Child() {
	childWired.Store(true)
	if os.Args[0] != childName {
		return
	}
	signal.Ignore(os.Interrupt, syscall.SIGTERM) // the parent decides; dying here would read as the script's crash
	c := child{in: json.NewDecoder(os.Stdin), out: json.NewEncoder(os.Stdout)}
	c.out.SetEscapeHTML(false)
	result, err := c.run()
	outcome := message{Data: result}
	if err != nil {
		outcome = message{Error: clip(err.Error(), maxErrorRunes)}
	}
	if c.out.Encode(outcome) != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

type child struct {
	in  *json.Decoder
	out *json.Encoder
}

func (c child) run() (json.RawMessage, error) {
	var j job
	if err := c.in.Decode(&j); err != nil {
		return nil, err
	}
	// This ends a child whose parent was killed. It also makes Go open the files
	// that timers need, while files can still be opened.
	time.AfterFunc(j.Limits.Timeout+time.Second, func() { os.Exit(1) })
	heap := uint64(j.Limits.MemoryMiB) << 20
	if err := confine(heap); err != nil {
		return nil, fmt.Errorf("confine the sandbox: %w", err)
	}
	script, err := compile(j.Source, "script")
	if err != nil {
		return nil, err
	}
	result, err := c.evaluate(j, script, heap)
	if thrown, ok := errors.AsType[*quickjs.Error](err); ok {
		return nil, explain(thrown.Error(), thrown.Stack, script, j.Limits)
	}
	return result, err
}

// outcome is what runtime.ts knows of the script once no job is pending.
type outcome struct {
	Result string `json:"result"`
	Error  string `json:"error"`
	Stack  string `json:"stack"`
}

func (c child) evaluate(j job, script string, heap uint64) (json.RawMessage, error) {
	support, err := compile(runtimeSource, "runtime")
	if err != nil {
		return nil, err
	}
	vm, err := quickjs.NewVM() // never closed: the process ends with the script
	if err != nil {
		return nil, err
	}
	vm.SetMemoryLimit(uintptr(heap))
	if err := vm.RegisterHostFunc("host", c.call); err != nil {
		return nil, err
	}
	// The support code is one line, so that a frame on any other is the script's.
	for _, code := range []string{strings.ReplaceAll(support, "\n", " "), script} {
		if _, err := vm.Eval(code+";undefined", quickjs.EvalGlobal); err != nil {
			return nil, err
		}
	}
	if _, err := vm.Call("runtime.start", j.Granted, string(j.Params)); err != nil {
		return nil, err
	}
	for ran := 1; ran > 0; {
		// Any other error only says that the engine has paused after a million jobs.
		ran, err = vm.ExecutePendingJobs()
		if thrown, ok := errors.AsType[*quickjs.Error](err); ok {
			return nil, thrown
		}
	}
	reported, err := vm.Call("runtime.outcome")
	if err != nil {
		return nil, err
	}
	var o outcome
	if err := json.Unmarshal(fmt.Append(nil, reported), &o); err != nil {
		return nil, err
	}
	if o.Result == "" {
		return nil, explain(o.Error, o.Stack, script, j.Limits)
	}
	return json.RawMessage(o.Result), nil
}

// call is host(name, argumentsAsJSON) in runtime.ts.
func (c child) call(args []any) (any, error) {
	if len(args) != 2 {
		return nil, errors.New("host takes a name and its arguments")
	}
	if err := c.out.Encode(message{Call: fmt.Sprint(args[0]), Data: fmt.Append(nil, args[1])}); err != nil {
		return nil, err
	}
	var reply message
	if err := c.in.Decode(&reply); err != nil {
		return nil, err
	}
	if reply.Error != "" {
		return nil, errors.New(reply.Error)
	}
	return string(reply.Data), nil
}

// compile turns a TypeScript module into a script that puts its exports in the named global.
func compile(source, global string) (string, error) {
	built := api.Transform(source, api.TransformOptions{
		Loader: api.LoaderTS, Format: api.FormatIIFE, GlobalName: global, Target: api.ES2022,
		Charset: api.CharsetUTF8, LegalComments: api.LegalCommentsNone, TsconfigRaw: `{"compilerOptions":{"alwaysStrict":true}}`,
	})
	var problems []error
	for _, m := range built.Errors[:min(len(built.Errors), maxSyntaxErrors)] {
		if at := m.Location; at != nil {
			m.Text = fmt.Sprintf("line %d, column %d: %s\n    %s", at.Line, at.Column+1, m.Text, clip(strings.TrimSpace(at.LineText), maxQuotedRunes))
		}
		problems = append(problems, fmt.Errorf("syntax error: %s", m.Text))
	}
	return string(built.Code), errors.Join(problems...)
}

var framePattern = regexp.MustCompile(`<eval>:(\d+)`)

// explain adds to an exception what to do about it, or the statement that threw it.
// Compiling moves lines, so the statement is quoted instead of numbered.
func explain(exception, stack, script string, limits Settings) error {
	switch {
	case strings.Contains(exception, "out of memory"):
		return fmt.Errorf("it ran past its memory limit of %d MiB; let `by` do the grouping, and keep fewer rows", limits.MemoryMiB)
	case strings.Contains(exception, "'require' is not defined"), strings.Contains(exception, "could not load module"):
		return errors.New("a script cannot import anything; all that it needs is in its `catalog` argument")
	case strings.Contains(exception, "stack overflow"):
		exception += " (the recursion is too deep; use a loop)"
	}
	exception = clip(exception, maxErrorRunes-2*maxQuotedRunes)
	lines := strings.Split(script, "\n")
	for _, frame := range framePattern.FindAllStringSubmatch(stack, -1) {
		if n, _ := strconv.Atoi(frame[1]); n > 1 && n <= len(lines) {
			return fmt.Errorf("%s\n    at: %s", exception, clip(strings.TrimSpace(lines[n-1]), maxQuotedRunes))
		}
	}
	return errors.New(exception)
}

func clip(s string, runes int) string {
	if short := fmt.Sprintf("%.*s", runes, s); len(short) < len(s) {
		return short + "…"
	}
	return s
}
