package memory_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
)

var today = date.New(2027, 1, 2)

func advisor(lessons ...memory.Lesson) *memory.Advisor {
	return memory.NewAdvisor(memory.DefaultSettings(), lessons, today)
}

// picks counts, over 400 seeds, how often each theme comes first.
func picks(a *memory.Advisor, options ...memory.Option) map[string]int {
	counts := map[string]int{}
	for seed := range uint64(400) {
		counts[a.Choose("pongal", "ta", options, 1, seed)[0].Theme]++
	}
	return counts
}

func TestWithNoDataTheBestFitsWithFewestCardsComeFirstAndVary(t *testing.T) {
	t.Parallel()
	options := []memory.Option{{Deity: "surya", Theme: "family", Assets: 30}, {Deity: "surya", Theme: "nature"}, {Deity: "surya", Theme: "health"},
		{Deity: "murugan", Theme: "nature"}, {Deity: "murugan", Theme: "health"}}
	assert.Equal(t, []memory.Choice{{Option: options[1]}, {Option: options[4]}}, advisor().Choose("pongal", "ta", options, 2, 1))
	assert.Len(t, advisor().Choose("pongal", "ta", options, 9, 1), len(options))
}

func TestTheBestRateUsuallyWinsAndTheUntriedIsStillTried(t *testing.T) {
	t.Parallel()
	counts := picks(advisor(), memory.Option{Theme: "devotion", Assets: 20, Impressions: 90000, Shares: 900},
		memory.Option{Theme: "family", Assets: 20, Impressions: 90000, Shares: 2700}, memory.Option{Theme: "nature"})
	assert.Greater(t, counts["family"], 300)
	assert.Positive(t, counts["nature"])
}

func TestAScopeWithNoDataBorrowsFromOthers(t *testing.T) {
	t.Parallel()
	var rollups []memory.Rollup
	for _, occasion := range []string{"diwali", "holi", "onam"} {
		rollups = append(rollups,
			memory.Rollup{Cell: catalog.Cell{Occasion: occasion, Locale: "hi", Theme: "family"}, Assets: 10, Impressions: 50000, Shares: 2000},
			memory.Rollup{Cell: catalog.Cell{Occasion: occasion, Locale: "hi", Theme: "devotion"}, Assets: 10, Impressions: 50000, Shares: 1000})
	}
	assert.Greater(t, picks(advisor().WithRollups(rollups), memory.Option{Theme: "devotion"}, memory.Option{Theme: "family"})["family"], 360)
}

func TestALessonIsCitedOnlyWhereItChangedThePick(t *testing.T) {
	t.Parallel()
	lesson := memory.Lesson{ID: "les-1", State: memory.Active, Source: memory.FromShares, Scope: catalog.Cell{Locale: "ta"},
		Stance: memory.Prefer, Attribute: "theme", Value: "family", Confidence: 0.99, Effect: 0.4}
	family, devotion := memory.Option{Theme: "family"}, memory.Option{Theme: "devotion"}
	first := func(l memory.Lesson, locale string, options ...memory.Option) memory.Choice {
		choices := advisor(l).Choose("pongal", locale, options, 1, 1)
		require.Len(t, choices, 1)
		return choices[0]
	}
	assert.Equal(t, memory.Choice{Option: family, Lessons: []memory.Lesson{lesson}}, first(lesson, "ta", devotion, family))
	assert.Equal(t, memory.Choice{Option: family}, first(lesson, "ta", family, devotion))
	assert.Equal(t, memory.Choice{Option: devotion}, first(lesson, "te", devotion, family))
	lesson.State = memory.Candidate
	assert.Equal(t, memory.Choice{Option: devotion}, first(lesson, "ta", devotion, family))
}

func TestLessonsFadeUnlessPinned(t *testing.T) {
	t.Parallel()
	s, lesson := memory.DefaultSettings(), memory.Lesson{State: memory.Active, Confidence: 0.8, LastSeen: today}
	assert.InDelta(t, 0.4, lesson.Faded(s, today.Add(365)).Confidence, 0.001)
	assert.Equal(t, memory.Decayed, lesson.Faded(s, today.Add(730)).State)
	lesson.Seasonal = true
	assert.Equal(t, lesson, lesson.Faded(s, today.Add(150)))
	assert.InDelta(t, 0.4, lesson.Faded(s, today.Add(3*365)).Confidence, 0.001)
	lesson.Pinned = true
	assert.Equal(t, lesson, lesson.Faded(s, today.Add(9999)))
}
