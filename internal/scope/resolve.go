package scope

import (
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// Resolve reads a question as of a day. It is pure, and any text gives an answer.
// It errs toward a miss: a word that it cannot account for goes to Unapplied.
func Resolve(ref *catalog.Reference, text string, asOf date.Date) Question {
	all, language := read(ref.Taxonomy, text)
	ts, context := withoutAsides(joinNumbers(all))
	forward := !ts.cues().has(cuePerformance | cueBest | cueWorst | cueAnalyze)
	spans := timeline{ref, asOf, forward, ts}.spans()

	q := Question{Language: language}
	count := ts.takeCount()
	commission := ts.isCommission(count, context)
	q.takeNames(ts, commission)
	q.takeAxes(ts)
	if len(spans) > 0 {
		q.Period = spans[0].Period
	}

	cues := ts.cues()
	q.Worst = cues.has(cueWorst|cueLeast) && !cues.has(cueBest)
	switch {
	case !q.isAboutCatalog(ts, commission):
		return Question{Kind: KindOther, Language: language, Unapplied: ts.leftOver(cuesContent)}
	case commission:
		q.Kind, q.Count, q.Budget = KindCommission, count, count > 0 && (cues.has(cueBudget) || cues.has(cueAsk) && q.Filter.IsEmpty())
		ts[0].used = ts[0].used || ts[0].cues == cueUnknown && !cues.has(cueMake|cueWant|cuePlan) // the order's verb
		q.Worst, q.Unapplied = false, ts.leftOver(cuesContent|cueExcept|cueExcepted)
	case cues.has(cueAnalyze) || len(spans) > 1 && cues.has(cuePerformance):
		q.Kind, q.Topic = KindAnalyze, ts.analysis(len(spans) > 1)
		q.Unapplied = ts.leftOver(cuesContent | cueExcept | cueExcepted)
	default:
		q.view(ts, spans, asOf)
	}
	return q
}

// joinNumbers makes one token of "twenty five", "two dozen" and "1,200".
func joinNumbers(ts tokens) (joined tokens) {
	for i, t := range ts {
		// "do" is two only before something to count, and "one" likewise.
		if next := ts.at(i + 1); t.cues != 0 && !next.cues.has(cueCard|cuesUnit|cueWant) && next.id == "" && !next.multiple {
			t.number = 0
		}
		last := joined.at(len(joined) - 1)
		switch {
		case last.digits && t.digits && t.gap == ".":
			last.number = 0 // a decimal, which counts nothing
		case last.digits && t.digits && t.gap == "," && len(t.text) == len("000") && last.number <= maxUnits*maxUnits:
			last.number = last.number*1000 + t.number
		case last.number == 0 || t.number == 0 || last.number > maxUnits:
			joined = append(joined, t)
			continue
		case t.multiple:
			last.number *= t.number
		case !last.digits && !t.digits && last.number%10 == 0 && t.number < last.number:
			last.number += t.number
		default:
			joined = append(joined, t)
			continue
		}
		last.text += t.gap + t.text
		joined[len(joined)-1] = last
	}
	return joined
}

// takeCount returns the number of cards that the question speaks of, or 0.
func (ts tokens) takeCount() (count int) {
	for i, t := range ts {
		next := ts.at(i + 1)
		if next.cues.has(cuePlain | cueMost | cueLeast) {
			next = ts.at(i + 2) // "the five biggest gaps"
		}
		switch {
		case t.used || t.number == 0:
		case ts.at(i-1).cues.has(cueTop) || next.cues.has(cueBest|cueWorst|cuesAxis|cueTeam|cueGaps) && !endsClause(next.gap):
			ts[i].used = true // "top 5 themes" and "two designers" count something else
		case count == 0 && t.gap != "-": // after a hyphen it is part of an id
			count = t.number
		}
	}
	return count
}

func (ts tokens) isCommission(count int, context cue) bool {
	cues := ts.cues()
	facts := cuesTopic &^ cueGaps
	switch {
	case cues.has(cueAnalyze) && count == 0, cues.has(cueSearch) && !cues.has(cueMake):
		return false
	case cues.has(cueMake):
		// "How many did we make?" and "When should we make them?" ask for facts.
		return count > 0 || !cues.has(facts) || cues.has(cueShould|cuePlan) && !cues.has(cueCalendar)
	case count > 0 && cues.has(cueWant|cueShould|cueBudget):
		return !cues.has(cuesTopic|cueHave) || cues.has(cueBudget)
	case count > 0 && !cues.has(facts|cueAsk|cueWhich|cueHave|cueShow|cueBest|cueWorst):
		// "Whip up ten for Lohri": whatever the verb, a bare number of cards is an order.
		return cues.has(cueCard) || ts.names(catalog.AxisOccasion)
	case count > 0 && cues.has(cueCard) && !cues.has(cuesTopic&^cueCalendar|cueHave) && (ts.at(1).number == count && !ts[0].cues.has(cueTop) || ts.wantsMore()):
		return true // "Kick off 6 cards", "Where would ten more cards help?"
	case cues.has(cueWant) && cues.has(cueMost) && cues.has(cueCard) && !cues.has(cuesTopic|cueWhich|cueHave):
		return true // "Get us more Murugan cards"
	case cues.has(cuePlan):
		return !cues.has(facts) || cues.has(cueAsk|cueWhich) && cues.has(cueShould)
	}
	asksForWork := (cues|context).has(cueTeam) && cues.has(cueAsk) || cues.has(cueShould) && cues.has(cueAsk|cueWant|cueCard)
	return asksForWork && !cues.has(cuesTopic|cueUnknown)
}

// wantsMore reports whether a number is followed by "more" or "new".
func (ts tokens) wantsMore() bool {
	for i, t := range ts {
		if t.number > 0 && ts.at(i+1).cues.has(cueMost|cueWant) {
			return true
		}
	}
	return false
}

// takeNames sorts the names into those wanted and those excluded.
func (q *Question) takeNames(ts tokens, commission bool) {
	excluded := make([]bool, len(ts))
	for i, t := range ts {
		// "Which festivals have no Tamil cards?" is about Tamil; "Holi cards, no Krishna" is not about him.
		negates := t.cues.has(cueNo) && (commission || endsClause(t.gap))
		switch {
		case t.cues.has(cueExcept), negates && ts.at(i+1).id != "":
			ts[i].used = ts.exclude(excluded, i, 1)
		case t.cues.has(cueExcepted), negates && ts.at(i-1).id != "":
			ts[i].used = ts.exclude(excluded, i, -1) || ts.exclude(excluded, i, 1)
		}
	}
	for i, t := range ts {
		filter := &q.Filter
		if excluded[i] {
			filter = &q.Except
		}
		if t.id != "" && !slices.Contains(*filter.At(t.axis), t.id) {
			*filter.At(t.axis) = append(*filter.At(t.axis), t.id)
		}
	}
}

// exclude marks the list of names on one side of the cue at i, and reports
// whether that accounts for the cue.
func (ts tokens) exclude(excluded []bool, i, step int) bool {
	const reach = 2 // small words between the cue and its first name
	j := i + step
	for n := 0; n < reach && ts.at(j).cues.has(cueFiller); n++ {
		j += step
	}
	axis := ts.at(j).axis
	if axis == "" {
		// "Outside the festivals" adds nothing to a question that names its occasion.
		return ts.at(j).cues.has(cueOccasion) && ts.names(catalog.AxisOccasion)
	}
	for ; ts.at(j).axis == axis || ts.at(j).cues.has(cueAnd); j += step {
		excluded[j] = true
	}
	return true
}

var axisCues = map[catalog.Axis]cue{
	catalog.AxisOccasion: cueOccasion, catalog.AxisLocale: cueLocale, catalog.AxisDeity: cueDeity, catalog.AxisTheme: cueTheme,
}

// takeAxes splits by each axis that the question asks about or compares values of.
// Beside one named value, as in "the prosperity theme", the axis is only a label.
func (q *Question) takeAxes(ts tokens) {
	for _, axis := range catalog.Axes {
		if named := len(*q.Filter.At(axis)); named > 1 || named == 0 && ts.cues().has(axisCues[axis]) {
			q.By = append(q.By, axis)
		}
	}
}

func (q *Question) isAboutCatalog(ts tokens, commission bool) bool {
	cues := ts.cues()
	named := len(q.Filter.Occasions)+len(q.Filter.Deities) > 0
	switch {
	case cues.has(cueCard):
		return true
	case cues.has(cueAside):
		return cues.has(cuePerformance)
	case cues.has(cueUnknown | cueQualifier):
		return named || cues.has(cuePerformance|cueOccasion|cueDeity|cueTheme) ||
			cues.has(cueGaps|cueSearch|cueAnalyze|cueShow) && !q.Filter.IsEmpty() || commission && cues.has(cuePlan|cueTeam)
	}
	return commission || named || len(q.Filter.Locales) > 0 || !q.Period.IsZero() && cues.has(cueAsk) ||
		cues.has(cuesTopic|cueAnalyze|cuesAxis|cueBest|cueWorst|cueSearch|cueFuture)
}

// leftOver returns the words of the unused tokens that hold any of the cues.
func (ts tokens) leftOver(cues cue) (words []string) {
	for _, t := range ts {
		if !t.used && t.cues.has(cues) {
			words = append(words, t.text)
		}
	}
	return words
}

func (ts tokens) analysis(comparesPeriods bool) Topic {
	for _, topic := range analyses {
		if slices.ContainsFunc(ts, func(t token) bool { return t.analysis == topic }) || topic == TopicTrend && comparesPeriods {
			return topic
		}
	}
	return ""
}
