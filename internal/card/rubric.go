package card

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/sutradhar/sutradhar/internal/view"
)

// RubricVersion is stored with each scorecard. It changes with any criterion, weight or floor.
const RubricVersion = "cards-1"

var rubric = []struct {
	name   string
	weight float64
	asks   string
}{
	{"language", 0.30, "a native speaker would write it so: right language, grammar, spelling and register"},
	{"cultural_fit", 0.25, "customs, names and imagery are right for the occasion and the region"},
	{"brief_fit", 0.20, "it follows the direction, the theme and the deity"},
	{"originality", 0.10, "it differs in idea, not only in words, from the other cards shown"},
	{"shareability", 0.15, "someone would send it to their family as it is"},
}

// criterionFloor keeps good marks elsewhere from carrying a card that fails at one thing.
const criterionFloor = 0.5

// Tier is a band of scores.
type Tier string

// The tiers, as the Catalog View counts them.
const (
	Top  Tier = "top"
	Good Tier = "good"
	Weak Tier = "weak"
)

// TierOf returns the tier of a score.
func TierOf(score float64) Tier {
	switch {
	case score >= view.TopScore:
		return Top
	case score >= view.GoodScore:
		return Good
	}
	return Weak
}

// Scorecard is the Judge's word on one draft. The Judge gives the criteria, the veto
// and the critique; the rest is worked out here.
type Scorecard struct {
	Rubric   string             `json:"rubric"`
	Criteria map[string]float64 `json:"criteria"`
	Score    float64            `json:"score"`
	Tier     Tier               `json:"tier"`
	Passed   bool               `json:"passed"`
	Veto     string             `json:"veto,omitempty"` // the reason for a cultural veto
	Critique string             `json:"critique"`
}

// Grade turns the Judge's result into a scorecard. A veto fails a card whatever it scores.
func Grade(result json.RawMessage) (Scorecard, error) {
	var said struct {
		Criteria   map[string]float64 `json:"criteria"`
		Veto       *bool              `json:"veto"`
		VetoReason string             `json:"veto_reason"`
		Critique   string             `json:"critique"`
	}
	if err := json.Unmarshal(result, &said); err != nil {
		return Scorecard{}, fmt.Errorf("its result is not a scorecard: %w", err)
	}
	if said.Veto == nil {
		return Scorecard{}, errors.New("its result does not say whether there is a veto")
	}
	s := Scorecard{Rubric: RubricVersion, Criteria: map[string]float64{}, Critique: tidy(said.Critique)}
	if *said.Veto {
		s.Veto = cmp.Or(tidy(said.VetoReason), s.Critique, "The Judge gave no reason.")
	}
	lowest := 1.0
	for _, criterion := range rubric {
		mark, given := said.Criteria[criterion.name]
		if !given || mark < 0 || mark > 1 {
			if s.Veto == "" {
				return Scorecard{}, fmt.Errorf("its result has no mark from 0 to 1 for %s", criterion.name)
			}
			mark = 0 // a veto stands even on a faulty scorecard
		}
		s.Criteria[criterion.name], s.Score, lowest = mark, s.Score+criterion.weight*mark, min(lowest, mark)
	}
	s.Score = math.Round(s.Score*1000) / 1000
	s.Tier = TierOf(s.Score)
	s.Passed = s.Veto == "" && s.Tier != Weak && lowest >= criterionFloor
	return s, nil
}
