package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// asset is what the index reads of a row of assets, as a.
type asset struct {
	ID, Body string
	Labels   []string
	Retired  bool
}

const (
	assetLabels = `array_remove(array_remove(array_remove(array_remove(
		ARRAY['occasion:' || a.occasion, 'locale:' || a.locale, 'deity:' || a.deity, 'theme:' || a.theme] || a.also_under COLLATE "C",
		'occasion:'), 'locale:'), 'deity:'), 'theme:')`
	assetTitle = `coalesce(nullif(a.title, ''), left(a.text, 120))`
	// The caption comes first, so that it survives when a long text is cut.
	assetColumns = `a.id,
		left(concat_ws(E'\n', nullif(a.title, ''), nullif(a.caption, ''), nullif(a.text, ''), nullif(a.description, '')), 20000),
		` + assetLabels + `, a.status = 'retired'`
)

// text is what gets embedded: what the asset is filed under, then its own words.
func (a asset) text(t *catalog.Taxonomy) string {
	var names []string
	for _, l := range a.Labels {
		if axis, id, _ := strings.Cut(l, ":"); catalog.Axis(axis) != catalog.AxisLocale && slices.Contains(catalog.Axes, catalog.Axis(axis)) {
			names = append(names, t.Name(catalog.Axis(axis), id, ""))
		}
	}
	return cmp.Or(strings.TrimSpace(strings.Join(names, ", ")+"\n"+a.Body), a.ID)
}

// document is an asset as the index holds it.
type document struct {
	text  string
	terms []int32 // sorted
	hash  int64   // of all that its vector depends on
}

func (a asset) document(t *catalog.Taxonomy) document {
	d := document{text: a.text(t), terms: []int32{}}
	var named []string
	for _, m := range t.Mentions(d.text) {
		named = append(named, label(m.Axis, m.ID))
	}
	for _, feature := range slices.Concat(a.Labels, named, sounds(d.text)) {
		d.terms = append(d.terms, termOf(feature))
	}
	slices.Sort(d.terms)
	d.terms = slices.Compact(d.terms)
	d.hash = int64(xxh3.HashString(d.text + strings.Join(named, " ")))
	return d
}

func termOf(feature string) int32 { return int32(xxh3.HashString(feature)) }

// namesHash changes whenever the taxonomy would read some text differently.
func namesHash(t *catalog.Taxonomy) int64 {
	var all []string
	for _, axis := range catalog.Axes {
		for _, term := range t.Terms(axis) {
			all = append(append(all, term.ID), term.Spellings()...)
		}
	}
	for _, locale := range t.Locales {
		all = append(all, locale.Endings...)
	}
	return int64(xxh3.HashString(strings.Join(all, "\n")))
}
