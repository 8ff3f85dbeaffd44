package tests

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/console"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/mcp"
)

// site is a world's API, console and MCP, as one token's holder reaches them.
type site struct {
	*world
	url    string
	token  string
	tokens map[access.Role]string // each named for its role
}

// serve starts the world's site, and returns it as an approver sees it.
func (w *world) serve() site {
	guard, err := api.NewGuard(w.Client, "")
	require.NoError(w.t, err)
	mux := http.NewServeMux()
	api.Register(mux, guard)
	console.Register(mux, guard, w.Client)
	mcp.Register(mux, guard, w.Client)
	server := httptest.NewServer(guard.Wrap(mux))
	w.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s := site{world: w, url: server.URL, tokens: map[access.Role]string{}}
	for _, role := range access.Roles {
		_, s.tokens[role], err = access.Create(w.ctx, w.DB, string(role), role)
		require.NoError(w.t, err)
	}
	return s.as(access.Approver)
}

// as returns the site for a role's token, or for none if the role is "".
func (s site) as(role access.Role) site {
	s.token = s.tokens[role]
	return s
}

// open sends "METHOD /path" with pairs of header names and values, and follows no redirect.
func (s site) open(route, body string, headers ...string) *http.Response {
	s.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	req, err := http.NewRequestWithContext(s.ctx, method, s.url+path, strings.NewReader(body))
	require.NoError(s.t, err)
	if s.token != "" {
		req.Header.Set("Authorization", "Bearer "+s.token)
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d does
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	req.Host = req.Header.Get("Host")
	response, err := http.DefaultTransport.RoundTrip(req)
	require.NoError(s.t, err)
	return response
}

// answer is a whole reply.
type answer struct {
	status int
	header http.Header
	body   string
}

func (s site) send(route, body string, headers ...string) answer {
	s.t.Helper()
	response := s.open(route, body, headers...)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return answer{response.StatusCode, response.Header, string(text)}
}

// code returns the code of an error in the API's shape, or "".
func (a answer) code() fault.Code {
	var body fault.Body
	_ = json.Unmarshal([]byte(a.body), &body)
	return body.Error.Code
}

// apiJSON sends a request that must succeed, and decodes the reply.
func apiJSON[T any](s site, route, body string, headers ...string) (value T) {
	s.t.Helper()
	a := s.send(route, body, headers...)
	require.Less(s.t, a.status, 300, "%s: %s", route, a.body)
	require.NoError(s.t, json.Unmarshal([]byte(a.body), &value), a.body)
	return value
}
