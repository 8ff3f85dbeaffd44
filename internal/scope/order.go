package scope

import (
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// order settles a commission. What it cannot apply are wishes for the designer.
func (q *Question) order(s split, spans []span, asOf date.Date) {
	ts, cues := s.ts, s.ts.cues()
	ts[0].used = ts[0].used || ts[0].cues == cueUnknown && !cues.has(cueMake|cueWant|cuePlan) // the order's verb
	q.Kind, q.Worst, q.Count = KindCommission, false, s.total
	q.Unapplied = append(ts.leftOver(cuesContent|cueExcept|cueExcepted), q.Unapplied...)
	if cues.has(cueEach) && len(q.By) == 1 && (len(s.parts) == 0 || !s.parts[0].adds && ts[:s.parts[0].from].cues().has(cueEach)) {
		q.Count *= max(1, len(*q.Filter.At(q.By[0])))
	}
	q.Budget = q.Count > 0 && (cues.has(cueBudget) || cues.has(cueAsk|cuePlan) && q.Filter.IsEmpty())
	if !q.Period.Since.IsZero() && q.Period.Contains(asOf) {
		q.Period.Since = asOf // nothing is made for the part of "this month" that has gone
	}
	if len(spans) > 0 && spans[0].deadline {
		q.Unapplied = append(q.Unapplied, spans[0].words...)
	}
}

// joinNumbers makes one token of "twenty five", "two dozen" and "1,200".
func joinNumbers(ts tokens) (joined tokens) {
	for i, t := range ts {
		// "do" is two only before something to count, and "one" likewise.
		if next := ts.at(i + 1); t.cues != 0 && !next.cues.has(cueCard|cueUnit|cueWant) && next.id == "" && !next.multiple {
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

// counts returns where the numbers that count cards stand, and marks those that only limit a ranking.
func (ts tokens) counts() (at []int) {
	const describing = cuePlain | cueUnknown | cueQualifier | cueSearch
	for i, t := range ts {
		next, noun := ts.at(i+1), ts.at(ts.skip(i+1, 1, describing))
		if next.cues.has(cuePlain | cueMost | cueLeast | cueFuture) {
			next = ts.at(i + 2) // "the five biggest gaps"
		}
		switch {
		case t.used || t.number == 0 || t.gap == "-" || strings.HasPrefix(ts.at(i+1).gap, "%"): // after a hyphen it is part of an id
		case ts.at(i-1).cues.has(cueTop|cueFuture) || next.cues.has(cueBest|cueWorst|cuesAxis|cueTeam) && !endsClause(next.gap),
			next.cues.has(cueGaps) && ts.at(i-1).cues.has(cueFiller) && !ts[i-1].cues.has(cueOnly) && !endsClause(next.gap):
			ts[i].used = true // "top 5 themes" and "two designers" count something else
		case ts.at(i-1).cues.has(cueMake) && ts[i:].cues().has(cueCard):
			at = append(at, i) // whatever stands between: "Make 10 calm and bright cards"
		case ts.skip(i+1, 1, 0) > 0 && ts[i+1].cues.has(describing) && noun.id == "" && !noun.cues.has(cueCard|cueMake|cueOnly):
			// So does "2 lines".
		case ts.at(i-1).cues.has(cueExcept|cueNo) && !endsClause(t.gap):
			ts[i-1].used = true // "instead of 20"
		default:
			at = append(at, i)
		}
	}
	return at
}

func (ts tokens) isCommission(counts []int, context cue) bool {
	cues, count := ts.cues(), len(counts)
	facts := cuesTopic &^ cueGaps
	switch {
	case cues.has(cueAnalyze) && count == 0, cues.has(cueSearch) && !cues.has(cueMake):
		return false
	case count == 0 && ts.ordersNoWholeNumber():
		// "Make 0 cards" and "Make 2.5 cards" are no orders to fill every gap.
		return false
	case cues.has(cueMake):
		// "How many did we make?" and "When should we make them?" ask for facts.
		return count > 0 || !cues.has(facts) || cues.has(cueShould|cuePlan) && !cues.has(cueCalendar)
	case count > 0 && cues.has(cueWant|cueShould|cueBudget):
		return !cues.has(cuesTopic) && (!cues.has(cueHave) || cues.has(cueShould)) || cues.has(cueBudget)
	case count > 0 && !cues.has(facts|cueAsk|cueWhich|cueHave|cueShow|cueBest|cueWorst):
		// "Whip up ten for Lohri": whatever the verb, a bare number of cards is an order.
		return cues.has(cueCard) || ts.names(catalog.AxisOccasion)
	case count > 0 && cues.has(cueCard) && !cues.has(cuesTopic&^cueCalendar|cueHave) && (counts[0] == 1 && !ts[0].cues.has(cueTop) || ts.wantsMore()):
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

// ordersNoWholeNumber reports whether a verb of making is followed by zero or a decimal.
func (ts tokens) ordersNoWholeNumber() bool {
	for i, t := range ts {
		if t.digits && t.number == 0 && ts.at(i-1).cues.has(cueMake) {
			return true
		}
	}
	return false
}
