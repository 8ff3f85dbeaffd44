package card

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/script"
)

type field struct {
	name, text string
	limit      int  // characters
	native     bool // people read it, so it is in the locale's script
}

func (c Copy) fields() []field {
	return []field{
		{"greeting", c.Greeting, 200, true},
		{"share_text", c.ShareText, 300, true},
		{"alt_text", c.AltText, 300, true},
		{"image_prompt", c.ImagePrompt, 1000, false},
	}
}

// Known is a text that a new greeting must differ from.
type Known struct {
	ID   string
	Text string
}

// Check returns what is wrong with a card for a cell, in words that Creative can act
// on. No model can overrule it.
func (c Copy) Check(t *catalog.Taxonomy, cell catalog.Cell, known []Known) (problems []string) {
	locale, _ := t.Locale(cell.Locale)
	for _, f := range c.fields() {
		switch length := utf8.RuneCountInString(f.text); {
		case !strings.ContainsFunc(f.text, unicode.IsLetter):
			problems = append(problems, fmt.Sprintf("Length: %s has no words.", f.name))
		case length > f.limit:
			problems = append(problems, fmt.Sprintf("Length: %s has %d characters, and the limit is %d.", f.name, length, f.limit))
		}
		if word := foreignWord(f.text, unicode.Scripts[locale.Script]); f.native && word != "" {
			problems = append(problems, fmt.Sprintf("Script: %s must be wholly in the %s script, and %.40q is not.", f.name, locale.Script, word))
		}
	}
	if reason, forbidden := c.forbidden(t, cell); forbidden {
		problems = append(problems, "Pairing: "+reason)
	}
	own := trigrams(c.Greeting)
	if i := slices.IndexFunc(known, func(k Known) bool { return overlap(own, trigrams(k.Text)) >= nearCopy }); i >= 0 {
		problems = append(problems, fmt.Sprintf("Copy: the greeting is nearly that of %s, %.200q.", known[i].ID, known[i].Text))
	}
	return problems
}

// emblems are letters to Unicode, but stand on cards in every language.
const emblems = "ॐௐੴૐ"

// foreignWord returns the first word with a letter or a sign from another script.
func foreignWord(text string, own *unicode.RangeTable) string {
	if own == nil {
		return ""
	}
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, func(r rune) bool {
			return unicode.In(r, unicode.Letter, unicode.Mark) && !unicode.In(r, own, unicode.Common, unicode.Inherited) && !strings.ContainsRune(emblems, r)
		}) {
			return word
		}
	}
	return ""
}

// forbidden holds the taxonomy's rules against what the words name as well as
// against the brief, since an Eid card can bring in a deity by its image prompt alone.
func (c Copy) forbidden(t *catalog.Taxonomy, cell catalog.Cell) (string, bool) {
	named := catalog.Filter{Occasions: []string{cell.Occasion}, Deities: []string{cell.Deity}}
	for _, f := range c.fields() {
		for _, m := range t.Mentions(f.text) {
			*named.At(m.Axis) = append(*named.At(m.Axis), m.ID)
		}
	}
	for _, cell.Occasion = range named.Occasions {
		for _, cell.Deity = range named.Deities {
			if reason, forbidden := t.Forbids(cell); forbidden {
				return reason, true
			}
		}
	}
	return "", false
}

// nearCopy is the overlap from which two greetings are the same one. Letters are
// compared, not words, because a Tamil or Malayalam word changes with its ending.
const nearCopy = 0.7

func trigrams(text string) map[[3]rune]bool {
	letters, set := []rune(" "+script.Key(text)+" "), map[[3]rune]bool{}
	for i := range len(letters) - 2 {
		set[[3]rune(letters[i:])] = true
	}
	return set
}

// overlap is the Jaccard similarity of two sets.
func overlap(a, b map[[3]rune]bool) float64 {
	shared := 0
	for gram := range a {
		if b[gram] {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a)+len(b)-shared, 1))
}
