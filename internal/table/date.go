package table

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// Order says which of day and month comes first in a date such as 03/04/2027.
type Order string

// The orders. With none, a date that reads both ways is ErrAmbiguous.
const (
	DayFirst   Order = "dmy"
	MonthFirst Order = "mdy"
)

// ErrAmbiguous is returned for a date that only an Order can settle.
var ErrAmbiguous = errors.New("may be day first or month first")

// Moment is a date or a time, as a cell gave it.
type Moment struct {
	Time     time.Time // in the reader's zone
	DateOnly bool
	Shows    Order // the only order in which the cell can be read, if it is numeric and there is one
}

// Dates reads the usual spellings of dates and times.
type Dates struct {
	Zone     *time.Location // of a time that names none
	Order    Order
	Date1904 bool
}

// The years that a cell may name. Beyond them it is a typing slip or not a date.
const firstYear, lastYear = 1900, 9999

var (
	clockPart   = regexp.MustCompile(`^(.+?)(?:t|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(am|pm)? ?(z|utc|gmt|ist)? ?(?:([+-])(\d\d):?(\d\d)?)?$`)
	compactTime = regexp.MustCompile(`^(\d{8})t(\d\d)(\d\d)(\d\d)(z?)$`)
	weekday     = regexp.MustCompile(`^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? `)
	dateParts   = regexp.MustCompile(`^(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(\d{1,4})$`)
	dashes      = strings.NewReplacer("–", "-", "—", "-", "‑", "-", "−", "-")
)

// Read reads one cell.
func (d Dates) Read(cell string) (Moment, error) {
	if t, err := time.ParseInLocation(time.DateOnly, cell, d.Zone); err == nil && t.Year() >= firstYear {
		return Moment{Time: t, DateOnly: true}, nil
	}
	s := strings.Join(strings.Fields(strings.ToLower(dashes.Replace(plain(cell)))), " ")
	s = compactTime.ReplaceAllString(weekday.ReplaceAllString(s, ""), "$1 $2:$3:$4$5")
	clock := clockPart.FindStringSubmatch(s)
	if clock != nil {
		s = clock[1]
	}
	moment, err := d.day(s)
	if err == nil && clock != nil {
		moment, err = d.withClock(moment, clock[2:])
	}
	switch year := moment.Time.Year(); {
	case errors.Is(err, ErrAmbiguous):
		return Moment{}, fmt.Errorf("%q %w", cell, err)
	case err != nil || year < firstYear || year > lastYear:
		return Moment{}, fmt.Errorf("%.40q is not a date%s; write it as 2027-01-15", cell, d.Order.aside(s))
	}
	return moment, nil
}

func (o Order) aside(s string) string {
	if m := dateParts.FindStringSubmatch(s); o == "" || m == nil || len(m[1]) > 2 || len(m[2]) > 2 {
		return ""
	}
	return " in the order " + string(o)
}

var errNotDate = errors.New("not a date")

func (d Dates) day(s string) (Moment, error) {
	if n, ok := number(s); ok {
		return d.numeric(n)
	}
	m := dateParts.FindStringSubmatch(s)
	if m == nil {
		return Moment{}, errNotDate
	}
	a, b, c := atoi(m[1]), atoi(m[2]), atoi(m[3])
	if len(m[1]) == 4 && a > 0 {
		return d.on(a, max(b, month(m[2])), c)
	}
	if len(m[3])%2 == 1 {
		return Moment{}, errNotDate
	}
	if len(m[3]) == 2 { // from 1970 to 2069
		c = 1970 + (c+30)%100
	}
	switch {
	case month(m[1]) > 0:
		return d.on(c, month(m[1]), b)
	case month(m[2]) > 0:
		return d.on(c, month(m[2]), a)
	}
	dayFirst, errDay := d.on(c, b, a)
	monthFirst, errMonth := d.on(c, a, b)
	switch {
	case d.Order == DayFirst || a == b:
		return dayFirst, errDay
	case d.Order == MonthFirst:
		return monthFirst, errMonth
	case errMonth != nil:
		dayFirst.Shows = DayFirst
		return dayFirst, errDay
	case errDay != nil:
		monthFirst.Shows = MonthFirst
		return monthFirst, nil
	}
	return Moment{}, ErrAmbiguous
}

// numeric tells the kinds of number apart by size: no two overlap in the years that matter.
func (d Dates) numeric(n float64) (Moment, error) {
	switch {
	case n >= 20_000 && n < 80_000: // a spreadsheet's count of days
		t, err := excelize.ExcelDateToTime(n, d.Date1904)
		local := time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, d.Zone)
		return Moment{Time: local, DateOnly: n == float64(int(n))}, err
	case n >= 1900_00_00 && n < 2200_00_00:
		return d.on(int(n)/10000, int(n)/100%100, int(n)%100)
	case n >= 1e9 && n < 5e9:
		return Moment{Time: time.Unix(int64(n), 0).In(d.Zone)}, nil
	case n >= 1e12 && n < 5e12:
		return Moment{Time: time.Unix(int64(n/1000), 0).In(d.Zone)}, nil
	}
	return Moment{}, errNotDate
}

func (d Dates) on(year, month, day int) (Moment, error) {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, d.Zone)
	if int(t.Month()) != month || t.Day() != day {
		return Moment{}, errNotDate
	}
	return Moment{Time: t, DateOnly: true}, nil
}

// withClock adds hour, minute, second, am or pm, zone name, and the offset's sign, hours and minutes.
func (d Dates) withClock(day Moment, part []string) (Moment, error) {
	hour, minute, second := atoi(part[0]), atoi(part[1]), atoi(part[2])
	if hour > 23 || minute > 59 || second > 59 || part[3] != "" && hour > 12 {
		return Moment{}, errNotDate
	}
	switch part[3] {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	zone := d.Zone
	switch {
	case part[5] != "":
		zone = time.FixedZone("", atoi(part[5]+"60")*(atoi(part[6])*60+atoi(part[7])))
	case part[4] == "ist":
		zone = time.FixedZone("", (5*60+30)*60)
	case part[4] != "":
		zone = time.UTC
	}
	year, month, date := day.Time.Date()
	return Moment{Time: time.Date(year, month, date, hour, minute, second, 0, zone).In(d.Zone), Shows: day.Shows}, nil
}

// month returns the number of an English month's name or its start, or 0.
func month(word string) int {
	for m := time.January; m <= time.December && len(word) >= 3; m++ {
		if strings.HasPrefix(strings.ToLower(m.String()), word) {
			return int(m)
		}
	}
	return 0
}

// atoi returns 0 for anything but a number.
func atoi(s string) int {
	n, _ := strconv.Atoi(s)
	return n
}
