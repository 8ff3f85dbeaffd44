package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// trial is some questions to put to one design, so many at a time.
type trial struct {
	Design      string   `json:"design"`
	Model       string   `json:"model"`
	Questions   []string `json:"questions"`
	Concurrency int      `json:"concurrency"`
}

type peer struct{ name, script string }

var (
	langGraph = peer{"LangGraph", "langgraph_peer.py"}
	agentsSDK = peer{"Agents SDK on Temporal", "temporal_peer.py"}
)

// try runs trials in a peer's own process, each after a warm-up.
func (b *bench) try(p peer, trials ...trial) (samples []sample) {
	if b.python == "" {
		venv := filepath.Join(b.dir, "venv")
		b.python = filepath.Join(venv, "bin", "python")
		b.output(nil, "python3", "-m", "venv", venv)
		b.output(nil, b.python, "-m", "pip", "install", "--quiet", "-r", "bench/peers/requirements.txt")
	}
	var job []trial
	for _, t := range trials {
		job = append(job, warmUp(t), t)
	}
	input := must(json.Marshal(object{
		"database_url": b.small.databaseURL, "temporal_address": b.stack.TemporalAddress, "model_url": b.model.URL, "trials": job,
	}))
	var all []sample
	check(json.Unmarshal(b.output(input, b.python, filepath.Join("bench", "peers", p.script)), &all))
	for pair := range slices.Chunk(all, 2) {
		samples = append(samples, pair[1])
	}
	return samples
}

func warmUp(t trial) trial {
	return trial{Design: t.Design, Model: instant, Questions: t.Questions[:10], Concurrency: t.Concurrency}
}

func (b *bench) output(stdin []byte, program string, args ...string) []byte {
	cmd := exec.CommandContext(b.ctx, program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), os.Stderr
	cmd.Env = append(os.Environ(), "OPENAI_AGENTS_DISABLE_TRACING=1", "LANGSMITH_TRACING=false", "OPENAI_API_KEY=") // nothing leaves the machine
	return must(cmd.Output())
}

// lendFacts gives the peers' tools the text that ours returned for each question.
func (p *product) lendFacts() {
	must(p.DB.Exec(p.ctx, `
		DROP TABLE IF EXISTS peer_facts, peer_briefs;
		CREATE TABLE peer_briefs (briefs text);
		CREATE TABLE peer_facts AS
		SELECT DISTINCT ON (1, 2) f.document #>> '{call,name}' AS tool, r.request->>'question' AS question, f.document->>'text' AS text
		FROM findings f JOIN runs r ON r.id = f.run_id WHERE f.document #>> '{call,name}' IN ('view', 'search', 'draft')`))
}

// mix is one round of a founder's questions: seven view hits, a miss and two
// commissions. Each round's miss is new, or it would be a hit.
func mix(round int) []string {
	return []string{
		hitQuestion, "Are we ready for Pongal in Tamil?", "What is coming up in the next 30 days?", "Which theme is shared most in Hindi?",
		"Where are we thin in Marathi?", "How many cards have expired?", "When is Onam?",
		"Which cards show " + strings.Fields("lamps drums sweets kites")[round] + "?",
		"Commission 8 Holi cards in Marathi", "Commission 12 Diwali cards in Hindi with Lakshmi",
	}
}

// decisions measures the time and the tokens that a decision takes.
func (b *bench) decisions() {
	const rounds, perRound = 3, 10
	questions := slices.Concat(mix(0), mix(1), mix(2))
	stop := b.small.start(slow)
	b.small.ask(hitQuestion)
	b.model.take(slow)
	own := b.small.try(trial{Questions: questions, Concurrency: 1})
	ownTally := b.model.take(slow)
	b.small.lendFacts()
	stop()

	heading("A decision, at 500 ms a model call", "System", "Mean time", "Calls", "Prompt tokens", "Of those, response schemas", "Of those, data", "Our time over its", "Our tokens over its")
	report := func(name string, s sample, t tally) {
		n := float64(len(questions))
		row(name, s.means(perRound), float64(t.calls)/n, t.tokens/len(questions), t.schema/len(questions), t.changing/len(questions), own.means(perRound).median()/s.means(perRound).median(), float64(ownTally.tokens)/float64(t.tokens))
	}
	report("Sutradhar", own, ownTally)
	for _, p := range []peer{langGraph, agentsSDK} {
		designs := []string{"supervisor", "single"}
		samples := b.try(p, trial{designs[0], slow + designs[0], questions, 1}, trial{designs[1], slow + designs[1], questions, 1})
		for i, design := range designs {
			report(p.name+", "+design, samples[i], b.model.take(slow+design))
		}
	}

	heading("A run's time over the model time on its critical path", "Run", "Time", "Calls in sequence", "Ratio")
	for _, kind := range []struct {
		name        string
		from, until int // its places in a round
		calls       int
	}{{"View hit", 0, 7, 1}, {"Miss", 7, 8, 2}, {"Commission", 8, 10, 2}} {
		var s sample
		for round := range rounds {
			s.Seconds = append(s.Seconds, own.Seconds[round*perRound+kind.from:round*perRound+kind.until]...)
		}
		row(kind.name, s, kind.calls, s.median()/(float64(kind.calls)*modelTime.Seconds()))
	}
}

const (
	hitQuestion    = "How many Diwali cards do we have?"
	fanOutQuestion = "How many Holi cards do we have?" // the instant model sends three explorers
)

// graphs measures the cost of the machinery alone, on two call graphs.
func (b *bench) graphs() {
	var trials []trial
	for _, shape := range []trial{{Design: "hit", Questions: []string{hitQuestion}}, {Design: "fanout", Questions: []string{fanOutQuestion}}} {
		trials = append(trials,
			trial{shape.Design, instant, slices.Repeat(shape.Questions, 100), 1}, trial{shape.Design, instant, slices.Repeat(shape.Questions, 160), 16})
	}
	stop := b.small.start(instant)
	floor, stopFloor := b.small.floor()
	var own, bare []sample
	for _, t := range trials {
		b.small.try(warmUp(t))
		own = append(own, b.small.try(t))
		floor(warmUp(t))
		bare = append(bare, floor(t))
	}
	b.small.lendFacts()
	stopFloor()
	stop()

	heading("The same call graph with an instant model", "System", "Hit", "Hits a second", "Fan-out", "Fan-outs a second", "Our speed over its, in those four")
	report := func(name string, s []sample) {
		row(name, s[0], fmt.Sprintf("%.0f", s[1].perSecond()), s[2], fmt.Sprintf("%.1f", s[3].perSecond()), fmt.Sprintf("%.2f, %.2f, %.2f, %.2f",
			s[0].median()/own[0].median(), own[1].perSecond()/s[1].perSecond(), s[2].median()/own[2].median(), own[3].perSecond()/s[3].perSecond()))
	}
	report("Sutradhar", own)
	report("Bare Temporal workflows (the floor)", bare)
	for _, p := range []peer{agentsSDK, langGraph} {
		report(p.name, b.try(p, trials...))
	}
}
