package ingest

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// inference is an axis value that was read from an asset's own words.
type inference struct {
	Value string `json:"value"`
	Words string `json:"words"`
}

// greetingLength is the longest text, in characters, in which a name is what the
// card is about. A hymn names other gods in passing.
const greetingLength = 200

// extractor fills the axes that a file leaves empty.
type extractor struct {
	taxonomy *catalog.Taxonomy
	mode     Extraction
	scripts  []writing
}

// writing is a script and the locales that use it.
type writing struct {
	name    string
	letters *unicode.RangeTable
	locales []string
}

func newExtractor(taxonomy *catalog.Taxonomy, mode Extraction) *extractor {
	x := &extractor{taxonomy: taxonomy, mode: mode}
	for _, locale := range taxonomy.Locales {
		if i := slices.IndexFunc(x.scripts, func(w writing) bool { return w.name == locale.Script }); i >= 0 {
			x.scripts[i].locales = append(x.scripts[i].locales, locale.ID)
		} else if letters := unicode.Scripts[locale.Script]; letters != nil {
			x.scripts = append(x.scripts, writing{locale.Script, letters, []string{locale.ID}})
		}
	}
	return x
}

// retract empties the axes that were inferred, so that they are read afresh from
// the asset's new words. It returns the values that were in force.
func (a *asset) retract() (applied catalog.Cell) {
	for axis, guess := range a.Inferred {
		if *a.At(axis) == guess.Value {
			*applied.At(axis), *a.At(axis) = guess.Value, ""
		}
	}
	a.Inferred = nil
	return applied
}

// fill infers each empty axis that the asset's words make certain. A value that
// was in force before stays in force, whatever the mode.
func (x *extractor) fill(a *asset, applied catalog.Cell) {
	if a.Occasion != "" && a.Locale != "" && a.Deity != "" || x.mode == ExtractNothing && applied == (catalog.Cell{}) {
		return
	}
	inTitle := x.taxonomy.Mentions(a.Title)
	var inText []catalog.Mention
	unread := utf8.RuneCountInString(a.Text) <= greetingLength
	likely := a.Cell
	for _, axis := range []catalog.Axis{catalog.AxisOccasion, catalog.AxisLocale, catalog.AxisDeity} {
		if *a.At(axis) != "" {
			continue
		}
		guess, named := soleMention(inTitle, axis)
		if axis == catalog.AxisLocale {
			guess = x.locale(a, guess)
		} else if !named {
			if unread {
				inText, unread = x.taxonomy.Mentions(a.Text), false
			}
			guess, _ = soleMention(inText, axis)
		}
		inForce := guess.Value == *applied.At(axis)
		if guess.Value == "" || x.mode == ExtractNothing && !inForce {
			continue
		}
		// "Eid Mubarak, Krishna" greets a person.
		if _, forbidden := x.taxonomy.Forbids(catalog.Cell{Occasion: likely.Occasion, Deity: guess.Value}); axis == catalog.AxisDeity && forbidden {
			continue
		}
		if a.Inferred == nil {
			a.Inferred = map[catalog.Axis]inference{}
		}
		a.Inferred[axis], *likely.At(axis) = guess, guess.Value
		if x.mode == ExtractApply || inForce {
			*a.At(axis) = guess.Value
		}
	}
}

// soleMention returns the one value named on an axis, and whether any was named.
func soleMention(mentions []catalog.Mention, axis catalog.Axis) (guess inference, named bool) {
	for _, m := range mentions {
		if m.Axis == axis && named {
			return inference{}, true
		} else if m.Axis == axis {
			guess, named = inference{m.ID, m.Words}, true
		}
	}
	return guess, named
}

// locale goes by the script where only one locale uses it. Otherwise it takes a
// language that the title gives as a label: "Wishes in Marathi", but not "Punjabi dhol".
func (x *extractor) locale(a *asset, named inference) inference {
	text := a.Text
	if text == "" {
		text = a.Title
	}
	written := x.script(text)
	if len(written.locales) == 1 && written.letters != unicode.Latin {
		return inference{written.locales[0], written.name + " script"}
	}
	title := strings.TrimRight(a.Title, ")]. ")
	labelled := strings.HasSuffix(title, named.Words) || strings.Contains(strings.ToLower(title), " in "+strings.ToLower(named.Words))
	if named.Value != "" && labelled && (a.Text == "" || slices.Contains(written.locales, named.Value)) {
		return named
	}
	return inference{}
}

// script returns the script of at least two thirds of text's letters, if there is one.
func (x *extractor) script(text string) writing {
	letters, counts := 0, make([]int, len(x.scripts))
	for _, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsMark(r) {
			continue
		}
		if i := slices.IndexFunc(x.scripts, func(w writing) bool { return unicode.Is(w.letters, r) }); i >= 0 {
			counts[i]++
		}
		if letters++; letters == greetingLength {
			break
		}
	}
	for i, n := range counts {
		if n > 0 && 3*n >= 2*letters {
			return x.scripts[i]
		}
	}
	return writing{}
}
