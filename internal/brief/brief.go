// Package brief is what gets commissioned: drafting briefs for gaps, claiming those
// gaps in a proposal, and what a verdict does to it.
package brief

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// SchemaVersion is the version of a brief's JSON shape.
const SchemaVersion = 1

// Status is the state of a brief.
type Status string

// The states of a brief. A proposed or approved one holds a claim on its gap.
const (
	Proposed  Status = "proposed"
	Approved  Status = "approved"
	Rejected  Status = "rejected"
	Vetoed    Status = "vetoed"
	Expired   Status = "expired"
	Cancelled Status = "cancelled"
	Done      Status = "done"
)

// Statuses lists every state.
var Statuses = []Status{Proposed, Approved, Rejected, Vetoed, Expired, Cancelled, Done}

// Brief asks for some cards of one kind. Of a stored version only the status changes.
type Brief struct {
	ID            string `json:"id"`
	Version       int    `json:"version"`
	SchemaVersion int    `json:"schema_version"`
	RunID         string `json:"run_id"`
	Round         int    `json:"round"`
	Status        Status `json:"status"`
	catalog.Cell
	Count     int       `json:"count"`
	EventDate date.Date `json:"event_date"`
	DueDate   date.Date `json:"due_date"`
	Direction string    `json:"direction"`
	Rationale string    `json:"rationale"`
	Evidence  []string  `json:"evidence"`
	Ordered   bool      `json:"ordered,omitempty"` // the founder named the number, so it is not cut to the gap
	Waived    int       `json:"waived,omitempty"`  // cards that a person cut from it
	EditedBy  string    `json:"edited_by,omitempty"`
	Released  int       `json:"released,omitempty"` // cards that a model was to make, and that were given up, vetoed or discarded
	Delivered int       `json:"delivered"`          // live assets that carry its id
}

// Owed returns how many of its cards are still to come.
func (b Brief) Owed() int { return max(b.Count-b.Released-b.Delivered, 0) }

// Need returns the gap that the brief claims.
func (b Brief) Need() view.Need {
	return view.Need{Occasion: b.Occasion, Locale: b.Locale, EventDate: b.EventDate}
}

func (b Brief) claim() view.Claim {
	return view.Claim{Need: b.Need(), BriefID: b.ID, DueDate: b.DueDate, Cards: b.Count}
}

// Title names the brief in a few words of English.
func (b Brief) Title(t *catalog.Taxonomy) string { return b.TitleIn(t, words.English) }

// Handoff returns the brief as text that can be pasted to a designer.
func (b Brief) Handoff(t *catalog.Taxonomy) string {
	when := "Due " + b.DueDate.String()
	if !b.EventDate.IsZero() {
		when += ", for " + b.EventDate.String()
	}
	return fmt.Sprintf("%s\n%s.\n\n%s\n\nWhy: %s\n\nDeliver each card with brief_id %s.", b.Title(t), when, b.Direction, b.Rationale, b.ID)
}

// Cards writes "1 card" or "12 cards".
func Cards(n int) string { return words.Count(n, "card") }

// Total adds up the briefs' counts.
func Total(briefs []Brief) (cards int) {
	for _, b := range briefs {
		cards += b.Count
	}
	return cards
}

// IDs returns the briefs' ids.
func IDs(briefs []Brief) []string {
	ids := make([]string, len(briefs))
	for i, b := range briefs {
		ids[i] = b.ID
	}
	return ids
}

// check holds a brief to the taxonomy and the calendar. It returns its gap, or else says in lang why it has none.
func (b Brief) check(board view.Board, lang words.Language) (gap view.Gap, why string) {
	for _, axis := range catalog.Axes {
		if id := *b.At(axis); id != "" && !slices.Contains(board.Taxonomy.IDs(axis), id) {
			return gap, lang.Say("cut.unlisted", strings.ToLower(lang.Say("column."+string(axis))), id)
		}
	}
	if reason, forbidden := board.Taxonomy.Forbids(b.Cell); forbidden {
		return gap, strings.TrimRight(ruleReason(board.Taxonomy, lang, reason), ".।")
	}
	gap, ok := board.Gap(b.Occasion, b.Locale, b.EventDate)
	if !ok || gap.EventDate != b.EventDate {
		return gap, lang.Say("cut.moved", b.EventDate)
	}
	return gap, ""
}

// Settings bound what is planned and say when a person must decide.
type Settings struct {
	HorizonDays int `koanf:"horizon_days"` // plan for work that should start within this many days
	MaxGaps     int `koanf:"max_gaps"`     // gaps in one proposal
	MaxBriefs   int `koanf:"max_briefs"`   // briefs in one proposal
	MaxOrder    int `koanf:"max_order"`    // cards in one explicit order, or in one edited brief

	Deadline  time.Duration `koanf:"deadline"`
	Reminder  time.Duration `koanf:"reminder"` // how long before the deadline
	MaxRounds int           `koanf:"max_rounds"`
	LowRisk   LowRisk       `koanf:"low_risk"`

	CardsPerWeek int `koanf:"-"` // zero is no limit
}

// LowRisk describes a proposal that auto mode may approve by itself.
type LowRisk struct {
	MaxCards    int  `koanf:"max_cards"`
	MinDaysLeft int  `koanf:"min_days_left"` // time for a person to catch a mistake
	Deities     bool `koanf:"deities"`       // whether a card may show a deity
}

// DefaultSettings returns the settings that apply unless the user changes them.
func DefaultSettings() Settings {
	return Settings{
		HorizonDays: 45, MaxGaps: 4, MaxBriefs: 12, MaxOrder: 500,
		Deadline: 7 * 24 * time.Hour, Reminder: 24 * time.Hour, MaxRounds: 3,
		LowRisk: LowRisk{MaxCards: 30, MinDaysLeft: 3},
	}
}
