package tests

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

// The clicks are those of docs/approvals.md.
func TestARunIsApprovedFromTemporalsWebUI(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	r := w.ask(pongalQuestion)

	// Temporal's page is not held to the console's rules, so its tab has no listener.
	page, cancel := chromedp.NewContext(w.serve().signIn().browser)
	t.Cleanup(cancel)
	b := tab{site{world: w, url: testkit.TemporalUIURL(t)}, page}
	b.do(protocol(network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: []*network.BlockPattern{{URLPattern: "https://*:*/*", Block: true}}}))
	b.visit("/namespaces/default/workflows/" + r.Gate.WorkflowID)

	// A click by script cannot miss a control that is still sliding into place.
	press := func(selector, label string) {
		t.Helper()
		until[bool](b, `[...document.querySelectorAll('`+selector+`')].find(e => e.checkVisibility() && !e.disabled && e.innerText.trim() === "`+label+`").click() ?? true`)
	}
	press("button", "More Actions")
	press("[role=menuitem]", "Send a Signal")
	press("dialog[open] [data-testid=signal-select-button]", "")
	press("dialog[open] [role=option]", "verdict")
	until[bool](b, `document.querySelector("dialog[open] .cm-content").focus() ?? true`)
	b.do(protocol(input.InsertText, input.InsertTextParams{Text: `{"verdict": "approve", "by": "founder", "digest": "` + r.Gate.Digest + `"}`}))
	until[bool](b, `document.activeElement.blur() ?? true`)
	until[bool](b, `document.querySelectorAll("dialog[open] .cm-line").length > 1`) // the editor has taken the text, and indented it
	press("dialog[open] button", "Submit")

	r = w.ended(r.ID)
	require.Len(t, r.Verdicts, 1)
	assert.Equal(t, "founder", r.Verdicts[0].By)
	assert.Equal(t, brief.Approved, r.Briefs[0].Status)
}
