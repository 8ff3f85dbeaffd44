package agent

import (
	"unicode"
	"unicode/utf8"
)

// FirewallTokens is the most that a subagent's result adds to its parent's prompt.
const FirewallTokens = 300

// A token is weighed in twelfths: about four English letters, but an Indic
// character, or a digit or a mark among letters, can be a token by itself.
const twelfths = 12

func weight(r rune) int {
	switch {
	case r >= utf8.RuneSelf:
		return twelfths
	case r == ' ' || unicode.IsLetter(r):
		return twelfths / 4
	}
	return twelfths * 2 / 3
}

// Tokens estimates the size of text to a model, erring high.
func Tokens(text string) int {
	total := 0
	for _, r := range text {
		total += weight(r)
	}
	return (total + twelfths - 1) / twelfths
}

// Clip cuts text to a number of tokens, and marks the cut.
func Clip(text string, tokens int) string {
	if Tokens(text) <= tokens {
		return text
	}
	left := (tokens - 1) * twelfths
	for i, r := range text {
		if left -= weight(r); left < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
