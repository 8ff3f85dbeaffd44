package words_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/words"
)

func TestEveryLanguageHasEveryMessageWithTheSameArguments(t *testing.T) {
	arguments := func(l words.Language, key string) []string {
		found := regexp.MustCompile(`\{\d\}`).FindAllString(l.Say(key), -1)
		slices.Sort(found)
		return slices.Compact(found)
	}
	for _, lang := range words.Languages {
		assert.Equal(t, words.English.Keys(), lang.Keys())
		for _, key := range lang.Keys() {
			assert.Equal(t, arguments(words.English, key), arguments(lang, key), key)
		}
		for _, code := range ledger.Codes {
			assert.True(t, lang.Has("step."+string(code)), code)
		}
		for _, reason := range brief.Reasons {
			assert.True(t, lang.Has("reason."+string(reason)), reason)
		}
	}
}

func TestEveryBuiltInRuleHasItsReasonAsAMessage(t *testing.T) {
	for _, rule := range catalog.Builtin().Taxonomy.Never {
		assert.Equal(t, rule.Reason, words.English.Say("rule."+rule.ID))
	}
}

func TestSay(t *testing.T) {
	assert.Equal(t, "Daily shares per card go from 1,200 in week 0 of a card's life to 0.00125 in week 6.",
		words.English.Say("finding.decay.shares", "", "", "", 1200.0, 0.0, 0.00125, 6.0))
	assert.Equal(t, "बजट ख़त्म", words.Hindi.Stop("budget_exhausted"))
	assert.Equal(t, "{1}: 1 live card.", words.English.Say("answer.count", "{1}", 1))
	assert.Equal(t, "Holi: 12,000 live cards.", words.English.Say("answer.count", "Holi", 12000))
	assert.Equal(t, "15 जनवरी 2027 से", words.For("hi").Say("period.since", date.New(2027, 1, 15)))
	assert.Equal(t, "a, b and c", words.For("ta").List([]string{"a", "b", "c"}))
}
