package scope

import (
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// delivery is a set of the things that a word can say about work that has been ordered.
type delivery uint8

const (
	deliveryDue     delivery = 1 << iota // asks what is to be delivered
	deliveryPending                      // asks the same, but only of briefs
	deliveryLate                         // narrows it to what is past its date
	deliveryBrief                        // names the briefs
)

// deliveries are the vocabulary keys that add one to a word's cues.
var deliveries = map[string]delivery{
	"due": deliveryDue, "overdue": deliveryDue | deliveryLate, "pending": deliveryPending, "late": deliveryLate, "briefs": deliveryBrief,
}

func (ts tokens) says(d delivery) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.delivery&d != 0 })
}

// readDue settles whether the question is about deliveries. If it is, "briefs" orders
// nothing and a word of deliveryPending marks it. In an order, "due" only gives a deadline.
func (ts tokens) readDue() {
	orders, ofBriefs := ts.cues().has(cuePlan), false
	for i, t := range ts {
		next := ts.at(i + 1)
		isVerb := ts.at(i-1).cues.has(cueSubject) || i == 0 && t.isOneOf("brief", "order") && !next.cues.has(cueCalendar)
		isNoun := t.delivery&deliveryBrief != 0 && !isVerb
		ofBriefs = ofBriefs || isNoun
		orders = orders || t.cues.has(cueMake) && !isNoun || t.number > 1 && !ts.isDate(i)
	}
	ofFestivals := ts.cues().has(cueOccasion) && !ofBriefs && !ts.cues().has(cueCard|cueTeam) && !ts.says(deliveryLate)
	asks := ts.says(deliveryDue) || ofBriefs && !ts.cues().has(cueShould|cueWant) &&
		(ts.says(deliveryPending|deliveryLate) || ts.cues().has(cueCalendar|cueShow) || ts[0].isOneOf("list"))
	for i, t := range ts {
		switch {
		case orders && t.delivery == deliveryDue && (ts.cues().has(cueMake|cueWant) || i > 0 && endsClause(t.gap)):
			ts[i].sense = sense{cues: cueBy | cueFiller}
		case ofFestivals && t.delivery == deliveryDue:
			ts[i].sense = sense{cues: cueCalendar}
		case (orders || !asks) && t.cues == 0 && t.delivery != 0:
			ts[i].sense = sense{cues: cueUnknown}
		case orders || !asks:
			ts[i].delivery = 0
		case t.delivery != 0, t.cues.has(cueTeam | cueShow):
			ts[i].sense = sense{cues: cueCalendar, delivery: t.delivery | deliveryPending}
		}
	}
}

// isDate reports whether the number at i is part of a date or a length of time.
func (ts tokens) isDate(i int) bool {
	return ts.at(i-1).month != 0 || ts.at(i+1).month != 0 || ts.at(i+1).cues.has(cueUnit) || ts[i].isYear() || ts[i].gap == "-"
}

// overdue returns the days before asOf, if the question asks only for what is late.
func (ts tokens) overdue(asOf date.Date) (catalog.Period, bool) {
	alsoDue := slices.ContainsFunc(ts, func(t token) bool { return t.delivery&(deliveryDue|deliveryLate) == deliveryDue })
	return catalog.Period{Until: asOf.Add(-1)}, ts.says(deliveryLate) && !alsoDue
}
