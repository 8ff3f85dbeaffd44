package model

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/sashabaranov/go-openai"

	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Error is a request that brought no reply. Its message never holds the key.
type Error struct {
	Message    string
	Permanent  bool          // another attempt would fail the same way
	RetryAfter time.Duration // how long the server asked us to wait
}

func (e *Error) Error() string { return e.Message }

const (
	maxRetryAfter = time.Minute
	maxDetail     = 300
)

// explain turns a failed request into an Error that says what to change.
func explain(s Settings, wire *exchange, err error) error {
	if err == nil {
		return nil
	}
	detail, outOfQuota := err.Error(), false
	if api, ok := errors.AsType[*openai.APIError](err); ok {
		detail = api.Message
		outOfQuota = api.Type == "insufficient_quota" || api.Code == "insufficient_quota"
	}

	e := &Error{Permanent: true}
	var problem string
	switch status := wire.status; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		// Servers quote part of a bad key, so their words are left out.
		problem, detail = "refused the key; set a valid api_key for it (SUTRADHAR_MODEL_API_KEY for the chat model)", http.StatusText(status)
	case outOfQuota || status == http.StatusPaymentRequired:
		problem = "has no quota left; add credit with the provider or use another key"
	case status == http.StatusNotFound:
		problem = "was not found; check its name and base_url, which usually ends in /v1 (SUTRADHAR_MODEL_NAME and SUTRADHAR_MODEL_BASE_URL for the chat model)"
	case status == http.StatusTooManyRequests:
		problem, e.Permanent = "is rate limited; try again later", false
	case wire.refused && status != 0:
		problem = fmt.Sprintf("refused the request with status %d; check its name, base_url and settings", status)
	case errors.Is(err, context.DeadlineExceeded):
		problem, e.Permanent = fmt.Sprintf("did not answer within %s; raise its timeout if it is slow", s.timeout()), false
	default:
		problem, e.Permanent = "is unavailable; check that the server is running", false
	}
	e.RetryAfter = min(retryAfter(wire.retryAfter), maxRetryAfter)
	e.Message = fmt.Sprintf("model %s at %s %s (%.*s)", s.Name, s.URL(), problem, maxDetail, s.scrub(detail))
	return e
}

// scrub makes a server's text safe to store and show.
func (s Settings) scrub(text string) string {
	const shortestKey = 8 // local servers take placeholders such as "x", which occur in any text
	if len(s.APIKey) >= shortestKey {
		text = strings.ReplaceAll(text, string(s.APIKey), mask)
	}
	return postgres.Text(text)
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, maxRetryAfter.Seconds()) * float64(time.Second))
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(time.Until(at), 0)
	}
	return 0
}

func isDialError(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "dial"
}
