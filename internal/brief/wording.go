package brief

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

const motifsPerBrief = 3

// NeedName returns a name such as "Pongal in Tamil".
func NeedName(t *catalog.Taxonomy, lang words.Language, n view.Need) string {
	return lang.Say("scope.in", t.Name(catalog.AxisOccasion, n.Occasion, string(lang)), t.Name(catalog.AxisLocale, n.Locale, string(lang)))
}

// TitleIn returns a line such as "5 cards: Pongal in Tamil, Surya, Gratitude".
func (b Brief) TitleIn(t *catalog.Taxonomy, lang words.Language) string {
	title := lang.Say("cut.title", b.Count, NeedName(t, lang, b.Need()))
	for _, axis := range []catalog.Axis{catalog.AxisDeity, catalog.AxisTheme} {
		if id := *b.At(axis); id != "" {
			title += ", " + t.Name(axis, id, string(lang))
		}
	}
	return title
}

// direction says what the taxonomy knows about making the cell's cards. The nth
// brief of a gap gets other motifs, so that the briefs do not yield the same card.
func direction(t *catalog.Taxonomy, o catalog.Occasion, c catalog.Cell, nth int, notes []string) string {
	locale, _ := t.Locale(c.Locale)
	parts := []string{fmt.Sprintf("Write in %s, in the %s script, and call the occasion %q.",
		t.Name(catalog.AxisLocale, c.Locale, "en"), locale.Script, t.Name(catalog.AxisOccasion, c.Occasion, c.Locale))}
	subject := "Show no deity"
	if c.Deity != "" {
		subject = "Centre on " + t.Name(catalog.AxisDeity, c.Deity, "en")
	}
	parts = append(parts, subject+".")
	if c.Theme != "" {
		parts = append(parts, "The message is one of "+strings.ToLower(t.Name(catalog.AxisTheme, c.Theme, "en"))+".")
	}
	if o.Tone != "" {
		parts = append(parts, "Tone: "+o.Tone)
	}

	// A motif that names another deity would contradict the subject.
	motifs := slices.DeleteFunc(slices.Clone(o.Motifs), func(motif string) bool {
		return slices.ContainsFunc(t.Mentions(motif), func(m catalog.Mention) bool { return m.Axis == catalog.AxisDeity && m.ID != c.Deity })
	})
	if len(motifs) > 0 {
		first := nth * motifsPerBrief % len(motifs)
		motifs = slices.Concat(motifs[first:], motifs[:first])
		parts = append(parts, "Draw on: "+strings.Join(motifs[:min(len(motifs), motifsPerBrief)], "; ")+".")
	}
	if len(o.Avoid) > 0 {
		parts = append(parts, "Avoid: "+strings.Join(o.Avoid, "; ")+".")
	}
	for _, note := range notes {
		parts = append(parts, "The founder asks: "+note)
	}
	return strings.Join(parts, " ")
}

// Direct puts a model's creative direction before the brief's own, which keeps
// the taxonomy's rules. It refuses one that names any deity but the brief's, since
// pairings, vetoes and auto mode's limits are all checked on that field.
func (b Brief) Direct(t *catalog.Taxonomy, idea string) (Brief, error) {
	for _, m := range t.Mentions(idea) {
		if m.Axis == catalog.AxisDeity && m.ID != b.Deity {
			return b, fmt.Errorf("the model's direction for %s was left out, because it names %s", b.Title(t), t.Name(m.Axis, m.ID, "en"))
		}
	}
	if idea = strings.TrimSpace(idea); idea != "" {
		b.Direction = idea + "\n" + b.Direction
	}
	return b, nil
}

func rationale(t *catalog.Taxonomy, g view.Gap, cell view.Row, choice memory.Choice, ordered bool) string {
	var parts []string
	if ordered {
		parts = append(parts, "Ordered by the founder.")
	}
	stock := fmt.Sprintf("%s has %d of %d cards, and %d of the %d that should be new this season",
		NeedName(t, words.English, g.Need), g.Assets, g.Target, g.Fresh, g.FreshTarget)
	if !g.EventDate.IsZero() {
		stock += fmt.Sprintf("; it falls on %s", g.EventDate)
	}
	parts = append(parts, stock+".")
	switch {
	case cell.Impressions > 0:
		parts = append(parts, fmt.Sprintf("Cards of this kind were shared on %.1f%% of %d impressions.", 100*cell.ShareRate, cell.Impressions))
	case cell.Assets == 0:
		parts = append(parts, "The catalog has no card of this kind.")
	default:
		parts = append(parts, fmt.Sprintf("The catalog has %s of this kind, with no share rate yet.", Cards(cell.Assets)))
	}
	if choice.Exploring {
		parts = append(parts, "It is a trial of a less proven kind.")
	}
	for _, lesson := range choice.Lessons {
		parts = append(parts, "Lesson: "+lesson.Text)
	}
	return strings.Join(parts, " ")
}

// ruleReason words the reason of a built-in rule in lang. One that the user wrote stays as it is.
func ruleReason(t *catalog.Taxonomy, lang words.Language, reason string) string {
	for _, rule := range t.Never {
		if key := "rule." + rule.ID; words.English.Say(key) == reason {
			return lang.Say(key)
		}
	}
	return reason
}
