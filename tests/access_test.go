package tests

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/console"
	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/internal/run"
)

func TestEveryRouteRefusesAMissingTokenAndTooLowARole(t *testing.T) {
	t.Parallel()
	s := newIdleWorld(t, "").serve()
	routes := map[string]access.Role{"POST /mcp": access.Viewer, "GET /api/nothing": access.Viewer, "GET /nothing": access.Viewer}
	for _, op := range api.Operations() {
		routes[op.Method+" "+op.Path] = op.Role
	}
	for _, route := range console.Routes() {
		routes[route.Pattern] = route.Role
	}
	commits := regexp.MustCompile(`^POST .*(verdict|publish|cards|lessons|review|consolidate)`)
	for pattern, needs := range routes {
		route := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(strings.TrimSuffix(pattern, "{$}"), "x")
		assert.Equal(t, http.StatusUnauthorized, s.as("").send(route, "").status, route)
		assert.Equal(t, http.StatusUnauthorized, s.send(route, "", "Authorization", "Bearer wrong").status, route)
		for _, role := range access.Roles[:slices.Index(access.Roles, needs)] {
			assert.Equal(t, http.StatusForbidden, s.as(role).send(route, "").status, "%s as %s", route, role)
		}
		assert.NotContains(t, []int{401, 403, 500}, s.as(needs).send(route, "").status, route)
		if commits.MatchString(route) {
			assert.Equal(t, access.Approver, needs, route)
		} else if strings.HasPrefix(route, "POST") && !strings.Contains(route, "export") && route != "POST /mcp" {
			assert.NotEqual(t, access.Viewer, needs, route)
		}
	}
	for _, route := range []string{"GET /healthz", "GET /readyz"} {
		assert.Equal(t, http.StatusOK, s.as("").send(route, "", "Host", "a-probe.internal").status, route)
	}
}

func TestTheGuardRefusesOtherSitesOtherHostsAndExcess(t *testing.T) {
	t.Parallel()
	s := newIdleWorld(t, "public_url: https://cards.example.com").serve()

	assert.Equal(t, access.Forbidden, s.send("GET /api/me", "", "Host", "rebound.example.net").code())
	assert.Equal(t, http.StatusOK, s.send("GET /api/me", "", "Host", "cards.example.com").status)
	for _, header := range [][]string{{"Origin", "https://other.example.net"}, {"Sec-Fetch-Site", "same-site"}} {
		assert.Equal(t, access.Forbidden, s.send("POST /signin", "token="+s.token, header...).code())
	}
	for _, next := range []string{"//other.example.net", "https://other.example.net", `/\other.example.net`, "/%09/other.example.net"} {
		signedIn := s.as("").send("POST /signin", "token="+s.token+"&next="+next, "Origin", "https://cards.example.com", "Host", "cards.example.com")
		assert.Equal(t, "/", signedIn.header.Get("Location"), next)
		assert.Contains(t, signedIn.header.Get("Set-Cookie"), "HttpOnly; Secure; SameSite=Lax")
	}
	assert.Contains(t, s.send("GET /", "").header.Get("Content-Security-Policy"), "default-src 'none'")
	for _, route := range []string{"POST /api/runs", "POST /runs"} {
		assert.Equal(t, http.StatusRequestEntityTooLarge, s.send(route, strings.Repeat("x", api.MaxBody+1)).status, route)
	}
	assert.Equal(t, http.StatusBadRequest, s.send("GET /api/jobs?topic=%00", "").status)

	limited := false
	for n := 0; n < 50_000 && !limited; n++ {
		limited = s.as("").send("GET /api/me", "").status == http.StatusTooManyRequests
	}
	assert.True(t, limited)
	assert.Equal(t, http.StatusOK, s.send("GET /api/me", "").status, "a stranger's flood does not lock out a token")
}

func TestATokenIsStoredHashedAndEndsWhenRevoked(t *testing.T) {
	t.Parallel()
	s := newIdleWorld(t, "").serve()
	s.token = cliJSON[struct{ Token string }](s.world, "tokens", "create", "dashboard", "--role", "operator").Token

	assert.Equal(t, access.Caller{Name: "dashboard", Role: access.Operator}, apiJSON[access.Caller](s, "GET /api/me", ""))
	assert.Zero(t, s.count(`SELECT count(*) FROM tokens t WHERE strpos(t::text || encode(hash, 'escape'), $1) > 0`, s.token))
	for _, name := range []string{"Dashboard", "owner", "a\nb", ""} {
		_, _, err := access.Create(s.ctx, s.DB, name, access.Viewer)
		assert.Error(t, err, name)
	}
	cookie := s.send("POST /signin", "token="+s.token).header.Get("Set-Cookie")
	assert.Equal(t, http.StatusOK, s.as("").send("GET /jobs", "", "Cookie", cookie).status)

	require.Zero(t, s.cli("tokens", "revoke", "dashboard").exit)
	assert.Equal(t, access.Unauthenticated, s.send("GET /api/me", "").code())
	assert.Equal(t, http.StatusUnauthorized, s.as("").send("GET /jobs", "", "Cookie", cookie).status)
}

