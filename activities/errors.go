package activities

import (
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"go.temporal.io/sdk/temporal"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// The types of failure that workflows tell apart, besides the fault codes.
const (
	ErrOutOfBudget      = "out_of_budget"
	ErrModelUnavailable = "model_unavailable"
	ErrAdapter          = "adapter_failed"
	ErrMutated          = "mutation_detected"
)

// Classify tells Temporal whether an activity's error is worth another attempt.
// The worker applies it to every activity.
func Classify(err error) error {
	if _, ok := errors.AsType[*temporal.ApplicationError](err); ok || err == nil {
		return err
	}
	if _, ok := errors.AsType[*spend.ExhaustedError](err); ok {
		return temporal.NewNonRetryableApplicationError(err.Error(), ErrOutOfBudget, nil)
	}
	if e, ok := errors.AsType[*model.Error](err); ok {
		if e.Permanent {
			return temporal.NewNonRetryableApplicationError(err.Error(), ErrAdapter, nil)
		}
		return temporal.NewApplicationErrorWithOptions(err.Error(), ErrModelUnavailable, temporal.ApplicationErrorOptions{NextRetryDelay: e.RetryAfter})
	}
	code := fault.CodeOf(err)
	if refusedForGood(err) || code != fault.Internal && code != fault.Unavailable {
		return temporal.NewNonRetryableApplicationError(err.Error(), string(code), nil)
	}
	return err
}

// refusedForGood reports whether Postgres would refuse the same statement again. A
// unique or foreign key is not among these, since breaking one can be a lost race.
func refusedForGood(err error) bool {
	const badData, badState, badSQL, nullValue, failedCheck = "22", "25", "42", "23502", "23514"
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.ContainsFunc([]string{badData, badState, badSQL, nullValue, failedCheck}, func(code string) bool { return strings.HasPrefix(pgErr.Code, code) })
}

// Cause strips Temporal's wrappers from an error. It returns the failure's type,
// and an error with the message and the fault code that the activity gave it.
func Cause(err error) (failureType string, cause error) {
	app, ok := errors.AsType[*temporal.ApplicationError](err)
	if !ok {
		return "", err
	}
	switch code := fault.Code(app.Type()); code {
	case fault.Invalid, fault.NotFound, fault.Conflict, fault.Unavailable:
		return app.Type(), fault.New(code, "%s", app.Message())
	default:
		return app.Type(), errors.New(app.Message())
	}
}
