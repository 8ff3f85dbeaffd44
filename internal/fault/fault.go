// Package fault gives errors the few codes that callers act on. The CLI turns a
// code into an exit status and the API into an HTTP status.
package fault

import (
	"errors"
	"fmt"
)

// Code says whose move it is after an error.
type Code string

// The codes. An error without one is Internal.
const (
	Invalid      Code = "invalid"       // the input was refused; change it
	NotFound     Code = "not_found"     // nothing has that id
	Conflict     Code = "conflict"      // someone or something else got there first
	Unavailable  Code = "unavailable"   // a service did not answer; try again
	ScriptFailed Code = "script_failed" // an analysis script threw or passed a limit; change it
	Internal     Code = "internal"
)

// Error is an error with a Code.
type Error struct {
	Code Code
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// New formats an error as fmt.Errorf does and gives it a code.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Err: fmt.Errorf(format, args...)}
}

// CodeOf returns the code of the outermost Error in err's chain.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return Internal
}

// Body is the one shape that an error has in JSON.
type Body struct {
	Error struct {
		Code    Code   `json:"code"`
		Message string `json:"message"`
	} `json:"error"`
}

// BodyOf returns err in that shape.
func BodyOf(err error) (b Body) {
	b.Error.Code, b.Error.Message = CodeOf(err), err.Error()
	return b
}
