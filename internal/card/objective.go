package card

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
)

// Setting is all that Creative and the Judge are told around a card.
type Setting struct {
	Taxonomy   *catalog.Taxonomy
	Brief      brief.Brief
	Neighbours []string
}

// ToWrite returns Creative's objective for the brief's nth card, after the attempts so far.
func (s Setting) ToWrite(n int, earlier []Attempt) string {
	locale, _ := s.Taxonomy.Locale(s.Brief.Locale)
	var b strings.Builder
	fmt.Fprintf(&b, "Write card %d of %d for the brief below, in the locale %s and the %s script. The most characters:", n, s.Brief.Count, locale.ID, locale.Script)
	for _, f := range (Copy{}).fields() {
		fmt.Fprintf(&b, " %s %d;", f.name, f.limit)
	}
	b.WriteString("\n")
	s.describe(&b)
	if occasion, _ := s.Taxonomy.Occasion(s.Brief.Occasion); len(occasion.Motifs) > 0 {
		quote(&b, "a motif for this card, if the direction allows", occasion.Motifs[(n-1)%len(occasion.Motifs)])
	}
	if len(earlier) > 0 {
		last := earlier[len(earlier)-1]
		b.WriteString("Your last draft did not pass. Mend what its critique names.\n")
		quoteCopy(&b, "last draft", last.Copy)
		quote(&b, "critique", last.Fault())
	}
	return b.String()
}

// ToJudge returns the Judge's objective. It holds no earlier critique, so each draft
// is judged afresh.
func (s Setting) ToJudge(c Copy) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Judge the card below by the rubric %s. Mark each criterion from 0 to 1:\n", RubricVersion)
	for _, criterion := range rubric {
		fmt.Fprintf(&b, "- %s: %s\n", criterion.name, criterion.asks)
	}
	s.describe(&b)
	quoteCopy(&b, "card", c)
	return b.String()
}

func (s Setting) describe(b *strings.Builder) {
	occasion, _ := s.Taxonomy.Occasion(s.Brief.Occasion)
	lines := []string{s.Brief.Title(s.Taxonomy), "Direction: " + s.Brief.Direction, "Tone: " + occasion.Tone}
	if len(occasion.Avoid) > 0 {
		lines = append(lines, "Never: "+strings.Join(occasion.Avoid, "; "))
	}
	quote(b, "brief", lines...)
	if len(s.Neighbours) > 0 {
		quote(b, "other cards", s.Neighbours...)
	}
}

func quoteCopy(b *strings.Builder, from string, c Copy) {
	var text strings.Builder
	encoder := json.NewEncoder(&text) // so that no field can pass itself off as another
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(c)
	quote(b, from, strings.TrimSpace(text.String()))
}

// quote marks text as data. With no "<" inside, it cannot close its own tag.
func quote(b *strings.Builder, from string, lines ...string) {
	fmt.Fprintf(b, "<data from=%q>\n%s\n</data>\n", from, strings.ReplaceAll(strings.Join(lines, "\n"), "<", "‹"))
}

// Fault says why an attempt did not pass.
func (a Attempt) Fault() string {
	switch s := a.Scorecard; {
	case len(a.Problems) > 0:
		return strings.Join(a.Problems, " ")
	case s == nil || s.Passed:
		return ""
	case s.Veto != "":
		return s.Veto
	default:
		weakest := rubric[0].name
		for _, criterion := range rubric {
			if s.Criteria[criterion.name] < s.Criteria[weakest] {
				weakest = criterion.name
			}
		}
		return strings.TrimSpace(fmt.Sprintf("It scored %.2f, and %.2f for %s. %s", s.Score, s.Criteria[weakest], weakest, s.Critique))
	}
}
