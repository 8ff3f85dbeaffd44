package scope_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/scope"
)

// Both sets are model-labelled. Resolve was tuned on the first; the second was scored before any tuning on it.
const ownQuestions, freshQuestions = "testdata/questions.jsonl", "testdata/fresh.jsonl"

var (
	questionsPath = flag.String("questions", ownQuestions, "labelled questions for BenchmarkQuestions, as JSON Lines")
	today         = date.New(2027, 1, 2) // a Saturday
)

type labelled struct {
	Question, Language string
	Kind               scope.Kind
	Topic              scope.Topic
	Scope              catalog.Filter
	Missed             bool // Resolve is known to get it wrong
}

func readQuestions(t testing.TB, path string) (all []labelled) {
	t.Helper()
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range bytes.Lines(source) {
		var l labelled
		require.NoError(t, json.Unmarshal(line, &l))
		all = append(all, l)
	}
	return all
}

func resolve(text string) scope.Question { return scope.Resolve(catalog.Builtin(), text, today) }

func sameScope(a, b catalog.Filter) bool {
	return !slices.ContainsFunc(catalog.Axes, func(axis catalog.Axis) bool {
		return !slices.Equal(slices.Sorted(slices.Values(*a.At(axis))), slices.Sorted(slices.Values(*b.At(axis))))
	})
}

func (l labelled) agrees(q scope.Question) bool {
	return sameScope(l.Scope, q.Filter) && l.Kind == q.Kind && (l.Language == "" || l.Language == q.Language) && (l.Topic == "" || l.Topic == q.Topic)
}

func TestLabelledQuestions(t *testing.T) {
	t.Parallel()
	for _, l := range append(readQuestions(t, ownQuestions), readQuestions(t, freshQuestions)...) {
		q := resolve(l.Question)
		assert.Equal(t, !l.Missed, l.agrees(q), "want %+v\n got %+v", l, q)
	}
}

// BenchmarkQuestions scores Resolve against labels, and with -v lists where they differ.
func BenchmarkQuestions(b *testing.B) {
	questions := readQuestions(b, *questionsPath)
	right, total := map[string]float64{}, map[string]float64{}
	score := func(metric string, ok bool) {
		if total[metric]++; ok {
			right[metric]++
		}
	}
	for _, l := range questions {
		q := resolve(l.Question)
		score("%scope", sameScope(l.Scope, q.Filter))
		score("%kind", l.Kind == q.Kind)
		if l.Language != "" {
			score("%language", l.Language == q.Language)
		}
		switch l.Kind {
		case scope.KindView:
			score("%hits", q.Kind == scope.KindView)
		case scope.KindExplore, scope.KindOther:
			score("%false-hits", q.Kind == scope.KindView)
		}
		if !l.agrees(q) {
			b.Logf("%v\n\tgot %s %s %s %v %v", l, q.Language, q.Kind, q.Topic, q.Filter, q.Unapplied)
		}
	}
	for i := 0; b.Loop(); i++ {
		resolve(questions[i%len(questions)].Question)
	}
	for metric, n := range total {
		b.ReportMetric(100*right[metric]/n, metric)
	}
}
