package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRulesWordsAnAnswerAsAFounderWouldReadIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	assert.Regexp(t, `^The catalog is empty`, w.ask("What is missing for Pongal?").Answer)

	w.smallCatalog()
	for question, want := range map[string]string{
		"How many Diwali cards do we have?":             `^Diwali: 3 live cards\. Hindi has the most \(2\)\. Tamil has the fewest \(1\)\.`,
		"How many Diwali cards in Hindi?":               `Family and Prosperity have 1 each\.`,
		"Which theme is shared most?":                   `^Prosperity .* does best .* Prosperity has only 1 live card`,
		"What is missing for Eid?":                      `There are no cards at all in Hindi and Tamil\.`,
		"Are we ready for Diwali?":                      `^Diwali is below target in 2 of 2 languages, by 77 cards`,
		"What is missing in Tamil?":                     `^Tamil is below target for \d+ of \d+ occasions.* There are no cards at all for [\w ]+, [\w ]+,.* The most pressing is Pongal in Tamil`,
		"Commission 6 cards for Eid in Urdu":            `^You named no language that I know.* no account of "Urdu"\. The briefs pass`,
		"What should we make for Holi, something calm?": `no account of "calm"\. Proposed`,
		"Commission 6 Ganesha cards for Eid":            `^You named no language.* cannot be drafted as asked`,
		"Make 5 good morning cards in Tamil":            `^I drafted your order for Good Morning in Tamil\. It has no cards and needs 40\. Proposed`,
	} {
		assert.Regexp(t, want, w.ask(question).Answer, question)
	}
}
