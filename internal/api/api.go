// Package api is the HTTP API: a table of operations over the starter, and the
// guard that stands before everything served over HTTP.
package api

import (
	"context"
	"errors"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/fault"
)

const (
	healthPath = "/healthz"
	readyPath  = "/readyz"
)

// Operations lists all that the API does.
func Operations() []Operation {
	return slices.Concat(runOperations(), catalogOperations(), intakeOperations(), cardOperations(), lessonOperations(), ledgerOperations(), []Operation{
		define("whoami", "GET /api/me", access.Viewer, "The token's name and role",
			func(_ context.Context, c Call, _ none) (access.Caller, error) { return c.Caller, nil }),
		define("openapi", "GET /api/openapi.json", access.Viewer, "This document", openAPI, streams("application/json")),
	})
}

// Register adds the API and the health checks to mux.
func Register(mux *http.ServeMux, g *Guard) {
	routes := http.NewServeMux()
	for _, op := range Operations() {
		routes.Handle(op.Method+" "+op.Path, g.handler(op))
	}
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := routes.Handler(r); pattern != "" {
			routes.ServeHTTP(w, r)
		} else {
			WriteError(w, g.noRoute(w, r, routes))
		}
	})
	mux.HandleFunc("GET "+healthPath, func(w http.ResponseWriter, _ *http.Request) { writeJSON(w, http.StatusOK, health{true}) })
	mux.HandleFunc("GET "+readyPath, g.ready)
}

func (g *Guard) handler(op Operation) http.HandlerFunc {
	schema := op.Input()
	serve := func(w http.ResponseWriter, r *http.Request) (any, error) {
		caller, err := g.Admit(r.Context(), Bearer(r), op.Role)
		if err != nil {
			return nil, err
		}
		arguments, err := op.arguments(w, r, schema)
		if err != nil {
			return nil, err
		}
		return op.invoke(r.Context(), Call{Client: g.client, Caller: caller, Key: r.Header.Get("Idempotency-Key"), w: w, r: r, guard: g}, arguments)
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if out, err := serve(w, r); err != nil {
			WriteError(w, err)
		} else if op.streams == "" {
			writeJSON(w, op.status, out)
		}
	}
}

// noRoute says why nothing serves a request, which the mux would say in plain text.
func (g *Guard) noRoute(w http.ResponseWriter, r *http.Request, routes *http.ServeMux) error {
	if _, err := g.Admit(r.Context(), Bearer(r), access.Viewer); err != nil {
		return err
	}
	allowed := slices.DeleteFunc([]string{http.MethodGet, http.MethodPost}, func(method string) bool {
		_, pattern := routes.Handler(&http.Request{Method: method, URL: r.URL})
		return pattern == ""
	})
	if len(allowed) == 0 {
		return fault.New(fault.NotFound, "nothing is at %s; /api/openapi.json lists the routes", r.URL.Path)
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	return fault.New(wrongMethod, "%s takes %s", r.URL.Path, strings.Join(allowed, " or "))
}

type health struct {
	OK bool `json:"ok"`
}

// ready needs no token, so it names the service that is down and says no more.
func (g *Guard) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 3*time.Second)
	defer cancel()
	switch {
	case g.client.DB.Ping(ctx) != nil:
		WriteError(w, fault.New(fault.Unavailable, "the database does not answer"))
	case !g.client.CheckTemporal(ctx).OK:
		WriteError(w, fault.New(fault.Unavailable, "Temporal does not answer"))
	default:
		writeJSON(w, http.StatusOK, health{true})
	}
}

// stoppingKey holds, in a request's context, the context that ends when the server stops.
type stoppingKey struct{}

// Serve answers on l until ctx ends. It then ends event streams and waits, and gives
// other requests a few seconds to finish.
func Serve(ctx context.Context, l net.Listener, handler http.Handler) error {
	const grace = 5 * time.Second
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context {
			return context.WithValue(context.WithoutCancel(ctx), stoppingKey{}, ctx)
		},
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := server.Shutdown(deadline); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// untilStopping returns a context for waiting, which also ends when the server stops.
func untilStopping(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	if stopping, ok := ctx.Value(stoppingKey{}).(context.Context); ok {
		stop := context.AfterFunc(stopping, cancel)
		return ctx, func() { stop(); cancel() }
	}
	return ctx, cancel
}
