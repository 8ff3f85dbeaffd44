package distil

import (
	"math"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
)

// trial is the result of one episode's cards with one value of an attribute. However
// many people saw them it is one observation, which is what allows for overdispersion.
type trial struct {
	episode             string
	value               string
	first, last         date.Date
	impressions, shares int64
	y, weight           float64 // the log of its rate over its stratum's, and its precision from 0 to 1
}

// stratum holds trials that are alike in all but the attribute: those of one
// episode if it tried several values, or else those of one occasion, locale and season.
type stratum struct {
	scope    catalog.Cell
	seasonal bool
	paired   bool // of one episode
	trials   []trial
}

// measure fills in each trial's y and weight. Both go by the shares that the
// stratum's rate predicts, so that a trial with few impressions says little and leans nowhere.
func (s *stratum) measure() {
	var shares, impressions float64
	for _, t := range s.trials {
		shares, impressions = shares+float64(t.shares), impressions+float64(t.impressions)
	}
	for i := range s.trials {
		t := &s.trials[i]
		expected := float64(t.impressions) * shares / impressions
		t.y = math.Log((float64(t.shares) + 0.5) / (expected + 0.5))
		t.weight = expected / (expected + 1/(memory.Noise*memory.Noise))
	}
}

// contrast is a weighted regression of y on "has the value", with an intercept
// for each stratum, as sums that add over strata.
type contrast struct{ xx, xy, yy, df float64 }

// compare contrasts the kept trials that have value with those that do not.
func compare(strata []*stratum, value string, keep func(*trial) bool) (c contrast) {
	for _, s := range strata {
		var n, with, without, sumWith, sumWithout, squares float64
		for i := range s.trials {
			t := &s.trials[i]
			if t.weight == 0 || !keep(t) {
				continue
			}
			n, squares = n+1, squares+t.weight*t.y*t.y
			if t.value == value {
				with, sumWith = with+t.weight, sumWith+t.weight*t.y
			} else {
				without, sumWithout = without+t.weight, sumWithout+t.weight*t.y
			}
		}
		if with > 0 && without > 0 {
			xx, sum := with*without/(with+without), sumWith+sumWithout
			c = c.plus(1, contrast{xx, xx * (sumWith/with - sumWithout/without), squares - sum*sum/(with+without), n - 1})
		}
	}
	return c
}

func (c contrast) plus(times float64, d contrast) contrast {
	return contrast{c.xx + times*d.xx, c.xy + times*d.xy, c.yy + times*d.yy, c.df + times*d.df}
}

const tiny = 1e-9

// testable reports whether there is both a difference to measure and a variance to measure it against.
func (c contrast) testable() bool { return c.xx > tiny && c.yy > tiny && c.df >= 2 }

// effect is the log of the ratio of rates, with the value to without.
func (c contrast) effect() float64 { return c.xy / c.xx }

// variance is that of a trial of weight 1.
func (c contrast) variance() float64 { return max(c.yy-c.xy*c.effect(), tiny) / (c.df - 1) }

// t is the effect in standard errors, or 0 when that cannot be told.
func (c contrast) t() float64 {
	if !c.testable() {
		return 0
	}
	return c.effect() / math.Sqrt(c.variance()/c.xx)
}

// priorPrecision says that effects worth finding are about 0.7 of the noise.
// Another value would change the test's power but not its validity.
const priorPrecision = 2

// logE is the log of the Bayes factor of a normal prior on the effect against no
// effect, with the intercepts and the variance under their invariant prior. With
// no effect it is a martingale whatever the variance, so by Ville's inequality the
// chance that it ever exceeds 1/α is at most α, however often it is looked at.
func (c contrast) logE() float64 {
	if !c.testable() {
		return math.Inf(-1)
	}
	r := priorPrecision / (priorPrecision + c.xx)
	explained := min(c.xy*c.effect()/c.yy, 1)
	return math.Log(r)/2 - c.df/2*math.Log1p(-(1-r)*explained)
}
