package tests

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// tab is a page of a real browser. It fails its test on a script error, a breach of
// the content security policy, or a request to another host.
type tab struct {
	site    site
	browser context.Context
}

func findBrowser(t testing.TB) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	require.Empty(t, os.Getenv("CI"), "CI needs Chromium on PATH")
	t.Skip("no Chromium on PATH")
	return ""
}

// signIn starts a browser and follows the sign-in link.
func (s site) signIn() tab {
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findBrowser(s.t)), chromedp.DisableGPU, chromedp.WindowSize(1360, 900), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
	})
	allocator, cancel := chromedp.NewExecAllocator(s.ctx, options...)
	s.t.Cleanup(cancel)
	b := tab{s, allocator}.newTab()
	b.visit("/signin#" + s.token)
	b.sees("h1", "Inbox")
	return b
}

func (b tab) newTab() tab {
	var mu sync.Mutex
	var faults []string
	ctx, cancel := chromedp.NewContext(b.browser, chromedp.WithListener(func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, e.ExceptionDetails.Text)
		case *log.EventEntryAdded:
			if e.Entry.Source == "security" {
				faults = append(faults, e.Entry.Text)
			}
		case *network.EventRequestWillBeSent:
			if address := e.Request.URL; !strings.HasPrefix(address, b.site.url+"/") && !strings.HasPrefix(address, "data:") {
				faults = append(faults, "requested "+address)
			}
		}
	}))
	b.site.t.Cleanup(func() {
		cancel()
		mu.Lock()
		defer mu.Unlock()
		assert.Empty(b.site.t, faults)
	})
	return tab{b.site, ctx}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.site.t.Helper()
	require.NoError(b.site.t, chromedp.Do(b.browser, actions...))
}

// read runs an action that has a result.
func read[T any](b tab, action chromedp.Action[T]) T {
	b.site.t.Helper()
	value, err := chromedp.Run(b.browser, action)
	require.NoError(b.site.t, err)
	return value
}

// protocol makes an action of a command of the browser's protocol.
func protocol[P, R any](command cdp.Command[P, R], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, params)
		return err
	})
}

func (b tab) visit(path string) {
	b.site.t.Helper()
	b.do(chromedp.Navigate(b.site.url + path))
}

// until evaluates a script until it gives a value. A page that is being left gives an error, which is only tried again.
func until[T comparable](b tab, script string) (value T) {
	b.site.t.Helper()
	b.do(protocol(page.BringToFront, cdp.Empty{}))
	b.site.eventually(script, func() bool {
		var zero T
		found, err := chromedp.Run(b.browser, chromedp.Evaluate[T](script))
		value = found
		return err == nil && found != zero
	})
	return value
}

// click presses the mouse on an element. It finds that by script, since chromedp's
// copy of the document goes stale when a page navigates itself.
func (b tab) click(selector string) {
	b.site.t.Helper()
	at := until[struct{ X, Y float64 }](b, fmt.Sprintf(`{
		const element = document.readyState === "complete" && document.querySelector(%q);
		element.scrollIntoView({block: "center"});
		const box = element.getBoundingClientRect();
		({x: box.x + box.width / 2, y: box.y + box.height / 2});
	}`, selector))
	b.do(chromedp.MouseClickXY(at.X, at.Y))
}

func (b tab) fill(selector, text string) {
	b.site.t.Helper()
	b.click(selector)
	b.do(chromedp.Evaluate[chromedp.Void](`document.activeElement.select()`), protocol(input.InsertText, input.InsertTextParams{Text: text}))
}

// sees waits until the visible text of some element that matches holds the words.
func (b tab) sees(selector, words string) {
	b.site.t.Helper()
	until[bool](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.innerText.includes(%q))`, selector, words))
}
