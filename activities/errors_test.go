package activities_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"go.temporal.io/sdk/temporal"

	"github.com/sutradhar/sutradhar/activities"
)

func TestOnlyWhatPostgresMayAcceptNextTimeIsTriedAgain(t *testing.T) {
	t.Parallel()
	for _, refusal := range []struct {
		code, name string
		again      bool
	}{
		{"22021", "a byte that is not text", false},
		{"23502", "a missing value", false},
		{"23514", "a failed check", false},
		{"25006", "a write on a read-only connection", false},
		{"42703", "an unknown column", false},
		{"23505", "a lost race for a key", true},
		{"40001", "a serialization failure", true},
		{"57P01", "a shutdown", true},
	} {
		err := activities.Classify(fmt.Errorf("store it: %w", &pgconn.PgError{Code: refusal.code}))
		final, ok := errors.AsType[*temporal.ApplicationError](err)
		assert.Equal(t, refusal.again, !ok || !final.NonRetryable(), refusal.name)
	}
}
