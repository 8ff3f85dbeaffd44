package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/starter"
)

// fixtures makes the things that operations act on. Whatever an operation uses up
// is made anew for each repeat.
type fixtures struct {
	*product
	close     func()
	card      string   // one that a model made, with a picture
	escalated []string // those that it could not get past the Judge
	proposed  run.Run  // one that is only read
	waiting   run.Run  // the latest that is to be decided
}

// stockFixtures has a model make cards, and leaves the settings for the rules adapter.
func (p *product) stockFixtures() *fixtures {
	f := &fixtures{product: p}
	stop := p.start(studio)
	made := func(order string, state card.State) (ids []string) {
		id := p.ask(order).ID
		must(p.Decide(p.ctx, id, brief.Verdict{Kind: brief.Approve, By: "bench"}, ""))
		must(p.Follow(p.ctx, id, starter.Following{ToTheEnd: true}))
		for _, c := range must(p.ListCards(p.ctx, card.Query{Of: id, State: state})) {
			ids = append(ids, c.ID)
		}
		return ids
	}
	f.card = made("Commission 1 Christmas card in English", card.Staged)[0]
	f.escalated = made("Commission 12 "+poorlyDone+" cards in English", card.Escalated)
	f.proposed = p.ask("Commission 12 Diwali cards in Hindi")
	stop()
	p.configure("")
	f.close = p.open()
	return f
}

// make returns the id or the file that stands for $name.
func (f *fixtures) make(name string) string {
	n := strconv.FormatInt(time.Now().UnixMicro(), 36)
	switch name {
	case "n":
		return n
	case "out":
		return filepath.Join(f.home, "out-"+n)
	case "quarter":
		return f.Config.Today().Add(-90).String()
	case "asset":
		return f.scattered(1)[0]
	case "card":
		return f.card
	case "escalated":
		defer func() { f.escalated = f.escalated[1:] }()
		return f.escalated[0]
	case "ended":
		return f.ask(hitQuestion).ID
	case "run":
		return f.proposed.ID
	case "brief":
		return f.proposed.Briefs[0].ID
	case "waiting":
		f.waiting = f.ask("Commission 6 Pongal cards in Tamil")
		return f.waiting.ID
	case "everyday": // with so many deities and themes that vetoes do not use them up
		return f.ask("Commission 1 good morning card in Hindi").ID
	case "digest":
		return f.waiting.Gate.Digest
	case "approved":
		must(f.Decide(f.ctx, f.make("waiting"), brief.Verdict{Kind: brief.Approve, By: "bench"}, ""))
		return f.waiting.Briefs[0].ID
	case "lesson":
		return cliJSON[memory.Lesson](f.product, "lessons", "add", "More marigolds, take "+n, "--occasion", "onam").ID
	case "token":
		f.cli("tokens", "create", "old-"+n)
		return "old-" + n
	case "repository":
		dir := must(os.MkdirTemp(f.dir, "tree-"))
		f.output(nil, "git", "init", "-q", dir)
		return dir
	}
	return f.makeByImport(name, n)
}

func (f *fixtures) makeByImport(name, n string) string {
	file := func(name, content string) string {
		check(os.WriteFile(filepath.Join(f.home, name), []byte(content), 0o600))
		return filepath.Join(f.home, name)
	}
	add := func(column, value string) string {
		f.cli("import", "assets", file("new.csv", fmt.Sprintf("id,title,occasion,locale,%s\nnew-%s,Take %[2]s,onam,en,%s\n", column, n, value)))
		return "new-" + n
	}
	switch varying := int(time.Now().UnixMicro() % 1000); name {
	case "rescored":
		return file("scores.csv", f.rescored())
	case "shared":
		return file("shares.csv", f.shared())
	case "dated":
		return file("dates.csv", fmt.Sprintf("occasion,date\nonam,%d-09-01\n", 2100+varying))
	case "retargeted":
		return file("ours.yaml", fmt.Sprintf("occasions: [{id: onam, target: %d}]", 20+varying))
	case "staged":
		return add("status", "staged")
	case "pictured":
		file(n+".png", string(picture)+n)
		return add("image", n+".png")
	case "failed":
		f.model.blind.Store(true)
		defer f.model.blind.Store(false)
		if f.command("caption", f.makeByImport("pictured", n), "--yes").Run() == nil {
			panic("a blind model gave a caption")
		}
		return must(f.Jobs(f.ctx, ledger.Query{Topic: ingest.StageImages}))[0].ID
	case "item":
		add("theme", "x"+n)
		f.settle()
		return must(postgres.Column[string](f.ctx, f.DB, `SELECT id FROM review_items WHERE kind = 'unknown_value' ORDER BY created_at DESC LIMIT 1`))[0]
	}
	panic("operations.txt names no such fixture as $" + name)
}

// scattered returns n assets from all over the catalog.
func (p *product) scattered(n int) []string {
	return must(postgres.Column[string](p.ctx, p.DB, `SELECT id FROM assets TABLESAMPLE BERNOULLI (least($1 * 2000.0 / $2, 100)) ORDER BY random() LIMIT $1`, n, p.assets))
}

// rescored returns a file that changes the score of 100 scattered assets.
func (p *product) rescored() string {
	return "id,judge_score\n" + strings.Join(append(p.scattered(100), ""), fmt.Sprintf(",0.%09d\n", time.Now().Nanosecond()))
}

// shared returns a file with today's shares of 100 scattered assets.
func (p *product) shared() string {
	return "asset_id,date,shares\n" + strings.Join(append(p.scattered(100), ""), fmt.Sprintf(",%s,%d\n", p.Config.Today(), time.Now().UnixMicro()%10_000))
}

// settle waits for the background work that earlier writes have caused.
func (p *product) settle() {
	for len(must(postgres.Column[string](p.ctx, p.DB, `SELECT id FROM jobs WHERE status IN ('queued', 'running')`))) > 0 {
		time.Sleep(10 * time.Millisecond)
	}
	for _, agent := range []string{queue.Steward, queue.Consolidation, queue.Indexer} {
		check(p.Temporal.Idle(p.ctx, agent))
	}
}
