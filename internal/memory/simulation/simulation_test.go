package simulation_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/memory"
)

var (
	plotPath  = flag.String("plot", "", "where BenchmarkYear writes its SVG")
	firstSeed = flag.Uint64("seed", 1000, "the first seed; the planner's constants were chosen on seeds below 1000")
)

// curve is a policy's regret for each brief, by week, averaged over seeds.
type curve struct {
	name   string
	regret [weeks]float64
}

func (c curve) total() float64 { return floats.Sum(c.regret[:]) * briefsAWeek }

// closed is how much of the way from baseline to the oracle the last quarter has come.
func (c curve) closed(baseline curve) float64 {
	return 1 - stat.Mean(c.regret[lastQuarter:], nil)/stat.Mean(baseline.regret[lastQuarter:], nil)
}

func play(s shape, seeds int, policyFor func(*world) policy) (c curve) {
	for seed := range uint64(seeds) {
		w := newWorld(s, *firstSeed+seed)
		p := policyFor(w)
		c.name = p.name
		for week := range weeks {
			c.regret[week] += w.week(p) / float64(seeds)
		}
	}
	return c
}

func fixed(p policy) func(*world) policy { return func(*world) policy { return p } }

func BenchmarkYear(b *testing.B) {
	const seeds = 20
	var panels []panel
	for _, setting := range []struct {
		title string
		shape
	}{{"Themes matter alike in all scopes", mostlyShared}, {"Nothing is shared between scopes", nothingShared}} {
		p := panel{title: setting.title}
		for _, policyFor := range []func(*world) policy{fixed(noLearning), func(w *world) policy { return thompson(w, setting.shape) },
			fixed(ownRollups), fixed(lessons), fixed(rollups), fixed(product), oracle} {
			p.curves = append(p.curves, play(setting.shape, seeds, policyFor))
		}
		fmt.Println(p.title)
		for _, c := range p.curves {
			fmt.Printf("  %-32s closes %3.0f%%, total regret %5.1f, %.2f of Thompson's\n", c.name, 100*c.closed(p.curves[0]), c.total(), c.total()/p.curves[1].total())
		}
		panels = append(panels, p)
	}
	if *plotPath != "" {
		require.NoError(b, os.WriteFile(*plotPath, plot(panels), 0o644))
	}
}

func TestLearningBeatsNotLearning(t *testing.T) {
	t.Parallel()
	assert.Greater(t, play(mostlyShared, 3, fixed(product)).closed(play(mostlyShared, 3, fixed(noLearning))), 0.6)
}

// fooled counts the worlds where nothing matters in which a lesson is ever active.
func fooled(seeds int) (n int) {
	for seed := range uint64(seeds) {
		w := newWorld(nothingMatters, *firstSeed+seed)
		for range weeks {
			w.week(product)
			if slices.ContainsFunc(w.lessons, func(l memory.Lesson) bool { return l.State == memory.Active }) {
				n++
				break
			}
		}
	}
	return n
}

func BenchmarkNothingMatters(*testing.B) {
	const seeds = 400
	fmt.Printf("%d of %d seeds ever had an active lesson\n", fooled(seeds), seeds)
}

func TestLuckTeachesNothing(t *testing.T) {
	t.Parallel()
	assert.LessOrEqual(t, fooled(5), 1)
}

const (
	settling = 10 // episodes between a lesson's forming and the reversal
	patience = 40 // episodes after it
)

// reverse gives the first theme an effect of twice the noise in the first scopes, and
// lets the planner run there until it has a lesson. It then multiplies the effect by
// times, and returns how many more episodes pass before that lesson is superseded.
func reverse(seed uint64, inScopes int, times float64) (episodes int, formed bool) {
	w := newWorld(nothingMatters, seed)
	step := func() {
		scope := w.random.IntN(inScopes)
		w.commission(scope, product.plan(&w.record)(scope, w.random.Uint64()))
		w.endWeek(true)
		w.today = w.today.Add(-6) // one episode a day
	}
	for scope := range inScopes {
		w.effects[scope][0] = 2 * noise
	}
	var scope catalog.Cell // the widest
	if inScopes == 1 {
		scope = w.rollups[0].Only(catalog.AxisOccasion, catalog.AxisLocale)
	}
	find := func(state memory.State) bool {
		return slices.ContainsFunc(w.lessons, func(l memory.Lesson) bool {
			return l.State == state && l.Scope == scope && l.Stance == memory.Prefer && l.Value == w.rollups[0].Theme
		})
	}
	for !find(memory.Active) {
		if step(); len(w.episodes) > 300 {
			return 0, false
		}
	}
	for range settling {
		step()
	}
	if find(memory.Superseded) { // too early, which counts against it
		return 0, true
	}
	for scope := range inScopes {
		w.effects[scope][0] *= times
	}
	for episodes = 1; episodes <= patience; episodes++ {
		if step(); find(memory.Superseded) {
			break
		}
	}
	return episodes, true
}

func BenchmarkReversal(*testing.B) {
	const seeds = 100
	for _, inScopes := range []int{1, scopes} {
		var delays []int
		var inTime, falsely int
		for seed := range uint64(seeds) {
			delay, formed := reverse(*firstSeed+seed, inScopes, -1)
			if !formed {
				continue
			}
			if delays = append(delays, delay); delay >= 1 && delay <= 8 {
				inTime++
			}
			if delay, _ := reverse(*firstSeed+seed, inScopes, 1); delay <= patience {
				falsely++
			}
		}
		slices.Sort(delays)
		fmt.Printf("effect in %2d scopes: lesson formed in %d of %d seeds; superseded within 8 episodes in %d (median %d, worst %d); with no reversal, superseded in %d\n",
			inScopes, len(delays), seeds, inTime, delays[len(delays)/2], slices.Max(delays), falsely)
	}
}

// About one seed in twenty misses, because bad luck supersedes the lesson before the reversal.
func TestAReversedLessonIsSupersededWithinEightEpisodes(t *testing.T) {
	t.Parallel()
	var inTime int
	for seed := range uint64(10) {
		if delay, _ := reverse(*firstSeed+seed, scopes, -1); delay >= 1 && delay <= 8 {
			inTime++
		}
	}
	assert.GreaterOrEqual(t, inTime, 8)
}
