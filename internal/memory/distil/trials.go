package distil

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
)

// undatedSeason is the span, in days, within which the cards of an everyday occasion count as alike.
const undatedSeason = 182

// stratify returns, for each attribute, its strata in the order of the episodes.
// A vetoed episode is in none, whatever its shares.
func stratify(episodes []memory.Episode) map[string][]*stratum {
	type key struct {
		attribute, episode string
		scope              catalog.Cell
		season             date.Date
	}
	strata, byKey := map[string][]*stratum{}, map[key]*stratum{}
	for _, e := range episodes {
		if e.Barred || len(e.Arms) == 0 {
			continue
		}
		for attribute, trials := range trialsOf(e) {
			k := key{attribute: attribute, scope: e.Only(catalog.AxisOccasion, catalog.AxisLocale),
				season: cmp.Or(e.EventDate, trials[0].first/undatedSeason)}
			if len(trials) > 1 {
				k.episode = e.ID
			}
			s := byKey[k]
			if s == nil {
				s = &stratum{scope: k.scope, seasonal: !e.EventDate.IsZero(), paired: len(trials) > 1}
				byKey[k], strata[attribute] = s, append(strata[attribute], s)
			}
			s.trials = append(s.trials, trials...)
		}
	}
	for _, s := range byKey {
		s.measure()
	}
	return strata
}

// trialsOf sums an episode's arms by each attribute's value.
func trialsOf(e memory.Episode) map[string][]trial {
	trials := map[string][]trial{}
	add := func(attribute, value string, arm memory.Arm) {
		i := slices.IndexFunc(trials[attribute], func(t trial) bool { return t.value == value })
		if i < 0 {
			i = len(trials[attribute])
			trials[attribute] = append(trials[attribute], trial{episode: e.ID, value: value, first: arm.First})
		}
		t := &trials[attribute][i]
		t.impressions, t.shares = t.impressions+arm.Impressions, t.shares+arm.Shares
		t.first, t.last = min(t.first, arm.First), max(t.last, arm.Last)
	}
	for _, arm := range e.Arms {
		add(string(catalog.AxisDeity), e.Deity, arm)
		add(string(catalog.AxisTheme), e.Theme, arm)
		for attribute, value := range arm.Attributes {
			if attribute != memory.Pair && !slices.Contains(catalog.Axes, catalog.Axis(attribute)) {
				add(attribute, value, arm)
			}
		}
	}
	return trials
}

// level is a width of scope at which every value is tested, and its part of the false lesson rate.
type level struct {
	axes  []catalog.Axis
	share float64
}

// levels run from the widest, which pools the most episodes, to the narrowest.
var levels = [...]level{
	{nil, 0.4},
	{[]catalog.Axis{catalog.AxisLocale}, 0.2},
	{[]catalog.Axis{catalog.AxisOccasion}, 0.2},
	{[]catalog.Axis{catalog.AxisOccasion, catalog.AxisLocale}, 0.2},
}

// subject is a value of an attribute in a scope.
type subject struct {
	attribute, value string
	scope            catalog.Cell
}

// hypothesis is that a subject's cards are shared at another rate than their like.
type hypothesis struct {
	subject
	strata []*stratum // those in scope that tried the value
	tried  int
}

// hypotheses returns, for each level, the subjects with at least minSupport trials.
func hypotheses(strata map[string][]*stratum, minSupport int) (byLevel [len(levels)][]*hypothesis) {
	for i, level := range levels {
		bySubject := map[subject]*hypothesis{}
		for _, attribute := range slices.Sorted(maps.Keys(strata)) {
			for _, s := range strata[attribute] {
				if !slices.ContainsFunc(s.trials, func(t trial) bool { return t.value != s.trials[0].value }) {
					continue
				}
				scope := s.scope.Only(level.axes...)
				for _, t := range s.trials {
					about := subject{attribute, t.value, scope}
					h := bySubject[about]
					if h == nil {
						h = &hypothesis{subject: about}
						bySubject[about] = h
					}
					if len(h.strata) == 0 || h.strata[len(h.strata)-1] != s {
						h.strata = append(h.strata, s)
					}
					if h.tried++; h.tried == minSupport && t.value != "" {
						byLevel[i] = append(byLevel[i], h)
					}
				}
			}
		}
	}
	return byLevel
}
