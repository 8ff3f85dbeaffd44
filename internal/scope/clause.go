package scope

import (
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// cuesAsking mark the clause that holds the question itself.
const cuesAsking = cuesTopic | cueAnalyze | cueCard | cueAsk | cueWhich | cueMake | cuePlan | cueSearch | cueHave

// withoutAsides drops the clauses that only set the scene, as in "Our illustrator
// is off for Eid. Is Ugadi covered?" It also returns the cues that they held.
func withoutAsides(ts tokens) (kept tokens, dropped cue) {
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
		if clause.isAside(i < lastAsking && !clauses[lastAsking].cues().has(cueSearch)) {
			asides = append(asides, clause...)
		} else {
			kept = append(kept, clause...)
		}
	}
	// "Holi is round the corner, are we ready?" leans on the aside for its occasion.
	if !kept.names(catalog.AxisOccasion) {
		kept = append(kept, slices.DeleteFunc(slices.Clone(asides), func(t token) bool { return t.axis != catalog.AxisOccasion })...)
	}
	return kept, asides.cues()
}

func clausesOf(ts tokens) []tokens {
	var clauses []tokens
	start := 0
	for i := 1; i <= len(ts); i++ {
		if i == len(ts) || endsClause(ts[i].gap) || ts[i].cues.has(cueBecause) || ts[i-1].cues.has(cueSays) {
			clauses, start = append(clauses, ts[start:i]), i
		}
	}
	return clauses
}

// isAside errs toward no, because a qualifier dropped here would be answered as
// if it had been applied. After the question, only talk of the office is an aside.
func (ts tokens) isAside(beforeQuestion bool) bool {
	const sentence = 3 // tokens; fewer are a fragment such as "peacock ones"
	cues := ts.cues()
	switch {
	case cues.has(cueCard | cueSearch | cueBudget | cueExcept | cueExcepted | cuePerformance | cueGaps | cueCount | cueMake | cuePlan):
		return false
	case cues.has(cueAside | cueSays | cueBecause):
		return beforeQuestion || !cues.has(cueAsk|cueWhich|cueCalendar)
	}
	return beforeQuestion && len(ts) >= sentence && cues.has(cueUnknown|cueQualifier|cueTeam) && !cues.has(cueOnly|cueAsk|cueWhich)
}
