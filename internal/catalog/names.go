package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/sutradhar/sutradhar/internal/script"
)

// Spellings returns every name of the term, the loose ones last.
func (t *Term) Spellings() []string {
	var all []string
	for _, locale := range slices.Sorted(maps.Keys(t.Names)) {
		all = append(all, t.Names[locale]...)
	}
	return append(all, t.Loose...)
}

// Mention is a name of a taxonomy value found in a text.
type Mention struct {
	Axis  Axis   `json:"axis"`
	ID    string `json:"id"`
	Words string `json:"words"` // as the text has them
}

// nameIndex is keyed by script.Key.
type nameIndex struct {
	ids      map[Axis]map[string]string
	certain  map[string]Mention
	prefixes map[string]bool   // how the certain names of several words begin
	endings  map[byte][]string // the locales' case endings, by their last byte
	sounds   func() map[Axis]*script.Matcher[string]
}

// names builds the index on first use, since most commands never look a name up.
func (t *Taxonomy) names() *nameIndex {
	t.indexOnce.Do(func() {
		t.index = &nameIndex{
			ids: map[Axis]map[string]string{}, certain: map[string]Mention{}, prefixes: map[string]bool{},
			endings: map[byte][]string{}, sounds: sync.OnceValue(t.matchers),
		}
		for _, locale := range t.Locales {
			for _, ending := range locale.Endings {
				if key := script.Ending(ending); key != "" {
					t.index.endings[key[len(key)-1]] = append(t.index.endings[key[len(key)-1]], key)
				}
			}
		}
		for _, axis := range Axes {
			t.index.ids[axis] = map[string]string{}
			for _, term := range t.Terms(axis) {
				t.index.add(axis, term)
			}
		}
	})
	return t.index
}

func (x *nameIndex) add(axis Axis, term *Term) {
	x.ids[axis][script.Key(term.ID)] = term.ID
	loose := map[string]bool{}
	for _, name := range term.Loose {
		loose[script.Key(name)] = true
	}
	for _, name := range term.Spellings() {
		words := script.Words(name)
		key := strings.Join(words, "")
		x.ids[axis][key] = term.ID
		if _, taken := x.certain[key]; taken || loose[key] {
			continue
		}
		x.certain[key] = Mention{Axis: axis, ID: term.ID}
		for n := 1; n < len(words); n++ {
			x.prefixes[strings.Join(words[:n], "")] = true
		}
	}
}

func (t *Taxonomy) matchers() map[Axis]*script.Matcher[string] {
	matchers := map[Axis]*script.Matcher[string]{}
	for _, axis := range Axes {
		matchers[axis] = &script.Matcher[string]{}
		for _, term := range t.Terms(axis) {
			for _, name := range append(term.Spellings(), term.ID) {
				matchers[axis].Add(script.Key(name), term.ID)
			}
		}
	}
	return matchers
}

// Lookup returns the id that text spells exactly, once normalised: an id, a name
// in any script or case, or for a locale a language tag such as hi_IN.
func (t *Taxonomy) Lookup(axis Axis, text string) (id string, ok bool) {
	ids := t.names().ids[axis]
	if id, ok = ids[script.Key(text)]; ok || axis != AxisLocale {
		return id, ok
	}
	tag, err := language.Parse(strings.TrimSpace(text))
	if err != nil {
		return "", false
	}
	base, written, _ := tag.Raw()
	if usual, _ := language.Make(base.String()).Script(); written == usual {
		written = language.Script{}
	}
	if tag, err = language.Compose(base, written); err != nil {
		return "", false
	}
	id, ok = ids[script.Key(tag.String())]
	return id, ok
}

// Suggest returns the id that text most likely means, by sound or through a typo.
// It is a guess to show a person, never one to store.
func (t *Taxonomy) Suggest(axis Axis, text string) (id string, ok bool) {
	if id, ok = t.Lookup(axis, text); ok {
		return id, true
	}
	id, match := t.names().sounds()[axis].Find(script.Key(text))
	return id, match != script.NoMatch
}

// Canonical returns the id that text spells, or for a value that the taxonomy lacks
// the text itself, with single spaces and in NFC.
func (t *Taxonomy) Canonical(axis Axis, text string) string {
	if id, ok := t.Lookup(axis, text); ok {
		return id
	}
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

// ValueKey is the same for all the spellings of one value, whether or not a taxonomy
// has it: they differ in case, spacing, accents or punctuation.
func ValueKey(value string) string { return cmp.Or(script.Key(value), value) }

// Mentions returns the values that text certainly names, each once, in order.
// Only whole words count, with or without a case ending, and the longest name wins: "Ram Navami" is an occasion
// and "Ramadan" is no deity.
func (t *Taxonomy) Mentions(text string) []Mention {
	index, words := t.names(), script.Split(text)
	var mentions []Mention
	for i := 0; i < len(words); {
		mention, length := index.longest(text, words[i:])
		i += max(length, 1)
		same := func(m Mention) bool { return m.Axis == mention.Axis && m.ID == mention.ID }
		if length > 0 && !slices.ContainsFunc(mentions, same) {
			mentions = append(mentions, mention)
		}
	}
	return mentions
}

// longest returns the longest certain name that words begin with, and its length in words.
func (x *nameIndex) longest(text string, words []script.Word) (found Mention, length int) {
	prefix := ""
	for n, word := range words {
		mention, ok := x.certain[prefix+word.Text]
		if !ok && strings.HasSuffix(word.Text, "s") {
			mention, ok = x.certain[prefix+word.Stem(text)]
		}
		for _, ending := range x.endings[word.Text[len(word.Text)-1]] {
			if stem, cut := strings.CutSuffix(word.Text, ending); cut && !ok && stem != "" {
				mention, ok = x.certain[prefix+stem]
			}
		}
		if ok {
			found, length = mention, n+1
			found.Words = text[words[0].Start:word.End]
		}
		if prefix += word.Text; !x.prefixes[prefix] {
			break
		}
	}
	return found, length
}
