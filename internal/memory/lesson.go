// Package memory is what the Chief has learned: episodes, the lessons drawn from
// them, their recall, and the planner that acts on them. It only reads. Package
// distil works out the lessons, and package consolidate alone writes them.
package memory

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// State is where a lesson is in its life.
type State string

// The states. Only an active lesson influences plans.
const (
	Candidate  State = "candidate"
	Active     State = "active"
	Superseded State = "superseded" // contradicted, or merged into another
	Decayed    State = "decayed"    // faded or no longer supported; new evidence revives it
	Retracted  State = "retracted"
)

// States lists every state, most relevant first.
var States = []State{Active, Candidate, Superseded, Decayed, Retracted}

// Closed reports whether the lesson is history, which no evidence changes.
func (s State) Closed() bool { return s == Superseded || s == Retracted }

// Stance is which way a lesson points.
type Stance string

// The stances.
const (
	Prefer Stance = "prefer"
	Avoid  Stance = "avoid"
)

// Sign is 1 for Prefer and -1 for Avoid.
func (s Stance) Sign() float64 {
	if s == Avoid {
		return -1
	}
	return 1
}

// Source is the kind of outcome that a lesson comes from.
type Source string

// The sources.
const (
	FromShares   Source = "shares"   // a difference in share rates: a statistical lesson
	FromVerdicts Source = "verdicts" // repeated approvals or rejections
	FromVeto     Source = "veto"
	FromNote     Source = "note"    // what the founder wrote with a verdict
	FromJudge    Source = "judge"   // a recurring critique
	FromFounder  Source = "founder" // added with `lessons add`
)

// Pair is the attribute of a lesson about a deity and a theme together.
const Pair = "deity+theme"

// PairOf returns the value of the attribute Pair for a cell.
func PairOf(c catalog.Cell) string { return cmp.Or(c.Deity, "none") + "+" + cmp.Or(c.Theme, "none") }

// Lesson is an opinion, with the episodes behind it.
type Lesson struct {
	ID     string       `json:"id"`
	Claim  string       `json:"-"` // equal for lessons that say the same in the same scope
	State  State        `json:"state"`
	Source Source       `json:"source"`
	Scope  catalog.Cell `json:"scope"` // a blank axis means any
	Stance Stance       `json:"stance"`
	// Attribute is "deity", "theme", Pair, an attribute of assets, or blank for a lesson that is only words.
	Attribute    string    `json:"attribute"`
	Value        string    `json:"value"`
	Text         string    `json:"text"`
	WordedBy     string    `json:"worded_by,omitempty"` // the person or model that wrote Text, if code did not
	Confidence   float64   `json:"confidence"`
	Effect       float64   `json:"effect,omitempty"` // the log of the ratio of share rates, with the value to without
	Support      int       `json:"support"`
	Pinned       bool      `json:"pinned"`
	Seasonal     bool      `json:"seasonal"`
	ValidFrom    date.Date `json:"valid_from,omitzero"` // when it first became active
	ValidUntil   date.Date `json:"valid_until,omitzero"`
	LastSeen     date.Date `json:"last_seen,omitzero"` // the day of its newest evidence
	SupersededBy string    `json:"superseded_by,omitempty"`
	Evidence     []string  `json:"evidence"`          // episode ids, oldest first
	Against      []string  `json:"against,omitempty"` // the episodes that contradicted it
}

// Binding reports whether the lesson is the founder's own word, which counts at
// once, never fades and is never explored around.
func (l Lesson) Binding() bool { return l.Pinned || l.Source == FromVeto }

// Covers reports whether cell, or a narrower scope, lies within scope.
func Covers(scope, cell catalog.Cell) bool {
	within := func(want, got string) bool { return want == "" || want == got }
	return within(scope.Occasion, cell.Occasion) && within(scope.Locale, cell.Locale) &&
		within(scope.Deity, cell.Deity) && within(scope.Theme, cell.Theme)
}

// About reports whether the lesson speaks for or against commissioning cell.
func (l Lesson) About(cell catalog.Cell) bool {
	if !Covers(l.Scope, cell) {
		return false
	}
	switch l.Attribute {
	case Pair:
		return l.Value == PairOf(cell)
	case string(catalog.AxisDeity):
		return l.Value == cell.Deity
	case string(catalog.AxisTheme):
		return l.Value == cell.Theme
	}
	return false
}

// Faded returns the lesson as it stands on asOf. An evergreen lesson fades by
// the day. A seasonal one fades by whole seasons, so that the months in which it
// could not be tested cost it nothing more.
func (l Lesson) Faded(s Settings, asOf date.Date) Lesson {
	if l.Binding() || l.State.Closed() || l.LastSeen.IsZero() {
		return l
	}
	days := float64(max(asOf.Sub(l.LastSeen), 0))
	halfLives := days / float64(s.HalfLifeDays)
	if l.Seasonal {
		halfLives = math.Round(days/daysPerSeason) / s.HalfLifeSeasons
	}
	l.Confidence = Round(l.Confidence * math.Exp2(-halfLives))
	if l.Confidence < s.MinConfidence {
		l.State = Decayed
	}
	return l
}

const daysPerSeason = 365.25

// Round keeps the three decimals of a confidence or an effect that mean something.
func Round(x float64) float64 { return math.Round(x*1000) / 1000 }

// Where words the scope, such as "pongal/ta" or "everywhere".
func (l Lesson) Where() string {
	var parts []string
	for _, axis := range catalog.Axes {
		if value := *l.Scope.At(axis); value != "" {
			parts = append(parts, value)
		}
	}
	return cmp.Or(strings.Join(parts, "/"), "everywhere")
}

// Line is the lesson as a prompt shows it, and what the recall budget counts.
func (l Lesson) Line() string {
	return fmt.Sprintf("%s [%s, confidence %.2f, support %d] %s", l.ID, l.Where(), l.Confidence, l.Support, l.Text)
}
