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

// stemsOf returns the forms of a word that a suffix may follow.
func stemsOf(word string, isName bool) []string {
	roman := script.Roman(word)
	stems := []string{roman}
	if script.IsLatin(word) {
		return stems
	}
	for _, ending := range nominatives {
		if stem, ok := strings.CutSuffix(roman, ending); ok && (isName || ending == "a") {
			stems = append(stems, stem)
		}
	}
	return stems
}

// romanSuffix romanises a suffix, which may begin with a sign that is no word alone.
func romanSuffix(suffix string) string {
	return script.Roman(strings.TrimPrefix(script.Key("0"+suffix), "0"))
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
		if s, ok := l.stems[roman[:cut]]; ok && isEnding(roman[cut:], suffixes, joins, maxSuffixes) {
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
