package cli

import (
	"context"
	"log/slog"
)

// logToStderr turns on the log of a process that stays.
func (a *app) logToStderr() {
	slog.SetDefault(slog.New(slog.NewTextHandler(a.err, &slog.HandlerOptions{Level: slog.LevelWarn})))
}

// observe serves metrics until the returned function is called.
func (a *app) observe(context.Context, *session) (stop func(), err error) { return func() {}, nil }
