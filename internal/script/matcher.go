package script

import (
	"slices"
	"strings"
)

// Match says how a word was recognised. A greater Match is a surer one.
type Match int

// The ways to match.
const (
	NoMatch Match = iota
	ByTypo
	BySkeleton
	BySound
	Exact
)

// The shortest keys, in letters, that each kind of match is trusted on. Below
// them ordinary words collide with names: "holy" with Holi, "same" with Sai.
const (
	minSound         = 4
	minSkeleton      = 5
	minOneTypo       = 5
	minChangedLetter = 7
	minAnyLetter     = 10
	minTwoTypos      = 10
)

// Matcher finds the value of a known word from a spelling that was never listed.
// The zero Matcher is empty. Once filled, any number of goroutines may call Find.
type Matcher[V comparable] struct {
	keys      map[matchKey]candidate[V]
	byInitial map[byte][]spelling[V]
	sounds    map[string][]string // by skeleton
}

type matchKey struct {
	how  Match
	text string
}

// A candidate is ambiguous when words with different values fold to its key.
type candidate[V comparable] struct {
	value     V
	ambiguous bool
}

type spelling[V comparable] struct {
	roman, sound string
	value        V
}

// Add makes a normalised word known. The first value given for a word stands.
func (m *Matcher[V]) Add(word string, value V) {
	if m.keys == nil {
		m.keys, m.byInitial, m.sounds = map[matchKey]candidate[V]{}, map[byte][]spelling[V]{}, map[string][]string{}
	}
	if _, known := m.keys[matchKey{Exact, word}]; known {
		return
	}
	m.keys[matchKey{Exact, word}] = candidate[V]{value: value}
	roman := Roman(word)
	sound := Sound(roman)
	if len(sound) < minSound {
		return
	}
	skeleton := Skeleton(sound)
	m.sounds[skeleton] = append(m.sounds[skeleton], sound)
	for _, key := range []matchKey{{BySound, sound}, {BySkeleton, skeleton}} {
		old, seen := m.keys[key]
		m.keys[key] = candidate[V]{value, seen && (old.ambiguous || old.value != value)}
	}
	if len(roman) >= minOneTypo {
		m.byInitial[sound[0]] = append(m.byInitial[sound[0]], spelling[V]{roman, sound, value})
	}
}

// Exact returns the value of a word that was added as it is.
func (m *Matcher[V]) Exact(word string) (V, bool) {
	c, ok := m.keys[matchKey{Exact, word}]
	return c.value, ok
}

// Find returns the value of the known word nearest to a normalised word. Where
// two values are as near as each other, it returns neither.
func (m *Matcher[V]) Find(word string) (value V, how Match) {
	if known, ok := m.Exact(word); ok {
		return known, Exact
	}
	roman := Roman(word)
	sound := Sound(roman)
	if len(sound) < minSound {
		return value, NoMatch
	}
	if c, ok := m.keys[matchKey{BySound, sound}]; ok && !c.ambiguous {
		return c.value, BySound
	}
	if skeleton := Skeleton(sound); len(skeleton) >= minSkeleton {
		// Latin letters can write every sound, so there a word must be near in spelling too: "turkey" is not Durga.
		if c, ok := m.keys[matchKey{BySkeleton, skeleton}]; ok && !c.ambiguous && (!IsLatin(word) || m.isNear(sound, skeleton)) {
			return c.value, BySkeleton
		}
	}
	if c, ok := m.nearest(roman, sound); ok && !c.ambiguous {
		return c.value, ByTypo
	}
	return value, NoMatch
}

// isNear reports whether a sound is within a slip, or for a long one two, of a known one with its skeleton.
func (m *Matcher[V]) isNear(sound, skeleton string) bool {
	limit := 1
	if len(sound) > minChangedLetter {
		limit = 2
	}
	return slices.ContainsFunc(m.sounds[skeleton], func(known string) bool { return Typos(sound, known, limit) <= limit })
}

// nearest looks only at words with the same first sound, which a typo seldom changes.
func (m *Matcher[V]) nearest(roman, sound string) (best candidate[V], ok bool) {
	fewest := 0
	for _, known := range m.byInitial[sound[0]] {
		limit := 1
		if min(len(sound), len(known.sound)) >= minTwoTypos {
			limit = 2
		}
		typos := Typos(roman, known.roman, limit)
		if min(len(sound), len(known.sound)) > minOneTypo {
			typos = min(typos, Typos(sound, known.sound, limit))
		}
		switch {
		case typos > limit || len(roman) < minOneTypo || isAnotherWord(roman, known.roman) || isAnotherWord(sound, known.sound):
		case !ok || typos < fewest:
			best, fewest, ok = candidate[V]{value: known.value}, typos, true
		case typos == fewest && known.value != best.value:
			best.ambiguous = true
		}
	}
	return best, ok
}

// isAnotherWord reports whether two words differ in one changed letter that is less
// often a slip than another word: "riding" and "rising", "Mahabali" and "Mahakali".
// The longer the words, the more kinds of change pass for a slip.
func isAnotherWord(a, b string) bool {
	if len(a) != len(b) || len(a) >= minAnyLetter {
		return false
	}
	changed, from, to := 0, "", ""
	for i := range len(a) {
		if a[i] != b[i] {
			changed, from, to = changed+1, a[i:i+1], b[i:i+1]
		}
	}
	switch {
	case changed != 1:
		return false
	case isVowel(rune(from[0])) && isVowel(rune(to[0])):
		return len(a) <= minOneTypo
	}
	alike := Skeleton(Sound(from)) == Skeleton(Sound(to)) || strings.Contains(keyboard, from+to) || strings.Contains(keyboard, to+from)
	return len(a) < minChangedLetter || !alike
}

// keyboard has side by side the letters that a finger confuses.
const keyboard = "qwertyuiop asdfghjkl zxcvbnm"
