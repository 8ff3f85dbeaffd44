package scope

import (
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// part is a phrase that speaks of only some of an order's cards: "6 for Diwali" after
// "10 for Holi", or "4 of them funny". An order has one scope, so a part's names may
// enter it only where they leave none of the other cards out.
type part struct {
	from, to int  // its tokens
	cards    int  // or 0 for a portion
	most     bool // it speaks of most of the cards
	adds     bool // its cards come on top of the others; otherwise they are among them
}

// split is an order's first number and the parts after it.
type split struct {
	ts    tokens
	total int // of cards, or 0
	parts []part
}

// split finds the parts of an order, or of a note on one.
func (ts tokens) split(counts []int, isEnglish, isNote bool) split {
	s, previous := split{ts: ts}, -1
	for i, t := range ts {
		isCount := slices.Contains(counts, i)
		if isCount && ts.isStock(i) || !isCount && !ts.opensPortion(i) {
			continue
		}
		p := ts.partAt(i, previous, isEnglish)
		// "5 more" and "cut it by 5" give a note no total.
		relative := isNote && (ts.at(i+1).cues.has(cueMost|cueLeast) || ts.at(i-1).cues.has(cueBy|cueMost) || ts.at(i-1).isOneOf("add", "another"))
		among := !isCount || relative || ts.isAmong(i)
		ordered := s.total > 0 || isNote || !ts.at(i-1).cues.has(cueMake) && ts[:p.from].cues().has(cueMake) && ts[:p.from].cues().has(cueCard) ||
			!isCount && ts[:p.from].cues().has(cueMake|cuePlan) && (t.most || endsClause(t.gap))
		describes := ts[i:p.to].isNamed() || !isEnglish && ts[p.from:i].isNamed() || ts[i+1:p.to].cues().has(cuesContent)
		// Of "20 is too many, 10 in Hindi" the last number stands.
		before := ts.clauseAt(max(previous, 0))
		divides := !isNote || describes && (before.isNamed() || before.cues().has(cueCard|cueMake))
		switch {
		case among && ordered && describes, isCount && s.total > 0 && divides:
			if isCount {
				p.cards, p.adds = t.number, !among && s.isMore(p)
			}
			p.most = t.most && !isNote
			s.add(p)
		case !isCount || relative:
			continue
		default:
			s.total = t.number
		}
		previous = i
	}
	return s
}

func (s *split) add(p part) {
	if last := len(s.parts) - 1; last >= 0 {
		s.parts[last].to = min(s.parts[last].to, p.from)
	}
	if s.parts = append(s.parts, p); p.adds {
		s.total += p.cards
	}
}

// opensPortion reports whether a phrase such as "half of them" or "and some" begins at i.
func (ts tokens) opensPortion(i int) bool {
	switch t, next := ts[i], ts.at(i+1); {
	case t.cues.has(cueNo) && next.isOneOf("all"), t.digits && strings.HasPrefix(next.gap, "%"):
		return true
	case t.used || t.id != "" || t.isOneOf("all", "each", "both", "none", "any") || t.cues.has(cueCard|cueLink):
		return false
	case ts.ofThem(i), t.portion && ts.isAmong(i), t.most && !t.isOneOf("most"):
		return true
	case !t.portion && (!t.most || next.id == "" && !next.cues.has(cueFiller) || ts.clauseAt(i).cues().has(cueAsk)):
		// Neither "most popular" nor "What do we need most?" has a portion.
		return false
	}
	if ts.at(i-1).isOneOf("a", "the") {
		i--
	}
	return i == 0 || endsClause(ts[i].gap) || ts[i-1].cues.has(cueAnd|cueOnly|cueMake) || ts[i-1].isOneOf("at least", "least")
}

// isAmong reports whether the number at i is said to be of cards already mentioned.
func (ts tokens) isAmong(i int) bool {
	if ts.ofThem(i) {
		return true
	}
	for i--; ts.at(i).cues.has(cueFiller|cueLeast|cueSince) && !ts[i].among && !endsClause(ts[i].gap); { // "including at least 4", "उनमें से 4"
		i--
	}
	return ts.at(i).among
}

// ofThem reports whether "of them", "of the cards" or the like follows the token at i.
func (ts tokens) ofThem(i int) bool {
	whole := ts.at(i + 2)
	return ts.at(i+1).isOneOf("of") &&
		(whole.isOneOf("them", "those", "these", "which") || whole.isOneOf("the") && (ts.at(i+3).cues.has(cueCard) || ts.at(i+3).number > 0))
}

// isStock reports whether the number at i says what there is, in a question that orders
// in another clause: "We have 3 Holi cards, make 10 more."
func (ts tokens) isStock(i int) bool {
	const ordering = cueMake | cueWant | cueShould | cuePlan | cueBudget
	own := ts.clauseAt(i).cues()
	return !own.has(ordering) && ts.cues().has(ordering&^cueBudget) &&
		(own.has(cueHave) && !own.has(cueAsk) || ts.at(i-1).isOneOf("only", "just") && slices.ContainsFunc(ts[i+1:], func(t token) bool { return t.number > 0 && !t.used }))
}

// partAt returns the phrase of the number at i. Its names follow the number in English,
// and otherwise may also stand before it, back to an "and" or the start of the clause.
func (ts tokens) partAt(i, previous int, isEnglish bool) part {
	p := part{from: i, to: i + len(ts[i:].firstClause())}
	// "Mostly" reaches only to the next name or list of them: "12 mostly Hindi Holi cards".
	if first := slices.IndexFunc(ts[i:p.to], func(t token) bool { return t.id != "" }); ts[i].most && first > 0 {
		end := i + first
		for end < p.to && (ts[end].axis == ts[i+first].axis || ts[end].cues.has(cueAnd)) {
			end++
		}
		return part{from: i, to: end}
	}
	if isEnglish && p.to > i+1 {
		return p
	}
	for j := i; j > previous && j > 0; j-- {
		if endsClause(ts[j].gap) || ts[j-1].cues.has(cueAnd) {
			p.from = j
			break
		}
	}
	return p
}

// isMore reports whether a part orders further cards: it follows an "and", or names
// another value where the order has one. After a part that divides, the rest divide too.
func (s split) isMore(p part) bool {
	if len(s.parts) > 0 {
		return s.parts[0].adds
	}
	head := s.ts[:p.from]
	return s.ts.at(p.from-1).cues.has(cueAnd) || slices.ContainsFunc(s.ts[p.from:p.to], func(t token) bool {
		return t.id != "" && head.names(t.axis) && !slices.ContainsFunc(head, func(h token) bool { return h.id == t.id })
	})
}

// covers reports whether the values that the parts name on an axis are, with the
// order's own, those of all its cards.
func (s split) covers(axis catalog.Axis) bool {
	naming, cards, vague := 0, 0, false
	for _, p := range s.parts {
		if s.ts[p.from:p.to].names(axis) {
			naming, cards, vague = naming+1, cards+p.cards, vague || p.cards == 0
		}
	}
	if s.parts[0].adds { // "10 for Holi and 6 for Diwali in Tamil" are all in Tamil
		return s.ts[:s.parts[0].from].names(axis) || axis == catalog.AxisOccasion || axis == catalog.AxisLocale
	}
	if s.rounds(axis) {
		return true
	}
	return cards >= s.total && s.total > 0 || vague && naming > 1 // "half in Hindi and half in Tamil"
}

// leavesOpen reports whether the cards that the word at i speaks of have no value on the
// axis, of which the order as a whole has those in named: "10 for Holi and 6 for Navroz".
func (s split) leavesOpen(named catalog.Filter, axis catalog.Axis, i int) bool {
	names := func(p part) bool { return s.ts[p.from:p.to].names(axis) }
	if own := slices.IndexFunc(s.parts, func(p part) bool { return p.from <= i && i < p.to }); own >= 0 {
		p := s.parts[own]
		return !names(p) && (p.adds || axis == catalog.AxisLocale || s.ts[i].isCapitalised() || slices.ContainsFunc(s.parts, names))
	}
	return len(*named.At(axis)) == 0 || len(s.parts) > 0 && s.parts[0].adds && !names(part{to: s.parts[0].from})
}

// rounds reports whether the only part asks for most of the cards in an occasion or a
// language. Making them all so is nearer to that than leaving the choice to the planner.
func (s split) rounds(axis catalog.Axis) bool {
	return (axis == catalog.AxisOccasion || axis == catalog.AxisLocale) && len(s.parts) == 1 && s.parts[0].most &&
		s.ts[s.parts[0].from:s.parts[0].to].names(axis) && !s.ts[:s.parts[0].from].names(axis)
}

// setAside takes out of the scope the names that hold for only some of the cards,
// and returns the parts as they were written.
func (s split) setAside() (phrases []string) {
	covered := map[catalog.Axis]bool{}
	for _, axis := range catalog.Axes {
		covered[axis] = len(s.parts) > 0 && s.covers(axis)
	}
	for _, p := range s.parts {
		words := s.ts[p.from:p.to]
		for len(words) > 1 && (words[len(words)-1].cues.has(cueAnd) || words[len(words)-1].isOneOf("a", "the")) {
			words = words[:len(words)-1]
		}
		excludes := !p.adds && words.cues().has(cueExcept|cueExcepted|cueNo) // "4 of them without Lakshmi"
		for i, t := range words {
			if excludes || t.id != "" && !covered[t.axis] || t.cues.has(cuesContent) {
				words[i].sense = sense{cues: cueFiller}
			}
		}
		phrases = append(phrases, words.written())
	}
	return phrases
}
