// Package process asks an external program for one reply: a coding CLI, a script,
// a local model's client. The program is given only what its Command grants, and
// nothing that it starts outlives its turn.
package process

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Placeholders that are replaced in a command's arguments.
const (
	schemaText = "{schema}"      // the reply's JSON Schema
	schemaFile = "{schema_file}" // the path of a file that holds it
	sessionID  = "{session}"     // the conversation to resume
)

// Input is the form in which a command reads its request on stdin.
type Input string

// The forms. The default is JSON.
const (
	JSON Input = "json" // one object: {"prompt", "schema"}
	Text Input = "text" // the prompt, and then the schema, as plain text
)

// alwaysGranted are the variables without which few programs start. None holds a secret.
var alwaysGranted = []string{"HOME", "USER", "LOGNAME", "TMPDIR", "LANG", "LC_ALL", "TZ"}

// Command says how to run a program. It must come from the user's own configuration.
type Command struct {
	// Command is the program and its arguments. No shell reads them.
	Command []string `yaml:"command,omitempty" koanf:"command" json:"command,omitempty"`
	// Env names the environment variables that it may see, beside PATH, HOME and the like.
	Env []string `yaml:"env,omitempty" koanf:"env" json:"env,omitempty"`
	// ReadOnlyArgs are appended for an agent that must change nothing.
	ReadOnlyArgs []string `yaml:"read_only_args,omitempty" koanf:"read_only_args" json:"read_only_args,omitempty"`
	// ResumeArgs are appended last, once there is a conversation to go on with.
	ResumeArgs []string `yaml:"resume_args,omitempty" koanf:"resume_args" json:"resume_args,omitempty"`
	Input      Input    `yaml:"input,omitempty" koanf:"input" json:"input,omitempty"`
	// ReplyPath and SessionPath are dotted paths into the JSON, or JSON Lines, that it
	// prints; the last match counts. Without a ReplyPath all its output is the reply.
	ReplyPath   string `yaml:"reply_path,omitempty" koanf:"reply_path" json:"reply_path,omitempty"`
	SessionPath string `yaml:"session_path,omitempty" koanf:"session_path" json:"session_path,omitempty"`
	// MaxOutputBytes caps what it prints on stdout. The default is 16 MiB.
	MaxOutputBytes int `yaml:"max_output_bytes,omitempty" koanf:"max_output_bytes" json:"max_output_bytes,omitempty"`
}

// Validate refuses a command that could not work as it is written.
func (c Command) Validate() error {
	mentionsSession := func(arg string) bool { return strings.Contains(arg, sessionID) }
	switch {
	case len(c.Command) == 0 || c.Command[0] == "":
		return fault.New(fault.Invalid, "command is empty; give a list such as [my-agent, --flag]")
	case c.Input != "" && c.Input != JSON && c.Input != Text:
		return fault.New(fault.Invalid, "input is %q; use json or text", c.Input)
	case c.MaxOutputBytes < 0:
		return fault.New(fault.Invalid, "max_output_bytes is negative; leave it out for the default")
	case len(c.ResumeArgs) > 0 && c.SessionPath == "":
		return fault.New(fault.Invalid, "resume_args needs session_path, the place in the command's output that holds the conversation's id")
	case slices.ContainsFunc(slices.Concat(c.Command, c.ReadOnlyArgs), mentionsSession):
		return fault.New(fault.Invalid, "%s belongs in resume_args: the first turn has no conversation yet", sessionID)
	case slices.ContainsFunc(c.Env, func(name string) bool { return strings.Contains(name, "=") }):
		return fault.New(fault.Invalid, "env lists the names of variables, not NAME=VALUE; set the value in the environment of sutradhar")
	}
	return nil
}

// RelativeTo anchors a command at dir, the absolute folder of the file that
// configures it. That covers a program given by a relative path, and any argument
// such as ./review.py that names a file there.
func (c Command) RelativeTo(dir string) Command {
	c.Command = slices.Clone(c.Command)
	for i, arg := range c.Command {
		if filepath.IsAbs(arg) || !strings.Contains(arg, "/") {
			continue
		}
		path := filepath.Join(dir, arg)
		if info, err := os.Stat(path); i == 0 || err == nil && info.Mode().IsRegular() && strings.HasPrefix(arg, ".") {
			c.Command[i] = path
		}
	}
	return c
}

// searchPath is the PATH less every folder that the work tree could fill.
func searchPath(workTree string) []string {
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir) || inside(dir, workTree)
	})
}

func inside(path, tree string) bool {
	top, err := os.Stat(tree)
	if err != nil {
		return false
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, top) {
			return true
		}
	}
	return false
}

// Program finds the command's program, never in the work tree unless the user gave
// that very path. It fails if this machine could not start it.
func (c Command) Program(workTree string) (string, error) {
	name := c.Command[0]
	if filepath.IsAbs(name) {
		return name, executable(name)
	}
	if strings.Contains(name, "/") {
		return "", fault.New(fault.Invalid, "the program %q is a relative path; give its full path", name)
	}
	for _, dir := range searchPath(workTree) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path, nil
		}
	}
	return "", fault.New(fault.Invalid, "the program %q is not an executable file on the PATH, outside any work tree; install it, or give its full path (command is a list, with one item for each argument)", name)
}

func executable(path string) error {
	_, err := exec.LookPath(path)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fault.New(fault.Invalid, "the program %s does not exist; correct the command (a list, with one item for each argument)", path)
	case errors.Is(err, syscall.EISDIR):
		return fault.New(fault.Invalid, "the program %s is a folder; name the file to run", path)
	}
	return fault.New(fault.Invalid, "the program %s is not executable (%w); allow it with chmod +x, or put its interpreter first in the command", path, errors.Unwrap(err))
}

// environment keeps the work tree out of the PATH too, or a script's `#!/usr/bin/env`
// could find its interpreter there. Granting PATH by name passes it as it is.
func (c Command) environment(workTree string) []string {
	env := []string{"PATH=" + strings.Join(searchPath(workTree), string(filepath.ListSeparator))}
	for _, name := range slices.Concat(alwaysGranted, c.Env) {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}
