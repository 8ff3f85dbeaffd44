package scope

import (
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// Resolve reads a question. It is pure.
func Resolve(ref *catalog.Reference, text string, _ date.Date) Question {
	q := Question{Kind: KindExplore, Language: "en"}
	for _, m := range ref.Taxonomy.Mentions(text) {
		*q.Filter.At(m.Axis) = append(*q.Filter.At(m.Axis), m.ID)
	}
	return q
}
