package catalog

import (
	"reflect"
	"slices"
	"sync"
)

// Term is one value of an axis.
type Term struct {
	ID string `yaml:"id" json:"id"`
	// Names holds, for each locale, the name to show and then other everyday spellings.
	Names map[string][]string `yaml:"names" json:"names"`
	// Loose holds spellings that mean the term in a column or a question, but are too
	// ambiguous to trust in a card's text. Listing one of the Names here demotes it.
	Loose []string `yaml:"loose" json:"loose,omitempty"`
}

// Occasion is a festival or an everyday reason to send a card.
type Occasion struct {
	Term     `yaml:",inline"`
	Undated  bool     `yaml:"undated" json:"undated"`             // wanted every day, so never on the calendar
	Fixed    bool     `yaml:"fixed" json:"fixed"`                 // falls on the same Gregorian day every year
	PerYear  int      `yaml:"per_year" json:"per_year,omitempty"` // how often it comes round, if more than yearly
	Days     int      `yaml:"days" json:"days"`                   // how long it lasts
	LeadDays int      `yaml:"lead_days" json:"lead_days"`         // how long before it work should start
	Target   int      `yaml:"target" json:"target"`               // live cards wanted in each fitting locale
	Fresh    int      `yaml:"fresh" json:"fresh"`                 // how many of those must be from this season
	Reach    float64  `yaml:"reach" json:"reach"`                 // the share of a fitting locale's people who keep it
	Locales  []string `yaml:"locales" json:"locales"`             // where it is kept, most important first
	Deities  []string `yaml:"deities" json:"deities"`             // who fits, best first; none for a card without one
	Themes   []string `yaml:"themes" json:"themes"`               // what fits, best first
	Tone     string   `yaml:"tone" json:"tone"`                   // one sentence for a designer
	Motifs   []string `yaml:"motifs" json:"motifs"`               // things to draw
	Avoid    []string `yaml:"avoid" json:"avoid"`                 // things never to draw or say
}

// Locale is a language in a script.
type Locale struct {
	Term    `yaml:",inline"`
	Script  string   `yaml:"script" json:"script"`             // a key of unicode.Scripts
	Regions []string `yaml:"regions" json:"regions"`           // ISO 3166-2 codes whose dates it follows
	Endings []string `yaml:"endings" json:"endings,omitempty"` // case endings that it writes onto a name
	Reach   float64  `yaml:"reach" json:"reach"`               // its audience, relative to the largest
}

// Deity is a deity or a revered figure.
type Deity struct {
	Term    `yaml:",inline"`
	Locales []string `yaml:"locales" json:"locales"` // where the planner offers it; none means everywhere
}

// Rule forbids the cells that match it on every axis that it lists.
type Rule struct {
	ID        string   `yaml:"id" json:"id"`
	Occasions []string `yaml:"occasions" json:"occasions"`
	Locales   []string `yaml:"locales" json:"locales"`
	Deities   []string `yaml:"deities" json:"deities"`
	Themes    []string `yaml:"themes" json:"themes"`
	Except    []string `yaml:"except" json:"except"` // ids that "*" does not stand for
	Reason    string   `yaml:"reason" json:"reason"`
}

// anyValue in a Rule stands for every value of its axis, but not for none.
const anyValue = "*"

func (r Rule) filter() Filter { return Filter{r.Occasions, r.Locales, r.Deities, r.Themes} }

func (r Rule) matches(c Cell) bool {
	filter := r.filter()
	for _, axis := range Axes {
		value := *c.At(axis)
		wild := value != "" && slices.Contains(*filter.At(axis), anyValue) && !slices.Contains(r.Except, value)
		if !wild && !filter.Allows(axis, value) {
			return false
		}
	}
	return !filter.IsEmpty()
}

// Taxonomy names the values of each axis and says what goes with what. It is
// shared between goroutines, so nobody may change it.
type Taxonomy struct {
	Occasions []Occasion `yaml:"occasions" json:"occasions"`
	Locales   []Locale   `yaml:"locales" json:"locales"`
	Deities   []Deity    `yaml:"deities" json:"deities"`
	Themes    []Term     `yaml:"themes" json:"themes"`
	Never     []Rule     `yaml:"never" json:"never"`

	indexOnce sync.Once
	index     *nameIndex
}

// entry is a pointer to anything that a taxonomy lists by id.
type entry[T any] interface {
	*T
	key() string
}

func (t *Term) key() string { return t.ID }
func (r *Rule) key() string { return r.ID }

func position[T any, P entry[T]](list []T, id string) int {
	for i := range list {
		if P(&list[i]).key() == id {
			return i
		}
	}
	return -1
}

func find[T any, P entry[T]](list []T, id string) (found T, ok bool) {
	if i := position[T, P](list, id); i >= 0 {
		return list[i], true
	}
	return found, false
}

// Occasion returns the occasion with that id.
func (t *Taxonomy) Occasion(id string) (Occasion, bool) { return find(t.Occasions, id) }

// Locale returns the locale with that id.
func (t *Taxonomy) Locale(id string) (Locale, bool) { return find(t.Locales, id) }

// Deity returns the deity with that id.
func (t *Taxonomy) Deity(id string) (Deity, bool) { return find(t.Deities, id) }

// Terms returns the values of an axis, in order.
func (t *Taxonomy) Terms(axis Axis) []*Term {
	var terms []*Term
	switch axis {
	case AxisOccasion:
		for i := range t.Occasions {
			terms = append(terms, &t.Occasions[i].Term)
		}
	case AxisLocale:
		for i := range t.Locales {
			terms = append(terms, &t.Locales[i].Term)
		}
	case AxisDeity:
		for i := range t.Deities {
			terms = append(terms, &t.Deities[i].Term)
		}
	case AxisTheme:
		for i := range t.Themes {
			terms = append(terms, &t.Themes[i])
		}
	}
	return terms
}

// IDs returns the ids of an axis, in order.
func (t *Taxonomy) IDs(axis Axis) []string {
	var ids []string
	for _, term := range t.Terms(axis) {
		ids = append(ids, term.ID)
	}
	return ids
}

// fallbackLanguage is the key of Names to show when the reader's own is missing.
const fallbackLanguage = "en"

// Name returns what to call a value for a reader of locale: its name there, or
// in English, or else the id itself.
func (t *Taxonomy) Name(axis Axis, id, locale string) string {
	for _, term := range t.Terms(axis) {
		if term.ID != id {
			continue
		}
		for _, language := range []string{locale, fallbackLanguage} {
			if names := term.Names[language]; len(names) > 0 {
				return names[0]
			}
		}
	}
	return id
}

// Forbids reports whether a card must never be made in that cell, and why.
func (t *Taxonomy) Forbids(c Cell) (reason string, forbidden bool) {
	for _, rule := range t.Never {
		if rule.matches(c) {
			return rule.Reason, true
		}
	}
	return "", false
}

// FilesAlike reports whether the two taxonomies differ only in what plans are made
// from, such as a target or a tone, so that both put every asset in the same cell.
func (t *Taxonomy) FilesAlike(other *Taxonomy) bool {
	sameWriting := func(a, b Locale) bool { return a.Script == b.Script && slices.Equal(a.Endings, b.Endings) }
	for _, axis := range Axes {
		if !reflect.DeepEqual(t.Terms(axis), other.Terms(axis)) {
			return false
		}
	}
	return slices.EqualFunc(t.Locales, other.Locales, sameWriting) && reflect.DeepEqual(t.Never, other.Never)
}
