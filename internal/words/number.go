package words

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

var numbers = message.NewPrinter(language.English)

// Number writes n with its thousands marked.
func Number(n int64) string { return numbers.Sprint(n) }

func decimal(x float64) string { return numbers.Sprint(number.Decimal(x, number.MaxFractionDigits(6))) }
