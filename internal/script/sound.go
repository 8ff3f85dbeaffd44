package script

import (
	"strings"
)

// Unicode lays out the nine Indic scripts alike, in blocks of 128, so that one
// table of offsets romanises them all.
const (
	firstIndic = 0x900
	lastIndic  = 0xd7f

	candrabindu = 0x01
	anusvara    = 0x02
	nukta       = 0x3c
	virama      = 0x4d
	zero        = 0x66

	tippi    = 'ੰ'
	addak    = 'ੱ'
	khandaTa = 'ৎ'
)

func indic(r rune) (offset rune, ok bool) { return r & 0x7f, r >= firstIndic && r <= lastIndic }

var letters = [128]string{
	0x02: "n",
	0x05: "a", "a", "i", "i", "u", "u", "ri", "li", "e", "e", "e", "ai", "o", "o", "o", "au",
	0x15: "k", "kh", "g", "gh", "n", "ch", "chh", "j", "jh", "n", "t", "th", "d", "dh", "n",
	0x24: "t", "th", "d", "dh", "n", "n", "p", "ph", "b", "bh", "m",
	0x2f: "y", "r", "r", "l", "l", "l", "v", "sh", "sh", "s", "h",
	0x3e: "a", "i", "i", "u", "u", "ri", "ri", "e", "e", "e", "ai", "o", "o", "o", "au",
	0x50: "om", 0x57: "au", 0x5c: "r",
}

// Roman spells a normalised word in Latin letters, as people type it: with no
// vowel length and no accents. Other scripts pass through.
func Roman(word string) string {
	if IsLatin(word) {
		return word
	}
	var b strings.Builder
	open := false // the last consonant still carries its inherent vowel
	for _, r := range word {
		offset, ok := indic(r)
		isSign := ok && (offset >= 0x3e && offset <= virama || offset == 0x57)
		if open && !isSign {
			b.WriteByte('a')
		}
		open = ok && (offset >= 0x15 && offset <= 0x39 || offset == 0x5c)
		switch {
		case r == khandaTa:
			b.WriteByte('t')
		case r == 'ം' || r == 'ం' || r == 'ಂ':
			b.WriteByte('m')
		case ok:
			b.WriteString(letters[offset])
		default:
			b.WriteRune(r)
		}
	}
	if open {
		b.WriteByte('a')
	}
	return b.String()
}

var spellings = strings.NewReplacer(
	"chh", "c", "ch", "c", "ck", "k", "sh", "s", "kh", "k", "gh", "g", "jh", "j", "th", "t", "dh", "d",
	"ph", "p", "bh", "b", "zh", "l", "ee", "i", "oo", "u", "ou", "au", "ow", "au", "ay", "ai",
	"c", "k", "q", "k", "x", "ks", "f", "p", "w", "v", "z", "j", "y", "i",
)

// Sound folds a normalised word so that its spellings in any script mostly
// agree: aspiration, doubling, the kind of nasal or sibilant and a final "a" go.
// "Deepavali", "dipawali" and "दीपावली" all give "dipavali".
func Sound(word string) string {
	spelt := []rune(spellings.Replace(Roman(word)))
	out := spelt[:0]
	for i, r := range spelt {
		if r == 'm' && i > 0 && i+1 < len(spelt) && !isVowel(spelt[i+1]) && spelt[i+1] != 'm' {
			r = 'n'
		}
		if len(out) == 0 || out[len(out)-1] != r || r <= '9' {
			out = append(out, r)
		}
	}
	if len(out) > 2 && out[len(out)-1] == 'a' {
		out = out[:len(out)-1]
	}
	return string(out)
}

// Skeleton folds a Sound further, over what the scripts themselves disagree on:
// Tamil writes no voicing, Bengali no "v", and Hindi writes an "a" that it does
// not say. Short words collide, so trust it only for long ones.
func Skeleton(sound string) string {
	var out []rune
	for i, r := range sound {
		switch r {
		case 'a', 'h':
			if i > 0 {
				continue
			}
		case 'g':
			r = 'k'
		case 'd':
			r = 't'
		case 'b', 'v':
			r = 'p'
		case 'c', 'j':
			r = 's'
		case 'e':
			r = 'i'
		case 'o':
			r = 'u'
		}
		if len(out) == 0 || out[len(out)-1] != r || r <= '9' {
			out = append(out, r)
		}
	}
	return string(out)
}

func isVowel(r rune) bool { return strings.ContainsRune("aeiou", r) }

// Typos counts the slips between two words: a letter added, dropped or changed,
// or two neighbours swapped. It gives up with limit+1.
func Typos(a, b string, limit int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "" || b == "":
		return min(len(a)+len(b), limit+1)
	case limit == 0 || len(a) > len(b)+limit || len(b) > len(a)+limit:
		return limit + 1
	}
	rest := min(Typos(a[1:], b[1:], limit-1), Typos(a[1:], b, limit-1), Typos(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, Typos(a[2:], b[2:], limit-1))
	}
	return rest + 1
}
