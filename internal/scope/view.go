package scope

import (
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// view settles a question that asks for facts: the view's, if it can apply every
// word, and otherwise Exploration's.
func (q *Question) view(ts tokens, spans []span, isEnglish bool, asOf date.Date) {
	// "I need the Holi gaps by Friday" is about Holi, whenever it falls.
	if len(spans) > 0 && !ts.says(deliveryPending) && spans[0].deadline && (len(q.Filter.Occasions) > 0 || ts.cues().has(cueWant|cueCard|cueCount)) {
		spans, q.Period = spans[1:], catalog.Period{}
		if len(spans) > 0 {
			q.Period = spans[0].Period
		}
	}
	q.Topic = q.viewTopic(ts, asOf)
	if q.Topic == TopicCalendar && len(q.Filter.Occasions) > 0 && len(spans) > 1 {
		spans, q.Period = nil, catalog.Period{} // its date answers "in March or April?"
	}
	if late, only := ts.overdue(asOf); only {
		spans, q.Period = nil, late
	}
	thisSeason := len(spans) > 0 && spans[0].vague && spans[0].IsZero()
	if thisSeason && (q.Topic == TopicCount || q.Topic == TopicOverview) {
		q.Topic = TopicFreshness
	}
	unappliable := cuesContent | cueTeam | cueExcept | cueExcepted | cuePast | cueRolling | cueAgo
	if q.Topic == TopicPerformance || ts.cues().has(cueOccasion|cueAsk) && len(q.Filter.Occasions) == 1 && !ts.cues().has(cueUnit|cueCount|cueGaps|cueLeft) {
		unappliable |= cueSince | cueUntil
	}
	if q.Topic != TopicCalendar && q.Topic != TopicGaps {
		unappliable |= cueUnit
	}
	for i, t := range ts {
		if t.cues == cueUnknown && ts.isVerb(i, q.Topic, isEnglish) && (q.Topic != TopicPerformance || len(spans) == 0) {
			continue
		}
		if t.cues.has(cuePast|cueRolling) && ts.at(i+1).cues.has(cueFreshness|cueCalendar) {
			continue // "past expiry", "the last date"
		}
		onOneCard := t.isOneOf("together") && len(q.Filter.Deities) > 1 && ts.at(i-1).axis == catalog.AxisDeity // "Shiva and Parvati together" is no sum
		if onOneCard || !t.used && (t.cues.has(unappliable) || t.number > 1 || t.digits || t.month != 0) {
			q.Unapplied = append(q.Unapplied, t.text)
		}
	}
	for i, s := range spans {
		switch {
		case i == 0 && q.takes(s.Period, asOf):
		case s.vague:
			q.Period = catalog.Period{}
		default:
			q.Unapplied = append(q.Unapplied, s.words...)
		}
	}
	if q.Topic == TopicPerformance && ts.adjoin(cueNo, cuePerformance) {
		q.Worst = true
	}
	q.Kind = KindView
	if len(q.Unapplied) > 0 || q.wantsCards(ts, isEnglish) {
		q.Kind, q.Topic, q.Words = KindExplore, "", ts.things(isEnglish)
	}
}

// things returns the words that may stand on a card. With no others, the name that is
// the object of "say" or its kin serves, or else the word that only announces a search, such as "picture".
func (ts tokens) things(isEnglish bool) (words []string) {
	for i, t := range ts {
		switch {
		case t.digits && t.cues.has(cueSearch):
			return []string{ts.at(i-1).text + t.gap + t.text} // a card's id
		case !t.used && t.cues.has(cueUnknown|cueQualifier) && !t.status:
			words = append(words, t.text)
		}
	}
	if len(words) > 0 || slices.ContainsFunc(ts, func(t token) bool { return t.why }) {
		return words
	}
	toVerb := 1
	if isEnglish {
		toVerb = -1
	}
	for i, t := range ts {
		if t.id != "" && ts.at(ts.skip(i+toVerb, toVerb, cueFiller)).cues.has(cueSearch) {
			return []string{t.text}
		}
	}
	return slices.DeleteFunc(slices.Clone(ts), func(t token) bool { return t.cues.has(cueCard) }).leftOver(cueSearch)
}

func (q *Question) viewTopic(ts tokens, asOf date.Date) Topic {
	cues := ts.cues()
	ahead := q.Period.Until > asOf
	switch {
	case ts.says(deliveryPending):
		return TopicDue
	case cues.has(cueQuality), cues.has(cueCount) && ts.adjoin(cueWorst, cueCard): // "How many weak cards?"
		return TopicQuality
	case cues.has(cueFreshness):
		return TopicFreshness
	case cues.has(cuePerformance) && !cues.has(cueGaps|cueCalendar), cues.has(cuePerformance) && cues.has(cueBest|cueWorst|cueMost|cueSignals):
		return TopicPerformance
	case ts.adjoin(cueGaps, cueCalendar) && !cues.has(cueCard|cueCount|cueWhich) && len(q.Filter.Occasions) > 0:
		return TopicCalendar // "तैयारी कब से?"
	case cues.has(cueGaps), cues.has(cueNo|cueShould) && cues.has(cueCard|cueHave) && !cues.has(cueCalendar),
		ahead && cues.has(cueHave) && cues.has(cueWant) && len(q.Filter.Occasions) > 0: // "Do we have what we need?"
		return TopicGaps
	case cues.has(cueEach) && cues.has(cueHave) && cues.has(cueLocale|cueOccasion) && !cues.has(cueCount|cueCalendar),
		cues.has(cueCount) && cues.has(cueLeast) && len(q.By) == 0 && !cues.has(cueUnit):
		return TopicGaps // "Do we have it in every language?", "How many too few?"
	case cues.has(cueCalendar), cues.has(cueUnit|cueUntil|cueSince|cueFuture|cueLeft) && !cues.has(cueCard|cueBest|cueWorst) && (!cues.has(cueLeft) || cues.has(cueUnit|cuePlain)):
		return TopicCalendar
	case cues.has(cueBest | cueWorst), cues.has(cueShould) && cues.has(cueDeity|cueTheme): // "Which deity should we use?"
		return TopicPerformance
	case cues.has(cueOverview):
		return TopicOverview
	case ahead && !cues.has(cueCard):
		return TopicCalendar
	case cues.has(cueCount | cueMost | cueLeast | cueHave), cues.has(cueCard) && len(q.By) > 0:
		return TopicCount
	case !q.Period.IsZero() && !ahead, ts.at(0).isOneOf("how") && cues.has(cueWant): // "How did Holi do?"
		return TopicPerformance
	}
	return TopicOverview
}

// takes reports whether the view can narrow the question's topic to the period.
// It knows shares only of the past, and gaps only of what is to come.
func (q *Question) takes(p catalog.Period, asOf date.Date) bool {
	switch q.Topic {
	case TopicPerformance:
		return p.Since <= asOf
	case TopicGaps:
		return p.Until.IsZero() || p.Until >= asOf
	default:
		return q.Topic == TopicCalendar || q.Topic == TopicDue
	}
}

// adjoin reports whether a word with the first cue is followed in its clause by one
// with the second, with only names and filler between: "never been shared".
func (ts tokens) adjoin(first, second cue) bool {
	for i, t := range ts {
		if t.used || !t.cues.has(first) {
			continue
		}
		j := ts.skip(i+1, 1, cueFiller)
		for ts.at(j).id != "" {
			j = ts.skip(j+1, 1, cueFiller)
		}
		if ts.at(j).cues.has(second) {
			return true
		}
	}
	return false
}

// wantsCards reports whether the answer is particular cards, of which the view
// knows nothing: "show me Holi cards", "which cards do best?"
func (q *Question) wantsCards(ts tokens, isEnglish bool) bool {
	cues := ts.cues()
	if cues.has(cueShow) && !cues.has(cuesTopic|cueBest|cueWorst) && q.Topic == TopicOverview && len(q.By) == 0 {
		return true
	}
	if len(ts) <= sentence && ts.at(0).cues.has(cueAsk) && ts.at(len(ts)-1).axis == catalog.AxisDeity && cues&^(cueAsk|cueFiller) == 0 {
		return true // "Who is Murugan?"
	}
	if !cues.has(cueCard) || len(q.By) > 0 || q.Topic == TopicGaps || q.Topic == TopicCalendar || q.Topic == TopicDue {
		return false
	}
	if ts.adjoin(cueNo, cueSignals) || !cues.has(cuesTopic) && (cues.has(cueShow) || isEnglish && ts.endsInPredicate()) {
		return true
	}
	for i, t := range ts {
		// "Of the Holi cards, which is shared most?"
		if t.cues.has(cueWhich) && !ts.at(i+1).cues.has(cuesTopic|cuePlain|cueRank) && !cues.has(cueCount) {
			return true
		}
		ranks := t.cues.has(cueTop|cueBest|cueWorst) || t.cues.has(cueMost|cueLeast) && ts.at(i+1).cues.has(cuePerformance|cueQuality)
		if !ranks {
			continue
		}
		for i++; ts.at(i).id != "" || ts.at(i).number > 0 || ts.at(i).cues.has(cueFiller|cuePerformance|cueQuality); {
			i++
		}
		if ts.at(i).cues.has(cueCard) && !cues.has(cueCount) {
			return true
		}
	}
	return false
}
