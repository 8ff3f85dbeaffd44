package tests

import (
	"context"
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/model/modeltest"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/starter"
)

var crashSeeds = flag.String("crash", "", "run the full crash harness on these comma-separated `seeds`")

// ordeal is the size of a crash test.
type ordeal struct {
	runs                                      int
	workerKills, postgresKills, temporalKills int
	longestOutage                             time.Duration
}

var (
	shortOrdeal = ordeal{runs: 20, workerKills: 2, postgresKills: 1, temporalKills: 1, longestOutage: time.Second}
	fullOrdeal  = ordeal{runs: 200, workerKills: 15, postgresKills: 3, temporalKills: 3, longestOutage: 18 * time.Second}
)

const (
	crashWorkers  = 3
	runsAtOnce    = 40
	runsPerImport = 5
	cardsPerFile  = 20
	mostCardsMade = 4
	runPace       = 250 * time.Millisecond
)

// A seed fixes the questions, the verdicts, the model's failures and the order of
// the kills. Where each kill lands is up to the machine.
func TestNothingIsLostOrDoubledByCrashes(t *testing.T) {
	t.Parallel()
	size, seeds := shortOrdeal, []string{"1"}
	if *crashSeeds != "" {
		size, seeds = fullOrdeal, strings.Split(*crashSeeds, ",")
	}
	for _, text := range seeds {
		seed, err := strconv.ParseUint(text, 10, 64)
		require.NoError(t, err)
		t.Run("seed "+text, func(t *testing.T) {
			c := &crashTest{seed: seed, ordeal: size, runIDs: make([]string, size.runs)}
			c.model = modeltest.New(t, c.unreliable)
			c.cluster = newCluster(t, crashWorkers, byModel+fmt.Sprintf("model: {name: scripted, base_url: %q, timeout: 3s, input_price: 1, output_price: 4}\n", c.model.URL))
			c.storm()
			c.audit()
		})
	}
}

type crashTest struct {
	*cluster
	ordeal
	seed  uint64
	model *modeltest.Server

	runIDs                  []string // of the runs that were accepted
	verdicts                sync.Map // the kind of each that was acknowledged, by gate id
	answered, refused, hung atomic.Int64
}

// dice returns the random numbers of one decision, whenever it is taken.
func (c *crashTest) dice(of string, n int) *rand.Rand {
	hash := fnv.New64a()
	fmt.Fprint(hash, of, n)
	return rand.New(rand.NewPCG(c.seed, hash.Sum64()))
}

func pick[T any](dice *rand.Rand, choices ...T) T { return choices[dice.IntN(len(choices))] }

// unreliable is a sensible model that is slow, and at times fails, hangs or talks nonsense.
func (c *crashTest) unreliable(ctx context.Context, req modeltest.Request) modeltest.Response {
	dice := c.dice(req.Agent, req.Seq)
	roll, delay := dice.IntN(100), time.Duration(dice.IntN(400))*time.Millisecond
	if roll < 3 {
		c.hung.Add(1)
		delay = time.Hour
	}
	select {
	case <-ctx.Done():
		return modeltest.Response{Status: http.StatusGatewayTimeout}
	case <-time.After(delay):
	}
	if roll < 10 {
		c.refused.Add(1)
		return modeltest.Response{Status: pick(dice, http.StatusTooManyRequests, http.StatusInternalServerError), Content: `{"error":{"message":"busy"}}`}
	}
	c.answered.Add(1)
	if roll < 13 {
		return modeltest.Response{Content: "Let me think."}
	}
	return opening("")(ctx, req)
}

// storm asks, imports and decides while the kills go on, and returns when all have had their answer.
func (c *crashTest) storm() {
	var kills []func()
	for n := range c.workerKills {
		kills = append(kills, func() { c.killWorker(c.dice("victim", n).IntN(crashWorkers)) })
	}
	// The longest outage outlasts an activity's retries and its heartbeat timeout.
	for n := range c.postgresKills {
		kills = append(kills, func() { c.killService("postgres", c.longestOutage>>(2*n)) })
	}
	for n := range c.temporalKills {
		kills = append(kills, func() { c.killService("temporal", c.longestOutage>>(2*n)) })
	}
	c.dice("kills", 0).Shuffle(len(kills), func(i, j int) { kills[i], kills[j] = kills[j], kills[i] })

	var users sync.WaitGroup
	defer users.Wait()
	slots, killed := make(chan struct{}, runsAtOnce), 0
	for n := range c.runs {
		slots <- struct{}{}
		users.Go(func() {
			defer func() { <-slots }()
			c.founder(n)
		})
		if n%runsPerImport == 0 {
			users.Go(func() { c.importer(n / runsPerImport) })
		}
		time.Sleep(time.Duration(c.dice("pace", n).Int64N(int64(2 * runPace))))
		if (n+1)*len(kills)/c.runs > killed {
			kills[killed]()
			killed++
		}
	}
}

