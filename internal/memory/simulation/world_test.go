// Package simulation_test measures the product's own planner and distillation in
// seeded worlds whose true share rates they cannot read.
package simulation_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/distil"
)

const (
	weeks         = 52
	briefsAWeek   = 10
	locales       = 5
	scopes        = 30 // six everyday occasions in five locales
	themes        = 12
	noise         = 0.5
	impressions   = 5000 // for each brief
	typicalRate   = 0.03
	scopeSpread   = 0.4 // scopes differ in level, which no choice of theme can change
	lastQuarter   = weeks - 13
	firstDayYear  = 2027
	themeIDFormat = "theme-%02d"
)

// shape is the standard deviation of log share rates, between themes in all scopes alike and for each cell.
type shape struct{ shared, cell float64 }

var (
	mostlyShared   = shape{0.3, 0.05}
	nothingShared  = shape{0, 0.3}
	nothingMatters = shape{}
)

// world holds the truth. A planner is given only its record.
type world struct {
	random  *rand.Rand
	level   [scopes]float64
	effects [scopes][themes]float64
	record
}

// record is what the product would know: the view's rollups and the episodes.
type record struct {
	today    date.Date
	rollups  [scopes * themes]memory.Rollup
	episodes []memory.Episode
	lessons  []memory.Lesson
}

func newWorld(s shape, seed uint64) *world {
	w := &world{random: rand.New(rand.NewPCG(seed, 1))}
	w.today = date.New(firstDayYear, time.January, 4)
	for theme := range themes {
		shared := s.shared * w.random.NormFloat64()
		for scope := range scopes {
			w.effects[scope][theme] = shared + s.cell*w.random.NormFloat64()
			w.rollups[scope*themes+theme].Cell = catalog.Cell{
				Occasion: fmt.Sprint("occasion-", scope/locales), Locale: fmt.Sprint("locale-", scope%locales), Theme: fmt.Sprintf(themeIDFormat, theme)}
		}
	}
	for scope := range scopes {
		w.level[scope] = math.Log(typicalRate) + scopeSpread*w.random.NormFloat64()
	}
	return w
}

// commission makes one brief of one card, records its shares, and returns its regret in log share rate.
func (w *world) commission(scope, theme int) float64 {
	rate := math.Exp(w.level[scope] + w.effects[scope][theme] + noise*w.random.NormFloat64())
	shares := int64(distuv.Poisson{Lambda: impressions * rate, Src: w.random}.Rand())
	rollup := &w.rollups[scope*themes+theme]
	rollup.Assets, rollup.Impressions, rollup.Shares = rollup.Assets+1, rollup.Impressions+impressions, rollup.Shares+shares
	w.episodes = append(w.episodes, memory.Episode{ID: fmt.Sprintf("brief-%04d", len(w.episodes)), Cell: rollup.Cell,
		Arms: []memory.Arm{{Impressions: impressions, Shares: shares, First: w.today, Last: w.today}}})
	return slices.Max(w.effects[scope][:]) - w.effects[scope][theme]
}

// week plans every brief before any of their shares arrive, and returns their mean regret.
func (w *world) week(p policy) (regret float64) {
	pick := p.plan(&w.record)
	for _, scope := range w.random.Perm(scopes)[:briefsAWeek] {
		regret += w.commission(scope, pick(scope, w.random.Uint64())) / briefsAWeek
	}
	w.endWeek(p.learns)
	return regret
}

func (r *record) endWeek(learn bool) {
	if learn {
		r.lessons, _ = distil.Pass{Settings: memory.DefaultSettings(), Taxonomy: catalog.Builtin().Taxonomy, AsOf: r.today}.Run(r.episodes, r.lessons)
	}
	r.today = r.today.Add(7)
}

// picker returns the theme for one brief.
type picker func(scope int, seed uint64) int

type policy struct {
	name   string
	learns bool
	plan   func(*record) picker
}

var (
	noLearning = policy{"no learning", false, func(r *record) picker { return r.advised(r.advisor(), false) }}
	ownRollups = policy{"rollups of the scope alone", false, func(r *record) picker { return r.advised(r.advisor(), true) }}
	rollups    = policy{"view rollups alone", false, pooledPlanner}
	lessons    = policy{"lessons alone", true, noLearning.plan}
	product    = policy{"rollups with lessons", true, pooledPlanner}
)

func pooledPlanner(r *record) picker { return r.advised(r.advisor().WithRollups(r.rollups[:]), true) }

func (r *record) advisor() *memory.Advisor {
	return memory.NewAdvisor(memory.DefaultSettings(), r.lessons, r.today)
}

func (r *record) advised(advisor *memory.Advisor, withRates bool) picker {
	return func(scope int, seed uint64) int {
		cells := r.rollups[scope*themes:][:themes]
		options := make([]memory.Option, themes)
		for i, c := range cells {
			if options[i] = (memory.Option{Theme: c.Theme, Assets: c.Assets}); withRates {
				options[i].Impressions, options[i].Shares = c.Impressions, c.Shares
			}
		}
		choice := advisor.Choose(cells[0].Occasion, cells[0].Locale, options, 1, seed)[0]
		return slices.Index(options, choice.Option)
	}
}

// thompson samples each cell on its own. To be fair to it, it is told the true
// prior: each scope's level, the spread of its cells and the noise.
func thompson(w *world, s shape) policy {
	return policy{"Thompson sampling for each cell", false, func(r *record) picker {
		sums := map[catalog.Cell]float64{}
		for _, e := range r.episodes {
			sums[e.Cell] += memory.LogRate(e.Arms[0].Shares, e.Arms[0].Impressions)
		}
		return func(scope int, seed uint64) int {
			random, draws := rand.New(rand.NewPCG(seed, 2)), make([]float64, themes)
			for i, c := range r.rollups[scope*themes:][:themes] {
				n := float64(c.Assets)
				precision := 1/(s.shared*s.shared+s.cell*s.cell) + n/(noise*noise)
				draws[i] = (sums[c.Cell]-n*w.level[scope])/(noise*noise)/precision + random.NormFloat64()/math.Sqrt(precision)
			}
			return slices.Index(draws, slices.Max(draws))
		}
	}}
}

func oracle(w *world) policy {
	return policy{"oracle", false, func(*record) picker {
		return func(scope int, _ uint64) int {
			return slices.Index(w.effects[scope][:], slices.Max(w.effects[scope][:]))
		}
	}}
}
