package memory

import (
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

// Verdict is what a person decided about one brief.
type Verdict string

// The verdicts that teach.
const (
	Approved Verdict = "approved"
	Rejected Verdict = "rejected"
	Vetoed   Verdict = "vetoed"
	Revised  Verdict = "revised"
)

// Episode is one brief and the verified outcomes that it has had so far.
type Episode struct {
	ID    string `json:"id"` // the brief's
	RunID string `json:"run_id"`
	catalog.Cell
	EventDate date.Date  `json:"event_date,omitzero"`
	Decisions []Decision `json:"decisions,omitempty"` // oldest first
	// Barred is set by any veto, even one that was to teach nothing. The episode then counts for no preference.
	Barred    bool       `json:"barred,omitempty"`
	Judged    *Judged    `json:"judged,omitempty"`
	Critiques []Critique `json:"critiques,omitempty"`
	Arms      []Arm      `json:"arms,omitempty"`
}

// Decision is a person's verdict on a brief in one review round.
type Decision struct {
	Round   int       `json:"round"`
	Verdict Verdict   `json:"verdict"`
	By      string    `json:"by"`
	Note    string    `json:"note,omitempty"`
	On      date.Date `json:"on"`
}

// Judged sums up the Judge's scorecards for a brief.
type Judged struct {
	Scorecards int     `json:"scorecards"`
	Passed     int     `json:"passed"`
	Score      float64 `json:"score"` // the mean
}

// Critique is the Judge's reason for failing a card.
type Critique struct {
	Criterion string    `json:"criterion,omitempty"` // the rubric criterion with the lowest score
	Text      string    `json:"text"`
	On        date.Date `json:"on"`
}

// Arm sums the signals of a brief's assets that have the same attributes. It
// counts only days with impressions: without them there is no rate.
type Arm struct {
	Attributes  map[string]string `json:"attributes,omitempty"`
	Impressions int64             `json:"impressions"`
	Shares      int64             `json:"shares"`
	First       date.Date         `json:"first"`
	Last        date.Date         `json:"last"`
}

// Final returns the last decision, or the zero one.
func (e Episode) Final() Decision {
	if len(e.Decisions) == 0 {
		return Decision{}
	}
	return e.Decisions[len(e.Decisions)-1]
}
