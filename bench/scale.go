package main

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/starter"
)

// scale measures what grows with the catalog.
func (b *bench) scale() {
	small, large := b.small, b.largeCatalog()
	heading(fmt.Sprintf("At 1,000 and at %d assets", b.largest), "Measure", "Result", "Against", "Ratio")
	hits := trial{Questions: mix(0)[:7], Concurrency: 1}
	compare := func(name string, s sample, against string, base sample) {
		row(name, s, fmt.Sprint(against, ": ", base), s.median()/base.median())
	}

	stopSmall, stop := small.start(""), large.start("")
	var few, many sample
	for round := range 16 { // by turns, so that a drift in the machine's speed touches both
		small.settle()
		large.settle()
		if a, b := small.try(hits), large.try(hits); round > 0 {
			few.Seconds, many.Seconds = append(few.Seconds, a.Seconds...), append(many.Seconds, b.Seconds...)
		}
	}
	stopSmall()
	compare("A view hit on `rules`, large", many, "small", few)

	rebuild := func(int) { must(large.Refresh(b.ctx, true)) }
	rebuilt := make(chan sample, 1)
	go func() { rebuilt <- measure(1, 1, rebuild) }()
	var busy sample
	for i := 0; len(rebuilt) == 0; i++ {
		busy.Seconds = append(busy.Seconds, measure(1, 1, func(int) { large.ask(hits.Questions[i%7]) }).Seconds...)
	}
	compare("A view hit during a full rebuild", busy, "idle", many)

	var signals int
	check(large.DB.QueryRow(b.ctx, `SELECT count(*) FROM signals`).Scan(&signals))
	compare(fmt.Sprintf("A full rebuild, with %d signals", signals), measure(3, 1, rebuild), "the bare GROUP BY queries", measure(3, 1, func(int) {
		must(large.DB.Exec(b.ctx, `
			SET LOCAL work_mem = '256MB';
			SELECT count(n) FROM (SELECT count(*) n FROM assets GROUP BY occasion, locale, deity, theme) cells;
			SELECT count(i + s) FROM (SELECT sum(impressions) i, sum(shares) s FROM assets a JOIN signals ON asset_id = a.id
			                          GROUP BY occasion, locale, deity, theme, date) days`))
	}))
	row("100 changed assets imported and visible", large.untilVisible(ingest.Assets, large.rescored), "", "")
	row("100 changed signals imported and visible", large.untilVisible(ingest.Signals, large.shared), "", "")
	stop()

	var prompts []int
	for _, p := range []*product{small, large} {
		stop := p.start(instant)
		b.model.take(instant)
		p.try(trial{Questions: append(mix(0)[:7:7], "Give me a health check of the catalog", "Which festivals have the best share rate?"), Concurrency: 1})
		prompts = append(prompts, b.model.take(instant).largest)
		stop()
	}
	row("The Chief's largest first prompt, large", fmt.Sprint(prompts[1], " tokens"), fmt.Sprint("small: ", prompts[0], " tokens"), float64(prompts[1])/float64(prompts[0]))
	small.firewall()
}

// untilVisible imports a file that changes 100 rows. It is timed until the view shows
// them, while the import goes on to look for duplicates and outliers.
func (p *product) untilVisible(kind ingest.Kind, content func() string) sample {
	return operation{prepare: func() (do, undo func()) {
		request := starter.ImportRequest{Name: "changes.csv", File: strings.NewReader(content()), Options: ingest.Options{Kind: kind}}
		before := must(view.ReadStamp(p.ctx, p.DB)).Version
		var importing sync.WaitGroup
		do = func() {
			importing.Go(func() {
				if done := must(p.Import(p.ctx, request)); done.Changed() != 100 {
					panic(fmt.Sprint("changed ", done.Changed(), " rows"))
				}
			})
			for must(view.ReadStamp(p.ctx, p.DB)).Version == before {
				time.Sleep(5 * time.Millisecond)
			}
		}
		return do, func() {
			importing.Wait()
			p.settle()
		}
	}}.time()
}

// The reader is a subagent that reads far more than it may say.
const (
	readerModel    = "verbose"
	readerCue      = "Read everything"
	readerManifest = `  reader: {role: Reads., serves: [chief], tools: [script], catalog: [assets], max_loops: 6, parallelism: 2,
    max_tokens: 900000, max_output_tokens: 9000, timeout: 5m}
`
	readerCalls = 32 // of 1,500 tokens each
)

func readerScripts(salt int) (scripts []string) {
	for n := range 8 {
		scripts = append(scripts, fmt.Sprintf("export default async (c: Catalog) => [%d, %d, await c.assets({limit: 50})]", salt, n))
	}
	return scripts
}

func (p *product) firewall() {
	defer p.start(readerModel)()
	id := p.ask(readerCue).ID
	sizes := must(postgres.Column[int](p.ctx, p.DB, `
		SELECT sum(tokens)::int FROM findings WHERE run_id = $1 AND agent = 'reader' GROUP BY nested ORDER BY nested`, id))
	row("What a subagent returns", fmt.Sprint(sizes[0], " tokens"), fmt.Sprint("what it read: ", sizes[1], " tokens"), "")
	if sizes[0] > agent.FirewallTokens {
		panic("the firewall leaks")
	}
}
