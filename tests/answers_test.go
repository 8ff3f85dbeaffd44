package tests

import (
	"strings"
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
		"Commission 6 cards for Eid in Urdu":            `^I know no language called "Urdu", so I drafted nothing\..* has\.$`,
		"What should we make for Navroz?":               `^I know no occasion called "Navroz".* after "with"\.$`,
		"Make 6 Onam cards, mostly in Hindi":            `Onam in Hindi.* I read "mostly in Hindi" as all of them`,
		"What should we make for Holi, something calm?": `"calm" did not shape the plan, but the briefs pass`,
		"Show me a coverage grid":                       `The fullest is Diwali in Hindi, with 2\.`,
		"Commission 6 Ganesha cards for Eid":            `^You named no language.* cannot be drafted as asked`,
		"Make 5 good morning cards in Tamil":            `^I drafted your order for Good Morning in Tamil\. It has no cards and needs 40\. Proposed`,
	} {
		assert.Regexp(t, want, w.ask(question).Answer, question)
	}
}

func TestAWishReachesTheBriefsAndAnUnknownOccasionGetsNone(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	unknown := w.ask("Commission 10 Navroz cards")
	assert.Empty(t, unknown.Briefs)
	assert.Nil(t, unknown.Table)
	for question, wish := range map[string]string{"Commission 10 cards with peacocks": "peacocks", "What should we make next? Something calm": "Something calm"} {
		briefs := w.ask(question).Briefs
		assert.NotEmpty(t, briefs, question)
		for _, b := range briefs {
			assert.Contains(t, b.Direction, wish)
		}
	}
}

func TestAHindiAnswerDefersAndRefusesInHindi(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	deferred := w.ask("आगे क्या बनाना चाहिए?").Summary.Deferred
	assert.Regexp(t, "^[^a-z]+`sutradhar gaps`[^a-z]+$", strings.Join(deferred, " "))
	assert.Contains(t, w.ask("होली के 9000 कार्ड बनाओ").Answer, "अधिकतम 500 कार्ड")
}
