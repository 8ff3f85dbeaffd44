package scope

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/script"
)

// takeUnknown finds the words of an order that stand where the name of an occasion or
// a language would: where some of its cards have none, in a list with a known one, or as
// part of another name than the known one. all includes the order's asides.
func (q *Question) takeUnknown(order split, all tokens, isEnglish bool) {
	ts := order.ts
	for from, to := range ts.strangers {
		words, longer, beside := ts[from:to].written(), ts.longerName(from, to), ts.listedWith(from, to, isEnglish)
		isLanguage := ts.namesLanguage(from, to)
		switch {
		case ts.at(from-1).cues.has(cueExcept|cueNo) || ts.at(to).cues.has(cueExcepted):
		case !ts.at(to).newYear && (beside == catalog.AxisLocale || isLanguage && (beside != "" || order.leavesOpen(q.Filter, catalog.AxisLocale, from))):
			q.UnknownLocale = words
		case q.UnknownOccasion != "":
		case longer != "":
			q.UnknownOccasion = longer
		case beside == catalog.AxisOccasion, !isLanguage && order.leavesOpen(q.Filter, catalog.AxisOccasion, from) && ts.namesOccasion(from, to, isEnglish):
			q.UnknownOccasion = ts.occasionName(from, to)
		}
	}
	for from, to := range all.strangers { // "Navroz is next week. Make 10 cards."
		opens := from == 0 || endsClause(all[from].gap)
		if opens && len(q.Filter.Occasions) == 0 && q.UnknownOccasion == "" && to < len(all) && all[to].cues.has(cueFiller|cueCalendar) &&
			all.at(all.skip(to, 1, cueFiller)).cues.has(cueCalendar|cueFuture|cueTomorrow) {
			q.UnknownOccasion = all[from:to].written()
		}
	}
}

// askedOccasion returns the unknown name whose date or readiness is asked for, as in "When is Navroz?", or "".
func (ts tokens) askedOccasion() (name string) {
	cues := ts.cues()
	if !cues.has(cueCalendar|cueGaps|cueUntil) || cues.has(cueAside|cueTeam|cueSearch) || ts.says(deliveryPending) {
		return ""
	}
	for from, to := range ts.strangers {
		before, proper := ts.at(from-1), from > 0 && ts[from].isCapitalised()
		ordinary := before.isOneOf("the", "a", "an", "my", "our", "your", "his", "her", "their", "it") ||
			before.with || before.cues.has(cueSubject) || cues.has(cueCard) || cues.has(cueGaps) && ts[to-1].isPlural()
		switch {
		case name != "" || ts.namesLanguage(from, to) && !ts.at(to).newYear || ordinary && !proper && !ts.at(to).cues.has(cueOccasion):
			return ""
		case !ts.names(catalog.AxisOccasion), ts.listedWith(from, to, true) == catalog.AxisOccasion:
			name = ts.occasionName(from, to)
		default:
			if name = ts.longerName(from, to); name == "" {
				return ""
			}
		}
	}
	return name
}

// wantedLanguage returns a language that a note asks for and the taxonomy lacks, or "":
// "in Urdu" and "Urdu instead", but not "in Urdu calligraphy" or "needs polish".
func (ts tokens) wantedLanguage(isEnglish bool) string {
	for from, to := range ts.strangers {
		asked := ts.at(from-1).isOneOf("in") || !isEnglish && ts.at(to).cues.has(cueLink) ||
			ts[from].isCapitalised() && (ts.at(from-1).isOneOf("into", "to") || ts.at(to).isOneOf("instead", "only", "please"))
		refused := ts.at(from-1).cues.has(cueNo) || ts.at(from-2).isOneOf("not", "never", "nothing", "none") ||
			ts.at(to).cues.has(cueExcepted) || !isEnglish && ts.joins(from, min(to+2, len(ts))) && ts.at(to+1).cues.has(cueNo)
		describes := ts.joins(from, to+1) && ts[to].cues.has(cuesContent)
		if isLanguage(ts[from].text) && asked && !refused && !describes {
			return ts[from:to].written()
		}
	}
	return ""
}

// occasionName returns a run of strangers, with the "Day" of "Women's Day".
func (ts tokens) occasionName(from, to int) string {
	if ts.joins(from, to+1) && ts[to].unit == oneDay {
		to++
	}
	return ts[from:to].written()
}

// longerName returns the name that a run of strangers makes with the known occasion
// next to it, or "": "Eid Milad" is not Eid, nor "Parsi New Year" New Year.
func (ts tokens) longerName(from, to int) string {
	proper := from > 0 && ts[from].isCapitalised()
	if before := ts.at(from - 1); before.axis == catalog.AxisOccasion && ts.joins(from-1, to) &&
		(proper || !before.isCapitalised() && ts.at(from-2).isOneOf("for", "is") && !ts[to-1].isPlural() && ts.skip(to, 1, 0) < 0) {
		return ts[from-1 : to].written()
	}
	if ts.joins(from, to+1) && ts[to].axis == catalog.AxisOccasion && (proper || ts[to].newYear && !ts[to-1].with) {
		return ts[from : to+1].written()
	}
	return ""
}

