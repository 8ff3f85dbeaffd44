package search

import (
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// passes returns the filter as a condition on search_documents, and adds its arguments.
func (s *searcher) passes(args pgx.NamedArgs) string {
	return s.condition(args, `labels && @%s_labels::text[]`)
}

// passesAsset is passes for the assets themselves, in a form that their indexes serve.
func (s *searcher) passesAsset(args pgx.NamedArgs) string {
	return s.condition(args, `(%s = ANY (@%[1]s_values::text[]) OR also_under && @%[1]s_labels::text[])`)
}

// condition joins the format, given the name of each axis that the filter narrows.
func (s *searcher) condition(args pgx.NamedArgs, format string) string {
	condition := "true"
	for _, axis := range catalog.Axes {
		var values, labels []string
		for _, id := range *s.query.Filter.At(axis) {
			values, labels = append(values, postgres.Text(id)), append(labels, label(axis, postgres.Text(id)))
		}
		if len(values) > 0 {
			args[string(axis)+"_values"], args[string(axis)+"_labels"] = values, labels
			condition += " AND " + fmt.Sprintf(format, axis)
		}
	}
	return condition
}
