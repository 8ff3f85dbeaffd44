// Package scope works out, with no model, what a question asks and which part of
// the catalog it is about.
package scope

import "github.com/sutradhar/sutradhar/internal/catalog"

// Kind says who can answer a question.
type Kind string

// The kinds.
const (
	KindView       Kind = "view"       // the Catalog View holds the answer
	KindCommission Kind = "commission" // what to make, or an order
	KindExplore    Kind = "explore"    // someone has to look at the cards
	KindAnalyze    Kind = "analyze"    // someone has to compute over the signals
	KindOther      Kind = "other"      // not about the catalog
)

// Topic says what a view or analyze question wants to know.
type Topic string

// The topics of a view question.
const (
	TopicOverview    Topic = "overview"
	TopicCount       Topic = "count"
	TopicGaps        Topic = "gaps" // coverage, readiness, targets
	TopicCalendar    Topic = "calendar"
	TopicDue         Topic = "due" // the approved briefs that are still to be delivered
	TopicPerformance Topic = "performance"
	TopicQuality     Topic = "quality"   // Judge tiers
	TopicFreshness   Topic = "freshness" // expired, stale
)

// The topics of an analyze question, which may also have none.
const (
	TopicLift        Topic = "lift"
	TopicDecay       Topic = "decay"
	TopicGrid        Topic = "grid"
	TopicTrend       Topic = "trend"
	TopicCorrelation Topic = "correlation"
)

// Question is what Resolve made of a question's words.
type Question struct {
	Filter   catalog.Filter `json:"filter"` // the ids that it named
	Except   catalog.Filter `json:"except"` // the ids that it excluded
	Period   catalog.Period `json:"period,omitzero"`
	Kind     Kind           `json:"kind"`
	Topic    Topic          `json:"topic,omitempty"`
	By       []catalog.Axis `json:"by,omitempty"`     // the axes that it wants the answer split by
	Worst    bool           `json:"worst,omitempty"`  // it asks for the lowest
	Count    int            `json:"count,omitempty"`  // the number of cards to commission
	Budget   bool           `json:"budget,omitempty"` // Count is a ceiling, not an order
	Language string         `json:"language"`         // the locale that it is written in
	// Unapplied holds the words that narrow the question and that no other field
	// accounts for. A question with any is never KindView.
	Unapplied []string `json:"unapplied,omitempty"`
	// UnknownOccasion and UnknownLocale hold words that may well name an occasion or a
	// language that the taxonomy lacks. Nothing else in the question can then be relied on.
	UnknownOccasion string `json:"unknown_occasion,omitempty"`
	UnknownLocale   string `json:"unknown_locale,omitempty"`
	// Rounded holds those of Unapplied that ask for most of the cards in an occasion or
	// a language, and that Filter applies to them all.
	Rounded []string `json:"rounded,omitempty"`
	// Words holds what to look for on the cards: things, and cards' ids. A question
	// to explore has none when no search for words can answer it.
	Words []string `json:"words,omitempty"`
}
