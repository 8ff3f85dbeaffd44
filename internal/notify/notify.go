// Package notify tells people, through a webhook, that something needs them.
package notify

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// Kind is what a notice is about.
type Kind string

// The kinds of notice.
const (
	ProposalWaits Kind = "proposal_waits"
	Reminder      Kind = "reminder"
	CardsWait     Kind = "cards_wait"
	StartDate     Kind = "start_date"
)

// Notice is the body of one request. Slack shows Text and ignores the rest.
type Notice struct {
	Text  string `json:"text"`
	Kind  Kind   `json:"event"`
	ID    string `json:"id"` // the same for each attempt at one notice
	RunID string `json:"run_id,omitempty"`
	Link  string `json:"link,omitempty"`
}

// The headers of a signed request.
const (
	TimestampHeader = "X-Sutradhar-Timestamp"
	SignatureHeader = "X-Sutradhar-Signature"
)

// Timeout bounds one attempt.
const Timeout = 5 * time.Second

// Webhook is a receiver of notices. Its URL is a credential, and is in no error.
type Webhook struct {
	URL    string
	Secret string // with none, requests are not signed
}

// inert keeps text from being a mention or a disguised link: Slack reads those in
// angle brackets, and servers that take its format read a bare @channel.
var inert = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@\u200b", "](", "]\u200b(")

// client follows no redirect, which would take a signed notice to another address.
var client = &http.Client{Timeout: Timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Send makes one attempt. An error that another might mend is a fault.Unavailable.
func (w Webhook) Send(ctx context.Context, n Notice) error {
	n.Text = strings.TrimSpace(inert.Replace(n.Text) + "\n" + n.Link)
	body, err := json.Marshal(n)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return fault.New(fault.Invalid, "webhook.url is not an address; correct it in the settings")
	}
	req.Header.Set("Content-Type", "application/json")
	if w.Secret != "" {
		now := strconv.FormatInt(time.Now().Unix(), 10)
		mac := hmac.New(sha256.New, []byte(w.Secret))
		fmt.Fprintf(mac, "%s.%s", now, body)
		req.Header.Set(TimestampHeader, now)
		req.Header.Set(SignatureHeader, fmt.Sprintf("v1=%x", mac.Sum(nil)))
	}

	// The client's errors quote the address and a reply may echo it, so neither is passed on.
	resp, err := client.Do(req)
	if errors.Is(err, context.DeadlineExceeded) {
		return fault.New(fault.Unavailable, "the webhook did not answer within %s; check its server", Timeout)
	} else if err != nil {
		return fault.New(fault.Unavailable, "the webhook could not be reached; check webhook.url, its server and its certificate")
	}
	_ = resp.Body.Close()
	switch status := resp.StatusCode; {
	case status < http.StatusMultipleChoices:
		return nil
	case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests, status == http.StatusRequestTimeout:
		return fault.New(fault.Unavailable, "the webhook answered with status %d; check its server", status)
	default:
		return fault.New(fault.Invalid, "the webhook refused the notice with status %d; check webhook.url and webhook.secret", status)
	}
}
