package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sutradhar/sutradhar/internal/run"
)

// running is an installation's real `up`, as a process.
type running struct {
	*product
	program    string
	up         *exec.Cmd
	Running    bool
	ConsoleURL string `json:"console_url"`
	Token      string
}

func (p *product) up(program string) *running {
	p.configure("")
	r := &running{product: p, program: program, up: exec.CommandContext(p.ctx, program, "up", "--home", p.home)}
	check(r.up.Start())
	for !r.Running {
		time.Sleep(50 * time.Millisecond)
		check(json.Unmarshal(r.cli("status", "--json"), r))
	}
	return r
}

func (r *running) stop() {
	if r.up.Process.Signal(syscall.SIGTERM) == nil {
		check(r.up.Wait())
	}
}

func (r *running) cli(args ...string) []byte {
	out, err := exec.CommandContext(r.ctx, r.program, append(args, "--home", r.home)...).Output()
	if exit, failed := err.(*exec.ExitError); failed { //nolint:errorlint // Output does not wrap it
		panic(fmt.Sprintf("%v: %s", args, exit.Stderr))
	}
	return must(out, err)
}

// RoundTrip signs a request in.
func (r *running) RoundTrip(req *http.Request) (*http.Response, error) {
	req.Header.Set("Authorization", "Bearer "+r.Token)
	return http.DefaultTransport.RoundTrip(req)
}

func (r *running) get(path string) {
	resp, err := (&http.Client{Transport: r}).Get(r.ConsoleURL + path)
	check(err)
	defer resp.Body.Close()
	if body := must(io.ReadAll(resp.Body)); resp.StatusCode != http.StatusOK || resp.Request.URL.Path == "/signin" {
		panic(fmt.Sprintf("%s: %s %.200s", path, resp.Status, body))
	}
}

// operation is one thing that a user can do, through one interface.
type operation struct {
	name string
	do   func()
}

func (r *running) operations(session *mcp.ClientSession) (ops []operation) {
	var waiting run.Run
	check(json.Unmarshal(r.cli("ask", "Commission 6 Onam cards in Malayalam", "--json"), &waiting))
	fill := strings.NewReplacer("RUN", waiting.ID, "BRIEF", waiting.Briefs[0].ID)
	for command := range strings.SplitSeq("status,view,view --by theme --since 2026-10-01,gaps,calendar,search lamp,runs,show RUN,events RUN,inbox,briefs,"+
		"lessons,jobs,agents,stats,review,analyze --script coverage-grid,analyze --script theme-lift --occasion pongal,ask When is Holi,consolidate", ",") {
		ops = append(ops, operation{"`" + command + "`", func() { r.cli(strings.Fields(fill.Replace(command))...) }})
	}
	for _, path := range strings.Fields(`/api/agents /api/view /api/gaps /api/calendar /api/search?q=lamp /api/runs /api/runs/RUN /api/inbox /api/briefs
		/api/lessons /api/jobs /api/stats /api/openapi.json / /runs /runs/RUN /coverage /coverage/cell?occasion=diwali&locale=hi /calendar /roadmap /briefs
		/briefs/BRIEF /cards /search?q=lamp /asset?id=sample-0000001 /upload /review /lessons /jobs /agents /stats`) {
		ops = append(ops, operation{"GET " + path, func() { r.get(fill.Replace(path)) }})
	}
	for tool := range session.Tools(r.ctx, nil) {
		arguments := map[string]object{"ask": {"question": hitQuestion}, "search": {"q": "lamp"}, "get_asset": {"id": "sample-0000001"}, "get_brief": {"id": waiting.Briefs[0].ID}}[tool.Name]
		if required, _ := tool.InputSchema.(object)["required"].([]any); len(required) > 0 && arguments == nil {
			if !strings.Contains(tool.Name, "run") {
				continue // it needs an id that this catalog has none of
			}
			arguments = object{"id": waiting.ID}
		}
		ops = append(ops, operation{"MCP " + tool.Name, func() {
			if result := must(session.CallTool(r.ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: arguments})); result.IsError {
				panic(fmt.Sprint(tool.Name, ": ", result.Content[0]))
			}
		}})
	}
	return ops
}

// wide times every interface against a running `up`, and lists the slowest.
func (b *bench) wide() {
	program := filepath.Join(b.dir, "sutradhar")
	b.output(nil, "go", "build", "-o", program, ".")
	type timing struct {
		name         string
		small, large sample
	}
	var timings []timing
	for _, p := range []*product{b.small, b.largeCatalog()} {
		r := p.up(program)
		defer r.stop()
		transport := &mcp.StreamableClientTransport{Endpoint: r.ConsoleURL + "/mcp", HTTPClient: &http.Client{Transport: r}}
		session := must(mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(b.ctx, transport, nil))
		for i, op := range r.operations(session) {
			op.do()
			if s := measure(7, 1, func(int) { op.do() }); p == b.small {
				timings = append(timings, timing{name: op.name, small: s})
			} else {
				timings[i].large = s
			}
			time.Sleep(100 * time.Millisecond) // under the limit on requests
		}
		check(session.Close())
		r.stop()
	}
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(b.large.median(), a.large.median()) })
	heading("Commands, routes, pages and MCP tools, slowest first", "Operation", "Small", "Large")
	for _, t := range timings {
		row(t.name, t.small, t.large)
	}
	b.gates(program)
}

// gates leaves a thousand runs waiting, and looks at the worker that holds them.
func (b *bench) gates(program string) {
	r := b.small.up(program)
	defer r.stop()
	measure(1000, 4, func(int) { r.cli("ask", "Commission 2 Holi cards in Hindi") })
	time.Sleep(5 * time.Second)

	const watch = 10 * time.Second
	usage := func() (megabytes int, cpu time.Duration) {
		// Linux's own figures: resident pages, and ticks of a hundredth of a second.
		stat := bytes.Fields(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", r.up.Process.Pid))))
		field := func(n int) int { return must(strconv.Atoi(string(stat[n-1]))) }
		return field(24) * os.Getpagesize() >> 20, time.Duration(field(14)+field(15)) * 10 * time.Millisecond
	}
	_, before := usage()
	time.Sleep(watch)
	megabytes, after := usage()
	heading("1,000 runs waiting at gates", "Memory of `up`", "Its CPU", "`inbox`", "GET /api/inbox", "The console's inbox")
	row(fmt.Sprint(megabytes, " MB"), fmt.Sprintf("%.1f%% of a core", 100*float64(after-before)/float64(watch)),
		measure(7, 1, func(int) { r.cli("inbox") }), measure(7, 1, func(int) { r.get("/api/inbox") }), measure(7, 1, func(int) { r.get("/") }))
}
