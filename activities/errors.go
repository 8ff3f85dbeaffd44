package activities

import (
	"errors"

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
	// Postgres would refuse the same statement again: bad data, a broken rule or bad SQL.
	pgErr, isPg := errors.AsType[*pgconn.PgError](err)
	refused := isPg && (pgErr.Code[:2] == "22" || pgErr.Code[:2] == "25" || pgErr.Code[:2] == "42")
	if refused || code != fault.Internal && code != fault.Unavailable {
		return temporal.NewNonRetryableApplicationError(err.Error(), string(code), nil)
	}
	return err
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
