package run_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/scope"
)

func TestAnUnknownLanguageStandsUntilANoteNamesAnother(t *testing.T) {
	t.Parallel()
	ref, today := catalog.Builtin(), date.New(2027, 1, 2)
	order := scope.Resolve(ref, "Make 6 Eid cards in Urdu", today)
	for note, want := range map[string]string{"Warmer": "Urdu", "Hindi instead": "", "in Nepali": "Nepali"} {
		assert.Equal(t, want, run.Revised(order, scope.ResolveNote(ref, note, today)).UnknownLocale, note)
	}
}
