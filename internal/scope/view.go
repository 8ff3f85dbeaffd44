package scope

import (
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// view settles a question that asks for facts: the view's, if it can apply every
// word, and otherwise Exploration's.
func (q *Question) view(ts tokens, spans []span, asOf date.Date) {
	q.Topic = q.viewTopic(ts, asOf)
	thisSeason := len(spans) > 0 && spans[0].vague && spans[0].IsZero()
	if thisSeason && (q.Topic == TopicCount || q.Topic == TopicOverview) {
		q.Topic = TopicFreshness
	}
	unappliable := cuesContent | cueTeam | cueExcept | cueExcepted | cuePast | cueRolling | cueAgo
	if q.Topic == TopicPerformance || ts.cues().has(cueOccasion|cueAsk) && len(q.Filter.Occasions) == 1 && !ts.cues().has(cuesUnit|cueCount|cueGaps|cueLeft) {
		unappliable |= cueSince | cueUntil
	}
	if q.Topic != TopicCalendar && q.Topic != TopicGaps {
		unappliable |= cuesUnit
	}
	for i, t := range ts {
		// "Have we nailed the target?" needs no meaning for its verb; "How many did we translate?" does.
		if t.cues == cueUnknown && ts.at(i-1).cues.has(cueSubject) && (q.Topic == TopicGaps || q.Topic == TopicCalendar) {
			continue
		}
		if !t.used && (t.cues.has(unappliable) || t.number > 1 || t.digits || t.month != 0) {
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
	q.Kind = KindView
	if len(q.Unapplied) > 0 || q.wantsCards(ts) {
		q.Kind, q.Topic = KindExplore, ""
	}
}

func (q *Question) viewTopic(ts tokens, asOf date.Date) Topic {
	cues := ts.cues()
	ahead := q.Period.Until > asOf
	switch {
	case cues.has(cueQuality):
		return TopicQuality
	case cues.has(cueFreshness):
		return TopicFreshness
	case cues.has(cuePerformance) && !cues.has(cueGaps|cueCalendar), cues.has(cuePerformance) && cues.has(cueBest|cueWorst|cueMost):
		return TopicPerformance
	case cues.has(cueGaps), cues.has(cueNo|cueShould) && cues.has(cueCard|cueHave) && !cues.has(cueCalendar):
		return TopicGaps
	case cues.has(cueCalendar), cues.has(cuesUnit|cueUntil|cueSince|cueFuture) && !cues.has(cueCard|cueBest|cueWorst):
		return TopicCalendar
	case cues.has(cueBest | cueWorst):
		return TopicPerformance
	case cues.has(cueOverview):
		return TopicOverview
	case ahead && !cues.has(cueCard):
		return TopicCalendar
	case cues.has(cueCount | cueMost | cueLeast | cueHave), cues.has(cueCard) && len(q.By) > 0:
		return TopicCount
	case !q.Period.IsZero() && !ahead:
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
		return q.Topic == TopicCalendar
	}
}

// wantsCards reports whether the answer is particular cards, of which the view
// knows nothing: "show me Holi cards", "which cards do best?"
func (q *Question) wantsCards(ts tokens) bool {
	cues := ts.cues()
	if !cues.has(cueCard) || len(q.By) > 0 || q.Topic == TopicGaps || q.Topic == TopicCalendar {
		return false
	}
	if !cues.has(cuesTopic) && (cues.has(cueShow) || q.Language == english && ts.endsInPredicate()) {
		return true
	}
	for i, t := range ts {
		if !t.cues.has(cueWhich | cueTop | cueBest | cueWorst) {
			continue
		}
		for i++; ts.at(i).id != "" || ts.at(i).number > 0 || ts.at(i).cues.has(cueFiller|cuePerformance); {
			i++
		}
		if ts.at(i).cues.has(cueCard) && !cues.has(cueCount) {
			return true
		}
	}
	return false
}
