package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"unicode"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/script"
)

var idShape = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// checker collects what is wrong with the entries that a layer touched.
type checker struct {
	taxonomy *Taxonomy
	where    string
	problems []string
}

// check returns every fault of the layer's entries in t, the taxonomy that it made.
func (l *layer) check(t *Taxonomy) error {
	c := &checker{taxonomy: t}
	for _, axis := range Axes {
		owners := map[string][]string{}
		for _, term := range t.Terms(axis) {
			for _, name := range append(term.Spellings(), term.ID) {
				owners[script.Key(name)] = append(owners[script.Key(name)], term.ID)
			}
		}
		c.each(l, section(axis), func(id string) { c.term(axis, id, owners) })
	}
	c.each(l, rulesSection, c.rule)
	if len(t.Locales) == 0 {
		c.problems = append(c.problems, "a taxonomy that replaces the built-in one needs at least one locale")
	}
	if len(c.problems) > 0 {
		return refuse(c.problems)
	}
	return nil
}

func (c *checker) each(l *layer, section string, check func(id string)) {
	lines := map[string]int{}
	for _, node := range l.Sections[section] {
		id := idOf(node)
		c.where = fmt.Sprintf("line %d, %q in %s", node.Line, id, section)
		c.need(lines[id] == 0, "line %d has the same id", lines[id])
		lines[id] = node.Line
		if c.need(idShape.MatchString(id), "an id is up to 64 Latin letters, digits and hyphens") {
			check(id)
		}
	}
}

func (c *checker) need(ok bool, format string, args ...any) bool {
	if !ok {
		c.problems = append(c.problems, c.where+": "+fmt.Sprintf(format, args...))
	}
	return ok
}

func (c *checker) known(axis Axis, ids ...string) {
	all := c.taxonomy.IDs(axis)
	for _, id := range ids {
		if slices.Contains(all, id) {
			continue
		}
		hint := "add it under " + section(axis)
		if near, ok := c.taxonomy.Suggest(axis, id); ok {
			hint = "did you mean " + near + "?"
		}
		c.need(false, "no %s has the id %q; %s", axis, id, hint)
	}
}

func (c *checker) term(axis Axis, id string, owners map[string][]string) {
	terms := c.taxonomy.Terms(axis)
	term := terms[slices.IndexFunc(terms, func(t *Term) bool { return t.ID == id })]
	for _, name := range append(term.Spellings(), id) {
		key := script.Key(name)
		c.need(key != "" && name == postgres.Text(name), "%q is not a readable name", name)
		if i := slices.IndexFunc(owners[key], func(owner string) bool { return owner != id }); i >= 0 {
			c.need(false, "%q already names %s", name, owners[key][i])
		}
	}
	for locale := range term.Names {
		if locale != fallbackLanguage {
			c.known(AxisLocale, locale)
		}
	}
	switch axis {
	case AxisOccasion:
		o, _ := c.taxonomy.Occasion(id)
		c.occasion(o)
	case AxisLocale:
		l, _ := c.taxonomy.Locale(id)
		c.need(l.Script == "" || unicode.Scripts[l.Script] != nil, "%q is not a Unicode script such as Oriya or Latin", l.Script)
		c.need(l.Reach > 0 && l.Reach <= 1, "reach must be above 0 and at most 1")
		for _, region := range l.Regions {
			c.need(IsRegion(region), "%q is not an ISO 3166 code such as IN-OD", region)
		}
	case AxisDeity:
		d, _ := c.taxonomy.Deity(id)
		c.known(AxisLocale, d.Locales...)
	}
}

func (c *checker) occasion(o Occasion) {
	c.need(o.Days >= 1 && o.Days <= 120, "days must be from 1 to 120")
	c.need(o.LeadDays >= 0 && o.LeadDays <= 365, "lead_days must be from 0 to 365")
	c.need(o.PerYear >= 0 && o.PerYear <= 366, "per_year must be from 1 to 366")
	c.need(o.Target >= 0 && o.Target <= 1_000_000, "target must be from 0 to 1000000")
	c.need(o.Fresh >= 0 && o.Fresh <= o.Target, "fresh must be from 0 to the target")
	c.need(o.Reach > 0 && o.Reach <= 1, "reach must be above 0 and at most 1")
	c.known(AxisLocale, o.Locales...)
	c.known(AxisDeity, o.Deities...)
	c.known(AxisTheme, o.Themes...)
	for _, deity := range o.Deities {
		reason, forbidden := c.taxonomy.Forbids(Cell{Occasion: o.ID, Deity: deity})
		c.need(!forbidden, "a never rule keeps %s from it: %s", deity, reason)
	}
}

func (c *checker) rule(id string) {
	rule, _ := find(c.taxonomy.Never, id)
	c.need(rule.Reason != "", "a rule needs a reason")
	filter := rule.filter()
	for _, axis := range Axes {
		c.known(axis, slices.DeleteFunc(slices.Clone(*filter.At(axis)), func(id string) bool { return id == anyValue })...)
	}
	for _, id := range rule.Except {
		exists := slices.ContainsFunc(Axes, func(axis Axis) bool { return slices.Contains(c.taxonomy.IDs(axis), id) })
		c.need(exists, "except lists %q, which is not an id", id)
	}
}