// persist repeats a request as a client would, until it gets an answer.
func (c *crashTest) persist(what string, request func(context.Context) error) (ok bool) {
	for {
		ctx, cancel := context.WithTimeout(c.ctx, patience)
		err := request(ctx)
		cancel()
		code := fault.CodeOf(err)
		if err == nil || c.ctx.Err() != nil || code != fault.Unavailable && code != fault.Internal {
			return assert.NoError(c.t, err, what)
		}
		time.Sleep(runPace)
	}
}

var crashCells = [][2]string{
	{"Pongal", "Tamil"}, {"Lohri", "Punjabi"}, {"Makar Sankranti", "Marathi"}, {"Makar Sankranti", "Hindi"},
	{"Republic Day", "English"}, {"Republic Day", "Bengali"}, {"Good Morning", "Hindi"},
}

// founder asks one question and rules on each of its proposals, or leaves one waiting.
func (c *crashTest) founder(n int) {
	dice := c.dice("founder", n)
	cell := pick(dice, crashCells...)
	req := run.Request{Key: strconv.Itoa(n), AsOf: asOf, Question: fmt.Sprintf(pick(dice,
		"What should we make for %s in %s?", "What should we make for %s in %s?", "Commission 2 cards for %s in %s",
		"How many %s cards do we have in %s?", "Find %s cards in %s with peacocks",
	), cell[0], cell[1])}
	if dice.IntN(4) == 0 {
		req.Question = orderOf(2) // the script writes Tamil, so only these cards pass their checks
	}
	if dice.IntN(8) == 0 {
		req.MaxTokens = 12_000 // which a few turns use up
	}
	var id string
	if !c.persist("ask", func(ctx context.Context) (err error) { id, err = c.Ask(ctx, req); return err }) {
		return
	}
	c.runIDs[n] = id

	for {
		var r run.Run
		if !c.persist("follow "+id, func(ctx context.Context) (err error) { r, err = c.Await(ctx, id, starter.Following{}); return err }) {
			return
		}
		kind := pick(dice, brief.Approve, brief.Approve, brief.Reject, brief.Reject, brief.Veto, brief.Revise, "")
		if r.Status != ledger.NeedsReview || kind == "" || kind == brief.Revise && r.Gate.Round > 1 {
			return
		}
		if kind == brief.Approve && brief.Total(r.Briefs) > mostCardsMade {
			kind = brief.Reject
		}
		v := brief.Verdict{Kind: kind, By: "founder", Digest: r.Gate.Digest}
		if kind == brief.Revise {
			v.Note = "Make them warmer."
		}
		if !c.persist("decide "+id, func(ctx context.Context) error {
			_, err := c.Decide(ctx, id, v, "")
			if fault.CodeOf(err) == fault.Conflict {
				return nil // an attempt whose reply was lost has counted, as the audit checks
			}
			return err
		}) {
			return
		}
		c.verdicts.Store(r.Gate.WorkflowID, kind)
		for c.stillWaitsOn(r) {
			time.Sleep(runPace)
		}
	}
}

// stillWaitsOn reports whether a verdict that the gate has taken is yet to be committed.
func (c *crashTest) stillWaitsOn(before run.Run) bool {
	now, err := c.Run(c.ctx, before.ID)
	return c.ctx.Err() == nil && (err != nil || now.Gate != nil && now.Gate.Round == before.Gate.Round)
}

// importer imports one file of new cards.
func (c *crashTest) importer(file int) {
	dice, csv := c.dice("import", file), "id,title,occasion,locale\n"
	for n := range cardsPerFile {
		cell := pick(dice, [2]string{"Diwali", "Hindi"}, [2]string{"Holi", "Hindi"}, [2]string{"Onam", "Malayalam"})
		if n == 0 {
			cell = pick(dice, crashCells...)
		}
		csv += fmt.Sprintf("card-%d-%d,Greeting %x,%s,%s\n", file, n, dice.Uint64(), cell[0], cell[1])
	}
	c.persist("import", func(ctx context.Context) error {
		_, err := c.Import(ctx, starter.ImportRequest{Name: fmt.Sprintf("cards-%d.csv", file), File: strings.NewReader(csv), Options: ingest.Options{Kind: ingest.Assets}})
		return err
	})
}
