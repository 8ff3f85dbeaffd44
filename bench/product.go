package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	synthetic "github.com/sutradhar/sutradhar/internal/sample"
	"github.com/sutradhar/sutradhar/starter"
	"github.com/sutradhar/sutradhar/worker"
)

// product is one installation of Sutradhar.
type product struct {
	*bench
	*starter.Client
	home, databaseURL string
	indexed           bool
}

// install makes an installation with a synthetic catalog. The background searches
// after an import stay off, and without indexed the indexer too, since they would
// compete with what is being measured.
func (b *bench) install(name string, assets int, indexed bool) *product {
	address := must(url.Parse(b.stack.DatabaseURL))
	address.Path = name
	p := &product{bench: b, home: filepath.Join(b.dir, name), databaseURL: address.String(), indexed: indexed}
	if err := os.Mkdir(p.home, 0o700); errors.Is(err, fs.ErrExist) {
		return p
	}
	fmt.Fprintf(os.Stderr, "Loading %d assets…\n", assets)
	admin := must(pgx.Connect(b.ctx, b.stack.DatabaseURL))
	defer admin.Close(b.ctx)
	must(admin.Exec(b.ctx, "CREATE DATABASE "+name))

	defer p.start("")()
	cards, signals := must(os.Create(filepath.Join(p.home, "assets.csv"))), must(os.Create(filepath.Join(p.home, "signals.csv")))
	defer cards.Close()
	defer signals.Close()
	check(synthetic.Catalog{Seed: b.seed, Assets: assets, SignalsPerCard: 6, Today: p.Config.Today()}.Write(cards, signals))
	importer := ingest.New(p.DB, p.Config.Ingest, p.Config.Zone)
	must(importer.ImportFile(b.ctx, cards.Name(), ingest.Options{Kind: ingest.Assets}))
	must(importer.ImportFile(b.ctx, signals.Name(), ingest.Options{Kind: ingest.Signals, Daily: true}))
	must(p.DB.Exec(b.ctx, "VACUUM ANALYZE"))
	must(p.Refresh(b.ctx, false))
	if indexed {
		check(p.Index(b.ctx))
	}
	must(p.DB.Exec(b.ctx, "CHECKPOINT"))
	return p
}

// configure writes the settings for a scripted model, or for the rules adapter.
func (p *product) configure(model string) {
	settings := fmt.Sprintf(`
database_url: %q
temporal_address: %q
model: {name: %q, base_url: %q}
budget: {month: {tokens: 1000000000}, run: {tokens: 1000000}}
agents:
  indexer: {autonomy: %s}
  review: {autonomy: manual}
  outliers: {autonomy: manual}
  relationships: {autonomy: manual}
`, p.databaseURL, p.stack.TemporalAddress, model, p.model.URL, map[bool]string{true: "auto", false: "manual"}[p.indexed])
	if model == readerModel {
		settings += readerManifest
	}
	check(os.WriteFile(filepath.Join(p.home, "sutradhar.yaml"), []byte(settings), 0o600))
}

// start runs a worker and a client in this process, as `up` does.
func (p *product) start(model string) (stop func()) {
	p.configure(model)
	cfg := must(config.Load(p.home, "", func(string) string { return "" }))
	p.Client = must(starter.Open(p.ctx, cfg, p.databaseURL))
	check(p.Connect(p.ctx, cfg.TemporalAddress, true, slog.Default()))
	w := must(worker.Start(p.ctx, cfg, p.DB, p.Tools, p.Temporal))
	return func() {
		w.Stop()
		p.Close()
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
