package scope

import (
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// readByPosition settles the words whose sense depends on their neighbours.
func (ts tokens) readByPosition(isEnglish bool) {
	for i, t := range ts {
		before, next := ts.at(ts.skip(i-1, -1, 0)), ts.at(ts.skip(i+1, 1, 0))
		switch {
		case t.loose && t.axis != catalog.AxisOccasion && next.cues == cueUnknown:
			// "काली" before a noun is a colour, and "Mr" before a name is no language.
			ts[i].sense = sense{cues: cueQualifier}
		case t.cues.has(cuePlain) && (ts.precedesCards(i, isEnglish) || ts.followsCards(i)):
			ts[i].sense, ts[i].look = sense{cues: cueQualifier}, true
		case t.guess && t.cues.has(cueFiller|cueAnalyze|cueNo) && !isEnglish && before.cues.has(cueLink) && ts.at(i-2).cues.has(cueCard):
			// After "कार्डों में" a word that only resembles filler is something on the cards.
			ts[i].sense = sense{cues: cueQualifier}
		case t.guess && t.cues.has(cuesTopic) && before.number > 0 && ts.at(i-2).cues.has(cueMake):
			// In "Make 10 dancing Ganesha cards" the word describes them, and is no slip for "tanking".
			ts[i].sense = sense{cues: cueUnknown}
		case t.cues.has(cueShow) && isEnglish && before.cues.has(cueCard) && !next.cues.has(cuePerformance|cueMost|cueBest):
			ts[i].cues = cueSearch // "How many cards show hands?"
		case t.digits && t.gap == "-" && !before.digits && len(t.text) >= len("100") && !t.isYear():
			ts[i].cues = cueCard | cueSearch // a card's id, such as A-10442
		case t.cues.has(cueWant) && isEnglish && before.cues.has(cueAside|cueUnknown) && ts[i:].isNamed():
			ts[i].cues |= cueSays // "The investors want the Onam count"
		case t.cues.has(cueMake) && i == 1 && before.cues.has(cueNo) && len(ts.firstClause()) == len(ts):
			ts[i].cues, ts[i].status = cueQualifier, true // "Don't make any more Diwali cards" asks for no figures
		case t.cues.has(cueMake) && isEnglish && before.cues.has(cueNo):
			ts[i].cues = cueFiller // "Don't make anything"
		case t.cues.has(cueMake) && before.cues.has(cueSubject) && ts.at(i-2).isOneOf("did", "have") && !ts.cues().has(cuesTopic),
			t.isOneOf("draft", "drafts", "briefs") && t.delivery == 0 && !ts.cues().has(cueShould|cuePlan|cueWant|cueGaps) &&
				(before.cues.has(cueCount|cueWhich) || before.isOneOf("in", "are", "any", "still")):
			ts[i].cues, ts[i].status = cueQualifier, true // "What did we commission?" and "Which are in draft?" order nothing
		case t.cues.has(cueMake) && before.cues.has(cueSubject) && ts.at(i-2).isOneOf("did"):
			ts[i].cues = cueFiller // nor does "Which briefs did we commission?"
		case t.cues.has(cuePurpose):
			ts.dropPurpose(i)
		}
	}
}

func (t token) isOneOf(words ...string) bool { return slices.Contains(words, strings.ToLower(t.text)) }

// dropPurpose makes filler of a phrase such as "for tomorrow's board meeting", which ends at i.
func (ts tokens) dropPurpose(i int) {
	const describing = cueAside | cueTeam | cueToday | cueTomorrow | cueFuture | cueThis | cueUnit | cueFiller
	for from := i - 1; ts.at(from).cues.has(describing) || ts.at(from).weekday > 0; from-- {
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
	linked := ts.skip(i+1, 1, 0) < 0 && ts.at(i-1).cues.has(cueFiller) // "cards are long"
	for ; !endsClause(ts[i].gap) && ts.at(i-1).cues.has(cueFiller|cueWant|cueAnd) && !ts[i-1].cues.has(cueSubject); i-- {
		linked = linked || ts[i-1].cues.has(cueLink)
	}
	return linked && ts.at(i-1).cues.has(cueCard)
}

// isVerb reports whether the unknown word at i stands where a verb or its adverb does,
// and so narrows nothing: "Have we nailed the target?" A count is another matter, since
// there the verb says what to count: "How many did we translate?"
func (ts tokens) isVerb(i int, topic Topic, isEnglish bool) bool {
	const auxiliary = cueFiller | cueNo | cueShould | cueAsk | cueUnknown | cueAnd
	before := ts.at(ts.skip(i-1, -1, 0))
	if !isEnglish {
		// The other languages end a clause with its verb.
		if before.cues.has(cueCount) && ts.skip(i+1, 1, 0) < 0 {
			return true
		}
		before = ts.at(ts.skip(i-1, -1, auxiliary|cueMake|cueMost|cueLeast))
		return before.cues.has(cuesTopic&^cueCount|cueLeft|cueUnit) && ts.skip(i+1, 1, auxiliary&^cueUnknown) < 0 && !ts.at(i+1).cues.has(cueLink)
	}
	if topic != TopicGaps && topic != TopicCalendar {
		return topic == TopicPerformance && before.cues.has(cuesAxis) && ts.at(i-2).cues.has(cueWhich)
	}
	return before.cues.has(cueSubject) || before.cues.has(cuesAxis) && ts.at(i-2).cues.has(cueWhich) ||
		before.isOneOf("how") || strings.HasSuffix(ts[i].text, "ly")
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
