package process

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/fault"
)

const (
	defaultMaxOutput = 16 << 20
	// grace is how long a program has to end when asked, and its children to close its output.
	grace = time.Second
)

// Request is one turn.
type Request struct {
	Prompt   string
	Schema   json.RawMessage
	Dir      string // where it runs; without one, in an empty folder
	Tree     string // the top of the work tree that Dir is in, where no program is looked for
	ReadOnly bool
	Session  string // from the last Reply, to go on with that conversation
}

// Reply is what the command answered. The caller validates Text against the schema.
type Reply struct {
	Text    string
	Session string // empty if the command reports none
}

// Run runs the command once. When it returns, the command and its whole process
// group have been ended. If ctx ends first, the error wraps ctx.Err().
func (c Command) Run(ctx context.Context, req Request) (Reply, error) {
	if err := c.Validate(); err != nil {
		return Reply{}, err
	}
	program, err := c.Program(req.Tree)
	if err != nil {
		return Reply{}, err
	}
	scratch, err := os.MkdirTemp("", "sutradhar-turn-")
	if err != nil {
		return Reply{}, err
	}
	defer os.RemoveAll(scratch)
	args, err := c.arguments(req, scratch)
	if err != nil {
		return Reply{}, err
	}
	input, err := c.input(req)
	if err != nil {
		return Reply{}, err
	}

	running, stop := context.WithCancel(ctx)
	defer stop()
	stdout := capped{limit: cmp.Or(c.MaxOutputBytes, defaultMaxOutput), full: stop}
	var stderr tail
	cmd := exec.CommandContext(running, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = cmp.Or(req.Dir, scratch), c.environment(req.Tree), grace
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), &stdout, &stderr
	err = runInGroup(cmd)

	name := filepath.Base(program)
	switch {
	case ctx.Err() != nil:
		return Reply{}, fmt.Errorf("%s was stopped: %w%s", name, ctx.Err(), ending("stderr", stderr))
	case stdout.overflowed:
		return Reply{}, fmt.Errorf("%s printed more than %d bytes and was stopped; quieten it, or raise max_output_bytes%s", name, stdout.limit, ending("stderr", stderr))
	case cmd.ProcessState == nil:
		return Reply{}, fault.New(fault.Invalid, "start %s in %s: %w; if it is a script, its first line must be #! and an interpreter that exists", name, cmd.Dir, err)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		// Some programs report their failure in the JSON that they print.
		return Reply{}, fmt.Errorf("%s failed: %w%s", name, err, cmp.Or(ending("stderr", stderr), ending("stdout", stdout.data)))
	}
	return c.reply(stdout.data, req.Session), nil
}

func (c Command) arguments(req Request, scratch string) ([]string, error) {
	args := slices.Clone(c.Command[1:])
	if req.ReadOnly {
		args = append(args, c.ReadOnlyArgs...)
	}
	if req.Session != "" {
		args = append(args, c.ResumeArgs...)
	}
	path := filepath.Join(scratch, "schema.json")
	if slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, schemaFile) }) {
		if err := os.WriteFile(path, req.Schema, 0o600); err != nil {
			return nil, err
		}
	}
	fill := strings.NewReplacer(schemaText, string(req.Schema), schemaFile, path, sessionID, req.Session)
	for i, arg := range args {
		args[i] = fill.Replace(arg)
	}
	return args, nil
}

func (c Command) input(req Request) ([]byte, error) {
	if c.Input == Text {
		if len(req.Schema) == 0 {
			return []byte(req.Prompt), nil
		}
		return fmt.Appendf(nil, "%s\n\nReply with one JSON object that fits this JSON Schema, and nothing else:\n%s\n", req.Prompt, req.Schema), nil
	}
	data, err := json.Marshal(struct {
		Prompt string          `json:"prompt"`
		Schema json.RawMessage `json:"schema"`
	}{req.Prompt, req.Schema})
	return append(data, '\n'), err
}
