package words

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var numbers = message.NewPrinter(language.English)

// Number writes n with its thousands marked.
func Number(n int64) string { return numbers.Sprint(n) }
