// Package script compares text across Latin and the Indic scripts: it splits
// text into normalised words, and folds a word to how it sounds.
package script

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Word is one word of a text.
type Word struct {
	Text       string // normalised
	Start, End int    // where it stands in the source, in bytes
}

// Split returns the words of text. Normalising removes what writers of one word
// disagree on: case, Latin accents, apostrophes, joiners, the nukta, the choice
// of nasal sign, and the script of digits.
func Split(text string) []Word {
	words := make([]Word, 0, strings.Count(text, " ")+1)
	start := -1
	flush := func(end int) {
		if start < 0 {
			return
		}
		if word := normalise(text[start:end]); word != "" {
			words = append(words, Word{word, start, end})
		}
		start = -1
	}
	for i, r := range text {
		switch {
		case start < 0 && isLetter(r):
			start = i
		case start >= 0 && !isSurelyInWord(r) && !isLetter(r) && !continues(r, text[i:]):
			flush(i)
		}
	}
	flush(len(text))
	return words
}

// Words is Split without the positions.
func Words(text string) []string {
	split := Split(text)
	words := make([]string, len(split))
	for i, word := range split {
		words[i] = word.Text
	}
	return words
}

// Key is text normalised and run together, so that "Maha Shivaratri" and
// "mahashivaratri" are equal.
func Key(text string) string { return strings.Join(Words(text), "") }

// Ending normalises a suffix, which may begin with a sign that cannot start a word.
func Ending(suffix string) string { return normalise(suffix) }

// Stem drops an English possessive from a word that Split found in text.
func (w Word) Stem(text string) string {
	source := strings.ToLower(text[w.Start:w.End])
	if strings.HasSuffix(source, "'s") || strings.HasSuffix(source, "’s") {
		return strings.TrimSuffix(w.Text, "s")
	}
	return w.Text
}

// IsLatin reports whether a normalised word is in the Latin script.
func IsLatin(word string) bool { return word != "" && word[0] < utf8.RuneSelf }

const (
	nonJoiner = '\u200c'
	joiner    = '\u200d'
)

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isSurelyInWord spares the commonest Indic letters and signs a search of Unicode's tables.
func isSurelyInWord(r rune) bool {
	return r >= firstIndic && r <= lastIndic && plainIndic()[r-firstIndic]
}

// continues reports whether r, the first rune of rest, belongs to the word before it.
func continues(r rune, rest string) bool {
	if r == '\'' || r == '’' {
		next, _ := utf8.DecodeRuneInString(rest[utf8.RuneLen(r):])
		return unicode.IsLetter(next)
	}
	return r == joiner || r == nonJoiner || r == '\u00ad' || unicode.IsMark(r)
}

// chillus are Malayalam's final consonants, which older text writes with a virama.
var chillus = strings.NewReplacer("ൺ", "ണ്", "ൻ", "ന്", "ർ", "ര്", "ൽ", "ല്", "ൾ", "ള്", "ൿ", "ക്")

func normalise(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf || r == '\'' }) {
		return strings.ToLower(word)
	}
	if isPlainIndic(word) {
		return word
	}
	return fold(word)
}

func fold(word string) string {
	return norm.NFC.String(strings.Map(foldRune, norm.NFKD.String(chillus.Replace(word))))
}

func foldRune(r rune) rune {
	if offset, ok := indic(r); ok {
		switch {
		case offset == nukta, r == addak:
			return -1
		case offset == candrabindu, r == tippi:
			return r - offset + anusvara
		case offset >= zero && offset <= zero+9:
			return '0' + offset - zero
		}
		return r
	}
	isAccent := r >= 0x300 && r <= 0x36f
	if isAccent || unicode.Is(unicode.Variation_Selector, r) || !isLetter(r) && !unicode.IsMark(r) {
		return -1
	}
	return unicode.ToLower(r)
}

// plainIndic marks the Indic runes that normalise leaves alone wherever they stand.
var plainIndic = sync.OnceValue(func() (plain *[lastIndic - firstIndic + 1]bool) {
	plain = new([lastIndic - firstIndic + 1]bool)
	for r := rune(firstIndic); r <= lastIndic; r++ {
		s := string(r)
		class := norm.NFC.PropertiesString(s).CCC()
		plain[r-firstIndic] = (isLetter(r) || unicode.IsMark(r)) && (class == 0 || r&0x7f == virama) && fold(s) == s
	}
	return plain
})

// isPlainIndic is the quick way through normalise, which most Indic words take.
func isPlainIndic(word string) bool {
	plain, afterSign := plainIndic(), false
	for _, r := range word {
		offset, ok := indic(r)
		// Two vowel signs together may be the halves of one.
		sign := offset >= 0x3e && offset <= 0x57
		if !ok || !plain[r-firstIndic] || sign && afterSign || offset == 0x57 {
			return false
		}
		afterSign = sign
	}
	return true
}
