package api

import (
	"net/http"
	"net/http/httputil"
	"net/url"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Proxy passes requests on to a server at a host and port that has no defence of its
// own against other sites' pages. It asks for no token.
func (g *Guard) Proxy(address string) http.Handler {
	proxy := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "http", Host: address}) },
		// Another site's GET passes the guard, and must not be allowed to read the answer.
		ModifyResponse: func(r *http.Response) error {
			r.Header.Del("Access-Control-Allow-Origin")
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			WriteError(w, fault.New(fault.Unavailable, "%s did not answer; try again: %w", address, err))
		},
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := g.foreign(r); err != nil {
			WriteError(w, err)
			return
		}
		ctx, cancel := untilStopping(r.Context()) // or a long poll would hold up the stop
		defer cancel()
		proxy.ServeHTTP(w, r.WithContext(ctx))
	})
}
