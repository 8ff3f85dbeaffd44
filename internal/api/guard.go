package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/time/rate"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/starter"
)

// The limits on every surface that is served over HTTP.
const (
	MaxBody = 1 << 20 // bytes, except in an upload

	requestsPerSecond = 100 // for each token, and for all who have none
	requestBurst      = 1000
)

// The codes that only HTTP has.
const (
	tooLarge    fault.Code = "too_large"
	rateLimited fault.Code = "rate_limited"
	wrongMethod fault.Code = "method_not_allowed"
)

var statuses = map[fault.Code]int{
	fault.Invalid:          http.StatusBadRequest,
	access.Unauthenticated: http.StatusUnauthorized,
	access.Forbidden:       http.StatusForbidden,
	fault.NotFound:         http.StatusNotFound,
	wrongMethod:            http.StatusMethodNotAllowed,
	fault.Conflict:         http.StatusConflict,
	tooLarge:               http.StatusRequestEntityTooLarge,
	fault.ScriptFailed:     http.StatusUnprocessableEntity,
	rateLimited:            http.StatusTooManyRequests,
	fault.Unavailable:      http.StatusServiceUnavailable,
}

// Nothing may come from another host, and no script or style from the page's own text.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Guard holds the checks that the API, the console and MCP share.
type Guard struct {
	client   *starter.Client
	owner    string
	public   *url.URL
	origins  *http.CrossOriginProtection
	limiters sync.Map // of *rate.Limiter, by the caller's name
}

// NewGuard returns a guard that admits the named tokens, and owner unless it is "".
func NewGuard(client *starter.Client, owner string) (*Guard, error) {
	g := &Guard{client: client, owner: owner, public: &url.URL{}, origins: http.NewCrossOriginProtection()}
	if address := client.Config.PublicURL; address != "" {
		var err error
		if g.public, err = url.Parse(address); err != nil || g.origins.AddTrustedOrigin(address) != nil {
			return nil, fault.New(fault.Invalid, "public_url must be a scheme and a host with no path, such as https://cards.example.com, not %q", address)
		}
	}
	return g, nil
}

// Wrap sets the protective headers, and refuses a request that another site could have caused.
func (g *Guard) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		query, _ := url.QueryUnescape(r.URL.RawQuery)
		switch address, err := r.URL.Path+query, g.foreign(r); {
		case err != nil && r.URL.Path != healthPath && r.URL.Path != readyPath:
			WriteError(w, err)
		case postgres.Text(address) != address:
			WriteError(w, fault.New(fault.Invalid, "the address holds bytes that are not text"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// foreign returns an error for a request that another site's page could have caused.
func (g *Guard) foreign(r *http.Request) error {
	if !g.knownHost(r.Host) {
		return fault.New(access.Forbidden, "this server does not answer to %q; set public_url to the address that people use", r.Host)
	}
	if g.origins.Check(r) != nil {
		return fault.New(access.Forbidden, "the request came from another site's page")
	}
	return nil
}

// knownHost defeats DNS rebinding, which needs a name that a stranger controls.
func (g *Guard) knownHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(name)
	return err == nil || strings.EqualFold(name, "localhost") || strings.EqualFold(name, g.public.Hostname())
}

// Secure reports whether the browser reached the server by HTTPS, through its proxy.
func (g *Guard) Secure(r *http.Request) bool {
	return g.public.Scheme == "https" && (strings.EqualFold(r.Host, g.public.Host) || r.Header.Get("X-Forwarded-Proto") == "https")
}

// Admit returns who holds a credential, if they have the role and are within their rate.
func (g *Guard) Admit(ctx context.Context, shown access.Credential, role access.Role) (access.Caller, error) {
	caller, err := shown.Admit(ctx, g.client.DB, g.owner, role)
	limiter, _ := g.limiters.LoadOrStore(caller.Name, rate.NewLimiter(requestsPerSecond, requestBurst))
	if !limiter.(*rate.Limiter).Allow() {
		return caller, fault.New(rateLimited, "more than %d requests a second; slow down", requestsPerSecond)
	}
	return caller, err
}

// Bearer returns the token in a request's Authorization header, if there is one.
func Bearer(r *http.Request) (shown access.Credential) {
	if scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		shown.Token = strings.TrimSpace(secret)
	}
	return shown
}

// Refusal sets the headers that go with an error, and returns its status and its body.
func Refusal(w http.ResponseWriter, err error) (int, fault.Body) {
	if limit, ok := errors.AsType[*http.MaxBytesError](err); ok {
		err = fault.New(tooLarge, "the request's body is over the limit of %d bytes", limit.Limit)
	}
	switch fault.CodeOf(err) {
	case access.Unauthenticated:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case rateLimited, fault.Unavailable:
		w.Header().Set("Retry-After", "1")
	case fault.Internal:
		if !errors.Is(err, context.Canceled) {
			slog.Error("a request failed", "error", err)
		}
	}
	return cmp.Or(statuses[fault.CodeOf(err)], http.StatusInternalServerError), fault.BodyOf(err)
}

// WriteError answers in the one shape that an error has.
func WriteError(w http.ResponseWriter, err error) {
	status, body := Refusal(w, err)
	writeJSON(w, status, body)
}

func writeJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the client has gone
}
