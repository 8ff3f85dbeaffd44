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

// takeUnknown finds the words that stand where the name of an occasion or a language
// would, on those of the two axes that an order leaves open, or that make another name
// of a known occasion's. all includes the order's asides.
func (q *Question) takeUnknown(ts, all tokens, isEnglish bool) {
	for from, to := range ts.strangers {
		switch words := ts[from:to].written(); {
		case ts.at(from-1).cues.has(cueExcept|cueNo) || ts.at(to).cues.has(cueExcepted):
		case len(q.Filter.Locales) == 0 && ts.namesLanguage(from, to):
			q.UnknownLocale = words
		case q.UnknownOccasion != "":
		case from > 0 && ts[from].isCapitalised() && ts.joins(from-1, to) && ts[from-1].axis == catalog.AxisOccasion:
			q.UnknownOccasion = ts[from-1 : to].written() // "Eid Milad" is not Eid
		case from > 0 && ts[from].isCapitalised() && ts.joins(from, to+1) && ts[to].axis == catalog.AxisOccasion:
			q.UnknownOccasion = ts[from : to+1].written() // nor "Parsi New Year" New Year
		case len(q.Filter.Occasions) == 0 && !ts.namesLanguage(from, to) && ts.namesOccasion(from, to, isEnglish):
			if ts.joins(from, to+1) && ts[to].unit == oneDay {
				to++ // "Women's Day"
			}
			q.UnknownOccasion = ts[from:to].written()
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
		return proper || ts[before].isOneOf("for") && !strings.HasSuffix(ts[to-1].text, "s") // "for elders" is an audience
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
