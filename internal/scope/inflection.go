package scope

import (
	"strings"
	"unicode/utf8"

	"github.com/sutradhar/sutradhar/internal/script"
)

// Inflection is undone on romanised words, where a suffix looks the same whether
// it begins with a vowel sign or a whole letter.

const (
	minStem     = 3
	maxSuffixes = 3
)

// nominatives are the endings that a name loses before a suffix: ஓணம், ஓணத்துக்கு.
var nominatives = []string{"udu", "am", "m", "a", "u", "i", "e"}

// stem is a form that a suffix may follow. Latin and Indic stems are kept apart.
type stem struct {
	roman string
	latin bool
}

func stemsOf(word string, isName bool) []stem {
	roman := script.Roman(word)
	if script.IsLatin(word) {
		if short, ok := strings.CutSuffix(roman, "m"); ok && isName {
			return []stem{{roman, true}, {short, true}}
		}
		return []stem{{roman, true}}
	}
	stems := []stem{{roman, false}}
	for _, ending := range nominatives {
		short, ok := strings.CutSuffix(roman, ending)
		if ok && (ending == "a" || isName && (ending == "m" || len(short) > minStem)) {
			stems = append(stems, stem{short, false})
		}
	}
	return stems
}

// inflected returns the sense of the longest stem that word is an inflection of.
func (l *lexicon) inflected(word string, suffixes []string) (s sense, stemLength int) {
	roman := script.Roman(word)
	// Vowels and glides join an Indic stem to its suffix. English has none, and
	// with them too many of its words would pass for another's inflection.
	joins := "aiuyv"
	if script.IsLatin(word) {
		joins = ""
	}
	for cut := len(roman); cut >= minStem; cut-- {
		if s, ok := l.stems[stem{roman[:cut], script.IsLatin(word)}]; ok && isEnding(roman[cut:], suffixes, joins, maxSuffixes) {
			return s, cut
		}
	}
	return sense{}, 0
}

func isEnding(rest string, suffixes []string, joins string, most int) bool {
	if rest == "" || most == 0 {
		return rest == ""
	}
	if joins == "" {
		most = 1
	}
	for skip := 0; skip < len(rest) && skip <= 3; skip++ {
		for _, suffix := range suffixes {
			after, ok := strings.CutPrefix(rest[skip:], suffix)
			if ok && isEnding(after, suffixes, joins, most-1) {
				return true
			}
		}
		if strings.IndexByte(joins, rest[skip]) < 0 {
			break
		}
	}
	return false
}

// prefixed returns the sense of the longest open-ended entry that phrase begins
// with. The entry has to reach into the phrase's last word.
func (l *lexicon) prefixed(phrase string) (sense, bool) {
	lastWord := strings.LastIndexByte(phrase, ' ') + 1
	for len(phrase) > lastWord {
		if s, ok := l.prefixes[phrase]; ok {
			return s, true
		}
		_, size := utf8.DecodeLastRuneInString(phrase)
		phrase = phrase[:len(phrase)-size]
	}
	return sense{}, false
}
