// Package date is a calendar day with no clock and no zone, which is what a
// festival, a due date and a day of shares are.
package date

import (
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// Date counts days, so dates compare with < and subtract to a number of days.
// The zero Date is "no date": empty in text and NULL in Postgres.
type Date int32

const (
	unixEpoch     = 719163 // 1970-01-01, where 0001-01-01 is day 1
	secondsPerDay = 24 * 60 * 60
)

// New returns the given day, normalised as time.Date does.
func New(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay + unixEpoch)
}

// Of returns the day on which t falls in t's own zone.
func Of(t time.Time) Date { return New(t.Date()) }

// Parse reads YYYY-MM-DD.
func Parse(s string) (Date, error) {
	t, err := time.Parse(time.DateOnly, s)
	if err != nil {
		return 0, fmt.Errorf("%q is not a date in the form YYYY-MM-DD", s)
	}
	return Of(t), nil
}

// Time returns midnight UTC of the day.
func (d Date) Time() time.Time { return time.Unix((int64(d)-unixEpoch)*secondsPerDay, 0).UTC() }

// In returns the first instant of the day in zone.
func (d Date) In(zone *time.Location) time.Time {
	year, month, day := d.Time().Date()
	return time.Date(year, month, day, 0, 0, 0, 0, zone)
}

// Add returns the date that many days later.
func (d Date) Add(days int) Date { return d + Date(days) }

// Sub returns the number of days from earlier to d.
func (d Date) Sub(earlier Date) int { return int(d - earlier) }

// IsZero reports whether d is "no date".
func (d Date) IsZero() bool { return d == 0 }

func (d Date) String() string {
	if d.IsZero() {
		return ""
	}
	return d.Time().Format(time.DateOnly)
}

// MarshalText implements encoding.TextMarshaler.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Date) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*d = 0
		return nil
	}
	*d, err = Parse(string(text))
	return err
}

// DateValue implements pgtype.DateValuer.
func (d Date) DateValue() (pgtype.Date, error) {
	return pgtype.Date{Time: d.Time(), Valid: !d.IsZero()}, nil
}

// ScanDate implements pgtype.DateScanner.
func (d *Date) ScanDate(v pgtype.Date) error {
	*d = 0
	if v.Valid {
		*d = Of(v.Time)
	}
	return nil
}