// A browser shows its cookies to every server on a host, whatever the port.
func TestACookieAloneChangesNothingAndOpensNoAPI(t *testing.T) {
	t.Parallel()
	s := newIdleWorld(t, "public_url: https://cards.example.com").serve()
	browser := s.as("")
	signIn := func(headers ...string) string {
		cookie, _, _ := strings.Cut(browser.send("POST /signin", "token="+s.token, headers...).header.Get("Set-Cookie"), ";")
		require.NotEmpty(t, cookie)
		return cookie
	}
	const proof = "Sutradhar-Proof"
	cookie, scriptless := signIn(proof, "kept"), signIn()
	name, secret, _ := strings.Cut(cookie, "=")
	assert.NotContains(t, cookie, s.token)
	assert.Equal(t, http.StatusOK, browser.send("GET /jobs", "", "Cookie", cookie).status)
	assert.Equal(t, http.StatusUnauthorized, browser.send("GET /jobs", "", "Cookie", name+"="+s.token).status, "a token is no cookie")
	assert.Equal(t, http.StatusUnauthorized, browser.send("POST /signin", "token="+secret, "Cookie", cookie, proof, "mine").status)
	assert.Equal(t, http.StatusUnauthorized, browser.send("POST /signin", "", "Cookie", cookie, proof, "mine").status)
	for _, route := range []string{"GET /api/me", "POST /mcp"} {
		assert.Equal(t, http.StatusUnauthorized, browser.send(route, "", "Cookie", cookie, "Authorization", "Bearer "+secret).status, route)
	}

	secure := signIn("Host", "cards.example.com")
	for _, r := range console.Routes() {
		if r.Role == access.Viewer {
			continue
		}
		route := strings.ReplaceAll(r.Pattern, "{id}", "x")
		for _, headers := range [][]string{
			{"Cookie", cookie}, {"Cookie", cookie, proof, "guessed"}, {"Cookie", cookie, "Host", "cards.example.com"}, {"Cookie", scriptless},
		} {
			assert.Equal(t, http.StatusForbidden, browser.send(route, "", headers...).status, "%s with %v", route, headers)
		}
		assert.NotContains(t, []int{401, 403}, browser.send(route, "", "Cookie", cookie, proof, "kept").status, route)
		assert.NotContains(t, []int{401, 403}, browser.send(route, "", "Cookie", secure).status, "%s by HTTPS needs no script", route)
	}

	browser.send("POST /signout", "", "Cookie", cookie)
	assert.Equal(t, http.StatusUnauthorized, browser.send("GET /jobs", "", "Cookie", cookie).status, "signing out ends every copy")
	s.exec(`UPDATE sessions SET expires_at = now()`)
	assert.Equal(t, http.StatusUnauthorized, browser.send("GET /jobs", "", "Cookie", secure).status)
	signIn()
	assert.Equal(t, 1, s.count(`SELECT count(*) FROM sessions`))
}

func TestUpServesItsHomeAloneAndStopsCleanlyWithAStreamOpen(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "listen: 127.0.0.1:0")
	up := w.command("up")
	require.NoError(t, up.Start())
	w.eventually("up is running", func() bool {
		_, running, _ := local.Running(w.home)
		return running
	})
	status := cliJSON[local.Up](w, "status")
	s := site{world: w, url: status.ConsoleURL, token: status.Token}
	file, err := os.Stat(filepath.Join(w.home, "token"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), file.Mode())
	assert.Equal(t, access.Owner, apiJSON[access.Caller](s, "GET /api/me", ""))
	cookie := s.as("").send("POST /signin", "token="+s.token).header.Get("Set-Cookie")
	assert.Contains(t, s.as("").send("GET /jobs", "", "Cookie", cookie).body, access.Owner.Name)
	assert.Contains(t, s.send("GET /api/schedules", "").body, `"agent":"chief"`)
	second := w.cli("up")
	assert.Equal(t, 1, second.exit)
	assert.Contains(t, second.stderr, "already running")

	r := apiJSON[run.Run](s, "POST /api/runs", pongalBody)
	stream := s.open(fmt.Sprintf("GET /api/runs/%s/events", r.ID), "")
	defer stream.Body.Close()
	require.NotEmpty(t, readFrames(t, stream.Body, 1))
	require.NoError(t, up.Process.Signal(syscall.SIGTERM))
	_, err = io.Copy(io.Discard, stream.Body)
	assert.NoError(t, err, "the stream ends in good order")
	require.NoError(t, up.Wait())
	assert.False(t, cliJSON[struct{ Running bool }](w, "status").Running)
}

func TestWorkerAndServeNeedNoHome(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "")
	free, err := local.Listen("127.0.0.1", 0)
	require.NoError(t, err)
	require.NoError(t, free.Close())
	w.env["SUTRADHAR_HOME"], w.env["SUTRADHAR_LISTEN"] = "/proc/no-home", free.Addr().String()
	s := site{world: w, url: "http://" + free.Addr().String()}
	s.token = cliJSON[struct{ Token string }](w, "tokens", "create", "founder", "--role", "approver").Token

	for _, role := range []string{"worker", "worker", "serve"} {
		cmd := w.command(role)
		said, err := cmd.StderrPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		defer func() {
			require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
			assert.NoError(t, cmd.Wait(), role)
		}()
		awaitLine(t, said, "The worker is polling", "Serving ")
	}
	assert.NotNil(t, apiJSON[run.Run](s, "POST /api/runs", pongalBody).Gate)
}

// awaitLine reads a process's output until a line starts in one of the ways.
func awaitLine(t *testing.T, output io.Reader, starts ...string) {
	var said []string
	for lines := bufio.NewScanner(output); lines.Scan(); said = append(said, lines.Text()) {
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(lines.Text(), start) }) {
			return
		}
	}
	t.Fatalf("the process ended, having said: %q", said)
}
