package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// running is an installation's real `up`, as a process, and a user's ways to reach it.
type running struct {
	*product
	stop       func()
	ConsoleURL string `json:"console_url"`
	Token      string
}

// binary builds the product, once.
func (b *bench) binary() string {
	if b.program == "" {
		b.program = filepath.Join(b.dir, "sutradhar")
		b.output(nil, "go", "build", "-o", b.program, ".")
	}
	return b.program
}

func (p *product) command(args ...string) *exec.Cmd {
	return exec.CommandContext(p.ctx, p.binary(), append([]string{"--home", p.home}, args...)...)
}

// cli runs a command that must succeed.
func (p *product) cli(args ...string) []byte {
	var stderr bytes.Buffer
	cmd := p.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		panic(fmt.Sprintf("%q: %v: %s", args, err, &stderr))
	}
	return out
}

// cliJSON runs a command, and decodes what it prints under --json.
func cliJSON[T any](p *product, args ...string) (value T) {
	check(json.Unmarshal(p.cli(append(args, "--json")...), &value))
	return value
}

// background starts a command that stays, and returns once it is ready.
func background(cmd *exec.Cmd, ready func() bool) (stop func()) {
	check(cmd.Start())
	for deadline := time.Now().Add(time.Minute); !ready(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			panic(fmt.Sprint(cmd.Args, " did not start"))
		}
	}
	return func() {
		if cmd.Process.Signal(syscall.SIGTERM) == nil {
			check(cmd.Wait())
		}
	}
}

func (p *product) up() *running {
	r := &running{product: p}
	r.stop = background(p.command("up"), func() bool {
		check(json.Unmarshal(p.cli("status", "--json"), r))
		return r.ConsoleURL != ""
	})
	return r
}

// RoundTrip signs a request in.
func (r *running) RoundTrip(req *http.Request) (*http.Response, error) {
	req.Header.Set("Authorization", "Bearer "+r.Token)
	return http.DefaultTransport.RoundTrip(req)
}

// request returns what a program sends to the API, or a browser to the console.
func (r *running) request(method, path, body string) *http.Request {
	content, mediaType := []byte(body), "application/json"
	file, isFile := strings.CutPrefix(body, "@")
	if isFile {
		content = must(os.ReadFile(file))
	}
	switch {
	case strings.HasPrefix(path, "/api/"):
	case isFile:
		var parts bytes.Buffer
		form := multipart.NewWriter(&parts)
		check(form.WriteField("kind", "assets"))
		must(must(form.CreateFormFile("file", file)).Write(content))
		check(form.Close())
		content, mediaType = parts.Bytes(), form.FormDataContentType()
	default:
		mediaType = "application/x-www-form-urlencoded"
	}
	req := must(http.NewRequestWithContext(r.ctx, method, r.ConsoleURL+path, bytes.NewReader(content)))
	req.Header.Set("Content-Type", mediaType)
	return req
}

// send returns the body of a request that must succeed.
func (r *running) send(req *http.Request) []byte {
	resp, err := (&http.Client{Transport: r}).Do(req)
	check(err)
	defer resp.Body.Close()
	body := must(io.ReadAll(resp.Body))
	if resp.StatusCode >= http.StatusMultipleChoices || resp.Request.URL.Path == "/signin" {
		panic(fmt.Sprintf("%s %s: %s %.2000s", req.Method, req.URL, resp.Status, body))
	}
	return body
}

func (r *running) get(path string) []byte { return r.send(r.request(http.MethodGet, path, "")) }

func (p *product) connect(transport mcp.Transport) *mcp.ClientSession {
	return must(mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(p.ctx, transport, nil))
}

func (p *product) callTool(session *mcp.ClientSession, name, arguments string) {
	if result := must(session.CallTool(p.ctx, &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})); result.IsError {
		panic(fmt.Sprint(name, ": ", result.Content[0]))
	}
}
