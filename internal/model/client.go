package model

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/sashabaranov/go-openai"

	"github.com/sutradhar/sutradhar/internal/spend"
)

// Client sends requests and accounts for them. It makes one attempt a call:
// retrying belongs to the activity's retry policy.
type Client struct {
	db    *pgxpool.Pool
	month spend.Cap
	zone  *time.Location
	http  *http.Client
}

// NewClient returns a client whose calls all count against the monthly cap.
func NewClient(db *pgxpool.Pool, month spend.Cap, zone *time.Location) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 64
	return &Client{db: db, month: month, zone: zone, http: &http.Client{
		Transport: transport,
		// A redirect could carry the key to another host.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Bill says whom a request is charged to.
type Bill struct {
	// Key is the request's place in its workflow. A chat reply that was already
	// bought under the key is returned again instead of being bought twice.
	Key      string
	JobID    string
	Agent    string
	Accounts []spend.Account // besides the month's, narrowest first

	incidental bool
}

// receipt is what one request used and, if it is worth keeping, what it returned.
type receipt struct {
	used spend.Amount // zero when the server reported nothing
	save json.RawMessage
}

// buy reserves bound, calls send, and settles.
func (c *Client) buy(ctx context.Context, s Settings, bill Bill, bound spend.Amount, maxBody int64,
	send func(context.Context, *openai.Client) (receipt, error),
) error {
	accounts := append(slices.Clip(bill.Accounts), spend.Month(time.Now().In(c.zone), c.month))
	reservation, err := spend.Reserve(ctx, c.db, spend.Attempt{
		Key: bill.Key, JobID: bill.JobID, Agent: bill.Agent, Model: s.Name,
		Accounts: accounts, Bound: bound, Timeout: s.timeout(), Incidental: bill.incidental,
	})
	if err != nil {
		return err
	}

	wire := &exchange{http: c.http, maxBody: maxBody}
	sendCtx, cancel := context.WithTimeout(ctx, s.timeout())
	defer cancel()
	got, sendErr := send(sendCtx, wire.client(s))
	if got.used == (spend.Amount{}) && !wire.refused {
		got.used = bound
	}

	if err := settle(ctx, c.db, reservation, got); err != nil {
		return err
	}
	if sendErr != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return explain(s, wire, sendErr)
}

const (
	settleTimeout = 30 * time.Second
	settlePause   = 250 * time.Millisecond
)

// settle outlasts a cancellation and a database restart, because a reply that is
// lost here has to be bought again.
func settle(ctx context.Context, db *pgxpool.Pool, r spend.Reservation, got receipt) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleTimeout)
	defer cancel()
	for {
		err := r.Settle(ctx, db, got.used, got.save)
		if err == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(settlePause)
	}
}

// exchange carries one HTTP request, and notes what the SDK does not pass on.
type exchange struct {
	http       *http.Client
	maxBody    int64
	status     int
	retryAfter string
	refused    bool // the server did no work, so nothing was spent
}

func (e *exchange) client(s Settings) *openai.Client {
	cfg := openai.DefaultConfig(string(s.APIKey))
	if s.AzureAPIVersion != "" {
		cfg = openai.DefaultAzureConfig(string(s.APIKey), s.URL())
		cfg.APIVersion = s.AzureAPIVersion
		cfg.AzureModelMapperFunc = func(name string) string { return name }
	}
	cfg.BaseURL = s.URL()
	cfg.HTTPClient = e
	return openai.NewClientWithConfig(cfg)
}

// Do implements openai.HTTPDoer.
func (e *exchange) Do(req *http.Request) (*http.Response, error) {
	resp, err := e.http.Do(req)
	if err != nil {
		e.refused = isDialError(err)
		return nil, err
	}
	e.status, e.retryAfter = resp.StatusCode, resp.Header.Get("Retry-After")
	e.refused = e.status >= 300 && e.status < 500 && e.status != http.StatusRequestTimeout
	resp.Body = http.MaxBytesReader(nil, resp.Body, e.maxBody)
	return resp, nil
}

func isTooLarge(err error) bool {
	_, ok := errors.AsType[*http.MaxBytesError](err)
	return ok
}
