package memory

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// Option is a deity and a theme that fit an occasion, with the view's rollup for that cell.
type Option struct {
	Deity       string
	Theme       string
	Assets      int
	Impressions int64
	Shares      int64
}

// Choice is an option picked for a brief.
type Choice struct {
	Option
	Lessons   []Lesson // those without which another option would have been picked
	Exploring bool     // picked to find out, and not because it is the best known
}

// An option's score is in log share rate, so 0.05 weighs like 5% more shares.
const (
	worstFit  = 0.04 // what the last option listed loses to the first
	stocked   = 0.02 // times the log of the cards that the cell has already
	repeated  = 0.15 // for each earlier pick with the same deity, and again with the same theme
	nudge     = 0.05 // a learned lesson, at full confidence
	rejection = 0.5  // repeated rejections, at full confidence
	pinned    = 10   // the founder's own preference outweighs any rate
	// Luck is scaled down for an ordinary pick, since full Thompson sampling explores
	// more than a year of briefs repays, and up for a pick that is set aside to explore.
	ordinaryLuck  = 0.6
	exploringLuck = 2.5
)

// Advisor picks what goes into a brief, from the view's rollups and the active lessons.
type Advisor struct {
	settings Settings
	lessons  []Lesson
	pooled   *rates
}

// NewAdvisor returns an advisor that acts on those of the lessons that are active on asOf.
func NewAdvisor(s Settings, lessons []Lesson, asOf date.Date) *Advisor {
	a := &Advisor{settings: s}
	for _, lesson := range lessons {
		if lesson = lesson.Faded(s, asOf); lesson.State == Active {
			a.lessons = append(a.lessons, lesson)
		}
	}
	return a
}

// WithRollups returns an advisor that pools rates over all these cells, one
// rollup for each, so that a scope with little data borrows from the others.
// Without it, Choose knows only the rates of the options that it is given.
func (a *Advisor) WithRollups(rollups []Rollup) *Advisor {
	return &Advisor{settings: a.settings, lessons: a.lessons, pooled: fitRates(rollups)}
}

// Vetoed returns the veto, or the pinned avoid lesson, that rules cell out.
func (a *Advisor) Vetoed(cell catalog.Cell) (Lesson, bool) {
	for _, lesson := range a.lessons {
		if lesson.forbids() && lesson.About(cell) {
			return lesson, true
		}
	}
	return Lesson{}, false
}

func (l Lesson) forbids() bool { return l.Stance == Avoid && l.Binding() }

// contender is an option with the parts of its score.
type contender struct {
	Option
	base    float64 // the expected rate, less fit, stock and repetition
	luck    float64
	learned float64 // what learned lessons add
	ordered float64 // what the founder's word adds: -Inf rules it out
	lessons []Lesson
}

// Choose returns up to n distinct options, best first. options lists the best
// fit first. The same arguments give the same choices.
func (a *Advisor) Choose(occasion, locale string, options []Option, n int, seed uint64) []Choice {
	scope := catalog.Cell{Occasion: occasion, Locale: locale}
	random := dice(seed, scope)
	field, informed := a.contenders(scope, options, random.Uint64())

	var choices []Choice
	for len(choices) < n && len(field) > 0 {
		boldness, heed := ordinaryLuck, 1.0
		if random.Float64() < a.settings.Explore && informed {
			boldness, heed = exploringLuck, 0
		}
		untaught := func(c contender) float64 { return c.base + boldness*c.luck }
		best := argmax(field, func(c contender) float64 { return untaught(c) + heed*c.learned + c.ordered })
		winner := field[best]
		if math.IsInf(winner.ordered, -1) {
			break
		}
		choices = append(choices, Choice{
			Option:    winner.Option,
			Lessons:   decisive(field, winner, untaught, heed > 0),
			Exploring: best != argmax(field, func(c contender) float64 { return c.base + c.learned + c.ordered }),
		})
		field = slices.DeleteFunc(field, func(c contender) bool { return c.Deity == winner.Deity && c.Theme == winner.Theme })
		for i := range field {
			if field[i].Deity == winner.Deity {
				field[i].base -= repeated
			}
			if field[i].Theme == winner.Theme {
				field[i].base -= repeated
			}
		}
	}
	return choices
}

