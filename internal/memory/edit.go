package memory

import "github.com/sutradhar/sutradhar/internal/catalog"

// Verb is a thing that the founder does to a lesson.
type Verb string

// The verbs.
const (
	Add     Verb = "add"
	Pin     Verb = "pin"
	Unpin   Verb = "unpin"
	Reword  Verb = "edit"
	Retract Verb = "retract"
)

// Edit is the founder's request to Consolidation.
type Edit struct {
	Verb Verb   `json:"verb"`
	ID   string `json:"id,omitempty"`   // for all but Add
	Text string `json:"text,omitempty"` // for Add and Reword
	// For Add. Scope takes any name of a value. Its deity and theme are what Stance is about.
	Scope  catalog.Cell `json:"scope,omitzero"`
	Stance Stance       `json:"stance,omitempty"`
	By     string       `json:"by,omitempty"`
	Note   string       `json:"note,omitempty"` // why, for the lesson's history
}
