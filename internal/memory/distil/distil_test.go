package distil_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/distil"
)

var pass = distil.Pass{Settings: memory.DefaultSettings(), Taxonomy: catalog.Builtin().Taxonomy, AsOf: date.New(2027, 1, 15)}

// history builds episodes whose share rates are noisy far beyond their counts.
type history struct {
	*rand.Rand
	episodes []memory.Episode
}

func newHistory(seed uint64) *history { return &history{Rand: rand.New(rand.NewPCG(seed, 0))} }

func (h *history) arm(logRate float64) memory.Arm {
	day := pass.AsOf.Add(len(h.episodes) / 4)
	return memory.Arm{Impressions: 1e6, Shares: int64(1e4 * math.Exp(logRate+0.3*h.NormFloat64())), First: day, Last: day}
}

func (h *history) add(occasion, locale, theme string, logRate float64) *memory.Episode {
	id := fmt.Sprintf("b%04d", len(h.episodes))
	h.episodes = append(h.episodes, memory.Episode{ID: id, RunID: id, EventDate: pass.AsOf,
		Cell: catalog.Cell{Occasion: occasion, Locale: locale, Theme: theme}, Arms: []memory.Arm{h.arm(logRate)}})
	return &h.episodes[len(h.episodes)-1]
}

// preferred returns the active prefer lessons, each as its scope and value.
func (h *history) preferred() (found []string) {
	lessons, _ := pass.Run(h.episodes, nil)
	for _, l := range lessons {
		if l.State == memory.Active && l.Stance == memory.Prefer {
			found = append(found, l.Where()+" "+l.Value)
		}
	}
	return found
}

func TestLikeIsComparedWithLike(t *testing.T) {
	t.Parallel()
	h := newHistory(1)
	for i := range 200 { // Diwali is shared far more, and happens to get most of the family cards
		common, rare := "family", "devotion"
		if i%10 == 0 {
			common, rare = rare, common
		}
		h.add("diwali", "hi", common, 2)
		h.add("holi", "hi", rare, 0)
	}
	assert.Empty(t, h.preferred())
}

func TestALessonIsPooledAsWideAsItsEvidenceAndNoWider(t *testing.T) {
	t.Parallel()
	h := newHistory(2)
	for i := range 30 {
		occasion := fmt.Sprint("occasion-", i%10) // three pairs in each, too few to tell alone
		h.add(occasion, "ta", "family", 0.6)
		h.add(occasion, "ta", "devotion", 0)
		h.add(occasion, "hi", "family", 0)
		h.add(occasion, "hi", "devotion", 0)
	}
	assert.Equal(t, []string{"ta family"}, h.preferred())
}

func TestAnAssetAttributeIsComparedWithinItsEpisode(t *testing.T) {
	t.Parallel()
	h := newHistory(3)
	for range 20 {
		level := 2 * h.NormFloat64()
		plain, ornate := h.arm(level+0.6), h.arm(level)
		plain.Attributes, ornate.Attributes = map[string]string{"style": "plain"}, map[string]string{"style": "ornate"}
		h.add("pongal", "ta", "family", 0).Arms = []memory.Arm{plain, ornate}
	}
	assert.Equal(t, []string{"pongal/ta plain"}, h.preferred())
}

func TestASecondPassChangesNothing(t *testing.T) {
	t.Parallel()
	verdicts, notes := []memory.Verdict{memory.Approved, memory.Approved, memory.Rejected, memory.Revised, memory.Vetoed}, []string{"", "too dark", "Too dark!"}
	states := map[memory.State]bool{}
	for seed := range uint64(40) {
		h, p, effect := newHistory(seed), pass, 1.0
		var lessons []memory.Lesson
		for step := range 16 {
			for range 10 {
				theme := h.IntN(3)
				e := h.add([]string{"pongal", "diwali"}[h.IntN(2)], []string{"ta", "hi"}[h.IntN(2)], fmt.Sprint("theme-", theme), effect*float64(theme))
				if h.IntN(4) == 0 {
					verdict := verdicts[h.IntN(len(verdicts))]
					e.Decisions, e.Barred = []memory.Decision{{Verdict: verdict, Note: notes[h.IntN(len(notes))], On: e.Arms[0].First}}, verdict == memory.Vetoed
				}
			}
			if step == 9 {
				effect = -effect
			}
			if i := h.IntN(100); i < len(lessons) && !lessons[i].State.Closed() {
				distil.Settle(&lessons[i], memory.Retracted, p.AsOf)
			}
			p.AsOf, p.Hold = p.AsOf.Add(h.IntN(200)), h.IntN(5) == 0
			lessons, _ = p.Run(h.episodes, lessons)
			again, _ := p.Run(h.episodes, slices.Clone(lessons))
			require.Equal(t, lessons, again, "seed %d, step %d", seed, step)
		}
		for _, l := range lessons {
			states[l.State] = true
		}
	}
	assert.Len(t, states, len(memory.States), "the histories must reach every state")
}

func TestALessonUsesNamesAndNotIDs(t *testing.T) {
	t.Parallel()
	h := newHistory(1)
	h.add("holi", "te", "family", 0).Decisions = []memory.Decision{{Verdict: memory.Vetoed, On: pass.AsOf}}
	lessons, _ := pass.Run(h.episodes, nil)
	if assert.Len(t, lessons, 1) {
		assert.Equal(t, "Vetoed: never Family with no deity for Holi in Telugu.", lessons[0].Text)
	}
}
