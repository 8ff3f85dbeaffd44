package cli

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/observe"
)

// logToStderr turns on the log of a process that stays.
func (a *app) logToStderr() {
	level := slog.LevelInfo
	if a.watched() {
		level = slog.LevelWarn // or the sign-in link would scroll away
	}
	err := level.UnmarshalText([]byte(cmp.Or(a.getenv("SUTRADHAR_LOG_LEVEL"), level.String())))
	asJSON := a.getenv("SUTRADHAR_LOG_FORMAT") == "json"
	a.jsonLog = asJSON && !a.watched()
	slog.SetDefault(observe.NewLogger(a.err, level, asJSON))
	if err != nil {
		slog.Warn("SUTRADHAR_LOG_LEVEL must be debug, info, warn or error")
	}
}

// observe serves metrics, if the settings ask for them, until stop is called.
func (a *app) observe(ctx context.Context, s *session) (stop func(), err error) {
	if s.Config.MetricsListen == "" {
		return func() {}, nil
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Config.MetricsListen)
	if err != nil {
		return nil, fault.New(fault.Invalid, "metrics_listen must be a free address such as 127.0.0.1:9464: %w", err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", observe.Metrics(s.DB))
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it ends only when stop closes it
	slog.Info("serving metrics", "url", "http://"+listener.Addr().String()+"/metrics")
	return func() { server.Close() }, nil
}
