package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
)

// EvidenceID is how a gap is cited, such as gap:pongal/ta/2027-01-15.
func (n Need) EvidenceID() string {
	return strings.TrimSuffix(fmt.Sprintf("gap:%s/%s/%s", n.Occasion, n.Locale, n.EventDate), "/")
}

// EvidenceID is how a festival's date is cited.
func (u Upcoming) EvidenceID() string { return fmt.Sprintf("date:%s/%s", u.Occasion, u.Date) }

// EvidenceID is how the row c of a rollup is cited, such as cell:diwali/hi. It
// names all that selected the row, so that different figures never share an id.
func EvidenceID(sel Selection, c catalog.Cell, by []catalog.Axis, period catalog.Period) string {
	const longestValue = 40
	var parts []string
	for _, axis := range catalog.Axes {
		part := strings.Join(*sel.Filter.At(axis), "+")
		if except := *sel.Except.At(axis); len(except) > 0 {
			part += "!" + strings.Join(except, "!")
		}
		if slices.Contains(by, axis) {
			value := strings.Join(strings.FieldsFunc(*c.At(axis), func(r rune) bool { return r <= ' ' || strings.ContainsRune(`[]<"\`, r) }), "-")
			part = cmp.Or(fmt.Sprintf("%.*s", longestValue, value), "no-"+string(axis))
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	id := "cell:" + cmp.Or(strings.Join(parts, "/"), "all")
	if !period.IsZero() {
		id += fmt.Sprintf("@%s..%s", period.Since, period.Until)
	}
	return id
}