// contenders scores the options, and reports whether any rate was there to go by.
func (a *Advisor) contenders(scope catalog.Cell, options []Option, seed uint64) ([]contender, bool) {
	own := make([]Rollup, len(options))
	for i, o := range options {
		own[i] = Rollup{catalog.Cell{Occasion: scope.Occasion, Locale: scope.Locale, Deity: o.Deity, Theme: o.Theme}, o.Assets, o.Impressions, o.Shares}
	}
	model := a.pooled
	if model == nil {
		model = fitRates(own)
	}
	var inScope []Lesson
	for _, lesson := range a.lessons {
		if Covers(lesson.Scope.Only(catalog.AxisOccasion, catalog.AxisLocale), scope) {
			inScope = append(inScope, lesson)
		}
	}
	field := make([]contender, len(options))
	for i, o := range options {
		expected, luck := model.estimate(own[i].Cell, seed)
		field[i] = contender{Option: o, luck: luck,
			base: expected - worstFit*float64(i)/float64(len(options)) - stocked*math.Log1p(float64(o.Assets))}
		for _, lesson := range governing(inScope, own[i].Cell) {
			field[i].heed(lesson, expected)
		}
	}
	return field, model != nil
}

// governing returns the lessons about cell. Of two that measure the same
// attribute, only the one with the narrower scope counts.
func governing(lessons []Lesson, cell catalog.Cell) []Lesson {
	var about []Lesson
	for _, lesson := range lessons {
		if lesson.About(cell) {
			about = append(about, lesson)
		}
	}
	return slices.DeleteFunc(slices.Clone(about), func(wide Lesson) bool {
		return wide.Source == FromShares && !wide.Pinned && slices.ContainsFunc(about, func(l Lesson) bool {
			return l.Source == FromShares && l.Attribute == wide.Attribute && l.Scope != wide.Scope && Covers(wide.Scope, l.Scope)
		})
	})
}

// heed adds a lesson to the score. A statistical lesson and the rollups come from
// the same shares, so its effect is a bound on the expected rate and not a second
// helping: it moves the score far only where all-time rollups are stale or missing.
func (c *contender) heed(l Lesson, expected float64) {
	c.lessons = append(c.lessons, l)
	sign := l.Stance.Sign()
	switch {
	case l.forbids():
		c.ordered = math.Inf(-1)
	case l.Pinned:
		c.ordered += pinned
	case l.Source == FromShares:
		c.learned += sign * l.Confidence * (nudge + max(0, math.Abs(l.Effect)/2-sign*expected))
	case l.Stance == Avoid:
		c.learned -= l.Confidence * rejection
	default:
		c.learned += l.Confidence * nudge
	}
}

// decisive returns the lessons that lifted winner over, or held back, the options that would have beaten it.
func decisive(field []contender, winner contender, untaught func(contender) float64, heedLearned bool) []Lesson {
	var cited []Lesson
	cite := func(from, unless contender, stance Stance) {
		for _, l := range from.lessons {
			same := func(other Lesson) bool { return other.ID == l.ID }
			if l.Stance == stance && (heedLearned || l.Binding()) && !slices.ContainsFunc(unless.lessons, same) && !slices.ContainsFunc(cited, same) {
				cited = append(cited, l)
			}
		}
	}
	for _, rival := range field {
		if untaught(rival) > untaught(winner) {
			cite(winner, rival, Prefer)
			cite(rival, winner, Avoid)
		}
	}
	return cited
}

func argmax(field []contender, score func(contender) float64) int {
	best := 0
	for i := range field {
		if score(field[i]) > score(field[best]) {
			best = i
		}
	}
	return best
}

// dice returns random numbers that depend only on seed and cell.
func dice(seed uint64, c catalog.Cell) *rand.Rand {
	hash := xxh3.HashString128Seed(c.Occasion+"\x00"+c.Locale+"\x00"+c.Deity+"\x00"+c.Theme, seed)
	return rand.New(rand.NewPCG(hash.Hi, hash.Lo))
}
