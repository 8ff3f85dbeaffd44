// Bench measures Sutradhar beside its peers, and at a small and a large size, in
// one run on private services of its own. The model is scripted. It prints Markdown.
package main

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/internal/sandbox"
)

// bench is one run. Its methods panic on an error, since no figure survives one.
type bench struct {
	ctx   context.Context
	dir   string
	stack *local.Stack
	model *scripted

	python     string
	program    string // the product's binary, once it is built
	seed       uint64
	largest    int // assets in the large catalog
	operations *regexp.Regexp
	small      *product
}

func main() {
	sandbox.Child()
	slog.SetDefault(slog.New(slog.DiscardHandler))
	b := &bench{operations: new(regexp.Regexp)}
	only := flag.String("only", "decisions,graphs,scale,recall,wide,gates", "the sections to run")
	flag.StringVar(&b.python, "python", "", "a Python that has the peers' packages (default: install them in a temporary folder)")
	flag.Uint64Var(&b.seed, "seed", 2027, "of the synthetic catalogs")
	flag.IntVar(&b.largest, "assets", 1_000_000, "in the large catalog, with five or six signals each")
	flag.TextVar(b.operations, "operations", regexp.MustCompile(""), "in the wide section, time only the operations that match")
	flag.StringVar(&b.dir, "dir", "", "keep the catalogs in this folder, and use them again (default: a temporary one)")
	profile := flag.String("cpuprofile", "", "write a profile of this process to a file")
	flag.Parse()

	var stop context.CancelFunc
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.dir == "" {
		b.dir = must(os.MkdirTemp("", "sutradhar-bench-"))
		defer os.RemoveAll(b.dir)
	}
	b.stack = must(local.Acquire(b.ctx, local.Options{Home: b.dir, Postgres: true, Temporal: true, FreePorts: true, Progress: os.Stderr}))
	defer b.stack.Close()
	b.model = newScripted()
	defer b.model.Close()
	b.small = b.smallCatalog()

	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("%s/%s, %d cores, %s, seed %d\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.seed)
	for _, section := range []struct {
		name string
		run  func()
	}{{"decisions", b.decisions}, {"graphs", b.graphs}, {"scale", b.scale}, {"recall", b.recall}, {"wide", b.wide}, {"gates", b.gates}} {
		if slices.Contains(strings.Split(*only, ","), section.name) {
			section.run()
		}
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
