package scope

import (
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// cuesAsking mark the clause that holds the question itself.
const cuesAsking = cuesTopic | cueAnalyze | cueCard | cueAsk | cueWhich | cueMake | cuePlan | cueSearch | cueHave

const sentence = 3 // tokens; fewer are a fragment such as "peacock ones"

// withoutAsides drops the clauses that only set the scene, as in "Our illustrator
// is off for Eid. Is Ugadi covered?" It also returns the cues that they held.
func withoutAsides(ts tokens) (kept tokens, dropped cue) {
	ts = ts.withoutGreeting()
	clauses := clausesOf(ts)
	lastAsking := -1
	for i, clause := range clauses {
		if clause.cues().has(cuesAsking) && !clause.isAside(false) {
			lastAsking = i
		}
	}
	if lastAsking < 0 {
		return ts, 0
	}
	var asides tokens
	for i, clause := range clauses {
		// "A baby Krishna, anything like that?" has its subject before the comma.
		before := i < lastAsking && !clauses[lastAsking].cues().has(cueSearch)
		if clause.isAside(before) || before && clause.isSmallTalk() && clauses[lastAsking].standsAlone() {
			asides = append(asides, clause...)
			continue
		}
		// "Diwali is covered. What about Lohri?" has moved on to another occasion.
		if last := clauses[lastAsking]; before && strings.ContainsAny(clauses[i+1][0].gap, ".।") && len(clause) >= sentence &&
			last.names(catalog.AxisOccasion) && !last.cues().has(cueBest|cueWorst|cueMost|cueLeast|cueRank) {
			clause = slices.DeleteFunc(slices.Clone(clause), func(t token) bool { return t.axis == catalog.AxisOccasion })
		}
		// "Holi is coming up, how is the stock?" asks for no date.
		if before && clause[0].id != "" && !clause.cues().has(cueAsk|cueCount) && !strings.Contains(clauses[i+1][0].gap, "?") &&
			clauses[lastAsking].cues().has(cueCard|cuesTopic&^cueCount) {
			clause = slices.DeleteFunc(slices.Clone(clause), func(t token) bool { return t.cues == cueCalendar })
		}
		kept = append(kept, clause...)
	}
	// In "Teej is next week, are we ready?" the unknown word may be the subject.
	if !kept.isNamed() && !asides.isNamed() && !kept.cues().has(cuesAxis|cueCard|cueMake|cuePlan) && !asides.cues().has(cueAside|cueTeam|cueSays) {
		return ts, 0
	}
	// "Holi is round the corner, are we ready?" leans on the aside for its occasion.
	if !kept.names(catalog.AxisOccasion) {
		kept = append(kept, slices.DeleteFunc(slices.Clone(asides), func(t token) bool { return t.axis != catalog.AxisOccasion })...)
	}
	return kept, asides.cues()
}

// withoutGreeting drops the "Good morning" of "Good morning, what should we make?"
func (ts tokens) withoutGreeting() tokens {
	i := len(ts.firstClause())
	rest := ts[i:]
	if len(rest) == 0 || !ts[0].greeting || ts.skip(1, 1, cueTeam|cueFiller) > 0 || rest[0].id != "" || !strings.ContainsAny(rest[0].gap, ",.!") {
		return ts
	}
	if rest.names(catalog.AxisOccasion) || rest.cues().has(cueOccasion|cueShould) || strings.Contains(rest[0].gap, "!") {
		return rest
	}
	return ts
}

func clausesOf(ts tokens) []tokens {
	var clauses []tokens
	start := 0
	for i := 1; i <= len(ts); i++ {
		if i == len(ts) || endsClause(ts[i].gap) || ts[i].cues.has(cueBecause) || ts[i-1].cues.has(cueSays) && ts[i:].firstClause().cues().has(cuesAsking) {
			clauses, start = append(clauses, ts[start:i]), i
		}
	}
	return clauses
}

// clauseAt returns the clause of the token at i.
func (ts tokens) clauseAt(i int) tokens {
	for i > 0 && !endsClause(ts[i].gap) {
		i--
	}
	return ts[i:].firstClause()
}

func (ts tokens) firstClause() tokens {
	for i := 1; i < len(ts); i++ {
		if endsClause(ts[i].gap) {
			return ts[:i]
		}
	}
	return ts
}

// isSmallTalk reports whether a clause is a statement that names nothing of the catalog,
// whatever cue its words may also carry: "Half the team is down with flu."
func (ts tokens) isSmallTalk() bool {
	cues := ts.cues()
	return len(ts) > sentence && !ts.isNamed() && !ts[0].cues.has(cueLink|cueOnly) && cues.has(cueUnknown|cueAside|cueFuture|cueTomorrow) &&
		!cues.has(cueCard|cueSearch|cueAsk|cueWhich|cueCount|cueExcept|cueExcepted|cueBudget|cueAnalyze)
}

// standsAlone reports whether a clause has both a subject and something to ask of it.
func (ts tokens) standsAlone() bool { return ts.isNamed() && ts.cues().has(cuesTopic|cueHave) }

// isAside errs toward no, because a qualifier dropped here would be answered as
// if it had been applied. After the question, only talk of the office is an aside.
func (ts tokens) isAside(beforeQuestion bool) bool {
	cues := ts.cues()
	switch {
	case cues.has(cueCard | cueSearch | cueBudget | cueExcept | cueExcepted | cuePerformance | cueGaps | cueCount | cueMake | cuePlan):
		return false
	case cues.has(cueAside | cueSays | cueBecause):
		return beforeQuestion || !cues.has(cueAsk|cueWhich|cueCalendar)
	}
	return beforeQuestion && len(ts) >= sentence && cues.has(cueUnknown|cueQualifier|cueTeam) && !cues.has(cueOnly|cueAsk|cueWhich)
}
