package scope

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// span is a period and the words that gave it.
type span struct {
	catalog.Period
	words []string
	// vague marks "today" or "this season", which do not narrow a count of what is in stock.
	vague bool
	// deadline marks "by Friday", which may say only when the answer is wanted.
	deadline bool
}

// timeline finds the periods in a question.
type timeline struct {
	ref     *catalog.Reference
	asOf    date.Date
	forward bool // a period with no tense, such as "in March", lies ahead
	english bool // "since" and its kin come before their period, not after
	ts      tokens
}

const (
	lateDays  = 30   // what "lately" covers
	afterglow = 7    // days for which a festival's cards are still shared
	maxUnits  = 1000 // beyond it a number is no length of time
)

// spans returns every period, and marks its tokens used.
func (l timeline) spans() []span {
	var spans []span
	for i := 0; i < len(l.ts); i++ {
		s, n := l.spanAt(i)
		if n == 0 {
			continue
		}
		from, side := i, l.side(i, n)
		switch {
		case s.IsZero(), l.ts.at(i-1).cues.has(cueRange) && l.ts.at(i-2).used:
		case side.has(cueSince | cueUntil), side.has(cueBy) && s.Until >= l.asOf:
			s.Period, s.deadline = openEnded(s.Period, side), !side.has(cueSince) && s.Until >= l.asOf
			if l.english {
				from--
			} else {
				n++
			}
		}
		for j := from; j < i+n; j++ {
			s.words = append(s.words, l.ts[j].text)
			l.ts[j].used = l.ts[j].id == ""
		}
		i += n - 1
		switch last := len(spans) - 1; {
		case last >= 0 && !s.vague && s.Contains(spans[last].Since) && s.Contains(spans[last].Until):
			// "March this year" is March.
		case last >= 0 && l.ts.at(from-1).cues.has(cueRange) && l.ts.at(from-2).used && spans[last].Since < s.Since:
			spans[last].Until, spans[last].words = s.Until, append(spans[last].words, s.words...) // "October to December"
		default:
			spans = append(spans, s)
		}
	}
	return spans
}

// side returns the cues of the word that governs the n tokens from i.
func (l timeline) side(i, n int) cue {
	if l.english {
		return l.ts.at(i - 1).cues
	}
	return l.ts.at(i + n).cues
}

// openEnded returns the time since, after, until or before p.
func openEnded(p catalog.Period, side cue) catalog.Period {
	switch {
	case side.has(cueSince) && side.has(cueRange):
		return catalog.Period{Since: p.Since}
	case side.has(cueSince):
		return catalog.Period{Since: p.Until.Add(1)}
	case side.has(cueRange | cueBy):
		return catalog.Period{Until: p.Until}
	}
	return catalog.Period{Until: p.Since.Add(-1)}
}

// spanAt returns the period that starts at token i and its length in tokens, or 0.
func (l timeline) spanAt(i int) (span, int) {
	t, next := l.ts[i], l.ts.at(i+1)
	const tenses = cuePast | cueRolling | cueFuture | cueThis
	switch {
	case t.cues.has(tenses) && next.number > 0 && l.ts.at(i+2).cues.has(cueUnit) && next.number <= maxUnits:
		return l.rolling(l.ts[i+2].unit, next.number, !t.cues.has(cuePast|cueRolling)), 3
	case t.cues.has(cueRolling) && next.cues.has(cueUnit), t.cues.has(tenses) && next.unit == fortnight:
		return l.rolling(next.unit, 1, !t.cues.has(cuePast|cueRolling)), 2
	case t.cues.has(cuePast|cueFuture|cueThis) && next.cues.has(cueUnit):
		return span{Period: l.whole(next.unit, offset(t.cues))}, 2
	case t.cues.has(cueThis) && next.cues.has(cueSeason):
		return span{vague: true}, 2
	case t.cues.has(cuePast) && next.axis == catalog.AxisOccasion:
		return l.lastTime(next.id, 2)
	case t.cues.has(cuePast) && next.cues.has(cueSeason):
		if j := slices.IndexFunc(l.ts, func(t token) bool { return t.axis == catalog.AxisOccasion }); j >= 0 {
			return l.lastTime(l.ts[j].id, 2)
		}
	case t.number > 0 && t.number <= maxUnits && next.cues.has(cueUnit) && l.ts.at(i+2).cues.has(cueAgo):
		return span{Period: l.whole(next.unit, -t.number)}, 3
	case t.number > 0 && t.number <= maxUnits && next.cues.has(cueUnit):
		return l.rolling(next.unit, t.number, l.forward), 2
	case t.weekday > 0 && (l.side(i, 1).has(cueBy|cueUntil|cueSince) || l.ts.says(deliveryPending)):
		// Without such a word a weekday is a qualifier: "Shiva cards for Mondays".
		const week = 7
		day := l.asOf.Add((t.weekday - int(l.asOf.Time().Weekday()) + week) % week)
		if l.side(i, 1).has(cueSince) && day > l.asOf {
			day = day.Add(-week)
		}
		return span{Period: catalog.Period{Since: day, Until: day}}, 1
	case t.cues.has(cueLately):
		return l.rolling(oneDay, lateDays, false), 1
	case t.cues.has(cueToday | cueYesterday | cueTomorrow):
		return span{Period: l.whole(oneDay, offset(t.cues)), vague: t.cues.has(cueToday)}, 1
	}
	return l.dated(i)
}

var isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)

// dated reads a period that is given outright: 2027-01-15, March 2027, March or 2027.
func (l timeline) dated(i int) (span, int) {
	t, next := l.ts[i], l.ts.at(i+1)
	if written := t.text + next.gap + next.text + l.ts.at(i+2).gap + l.ts.at(i+2).text; isoDate.MatchString(written) {
		if day, err := date.Parse(written); err == nil {
			return span{Period: catalog.Period{Since: day, Until: day}}, 3
		}
	}
	switch {
	case t.month != 0 && next.digits && !next.isYear() && !endsClause(next.gap), t.digits && next.month != 0 && !t.isYear():
		// "14 March" or "March 14"
		day, month := t.number+next.number, t.month+next.month
		if whole := l.month(month, i); day >= 1 && day <= whole.Until.Time().Day() {
			return span{Period: catalog.Period{Since: whole.Since.Add(day - 1), Until: whole.Since.Add(day - 1)}}, 2
		}
	case t.month != 0 && next.isYear():
		return span{Period: months(next.number, t.month, 1)}, 2
	case t.month != 0:
		return span{Period: l.month(t.month, i)}, 1
	case t.isYear() && !l.ts.at(i-1).cues.has(cueMake) && !next.cues.has(cueCard|cuePerformance) && !strings.Contains(t.gap, "-"):
		return span{Period: months(t.number, time.January, 12)}, 1
	}
	return span{}, 0
}

// month returns the nearest such month on the side of today that the question,
// or the word before token i, looks to.
func (l timeline) month(named time.Month, i int) catalog.Period {
	year, now, _ := l.asOf.Time().Date()
	switch forward := l.forward && !l.ts.at(i-1).cues.has(cuePast); {
	case forward && named < now:
		year++
	case !forward && named > now:
		year--
	}
	return months(year, named, 1)
}

func (t token) isYear() bool { return t.digits && t.number >= 2000 && t.number < 2100 }

func offset(tense cue) int {
	switch {
	case tense.has(cuePast | cueYesterday):
		return -1
	case tense.has(cueFuture | cueTomorrow):
		return 1
	}
	return 0
}

func months(year int, first time.Month, n int) catalog.Period {
	return catalog.Period{Since: date.New(year, first, 1), Until: date.New(year, first+time.Month(n), 0)}
}

// whole returns the day, week, month, quarter or year that is offset from today's.
func (l timeline) whole(u unit, offset int) catalog.Period {
	n, days := u.months, u.days
	today := l.asOf.Time()
	if n > 0 {
		first := (int(today.Month())-1)/n*n + 1
		return months(today.Year(), time.Month(first+offset*n), n)
	}
	start := l.asOf.Add(offset * days)
	if days > 1 {
		start = start.Add(-(int(today.Weekday()) + 6) % 7) // back to Monday
	}
	return catalog.Period{Since: start, Until: start.Add(days - 1)}
}

// rolling returns n units that start or end today.
func (l timeline) rolling(u unit, n int, forward bool) span {
	months, days := u.months, u.days
	if forward {
		return span{Period: catalog.Period{Since: l.asOf, Until: date.Of(l.asOf.Time().AddDate(0, n*months, n*days))}}
	}
	return span{Period: catalog.Period{Since: date.Of(l.asOf.Time().AddDate(0, -n*months, 1-n*days)), Until: l.asOf}}
}

// lastTime returns the season of an occasion's last finished occurrence, from its
// lead time until sharing has died down. Without a known date it finds no period,
// which leaves "last" unapplied.
func (l timeline) lastTime(id string, tokens int) (span, int) {
	o, _ := l.ref.Taxonomy.Occasion(id)
	e, ok := l.ref.Calendar.Previous(o, nil, l.asOf.Add(1-o.Days))
	if !ok {
		return span{}, 0
	}
	return span{Period: catalog.Period{Since: e.Date.Add(-o.LeadDays), Until: e.Date.Add(o.Days - 1 + afterglow)}}, tokens
}
