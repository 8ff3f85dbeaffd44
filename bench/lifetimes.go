package main

import (
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sutradhar/sutradhar/internal/run"
)

// lifetimes are the commands that are timed with no `up`. One that stays is timed
// until it is ready.
func (p *product) lifetimes() []operation {
	starts := func(name string, start func() (stop func())) operation {
		return operation{"sutradhar " + name, func() (do, undo func()) {
			var stop func()
			return func() { stop = start() }, func() { stop() }
		}}
	}
	backup := sync.OnceValue(func() string {
		file := filepath.Join(must(os.MkdirTemp(p.home, "")), "backup.gz")
		p.cli("backup", file)
		return file
	})
	return []operation{
		starts("up", func() func() { return p.up().stop }),
		starts("worker", func() func() {
			return background(p.command("worker"), func() bool { return len(must(run.Standing(p.ctx, p.DB))) > 0 })
		}),
		starts("serve", p.serve),
		starts("mcp", func() func() {
			session := p.connect(&mcp.CommandTransport{Command: p.command("mcp")})
			p.callTool(session, "view", "{}")
			return func() { check(session.Close()) }
		}),
		// These two start private services of their own.
		{"sutradhar demo", func() (do, undo func()) {
			return func() { p.cli("demo") }, nil
		}},
		{"sutradhar restore", func() (do, undo func()) {
			file, empty := backup(), &product{bench: p.bench, home: must(os.MkdirTemp(p.dir, "restored-"))}
			return func() { empty.cli("restore", file) }, func() { check(os.RemoveAll(empty.home)) }
		}},
	}
}

func (p *product) serve() (stop func()) {
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	check(free.Close())
	cmd := p.command("serve")
	cmd.Env = append(os.Environ(), "SUTRADHAR_LISTEN="+free.Addr().String())
	return background(cmd, func() bool {
		resp, err := http.Get("http://" + free.Addr().String() + "/readyz")
		return err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusOK
	})
}
