package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/run"
	synthetic "github.com/sutradhar/sutradhar/internal/sample"
	"github.com/sutradhar/sutradhar/starter"
	"github.com/sutradhar/sutradhar/worker"
)

// product is one installation of Sutradhar.
type product struct {
	*bench
	*starter.Client
	name, home, databaseURL string
	assets                  int
}

// generator writes a synthetic catalog's assets and signals as CSV.
type generator func(p *product, assets, signals io.Writer) error

func sampled(p *product, assets, signals io.Writer) error {
	return synthetic.Catalog{Seed: p.seed, Assets: p.assets, SignalsPerCard: 6, Today: p.Config.Today()}.Write(assets, signals)
}

func (b *bench) smallCatalog() *product  { return b.install("small", 1000, sampled) }
func (b *bench) skewedCatalog() *product { return b.install("skewed", b.largest/20, skewed) }
func (b *bench) largeCatalog() *product  { return b.install("large", b.largest, sampled) }

// install returns an installation with a synthetic catalog, which it loads the first time.
func (b *bench) install(name string, assets int, generate generator) *product {
	address := must(url.Parse(b.stack.DatabaseURL))
	address.Path = name
	p := &product{bench: b, name: name, home: filepath.Join(b.dir, name), databaseURL: address.String(), assets: assets}
	if err := os.Mkdir(p.home, 0o700); errors.Is(err, fs.ErrExist) {
		return p
	}
	admin := must(pgx.Connect(b.ctx, b.stack.DatabaseURL))
	defer admin.Close(b.ctx)
	must(admin.Exec(b.ctx, "CREATE DATABASE "+name))

	defer p.start("")()
	cards, signals := must(os.Create(filepath.Join(p.home, "assets.csv"))), must(os.Create(filepath.Join(p.home, "signals.csv")))
	defer cards.Close()
	defer signals.Close()
	check(generate(p, cards, signals))
	stage := func(what string, do func()) {
		fmt.Fprintf(os.Stderr, "The %s catalog, %s: %.1f s\n", name, what, measure(1, 1, func(int) { do() }).Elapsed)
	}
	stage(fmt.Sprint("importing ", assets, " assets and their signals"), func() {
		importer := ingest.New(p.DB, p.Config.Ingest, p.Config.Zone)
		must(importer.ImportFile(b.ctx, cards.Name(), ingest.Options{Kind: ingest.Assets}))
		must(importer.ImportFile(b.ctx, signals.Name(), ingest.Options{Kind: ingest.Signals, Daily: true}))
		must(p.DB.Exec(b.ctx, "VACUUM ANALYZE assets, signals"))
		must(p.Refresh(b.ctx, false))
	})
	stage("indexing", func() { check(p.Index(b.ctx)) })
	stage("searching for duplicates and outliers", func() { must(p.Scan(b.ctx)) })
	// This is what autovacuum would soon do. It would leave the empty tables alone.
	for _, table := range must(postgres.Column[string](b.ctx, p.DB, `SELECT relname FROM pg_stat_user_tables WHERE n_live_tup > 500`)) {
		must(p.DB.Exec(b.ctx, "VACUUM ANALYZE "+table))
	}
	must(p.DB.Exec(b.ctx, "CHECKPOINT"))
	return p
}

// configure writes the settings for a scripted model, or for the rules adapter.
func (p *product) configure(model string) {
	settings := fmt.Sprintf(`
database_url: %q
temporal_address: %q
vision: {name: instant, base_url: %q}
budget: {month: {tokens: 1000000000}, run: {tokens: 1000000}}
agents:
  orchestrator: {command: [sh, -c, %q]}
  worker: {command: [sh, -c, %[5]q]}
  reviewer: {command: [sh, -c, %[5]q]}
`, p.databaseURL, p.stack.TemporalAddress, p.model.URL, orchestratorScript, workerScript)
	if model != "" {
		settings = fmt.Sprintf("model: {name: %q, base_url: %q}", model, p.model.URL) + settings
	}
	switch model {
	case readerModel:
		settings += readerManifest
	case studio:
		settings += fmt.Sprintf("  creative: {max_loops: 1}\nproduction: model\nimage: {name: instant, base_url: %q}\n", p.model.URL)
	}
	check(os.WriteFile(filepath.Join(p.home, "sutradhar.yaml"), []byte(settings), 0o600))
}

// open connects a client in this process.
func (p *product) open() (closeClient func()) {
	cfg := must(config.Load(p.home, "", func(string) string { return "" }))
	p.Client = must(starter.Open(p.ctx, cfg, p.databaseURL))
	check(p.Connect(p.ctx, cfg.TemporalAddress, true, slog.Default()))
	return p.Close
}

// start runs a worker and a client in this process, as `up` does.
func (p *product) start(model string) (stop func()) {
	p.configure(model)
	closeClient := p.open()
	w := must(worker.Start(p.ctx, p.Config, p.DB, p.Tools, p.Temporal))
	return func() {
		w.Stop()
		closeClient()
	}
}

// ask puts a question, and reads the run once it has ended or waits at its gate.
func (p *product) ask(question string) run.Run {
	r := must(p.Await(p.ctx, must(p.Ask(p.ctx, run.Request{Question: question})), starter.Following{}))
	if r.Answer == "" || r.Status == ledger.Failed || len(r.Summary.NotDone) > 0 {
		panic(fmt.Sprintf("%q: %s %s %v", question, r.Status, r.Error, r.Summary))
	}
	return r
}

func (p *product) try(t trial) sample {
	return measure(len(t.Questions), t.Concurrency, func(i int) { p.ask(t.Questions[i]) })
}
