package date_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/sutradhar/sutradhar/internal/date"
)

func TestADateSurvivesTextAndAnyZone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := date.Date(rapid.Int32Range(1, 3_000_000).Draw(t, "day"))
		parsed, err := date.Parse(d.String())
		require.NoError(t, err)
		assert.Equal(t, d, parsed)
		assert.Equal(t, d, date.Of(d.In(time.FixedZone("", rapid.IntRange(-12, 14).Draw(t, "hours")*3600))))
	})
}

func TestTheDayIsThatOfTheTimesOwnZone(t *testing.T) {
	evening := time.Date(2027, time.January, 14, 19, 0, 0, 0, time.UTC)
	assert.Equal(t, "2027-01-14", date.Of(evening).String())
	assert.Equal(t, "2027-01-15", date.Of(evening.In(time.FixedZone("IST", 19800))).String())
}
