package tests

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/local"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

// temporalUI serves the Web UI as `up` does.
func (w *world) temporalUI() site {
	guard, err := api.NewGuard(w.Client, "")
	require.NoError(w.t, err)
	server := httptest.NewServer(guard.Proxy(testkit.TemporalUI(w.t)))
	w.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	ui := site{world: w, url: server.URL}
	ui.awaitWorkflows()
	return ui
}

const uiWorkflows = "/api/v1/namespaces/default/workflows"

// awaitWorkflows waits for the Web UI, which starts before its server and connects to it a moment after.
func (s site) awaitWorkflows() {
	s.t.Helper()
	s.eventually("the Web UI lists workflows", func() bool { return s.send("GET "+uiWorkflows, "").status == http.StatusOK })
}

func TestNoOtherSiteReachesTemporalsWebUI(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	ui := w.temporalUI()
	listed := ui.send("GET "+uiWorkflows, "", "Origin", "http://other.example")
	assert.Equal(t, http.StatusOK, listed.status)
	assert.Empty(t, listed.header.Get("Access-Control-Allow-Origin"))
	assert.Equal(t, http.StatusForbidden, ui.send("GET "+uiWorkflows, "", "Host", "rebound.example").status)
	assert.Equal(t, http.StatusForbidden, ui.send("POST "+uiWorkflows+"/posted", "{}", "Sec-Fetch-Site", "cross-site", "Authorization", "none").status)

	browser, cancel := chromedp.NewContext(w.serve().signIn().browser)
	t.Cleanup(cancel)
	for _, port := range local.UnbrowsablePorts {
		_, err := chromedp.Run(browser, chromedp.Navigate(fmt.Sprintf("http://127.0.0.1:%d/", port)))
		assert.ErrorContains(t, err, "ERR_UNSAFE_PORT", port)
	}
}

// The clicks are those of docs/approvals.md.
func TestARunIsApprovedFromTemporalsWebUI(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.ask(pongalQuestion)

	// Temporal's page is not held to the console's rules, so its tab has no listener.
	browser, cancel := chromedp.NewContext(w.serve().signIn().browser)
	t.Cleanup(cancel)
	b := tab{w.temporalUI(), browser}
	b.do(protocol(network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: []*network.BlockPattern{{URLPattern: "https://*:*/*", Block: true}}}))

	// A click by script cannot miss a control that is still sliding into place.
	press := func(selector, label string) string {
		return `[...document.querySelectorAll('` + selector + `')].find(e => e.checkVisibility() && !e.disabled && e.innerText.trim() === "` + label + `").click() ?? true`
	}
	// A click that comes while the page still redraws itself can be lost, so the test then loads it anew.
	testkit.WithLimit(t, 20*time.Second, func(limit time.Duration) bool {
		b.visit("/namespaces/default/workflows/" + r.Gate.WorkflowID)
		b.do(protocol(page.BringToFront, cdp.Empty{}))
		deadline := time.Now().Add(limit)
		steps := func(scripts ...string) bool {
			for len(scripts) > 0 && time.Now().Before(deadline) {
				if done, _ := chromedp.Run(browser, chromedp.Evaluate[bool](scripts[0])); done {
					scripts = scripts[1:]
				}
				time.Sleep(20 * time.Millisecond)
			}
			return len(scripts) == 0
		}
		if !steps(press("button", "More Actions"), press("[role=menuitem]", "Send a Signal"),
			press("dialog[open] [data-testid=signal-select-button]", ""), press("dialog[open] [role=option]", "verdict"),
			`(editor => (editor.focus(), editor === document.activeElement))(document.querySelector("dialog[open] .cm-content"))`) {
			return false
		}
		b.do(protocol(input.InsertText, input.InsertTextParams{Text: `{"verdict": "approve", "by": "founder", "digest": "` + r.Gate.Digest + `"}`}))
		return steps(`document.querySelector("dialog[open] .cm-content").innerText.includes("founder")`, `document.activeElement.blur() ?? true`,
			`document.querySelectorAll("dialog[open] .cm-line").length > 1`, // the editor has taken the text, and indented it
			press("dialog[open] button", "Submit"))
	})

	r = w.ended(r.ID)
	require.Len(t, r.Verdicts, 1)
	assert.Equal(t, "founder", r.Verdicts[0].By)
	assert.Equal(t, brief.Approved, r.Briefs[0].Status)
}
