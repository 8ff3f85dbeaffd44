package brief_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

func TestWhateverIsDraftedWhatIsKeptFitsTheGapsAndTheTeam(t *testing.T) {
	ref := catalog.Builtin()
	rapid.Check(t, func(t *rapid.T) {
		s := brief.DefaultSettings()
		s.CardsPerWeek = rapid.SampledFrom([]int{0, 7, 20, 100}).Draw(t, "capacity")
		board := view.Board{Reference: ref, Today: date.New(2027, time.January, 1).Add(rapid.IntRange(0, 365).Draw(t, "day"))}
		gaps := board.Gaps(view.Selection{}, catalog.Period{}).Gaps[:6]

		var all []brief.Brief
		for range 3 { // each proposal sees the claims of those before it
			drafts := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) brief.Brief {
				g := rapid.SampledFrom(gaps).Draw(t, "gap")
				return brief.Brief{
					Cell: catalog.Cell{Occasion: g.Occasion, Locale: g.Locale}, EventDate: g.EventDate,
					Count: rapid.IntRange(1, 30).Draw(t, "count"), DueDate: g.EventDate.Add(-rapid.IntRange(0, 9).Draw(t, "early")),
				}
			}), 0, 16).Draw(t, "drafts")
			kept, cut := s.Fit(board, drafts, 0, words.English)
			require.LessOrEqual(t, len(kept), s.MaxBriefs)
			require.Equal(t, brief.Total(kept) < brief.Total(drafts), len(cut) > 0, "whatever is cut is said")
			for _, b := range kept {
				board.Claims = append(board.Claims, view.Claim{Need: b.Need(), DueDate: b.DueDate, Cards: b.Count})
			}
			all = append(all, kept...)
		}

		for _, b := range all {
			g, _ := board.Gap(b.Occasion, b.Locale, b.EventDate)
			require.LessOrEqual(t, g.InFlight, g.Shortfall)
			require.GreaterOrEqual(t, b.DueDate, board.Today)
			if s.CardsPerWeek > 0 {
				due := brief.Total(slices.DeleteFunc(slices.Clone(all), func(o brief.Brief) bool { return o.DueDate > b.DueDate }))
				require.LessOrEqual(t, 7*due, s.CardsPerWeek*max(b.DueDate.Sub(board.Today), 1))
			}
		}
	})
}

func TestABriefIsHeldToTheTaxonomyAndTheCalendar(t *testing.T) {
	board := view.Board{Reference: catalog.Builtin(), Today: date.New(2027, time.January, 2)}
	eid := date.New(2027, time.March, 10)
	for want, b := range map[string]brief.Brief{
		"no theme":       {Cell: catalog.Cell{Occasion: "eid-al-fitr", Locale: "hi", Theme: "fireworks"}, EventDate: eid},
		"Ganesha":        {Cell: catalog.Cell{Occasion: "eid-al-fitr", Locale: "hi", Deity: "ganesha"}, EventDate: eid},
		"ended or moved": {Cell: catalog.Cell{Occasion: "eid-al-fitr", Locale: "hi"}, EventDate: eid.Add(-1)},
	} {
		b.Count = 1
		kept, cut := brief.DefaultSettings().Fit(board, []brief.Brief{b}, 0, words.English)
		assert.Empty(t, kept)
		assert.Contains(t, cut[0], want)
	}

	b := brief.Brief{Cell: catalog.Cell{Occasion: "eid-al-fitr", Locale: "hi"}, Direction: "rules"}
	_, err := b.Direct(board.Taxonomy, "Ganesha under a crescent moon.")
	assert.Error(t, err)
	b, err = b.Direct(board.Taxonomy, "A crescent moon.")
	require.NoError(t, err)
	assert.Equal(t, "A crescent moon.\nrules", b.Direction)
}

func TestWhatIsCutIsSaidInTheQuestionsLanguage(t *testing.T) {
	board := view.Board{Reference: catalog.Builtin(), Today: date.New(2027, time.January, 2)}
	b := brief.Brief{ID: "carried", Cell: catalog.Cell{Occasion: "pongal", Locale: "ta"}, EventDate: date.New(2027, time.January, 15), Count: 3, Ordered: true}
	s := brief.DefaultSettings()
	s.MaxBriefs = 0
	for lang, want := range map[words.Language]string{words.English: `^3 cards: Pongal.*\(the proposal is full\)\.$`, words.For("hi"): `^3 कार्ड: [^A-Za-z]+\(प्रस्ताव भर चुका है\)।$`} {
		_, cut := s.Fit(board, []brief.Brief{b}, 0, lang)
		require.Len(t, cut, 1)
		assert.Regexp(t, want, cut[0])
	}
}

func TestACutIsExplainedInTheReadersLanguage(t *testing.T) {
	board := view.Board{Reference: catalog.Builtin(), Today: date.New(2027, time.January, 2)}
	_, cut := brief.DefaultSettings().Fit(board, []brief.Brief{
		{Cell: catalog.Cell{Occasion: "christmas", Locale: "hi", Deity: "ganesha"}, Count: 2},
		{Cell: catalog.Cell{Occasion: "holi", Locale: "hi"}, Count: 2, EventDate: date.New(2026, time.March, 4)},
	}, 0, words.Hindi)
	require.Len(t, cut, 2)
	assert.Regexp(t, `^[^a-z]+दूसरे धर्म[^a-z]+$`, cut[0])
	assert.Regexp(t, `^[^a-z]+बीत चुका[^a-z]+$`, cut[1])
}
