package distil

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/memory"
)

// learnFromShares tests every hypothesis, and again whenever a supersession has used up evidence.
func (b *book) learnFromShares(episodes []memory.Episode) {
	strata := stratify(episodes)
	byLevel := hypotheses(strata, b.MinSupport)
	for {
		var ended []*memory.Lesson
		for _, l := range b.byID {
			if l.Source == memory.FromShares {
				delete(b.upheld, l.Claim)
				if l.State.Closed() {
					ended = append(ended, l)
				}
			}
		}
		for i, level := range levels {
			for _, h := range byLevel[i] {
				b.test(h, unspent(ended, h.subject), level.share/float64(len(byLevel[i])))
			}
		}
		if !b.supersedeContradicted(strata, ended) {
			break
		}
	}
	for _, old := range b.byID {
		if old.Source == memory.FromShares && old.State == memory.Superseded && old.SupersededBy == "" {
			if heir := b.open[claimOf(subjectOf(old).lesson(b.Taxonomy, -old.Stance.Sign()))]; heir != nil && heir.State == memory.Active {
				old.SupersededBy = heir.ID
			}
		}
	}
}

// unspent passes the trials that may still speak about a subject. A retracted
// lesson's evidence is gone in every scope, or the lesson would come back wider or
// narrower. A superseded lesson's is gone only in its own scope and those around it.
func unspent(ended []*memory.Lesson, about subject) func(*trial) bool {
	spent := map[string]bool{}
	for _, l := range ended {
		if l.Attribute == about.attribute && l.Value == about.value && (l.State == memory.Retracted || memory.Covers(about.scope, l.Scope)) {
			for _, id := range l.Evidence {
				spent[id] = true
			}
		}
	}
	return func(t *trial) bool { return t.value != about.value || !spent[t.episode] }
}

// test weighs a hypothesis. prior is its part of the false lesson rate, which also
// serves as its prior odds: a lesson is a candidate from even odds, becomes
// active at odds of 1/false_lesson_rate, and stays so while they are better than even.
func (b *book) test(h *hypothesis, keep func(*trial) bool, prior float64) {
	c := compare(h.strata, h.value, keep)
	logOdds := c.logE() + math.Log(prior)
	if logOdds < 0 {
		return
	}
	l := h.lesson(b.Taxonomy, c.effect())
	l.Claim = claimOf(l)
	known := b.open[l.Claim]
	if !h.general(c, keep) || known == nil && b.impliedByWider(l) {
		return
	}
	for _, t := range h.supporting(keep) {
		l.Evidence, l.LastSeen = append(l.Evidence, t.episode), max(l.LastSeen, t.last)
	}
	l.State, l.Effect, l.Confidence = memory.Candidate, c.effect(), 1/(1+math.Exp(-logOdds))
	l.Seasonal = h.scope.Occasion != "" && h.strata[0].seasonal
	if proven := logOdds >= -math.Log(b.FalseLessonRate); len(l.Evidence) >= b.MinSupport && (proven || known != nil && known.State == memory.Active) {
		l.State = memory.Active
	}
	b.uphold(l)
}

// supporting returns the kept trials of the value, oldest first.
func (h *hypothesis) supporting(keep func(*trial) bool) []trial {
	var trials []trial
	for _, s := range h.strata {
		for _, t := range s.trials {
			if t.value == h.value && keep(&t) {
				trials = append(trials, t)
			}
		}
	}
	slices.SortFunc(trials, func(a, b trial) int { return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.episode, b.episode)) })
	return trials
}

// minTWithout is how clear an effect must stay without any one occasion or locale.
const minTWithout = 2

// general reports whether the effect is as wide as the scope: one occasion or one
// locale alone must not make a lesson for all the others.
func (h *hypothesis) general(whole contrast, keep func(*trial) bool) bool {
	for _, axis := range []catalog.Axis{catalog.AxisOccasion, catalog.AxisLocale} {
		if *h.scope.At(axis) != "" {
			continue
		}
		parts := map[string]contrast{}
		for i, s := range h.strata {
			parts[*s.scope.At(axis)] = parts[*s.scope.At(axis)].plus(1, compare(h.strata[i:i+1], h.value, keep))
		}
		for _, part := range parts {
			if whole.plus(-1, part).t()*math.Copysign(1, whole.xy) < minTWithout {
				return false
			}
		}
	}
	return true
}

// impliedByWider reports whether an active lesson already says the same in a scope around l's.
func (b *book) impliedByWider(l memory.Lesson) bool {
	return slices.ContainsFunc(levels[:], func(level level) bool {
		wider := l
		wider.Scope = l.Scope.Only(level.axes...)
		claim := claimOf(wider)
		return b.upheld[claim] && b.open[claim] != nil && b.open[claim].State == memory.Active
	})
}

func subjectOf(l *memory.Lesson) subject { return subject{l.Attribute, l.Value, l.Scope} }

// lesson words the subject, with the stance that the sign of effect gives it.
func (s subject) lesson(t *catalog.Taxonomy, effect float64) memory.Lesson {
	l := memory.Lesson{Source: memory.FromShares, Scope: s.scope, Attribute: s.attribute, Value: s.value, Stance: memory.Prefer}
	verb, how := "Prefer", "more"
	if effect < 0 {
		l.Stance, verb, how = memory.Avoid, "Avoid", "less"
	}
	value := s.value
	if axis := catalog.Axis(s.attribute); slices.Contains(catalog.Axes, axis) {
		value = t.Name(axis, value, "en")
	}
	l.Text = Clip(fmt.Sprintf("%s %s %q: such cards are shared %s than others like them.", verb, s.attribute, value, how))
	return l
}
