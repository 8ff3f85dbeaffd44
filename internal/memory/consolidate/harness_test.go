package consolidate_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/consolidate"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var (
	pongalFamily   = catalog.Cell{Occasion: "pongal", Locale: "ta", Deity: "surya", Theme: "family"}
	pongalDevotion = catalog.Cell{Occasion: "pongal", Locale: "ta", Deity: "surya", Theme: "devotion"}
	diwaliFamily   = catalog.Cell{Occasion: "diwali", Locale: "hi", Deity: "lakshmi", Theme: "family"}
	diwaliDevotion = catalog.Cell{Occasion: "diwali", Locale: "hi", Deity: "lakshmi", Theme: "devotion"}
	season         = date.New(2027, time.January, 15)
)

// studio writes outcomes as the rest of the product does, and consolidates them.
type studio struct {
	consolidate.Writer
	t      testing.TB
	briefs int
}

func newStudio(t *testing.T) *studio {
	t.Parallel()
	return &studio{t: t, Writer: consolidate.Writer{DB: testkit.DB(t), Settings: memory.DefaultSettings(), Zone: time.UTC, Today: season.Add(-10)}}
}

func (s *studio) exec(sql string, args ...any) {
	s.t.Helper()
	_, err := s.DB.Exec(s.t.Context(), sql, args...)
	require.NoError(s.t, err)
}

// brief stores a run of one brief, and returns the id that both have.
func (s *studio) brief(c catalog.Cell, status string) string {
	s.briefs++
	id := fmt.Sprintf("b%03d", s.briefs)
	s.exec(`WITH job AS (INSERT INTO jobs (id, topic, subject, input_hash, config_version) VALUES ($1, 'run', $1, '', '')),
		proposal AS (INSERT INTO proposals (run_id, round, digest, document, expires_at) VALUES ($1, 1, '', '{}', now()))
		INSERT INTO briefs (id, version, run_id, round, status, occasion, locale, deity, theme, count, event_date, due_date)
		VALUES ($1, 1, $1, 1, $2, $3, $4, $5, $6, 1, $7, $7)`, id, status, c.Occasion, c.Locale, c.Deity, c.Theme, season)
	return id
}

// decided stores a brief with a verdict.
func (s *studio) decided(c catalog.Cell, verdict, note string) string {
	id := s.brief(c, map[string]string{"approve": "approved", "reject": "rejected", "veto": "vetoed", "expire": "expired"}[verdict])
	s.exec(`INSERT INTO verdicts (run_id, round, verdict, by, note, digest, decided_at) VALUES ($1, 1, $2, 'founder', $3, '', $4)`, id, verdict, note, s.Today.Time())
	return id
}

// share stores, or corrects, the day's shares of 10,000 impressions for a brief's card.
func (s *studio) share(briefID string, shares int) {
	s.exec(`WITH asset AS (INSERT INTO assets (id, brief_id) VALUES ($1, $1) ON CONFLICT DO NOTHING),
		revised AS (UPDATE catalog_state SET revision = revision + 1)
		INSERT INTO signals (asset_id, date, shares, impressions) VALUES ($1, $2, $3, 10000)
		ON CONFLICT (asset_id, date) DO UPDATE SET shares = excluded.shares`, briefID, s.Today, shares)
}

// race delivers n briefs in each cell, of which good's are shared four times as much.
func (s *studio) race(n int, good, bad catalog.Cell) (winners []string) {
	for i := range n {
		winners = append(winners, s.brief(good, "done"))
		s.share(winners[i], 400+30*(i%4))
		s.share(s.brief(bad, "done"), 100+10*(i%3))
	}
	return winners
}

func (s *studio) pass() consolidate.Report {
	s.t.Helper()
	report, err := s.Pass(s.t.Context())
	require.NoError(s.t, err)
	return report
}

func (s *studio) lessons() []memory.Lesson {
	lessons, err := memory.Stored(s.t.Context(), s.DB)
	require.NoError(s.t, err)
	return lessons
}

// find returns the stored lessons of a source and a stance, about a value.
func (s *studio) find(source memory.Source, stance memory.Stance, value string) []memory.Lesson {
	return slices.DeleteFunc(s.lessons(), func(l memory.Lesson) bool { return l.Source != source || l.Stance != stance || l.Value != value })
}

func (s *studio) only(source memory.Source, stance memory.Stance, value string) memory.Lesson {
	s.t.Helper()
	found := s.find(source, stance, value)
	require.Len(s.t, found, 1)
	return found[0]
}

func (s *studio) edit(e memory.Edit) memory.Lesson {
	s.t.Helper()
	id, err := s.Apply(s.t.Context(), catalog.Builtin().Taxonomy, ledger.NewID("learn"), e)
	require.NoError(s.t, err)
	lesson, err := memory.Get(s.t.Context(), s.DB, id)
	require.NoError(s.t, err)
	return lesson
}

// recall returns the ids of the lessons recalled, as of today unless the query says otherwise.
func (s *studio) recall(q memory.Query) (ids []string) {
	s.t.Helper()
	if q.AsOf.IsZero() {
		q.AsOf = s.Today
	}
	lessons, err := memory.Recall(s.t.Context(), s.DB, catalog.Builtin(), s.Settings, q)
	require.NoError(s.t, err)
	for _, l := range lessons {
		ids = append(ids, l.ID)
	}
	return ids
}
