package words

import (
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

var numbers = message.NewPrinter(language.English)

// Number writes n with its thousands marked.
func Number(n int64) string { return numbers.Sprint(n) }

// Count writes n of an English noun whose plural adds an s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func decimal(x float64) string { return numbers.Sprint(number.Decimal(x, number.MaxFractionDigits(6))) }