// listedWith returns the axis of the known occasion or language with which a run of
// strangers is listed as its like, or "". "Holi and Navroz" is such a list, and "Holi and peacocks" is not.
func (ts tokens) listedWith(from, to int, isEnglish bool) catalog.Axis {
	next, proper := ts.at(ts.skip(to, 1, 0)), from > 0 && ts[from].isCapitalised()
	if ts.at(from-1).with || next.with && !isEnglish || next.cues.has(cueSearch) || isEnglish && !proper && ts[to-1].isPlural() {
		return ""
	}
	// What follows a name goes on with the order, and not with a verb's or a subject's clause: "for Holi and ship them".
	sure := proper || isLanguage(ts[from].text)
	standsAlone := !isEnglish || next.text == "" || next.id != "" || next.isOneOf("in") || next.cues.has(cueCard|cueAnd|cueOccasion|cueLink|cueBy) || next.unit == oneDay
	for _, side := range [][2]int{{from - 1, -1}, {to, 1}} {
		i, step := side[0], side[1]
		for ts.at(i).cues.has(cueAnd) || ts.at(i).isOneOf("for", "in", "the") || sure && ts.at(i).cues.has(cueCard) || !isEnglish && ts.at(i).cues.has(cueFiller) {
			i += step
		}
		between := ts[max(min(i+1, to), 0):min(max(i, from), len(ts))]
		comma := strings.Contains(ts.at(max(i, i-step)).gap, ",") && (sure || ts.at(to).cues.has(cueAnd))
		if listed := between.cues().has(cueAnd) && (sure || standsAlone) || comma && standsAlone; !listed {
			continue
		}
		switch axis := ts.at(i).axis; {
		case axis == catalog.AxisOccasion && !ts.at(from-1).isOneOf("in"):
			return axis
		case axis != catalog.AxisLocale || !sure && (isEnglish || !next.cues.has(cueLink)):
		case ts.at(from-1).isOneOf("for") || next.isOneOf("in"):
			return catalog.AxisOccasion // "Holi in Hindi and Navroz in Gujarati"
		default:
			return axis
		}
	}
	return ""
}

// joins reports whether the tokens from one index up to another are in one clause.
func (ts tokens) joins(from, to int) bool { return len(ts[from:].firstClause()) >= to-from }

// strangers yields the bounds of each run of words that could be a name that the taxonomy lacks.
func (ts tokens) strangers(yield func(from, to int) bool) {
	strange := func(t token) bool {
		return t.cues.has(cueUnknown|cueQualifier) && !t.cues.has(cueNo) && !t.look && !t.status && t.weekday == 0
	}
	for from := 0; from < len(ts); from++ {
		if !strange(ts[from]) {
			continue
		}
		to := from + 1
		for strange(ts.at(to)) && !endsClause(ts[to].gap) && !isLanguage(ts[to].text) && !isLanguage(ts[from].text) {
			to++
		}
		if !yield(from, to) {
			return
		}
		from = to - 1
	}
}

func (ts tokens) namesLanguage(from, to int) bool {
	next := ts.at(ts.skip(to, 1, 0))
	if next.cues.has(cuesContent) && !isLanguage(next.text) && ts.at(from-1).cues.has(cueLink) {
		return false // "with Persian patterns"
	}
	return isLanguage(ts[from].text) || next.cues.has(cueLocale) ||
		ts.at(from-1).isOneOf("in") && ts[from].isCapitalised() && !next.cues.has(cuesContent)
}

// namesOccasion errs toward yes: asking costs the founder one more line, and guessing
// costs a proposal for another festival.
func (ts tokens) namesOccasion(from, to int, isEnglish bool) bool {
	next := ts.at(ts.skip(to, 1, 0))
	if next.cues.has(cueOccasion) {
		return true
	}
	if !isEnglish {
		// The occasion comes before the cards or the verb, and so does "मोर वाले", which is a wish.
		ahead := ts[from:].firstClause()[to-from:]
		return len(ahead) > 1 && ahead.cues().has(cueCard|cueMake) && !slices.ContainsFunc(ahead[:2], func(t token) bool { return t.with })
	}
	proper, before := from > 0 && ts[from].isCapitalised(), from-1
	for ts.at(before).isOneOf("the", "this", "next", "upcoming", "coming") {
		before--
	}
	switch {
	case ts.at(before).isOneOf("for", "on", "about"):
		return proper || ts[before].isOneOf("for") && !ts[to-1].isPlural() // "for elders" is an audience
	case ts.at(before).with:
		return false
	case next.id != "" && !proper && next.axis != catalog.AxisLocale:
		return false // "dancing Ganesha cards"
	}
	for _, t := range ts[from:].firstClause()[to-from:] { // "Navroz Hindi cards", "Teachers Day cards"
		if t.id == "" && !t.look && !t.cues.has(cueUnknown|cueUnit) {
			return t.cues.has(cueCard)
		}
	}
	return false
}

func (t token) isPlural() bool { return strings.HasSuffix(t.text, "s") }

func (t token) isCapitalised() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsUpper(first)
}

// languageNames holds what Unicode's locale data calls each language, in the languages of the vocabulary.
var languageNames = sync.OnceValue(func() map[string]bool {
	const shortest = 4 // letters; "Ewe" and "Ga" are more often something else
	names := map[string]bool{}
	for _, dictionary := range []*display.Dictionary{
		display.English, display.Hindi, display.Bengali, display.Gujarati, display.Kannada,
		display.Malayalam, display.Marathi, display.Punjabi, display.Tamil, display.Telugu,
	} {
		namer := dictionary.Languages()
		for _, base := range language.Supported.BaseLanguages() {
			if name := namer.Name(base); utf8.RuneCountInString(name) >= shortest {
				names[strings.Join(script.Words(name), " ")] = true
			}
		}
	}
	return names
})

func isLanguage(word string) bool { return languageNames()[strings.Join(script.Words(word), " ")] }
