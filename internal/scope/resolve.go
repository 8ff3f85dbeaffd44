package scope

import (
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// Resolve reads a question as of a day. It is pure, and any text gives an answer.
// It errs toward a miss: a word that it cannot account for goes to Unapplied.
func Resolve(ref *catalog.Reference, text string, asOf date.Date) Question {
	ts, language := read(ref.Taxonomy, text)
	q := resolve(ref, ts, language == english, asOf)
	if q.Language = language; !slices.Contains(ref.Taxonomy.IDs(catalog.AxisLocale), language) {
		q.Language = english
	}
	return q
}

// ResolveNote reads a note on a proposal, such as "only family, and 10 is enough",
// for its Filter, Except, Count, Budget and UnknownLocale. Unlike a question, a note
// is about the cards whatever its words.
func ResolveNote(ref *catalog.Reference, text string, asOf date.Date) Question {
	all, language := read(ref.Taxonomy, text)
	ts := joinNumbers(all)
	timeline{ref, asOf, true, language == english, ts}.spans() // a date is no count
	s := ts.split(ts.counts(), language == english, true)
	q := Question{Kind: KindCommission, Count: s.total, Budget: s.total > 0 && ts.cues().has(cueBudget), Unapplied: s.setAside()}
	q.takeNames(ts, true, language == english)
	q.UnknownLocale = ts.wantedLanguage(language == english)
	return q
}

func resolve(ref *catalog.Reference, all tokens, isEnglish bool, asOf date.Date) (q Question) {
	ts, context := withoutAsides(joinNumbers(all))
	forward := !ts.cues().has(cuePerformance | cueBest | cueWorst | cueAnalyze)
	spans := timeline{ref, asOf, forward, isEnglish, ts}.spans()

	counts := ts.counts()
	commission := ts.isCommission(counts, context)
	var order, asWritten split
	if commission {
		order = ts.split(counts, isEnglish, false)
		asWritten = split{ts: slices.Clone(ts), parts: order.parts}
		if q.Unapplied = order.setAside(); slices.ContainsFunc(catalog.Axes, order.rounds) {
			q.Rounded = q.Unapplied
		}
	}
	q.takeNames(ts, commission || !ts.cues().has(cuesAsking), isEnglish)
	q.takeAxes(ts)
	if len(spans) > 0 {
		q.Period = spans[0].Period
	}

	cues := ts.cues()
	q.Worst = cues.has(cueWorst|cueLeast) && !cues.has(cueBest)
	// "How did Diwali do compared to last year?" has nothing else to compare.
	againstPeriod := len(spans) == 1 && !spans[0].vague && len(q.By) == 0 && !cues.has(cuesTopic&^(cuePerformance|cueOverview)) &&
		slices.ContainsFunc(ts, func(t token) bool { return t.versus }) && !cues.has(cuesContent)
	switch {
	case !q.isAboutCatalog(ts, commission):
		q = Question{Kind: KindOther, Unapplied: ts.leftOver(cuesContent)}
	case commission:
		q.takeUnknown(asWritten, all, isEnglish)
		q.order(order, spans, asOf)
	case cues.has(cueAnalyze) || ts.relatesShares(len(spans)) || againstPeriod:
		q.Kind, q.Topic = KindAnalyze, ts.analysis(len(spans) > 1 || againstPeriod)
		q.Unapplied = ts.leftOver(cuesContent | cueExcept | cueExcepted)
	default:
		q.view(ts, spans, isEnglish, asOf)
	}
	if q.Kind == KindOther || q.Kind == KindExplore {
		if name := ts.askedOccasion(); name != "" {
			return Question{Kind: KindOther, Unapplied: q.Unapplied, UnknownOccasion: name}
		}
	}
	return q
}

var axisCues = map[catalog.Axis]cue{
	catalog.AxisOccasion: cueOccasion, catalog.AxisLocale: cueLocale, catalog.AxisDeity: cueDeity, catalog.AxisTheme: cueTheme,
}

// takeAxes splits by each axis that the question asks about or compares values of.
// Beside one named value, as in "the prosperity theme", the axis is only a label,
// unless that value's rank is asked for.
func (q *Question) takeAxes(ts tokens) {
	for _, axis := range catalog.Axes {
		named, asked := len(*q.Filter.At(axis)), ts.cues().has(axisCues[axis])
		if named > 1 || asked && (named == 0 || ts.ranks(axis)) {
			q.By = append(q.By, axis)
		}
	}
}

// ranks reports whether a place on the axis is asked for: "Is Tamil our best language?"
func (ts tokens) ranks(axis catalog.Axis) bool {
	for i, t := range ts {
		if t.cues.has(axisCues[axis]) && ts.at(i-1).cues.has(cueBest|cueWorst|cuePerformance) {
			return true
		}
	}
	return ts.cues().has(cueRank)
}

func (q *Question) isAboutCatalog(ts tokens, commission bool) bool {
	cues := ts.cues()
	named := len(q.Filter.Occasions)+len(q.Filter.Deities) > 0
	switch {
	case cues.has(cueCard):
		return true
	case cues.has(cueAside):
		return cues.has(cuePerformance) && !q.Filter.IsEmpty()
	case cues.has(cueCount|cuePlain) && (cues.has(cuePlain) || !cues.has(cueHave|cueOverview)) && !ts.isNamed() && !commission &&
		!cues.has(cuesTopic&^(cueCount|cueOverview)|cuesAxis|cueAnalyze|cueFuture):
		return false // "How many people work here?"
	case cues.has(cueUnknown | cueQualifier):
		return named || !q.Except.IsEmpty() || cues.has(cuePerformance|cueOccasion|cueDeity|cueTheme) || cues.has(cueQuality) && cues.has(cueSearch) ||
			cues.has(cueGaps|cueSearch|cueAnalyze|cueShow) && !q.Filter.IsEmpty() || commission && (cues.has(cueTeam) || cues.has(cuePlan) && cues.has(cueAsk|cueWhich|cueMake)) ||
			commission && cues.has(cueMake) && cues.has(cueAsk) && cues.has(cueShould|cueFuture) // "What should we make next? Something calm"
	}
	return commission || named || len(q.Filter.Locales) > 0 || ts.isNamed() && cues.has(cueOnly) || !q.Except.IsEmpty() || !q.Period.IsZero() && cues.has(cueAsk) ||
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

// relatesShares reports whether the question sets performance against time or against
// another measure, as in "the share rate of top-tier cards". The view holds each apart.
func (ts tokens) relatesShares(periods int) bool {
	cues := ts.cues()
	switch {
	case cues.has(cueSignals) && cues.has(cueQuality|cueFreshness|cueCalendar):
		return !cues.has(cueAnd) && !cues.has(cueOccasion)
	case cues.has(cuePerformance):
		return periods > 1 || cues.has(cueUnit) && !cues.has(cueCalendar|cueGaps)
	}
	return false
}

func (ts tokens) analysis(comparesPeriods bool) Topic {
	for _, topic := range analyses {
		if slices.ContainsFunc(ts, func(t token) bool { return t.analysis == topic }) || topic == TopicTrend && comparesPeriods {
			return topic
		}
	}
	return ""
}
