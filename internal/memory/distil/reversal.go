package distil

import (
	"cmp"
	"math"
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
)

const (
	minTBefore = 3   // how clear the effect must have been before a change
	minTDrop   = 4.0 // how clear its fall must be
	minAgainst = 3   // an unlucky episode or two contradict nothing
)

// supersedeContradicted ends the lessons whose effect has lately fallen away, and
// reports whether there were any. A lesson with years of evidence would outvote
// a change for years, so recent episodes are tested apart from the rest.
func (b *book) supersedeContradicted(strata map[string][]*stratum, ended []*memory.Lesson) (changed bool) {
	for _, l := range b.byID {
		if l.Source != memory.FromShares || l.State.Closed() || l.Pinned || l.ValidFrom.IsZero() {
			continue
		}
		h := &hypothesis{subject: subjectOf(l)}
		for _, s := range strata[l.Attribute] {
			if memory.Covers(l.Scope, s.scope) {
				h.strata = append(h.strata, s)
			}
		}
		keep := unspent(ended, h.subject)
		trials := h.supporting(keep)
		day, before := h.changePoint(trials, keep, l.Stance.Sign())
		if day.IsZero() {
			continue
		}
		l.Evidence, l.Against = nil, nil
		for _, t := range trials {
			if t.first < day {
				l.Evidence = append(l.Evidence, t.episode)
			} else {
				l.Against = append(l.Against, t.episode)
			}
		}
		l.Support, l.Effect, changed = len(l.Evidence), memory.Round(before.effect()), true
		b.settle(l, memory.Superseded)
	}
	return changed
}

// changePoint returns the day since which the effect has most clearly lost more than
// half its size, and the contrast before it. The day is zero if there is none.
func (h *hypothesis) changePoint(trials []trial, keep func(*trial) bool, sign float64) (day date.Date, then contrast) {
	clearest, running := minTDrop, acrossSeasons(h.strata)
	for recent := minAgainst; recent < len(trials); recent += max(1, recent/4) {
		cut := trials[len(trials)-recent].first
		before := compare(h.strata, h.value, func(t *trial) bool { return t.first < cut && keep(t) })
		if sign*before.t() < minTBefore {
			continue
		}
		fallen := func(c contrast) bool { return sign*c.effect() < sign*before.effect()/2 }
		// Recent trials of other values are the fair comparison, and clear the lesson when
		// everything fell together. But a planner that follows the lesson makes few, so older ones serve too.
		fair := compare(h.strata, h.value, func(t *trial) bool { return t.first >= cut && keep(t) })
		if fair.xx > tiny && !fallen(fair) {
			continue
		}
		carried := compare(h.rebased(running, cut, before.effect(), keep), h.value, func(*trial) bool { return true })
		for _, after := range []contrast{fair, carried} {
			if after.xx <= tiny || !fallen(after) {
				continue
			}
			if drop := sign * (before.effect() - after.effect()) / math.Sqrt(before.variance()*(1/before.xx+1/after.xx)); drop > clearest {
				clearest, day, then = drop, cut, before
			}
		}
	}
	return day, then
}

// rebased returns the kept trials, with those of the value from before cut turned
// into a baseline: less the effect, they show how their stratum does without it.
func (h *hypothesis) rebased(strata []*stratum, cut date.Date, effect float64, keep func(*trial) bool) (rebased []*stratum) {
	for _, s := range strata {
		if !slices.ContainsFunc(s.trials, func(t trial) bool { return t.value == h.value && t.first >= cut }) {
			continue
		}
		trials := slices.DeleteFunc(slices.Clone(s.trials), func(t trial) bool { return !keep(&t) })
		for i, t := range trials {
			if t.value == h.value && t.first < cut {
				trials[i].value, trials[i].y = "", t.y-effect
			}
		}
		rebased = append(rebased, &stratum{trials: trials})
	}
	return rebased
}

// acrossSeasons joins the strata of each everyday occasion and locale, whose seasons
// are only a convention, so that a change just after a season's start has something to be seen against.
func acrossSeasons(strata []*stratum) []*stratum {
	var running, joined []*stratum
	byScope := map[catalog.Cell]*stratum{}
	for _, s := range strata {
		if s.seasonal || s.paired {
			running = append(running, s)
			continue
		}
		whole := cmp.Or(byScope[s.scope], &stratum{scope: s.scope})
		if len(whole.trials) == 0 {
			byScope[s.scope], joined = whole, append(joined, whole)
		}
		whole.trials = append(whole.trials, s.trials...)
	}
	for _, s := range joined {
		s.measure()
	}
	return slices.Concat(running, joined)
}
