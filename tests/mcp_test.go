package tests

import (
	"encoding/json"
	"net/http"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
)

// bearer is an HTTP transport that shows a token.
type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

func (w *world) connectMCP(transport sdk.Transport) *sdk.ClientSession {
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(w.ctx, transport, nil)
	require.NoError(w.t, err)
	w.t.Cleanup(func() { _ = session.Close() })
	return session
}

func (s site) overHTTP() *sdk.ClientSession {
	return s.connectMCP(&sdk.StreamableClientTransport{Endpoint: s.url + "/mcp", HTTPClient: &http.Client{Transport: bearer(s.token)}})
}

func (w *world) callTool(session *sdk.ClientSession, name string, arguments object) (text string, refused bool) {
	result, err := session.CallTool(w.ctx, &sdk.CallToolParams{Name: name, Arguments: arguments})
	require.NoError(w.t, err)
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}

func (w *world) askByMCP(session *sdk.ClientSession, question string) (r run.Run) {
	text, refused := w.callTool(session, "ask", object{"question": question, "as_of": asOf, "wait": 90})
	require.False(w.t, refused, text)
	require.NoError(w.t, json.Unmarshal([]byte(text), &r))
	return r
}

func TestAnMCPClientAsksOverStdioWithNothingElseRunning(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "")
	session := w.connectMCP(&sdk.CommandTransport{Command: w.command("mcp")})

	tools, err := session.ListTools(w.ctx, nil)
	require.NoError(t, err)
	var names []string
	for _, tool := range tools.Tools {
		names = append(names, tool.Name)
		assert.Equal(t, tool.Name != "ask", tool.Annotations.ReadOnlyHint)
	}
	assert.ElementsMatch(t, []string{"ask", "get_run", "get_evidence", "list_runs", "list_briefs", "list_lessons", "view", "gaps", "calendar", "search", "get_asset"}, names)
	for _, name := range []string{"view", "gaps", "calendar", "list_runs", "list_briefs", "list_lessons"} {
		text, refused := w.callTool(session, name, nil)
		assert.False(t, refused, text)
	}
	assert.Zero(t, w.count(`SELECT count(*) FROM workers`), "reading starts no worker")

	r := w.askByMCP(session, pongalQuestion)
	assert.Equal(t, ledger.NeedsReview, r.Status)
	assert.NotEmpty(t, r.Briefs)
}

func TestMCPCannotCommitEvenWithAnApproversTokenWhereAutoIsTheDefault(t *testing.T) {
	t.Parallel()
	s := newWorld(t, "agents: {chief: {autonomy: auto}, commission: {autonomy: auto}}\ngate: {low_risk: {deities: true}}").serve()
	const order = "Commission 2 Pongal cards in Tamil"
	session := s.overHTTP()

	r := s.askByMCP(session, order)
	assert.Equal(t, []any{agent.Proposes, ledger.NeedsReview}, []any{r.Mode, r.Status})
	for _, arguments := range []object{{"question": order, "mode": "auto"}, {"question": order, "MODE": "auto"}, {"question": order, "agent": "commission"}} {
		_, refused := s.callTool(session, "ask", arguments)
		assert.True(t, refused, arguments)
	}
	_, refused := s.callTool(s.as(access.Viewer).overHTTP(), "ask", object{"question": order})
	assert.True(t, refused)
	assert.Zero(t, s.count(`SELECT count(*) FROM briefs WHERE status = 'approved'`))

	assert.Equal(t, ledger.Completed, s.ask(order).Status, "the same order from the founder is committed unattended")
	assert.NotZero(t, s.count(`SELECT count(*) FROM briefs WHERE status = 'approved'`))
}
