package catalog

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// MaxTaxonomyBytes bounds one taxonomy file. It is some thirty times the built-in one.
const MaxTaxonomyBytes = 2 << 20

// layer is one taxonomy file of the user's. Its entries stay YAML nodes, which
// know their line and which of their fields were given.
type layer struct {
	Replace  bool                   `yaml:"replace"`
	Sections map[string][]yaml.Node `yaml:",inline"`
}

const rulesSection = "never"

func section(axis Axis) string { return pick(axis, "occasions", "locales", "deities", "themes") }

var unknownField = regexp.MustCompile(`field (.+) not found in type .*`)

func parseLayer(source []byte) (*layer, error) {
	if len(source) > MaxTaxonomyBytes {
		return nil, fault.New(fault.Invalid, "the taxonomy is over %d MiB; split it into several files", MaxTaxonomyBytes>>20)
	}
	// Only a Decoder refuses unknown keys, and only nodes keep lines: hence two passes.
	var strict struct {
		Replace  bool `yaml:"replace"`
		Taxonomy `yaml:",inline"`
	}
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	decoder.KnownFields(true)
	err := decoder.Decode(&strict)
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		return nil, refuse(strings.Split(unknownField.ReplaceAllString(strings.Join(typeErr.Errors, "\n"), `unknown key "$1"`), "\n"))
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil, refuse([]string{"it is empty; list occasions, locales, deities, themes or never"})
	case err != nil:
		return nil, refuse([]string{err.Error()})
	case !errors.Is(decoder.Decode(&yaml.Node{}), io.EOF):
		return nil, refuse([]string{"it has more than one YAML document; import them one at a time"})
	}
	l := &layer{}
	if err := yaml.Unmarshal(source, l); err != nil {
		return nil, refuse([]string{err.Error()})
	}
	return l, nil
}

func refuse(problems []string) error {
	const shown = 20
	if len(problems) > shown {
		problems = append(problems[:shown], "and more")
	}
	return fault.New(fault.Invalid, "the taxonomy was not imported; mend this and try again:\n  %s", strings.Join(problems, "\n  "))
}

// What an entry that the taxonomy lacks starts from.
var (
	newOccasion = Occasion{Days: 1, LeadDays: 21, Target: 12, Fresh: 4, Reach: 0.5}
	newLocale   = Locale{Reach: 0.1}
)

// over returns the taxonomy that the layer makes of base, which it leaves alone.
func (l *layer) over(base *Taxonomy) (*Taxonomy, Changes, error) {
	next := &Taxonomy{}
	var changes Changes
	err := errors.Join(
		merge(l, section(AxisLocale), base.Locales, &next.Locales, newLocale, &changes, nil),
		merge(l, section(AxisDeity), base.Deities, &next.Deities, Deity{}, &changes, nil),
		merge(l, section(AxisTheme), base.Themes, &next.Themes, Term{}, &changes, nil),
		merge(l, rulesSection, base.Never, &next.Never, Rule{}, &changes, nil),
		merge(l, section(AxisOccasion), base.Occasions, &next.Occasions, newOccasion, &changes, func(o *Occasion, given yaml.Node) {
			if len(o.Locales) == 0 {
				o.Locales = next.IDs(AxisLocale)
			}
			// A lower target brings down an inherited fresh count, but never one that the file gives.
			var stated struct{ Fresh *int }
			if given.Decode(&stated) == nil && stated.Fresh == nil {
				o.Fresh = min(o.Fresh, o.Target)
			}
		}),
	)
	return next, changes, err
}

// merge decodes each entry of a section over the entry with the same id.
func merge[T any, P entry[T]](l *layer, section string, base []T, into *[]T, blank T, changes *Changes, complete func(P, yaml.Node)) error {
	if !l.Replace {
		*into = slices.Clone(base)
	}
	for _, node := range l.Sections[section] {
		id := idOf(node)
		i := position[T, P](*into, id)
		if i < 0 {
			i, *into = len(*into), append(*into, blank)
		}
		merged := P(&(*into)[i])
		if err := decodeOver(node, merged); err != nil {
			return refuse([]string{err.Error()})
		}
		if complete != nil {
			complete(merged, node)
		}
		switch old, ok := find[T, P](base, id); {
		case !ok:
			changes.Added++
		case reflect.DeepEqual(old, *merged):
			changes.Unchanged++
		default:
			changes.Updated++
		}
		if claimant, ok := any(merged).(named); ok && !l.Replace {
			for j := range *into {
				if j != i {
					any(P(&(*into)[j])).(named).term().yield(claimant.term())
				}
			}
		}
	}
	return nil
}

func idOf(node yaml.Node) string {
	var head struct{ ID string }
	if node.Decode(&head) != nil {
		return ""
	}
	return head.ID
}

// named is an entry with names: any but a Rule.
type named interface{ term() *Term }

func (t *Term) term() *Term { return t }

// decodeOver sets the fields that node gives. Names add up, the new ones first.
func decodeOver[T any](node yaml.Node, into *T) error {
	entry, ok := any(into).(named)
	if !ok {
		return node.Decode(into)
	}
	term := entry.term()
	old := *term
	term.Names, term.Loose = nil, nil
	if err := node.Decode(into); err != nil {
		return err
	}
	names := map[string][]string{}
	maps.Copy(names, old.Names)
	for locale, given := range term.Names {
		names[locale] = union(given, old.Names[locale])
	}
	term.Names, term.Loose = names, union(old.Loose, term.Loose)
	return nil
}

func union(first, second []string) []string {
	var all []string
	for _, name := range slices.Concat(first, second) {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// yield gives up the spellings that another term now has, so that a user can split
// "Bhogi" off from Pongal. The names that t is shown by stay, and check reports them.
func (t *Term) yield(to *Term) {
	claimed := append(to.Spellings(), to.ID)
	taken := func(name string) bool {
		return slices.ContainsFunc(claimed, func(c string) bool { return strings.EqualFold(c, name) })
	}
	if slices.ContainsFunc(t.Loose, taken) {
		t.Loose = slices.DeleteFunc(slices.Clone(t.Loose), taken)
	}
	for locale, names := range t.Names {
		if len(names) > 1 && slices.ContainsFunc(names[1:], taken) {
			t.Names = maps.Clone(t.Names)
			t.Names[locale] = append(names[:1:1], slices.DeleteFunc(slices.Clone(names[1:]), taken)...)
		}
	}
}
