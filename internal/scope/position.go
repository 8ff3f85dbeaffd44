package scope

import "github.com/sutradhar/sutradhar/internal/catalog"

// readByPosition settles the words whose sense depends on their neighbours.
func (ts tokens) readByPosition(isEnglish bool) {
	for i, t := range ts {
		next := ts.at(i + 1)
		// "काली" before a noun is a colour, and "Mr" before a name is no language.
		isOrdinary := t.loose && t.axis != catalog.AxisOccasion && next.cues == cueUnknown && !endsClause(next.gap)
		if isOrdinary || t.cues.has(cuePlain) && (ts.precedesCards(i, isEnglish) || ts.followsCards(i)) {
			ts[i].sense = sense{cues: cueQualifier}
		}
		if t.cues.has(cuePurpose) {
			ts.dropPurpose(i)
		}
	}
}

// dropPurpose makes filler of a phrase such as "for tomorrow's board meeting", which ends at i.
func (ts tokens) dropPurpose(i int) {
	const describing = cueAside | cueTeam | cueToday | cueTomorrow | cueFuture | cueThis | cuesUnit | cueFiller
	for from := i - 1; ts.at(from).cues.has(describing); from-- {
		if ts[from].cues.has(cueLink) {
			for ; from <= i; from++ {
				ts[from].sense = sense{cues: cueFiller}
			}
			return
		}
	}
}

// precedesCards reports whether the word at i describes a card noun after it, as in
// "long messages" or "माँ के लिए कार्ड". Next to a name, it is that name's title.
func (ts tokens) precedesCards(i int, isEnglish bool) bool {
	if ts.at(i-1).id != "" || ts.at(i-1).cues.has(cueAsk) {
		return false
	}
	i++
	for !isEnglish && ts.at(i).cues.has(cueFiller|cueOnly) {
		i++
	}
	return ts.at(i).cues.has(cueCard) && !endsClause(ts[i].gap)
}

// followsCards reports whether the word at i ends a phrase that is tied to a card
// noun before it, as in "cards with people in them".
func (ts tokens) followsCards(i int) bool {
	if next := ts.at(i + 1); !endsClause(next.gap) && (next.id != "" || next.cues.has(cuesTopic|cuesAxis)) {
		return false
	}
	linked := false
	for ; !endsClause(ts[i].gap) && ts.at(i-1).cues.has(cueFiller|cueWant|cueAnd) && !ts[i-1].cues.has(cueSubject); i-- {
		linked = linked || ts[i-1].cues.has(cueLink)
	}
	return linked && ts.at(i-1).cues.has(cueCard)
}

// endsInPredicate reports whether the question ends by saying something of the cards
// in words that carry no cue, as in "Are the Tamil cards easy to read?"
func (ts tokens) endsInPredicate() bool {
	i := len(ts) - 1
	for ts.at(i).cues.has(cueFiller|cueAsk) && !ts[i].cues.has(cueLink|cueSubject) {
		i--
	}
	return ts.at(i).cues.has(cueCard) && len(ts)-1-i >= 2
}
