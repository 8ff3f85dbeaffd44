package table

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// IsNothing reports whether a cell is one of the ways in which people write "no value".
func IsNothing(cell string) bool {
	if len(cell) > len("none") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "--", "–", "—", "n/a", "n.a.", "na", "nan", "nil", "none", "null", `\n`:
		return true
	}
	return false
}

// plain writes the digits of every script, and every kind of space, in ASCII.
func plain(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case unicode.IsSpace(r):
			return ' '
		case r >= '！' && r <= '～':
			return r - '！' + '!'
		case unicode.IsDigit(r):
			zero := r // Unicode lays out each script's digits from zero to nine
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			return '0' + (r-zero)%10
		}
		return r
	}, s)
}

// maxCount keeps every sum of counts far from overflow.
const maxCount = 1e12

var (
	// Groups of three, or of two before a last of three as in 1,23,456; then perhaps a zero fraction.
	grouped     = regexp.MustCompile(`^([1-9]\d{0,2}(?:(?:[,' ]\d{2,3})*[,' ]\d{3}|(?:\.\d{3})+))(?:[.,]0{1,2})?$`)
	decimal     = regexp.MustCompile(`^[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?$`)
	eitherPoint = regexp.MustCompile(`^[1-9]\d{0,2}\.000$`)
	ungroup     = strings.NewReplacer(",", "", ".", "", " ", "", "'", "")
)

// Count reads a whole number that is not negative.
func Count(cell string) (int64, error) {
	if n, err := strconv.ParseInt(cell, 10, 64); err == nil && n >= 0 && n <= maxCount {
		return n, nil
	}
	s := plain(cell)
	if eitherPoint.MatchString(s) {
		return 0, fmt.Errorf("%q may be %s or %s; write it with no point", cell, s[:len(s)-4], ungroup.Replace(s))
	}
	if m := grouped.FindStringSubmatch(s); m != nil {
		s = ungroup.Replace(m[1])
	}
	switch n, ok := number(s); {
	case !ok || n != math.Trunc(n):
		return 0, fmt.Errorf("%.40q is not a whole number", cell)
	case n < 0 || n > maxCount:
		return 0, fmt.Errorf("%.40q is not a count from 0 to %d", cell, int64(maxCount))
	default:
		return int64(n), nil
	}
}

// Fraction reads a number from 0 to 1, or a percentage.
func Fraction(cell string) (float64, error) {
	if n, err := strconv.ParseFloat(cell, 64); err == nil && n >= 0 && n <= 1 {
		return n, nil
	}
	s, isPercentage := strings.CutSuffix(plain(cell), "%")
	n, ok := number(strings.TrimSpace(s))
	if isPercentage {
		n /= 100
	}
	if !ok || n < 0 || n > 1 {
		return 0, fmt.Errorf("%.40q is not a number from 0 to 1, or a percentage such as 85%%", cell)
	}
	return n, nil
}

// number reads a decimal with a point or a comma and no grouping.
func number(s string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	return n, err == nil && decimal.MatchString(s)
}
