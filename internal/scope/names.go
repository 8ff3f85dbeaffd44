package scope

import (
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// takeNames sorts the names into those wanted and those excluded. "No" excludes only
// in an instruction: "Which festivals have no Tamil cards?" is about Tamil.
func (q *Question) takeNames(ts tokens, instruction, isEnglish bool) {
	excluded := make([]bool, len(ts))
	for i, t := range ts {
		reportsAbsence := (t.cues | ts.at(i-1).cues | ts.at(i+1).cues).has(cueHave) || ts.at(i+1).cues.has(cueGaps) || ts.at(i-1).cues.has(cueSearch)
		negates := t.cues.has(cueNo) && !reportsAbsence && (instruction || endsClause(t.gap) && ts.at(i+1).id != "") ||
			t.cues.has(cueLeast) && instruction && isEnglish
		switch {
		case t.used:
		case t.cues.has(cueExcept):
			ts[i].used = ts.exclude(excluded, i, 1)
		case negates && (isEnglish || t.cues.has(cueReplace)):
			ts[i].used = ts.exclude(excluded, i, 1) || !t.cues.has(cueReplace|cueLeast) && ts.skip(i+1, 1, cueFiller) < 0 && ts.exclude(excluded, i, -1)
		case negates, t.cues.has(cueExcepted):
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
	between := cueFiller
	if ts[i].cues.has(cueNo) || step < 0 {
		between |= cueWant | cueHave | cueShould | cueMake | cueCard | cueOnly | cueMost | cueBecause | cueTheme | cueLocale // "don't want any more Surya"
	}
	j := ts.skip(i+step, step, between)
	if j < 0 || ts[i].cues.has(cueReplace) && ts[j-step].cues.has(cueLink|cueRange) {
		return false // "switch to Hindi"
	}
	axis := ts[j].axis
	if axis == "" {
		// "Outside the festivals" adds nothing to a question that names its occasion.
		return ts[j].cues.has(cueOccasion) && ts.names(catalog.AxisOccasion)
	}
	for ; ts.at(j).axis == axis || ts.at(j).cues.has(cueAnd) || ts.at(j).id != "" && ts.at(j-step).cues.has(cueAnd); j += step {
		// The list of "not Tamil, Hindi" ends at the comma, that of "no Tamil, Hindi or Telugu" does not.
		if next := ts.at(j + step); ts[i].cues.has(cueNo) && ts.skip(j, step, 0) < 0 && next.axis != axis && !next.cues.has(cueAnd) {
			break
		}
		excluded[j] = true
	}
	return true
}
