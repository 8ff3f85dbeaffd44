package memory

import (
	"math"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// Rollup is the view's performance for one cell.
type Rollup struct {
	catalog.Cell
	Assets      int
	Impressions int64
	Shares      int64
}

// Noise is how far the log share rates of like cards differ, however many people see them.
const Noise = 0.5

// LogRate is the log share rate, kept finite for no shares at all.
func LogRate(shares, impressions int64) float64 {
	return math.Log((float64(shares) + 0.5) / (float64(impressions) + 1))
}

// factor is one term of a cell's log share rate, shared by the cells that agree on its axes.
type factor struct {
	axes   []catalog.Axis
	spread float64 // the standard deviation expected among its levels before any data
}

// factors add up to how a cell differs from the others of its occasion and locale.
var factors = [...]factor{
	{[]catalog.Axis{catalog.AxisTheme}, 0.3},
	{[]catalog.Axis{catalog.AxisDeity}, 0.3},
	{[]catalog.Axis{catalog.AxisTheme, catalog.AxisLocale}, 0.07},
	{[]catalog.Axis{catalog.AxisTheme, catalog.AxisOccasion}, 0.07},
	{[]catalog.Axis{catalog.AxisDeity, catalog.AxisLocale}, 0.07},
	{[]catalog.Axis{catalog.AxisDeity, catalog.AxisOccasion}, 0.07},
	{catalog.Axes, 0.12},
}

const (
	cellFactor  = len(factors) - 1
	fitRounds   = 25
	priorLevels = 4 // how many levels' worth of data a factor's expected spread is worth
)

// belief is a normal posterior for one level of a factor.
type belief struct{ mean, variance float64 }

// rates is a hierarchical model of log share rates. It learns how far each
// factor matters, and so how far one cell's result carries over to its relatives.
type rates struct {
	variance [len(factors)]float64
	levels   [len(factors)]map[catalog.Cell]*belief
}

// observed is a cell with a rate, during the fit.
type observed struct {
	residual float64
	noise    float64 // the variance of its measurement
	weight   float64
	scope    *belief
	levels   [len(factors)]*belief
}

// fitRates returns nil when no rollup has a rate.
func fitRates(rollups []Rollup) *rates {
	r := &rates{}
	for f, factor := range factors {
		r.variance[f] = factor.spread * factor.spread
		r.levels[f] = map[catalog.Cell]*belief{}
	}
	scopes := map[catalog.Cell]*belief{}
	var cells []observed
	for _, rollup := range rollups {
		if rollup.Impressions <= 0 {
			continue
		}
		cell := observed{
			residual: LogRate(rollup.Shares, rollup.Impressions),
			noise:    Noise*Noise/float64(max(rollup.Assets, 1)) + 1/(float64(rollup.Shares)+0.5),
			scope:    level(scopes, rollup.Only(catalog.AxisOccasion, catalog.AxisLocale)),
		}
		for f, factor := range factors {
			cell.levels[f] = level(r.levels[f], rollup.Only(factor.axes...))
		}
		cells = append(cells, cell)
	}
	if len(cells) == 0 {
		return nil
	}
	for range fitRounds {
		r.refit(cells)
	}
	return r
}

// refit is one round of backfitting, with an EM step for each factor's variance.
func (r *rates) refit(cells []observed) {
	for i := range cells {
		cells[i].weight = 1 / (cells[i].noise + r.variance[cellFactor])
	}
	backfit(cells, func(c *observed) *belief { return c.scope }, math.Inf(1))
	for f := range cellFactor {
		r.learnVariance(f, backfit(cells, func(c *observed) *belief { return c.levels[f] }, r.variance[f]))
	}
	own := make([]*belief, len(cells))
	for i, cell := range cells {
		trust := r.variance[cellFactor] * cell.weight
		own[i] = cell.levels[cellFactor]
		*own[i] = belief{mean: trust * cell.residual, variance: (1 - trust) * r.variance[cellFactor]}
	}
	r.learnVariance(cellFactor, own)
}

// backfit sets each level to the shrunken mean of what the other factors leave
// unexplained, and returns the levels.
func backfit(cells []observed, levelOf func(*observed) *belief, prior float64) []*belief {
	for i := range cells {
		cells[i].residual += levelOf(&cells[i]).mean
	}
	for i := range cells {
		*levelOf(&cells[i]) = belief{}
	}
	var levels []*belief // each holds a weighted sum and a total weight until the next loop
	for i := range cells {
		b := levelOf(&cells[i])
		if b.variance == 0 {
			levels = append(levels, b)
		}
		b.mean += cells[i].weight * cells[i].residual
		b.variance += cells[i].weight
	}
	for _, b := range levels {
		b.variance = 1 / (b.variance + 1/prior)
		b.mean *= b.variance
	}
	for i := range cells {
		cells[i].residual -= levelOf(&cells[i]).mean
	}
	return levels
}

func (r *rates) learnVariance(f int, levels []*belief) {
	sum := priorLevels * factors[f].spread * factors[f].spread
	for _, b := range levels {
		sum += b.mean*b.mean + b.variance
	}
	r.variance[f] = sum / float64(len(levels)+priorLevels)
}

func level(levels map[catalog.Cell]*belief, key catalog.Cell) *belief {
	if levels[key] == nil {
		levels[key] = &belief{}
	}
	return levels[key]
}

// estimate returns how much better than its scope a cell is expected to do, and
// one random error of that estimate. Cells that share a level share its error.
func (r *rates) estimate(cell catalog.Cell, seed uint64) (mean, luck float64) {
	if r == nil {
		return 0, 0
	}
	for f, factor := range factors {
		key := cell.Only(factor.axes...)
		b := belief{variance: r.variance[f]}
		if known := r.levels[f][key]; known != nil {
			b = *known
		}
		mean += b.mean
		luck += math.Sqrt(b.variance) * dice(seed+uint64(f), key).NormFloat64()
	}
	return mean, luck
}
