package tests

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/brief"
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
		"What should we make for Navroz?":               `^Which occasion are the cards for\? I know none called "Navroz".* calendar FILE.\.$`,
		"10 peacock cards":                              `^Which occasion .* "peacock".* name the occasion too\. If it is an occasion`,
		"Make 10 cards for Holi and Navroz":             `^I know no occasion called "Navroz", so I drafted nothing\..* designer\.$`,
		"When is parsi new year?":                       `^The calendar has no occasion called "parsi new year"\..* calendar FILE.\.$`,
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
	assert.Equal(t, 1, strings.Count(w.cli("show", unknown.ID).stdout, "drafted nothing"), "a refusal is printed once")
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

	w.smallCatalog()
	for question, want := range map[string]string{"ईद के 6 गणेश कार्ड बनाओ": "दूसरे धर्म", "कवरेज grid दिखाओ": "सबसे ज़्यादा (2) हिंदी में दिवाली"} {
		answer := w.ask(question).Answer
		assert.Contains(t, answer, want)
		assert.NotRegexp(t, "[a-z]", answer)
	}
}

func TestWhatIsDueIsTheApprovedBriefs(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	holi := w.ask("Make 4 Holi cards in Hindi")
	assert.Regexp(t, `^No approved brief is still to be delivered\. 1 proposed brief waits`, w.ask("Which briefs are due?").Answer)
	w.decide(holi.ID, brief.Verdict{Kind: brief.Approve})
	assert.Regexp(t, `^No approved brief is due from .* The next is Holi in Hindi: 4 cards, due on \d+ March 2027\.$`, w.ask("What is due this week?").Answer)

	// A brief stays overdue after its festival has passed.
	lohri := w.decide(w.ask("Make 3 Lohri cards in Punjabi").ID, brief.Verdict{Kind: brief.Approve}).Briefs[0]
	w.exec(`UPDATE briefs SET due_date = '2026-01-10', event_date = '2026-01-13' WHERE id = $1`, lohri.ID)
	late := w.ask("What's overdue?")
	assert.Equal(t, "1 approved brief, for 3 cards, is overdue. The earliest is Lohri in Punjabi: 3 cards, due on 10 January 2026.", late.Answer)
	require.Len(t, late.Table.Rows, 1)
	assert.Equal(t, lohri.ID, late.Table.Rows[0][0])
	assert.Regexp(t, `^Holi: 1 approved brief, for 4 cards, is still to be delivered\.[^.]+\.$`, w.ask("When are the Holi cards due?").Answer)
	assert.Regexp(t, `^7 कार्ड के 2 मंज़ूर ब्रीफ़ बाक़ी हैं।.* 1 ब्रीफ़ की तारीख़ निकल चुकी है।$`, w.ask("कौन से ब्रीफ़ बाकी हैं?").Answer)
}
