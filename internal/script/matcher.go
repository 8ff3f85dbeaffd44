package script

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
	minTwoTypos      = 10
)

// Matcher finds the value of a known word from a spelling that was never listed.
// The zero Matcher is empty. Once filled, any number of goroutines may call Find.
type Matcher[V comparable] struct {
	keys      map[matchKey]candidate[V]
	byInitial map[byte][]spelling[V]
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
		m.keys, m.byInitial = map[matchKey]candidate[V]{}, map[byte][]spelling[V]{}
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
	for _, key := range []matchKey{{BySound, sound}, {BySkeleton, Skeleton(sound)}} {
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
		if c, ok := m.keys[matchKey{BySkeleton, skeleton}]; ok && !c.ambiguous {
			return c.value, BySkeleton
		}
	}
	if c, ok := m.nearest(roman, sound); ok && !c.ambiguous {
		return c.value, ByTypo
	}
	return value, NoMatch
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

// isAnotherWord reports whether two short words differ in one changed letter,
// which is less often a slip than another word: "riding" and "rising".
func isAnotherWord(a, b string) bool {
	if len(a) != len(b) || len(a) >= minChangedLetter {
		return false
	}
	changed, vowels := 0, true
	for i := range len(a) {
		if a[i] != b[i] {
			changed, vowels = changed+1, vowels && isVowel(rune(a[i])) && isVowel(rune(b[i]))
		}
	}
	return changed == 1 && (!vowels || len(a) <= minOneTypo)
}
