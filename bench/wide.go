package main

import (
	"cmp"
	_ "embed" // for the list of operations
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sutradhar/sutradhar/internal/console"
)

//go:embed operations.txt
var operationList string

// operation is one thing that a user can do, through one interface.
type operation struct {
	name string
	// prepare makes what one repeat needs. Only do is timed; undo may be nil.
	prepare func() (do, undo func())
}

// time repeats an operation after a warm-up. One that takes seconds gets neither.
func (op operation) time() (s sample) {
	const repeats, long = 5, 2 * time.Second
	for i := range 1 + repeats {
		do, undo := op.prepare()
		once := measure(1, 1, func(int) { do() })
		if undo != nil {
			undo()
		}
		if once.Elapsed > long.Seconds() && i == 0 {
			return once
		} else if i > 0 {
			s.Seconds = append(s.Seconds, once.Elapsed)
		}
	}
	return s
}

// listed returns the operations of operations.txt.
func (r *running) listed(session *mcp.ClientSession, f *fixtures) (ops []operation) {
	for line := range strings.SplitSeq(operationList, "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		ops = append(ops, operation{line, func() (do, undo func()) {
			filled := os.Expand(line, f.make)
			f.settle()
			verb, rest, _ := strings.Cut(filled, " ")
			target, body, _ := strings.Cut(rest, " ")
			switch verb {
			case "sutradhar":
				words := csv.NewReader(strings.NewReader(rest))
				words.Comma = ' '
				args := must(words.Read())
				return func() { r.cli(args...) }, nil
			case "MCP":
				return func() { r.callTool(session, target, body) }, nil
			}
			req := r.request(verb, target, body)
			return func() { r.send(req) }, nil
		}})
	}
	return ops
}

// untimed returns the commands, routes, pages and tools that no operation uses. It
// learns what there is from the product itself.
func (r *running) untimed(session *mcp.ClientSession, ops []operation) (missing []string) {
	wanted, routes := r.commands(), http.NewServeMux()
	var api struct {
		Paths map[string]map[string]json.RawMessage
	}
	check(json.Unmarshal(r.get("/api/openapi.json"), &api))
	for path, methods := range api.Paths {
		for method := range methods {
			wanted = append(wanted, strings.ToUpper(method)+" "+path)
		}
	}
	for _, route := range console.Routes() {
		wanted = append(wanted, route.Pattern)
	}
	for _, name := range wanted {
		if strings.Contains(name, " /") {
			routes.Handle(name, http.NotFoundHandler())
		}
	}
	for tool, err := range session.Tools(r.ctx, nil) {
		wanted = append(wanted, "MCP "+must(tool, err).Name)
	}

	return slices.DeleteFunc(wanted, func(name string) bool {
		return slices.ContainsFunc(ops, func(op operation) bool {
			if words := strings.Fields(op.name); strings.HasPrefix(words[1], "/") {
				_, pattern := routes.Handler(httptest.NewRequest(words[0], words[1], nil))
				return pattern == name
			}
			return strings.HasPrefix(op.name+" ", name+" ")
		})
	})
}

// commands lists the commands under a path, as shell completion does.
func (r *running) commands(path ...string) (names []string) {
	for line := range strings.Lines(string(r.cli(slices.Concat([]string{"__complete", "help"}, path, []string{""})...))) {
		if word, _, found := strings.Cut(line, "\t"); found && word != "help" && word != "completion" {
			longer := append(slices.Clone(path), word)
			names = slices.Concat(names, []string{"sutradhar " + strings.Join(longer, " ")}, r.commands(longer...))
		}
	}
	return names
}

// wide times every interface against a running `up`, on each catalog.
func (b *bench) wide() {
	timings := map[string][]sample{}
	for _, p := range []*product{b.small, b.skewedCatalog(), b.largeCatalog()} {
		p.eachOperation(func(op operation) {
			if b.operations.MatchString(op.name) {
				s := op.time()
				timings[op.name] = append(timings[op.name], s)
				fmt.Fprintf(os.Stderr, "%s  %s  %s\n", p.name, s, op.name)
			}
		})
	}
	worst := func(name string) float64 { return max(timings[name][1].median(), timings[name][2].median()) }
	names := slices.SortedFunc(maps.Keys(timings), func(a, b string) int { return cmp.Compare(worst(b), worst(a)) })
	heading(fmt.Sprint(len(names), " commands, routes, pages and MCP tools, slowest first"), "Operation", "Small", "Skewed", "Large")
	for _, name := range names {
		row("`"+name+"`", timings[name][0], timings[name][1], timings[name][2])
	}
}

func (p *product) eachOperation(visit func(operation)) {
	f := p.stockFixtures()
	defer f.close()
	r := p.up()
	defer r.stop()
	session := p.connect(&mcp.StreamableClientTransport{Endpoint: r.ConsoleURL + "/mcp", HTTPClient: &http.Client{Transport: r}})
	listed, lifetimes := r.listed(session, f), p.lifetimes()
	if missing := r.untimed(session, slices.Concat(listed, lifetimes)); len(missing) > 0 {
		panic(fmt.Sprintf("operations.txt lacks %q", missing))
	}
	for _, op := range listed {
		visit(op)
	}
	check(session.Close())
	r.stop()
	for _, op := range lifetimes {
		visit(op)
	}
}
