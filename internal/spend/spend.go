// Package spend holds model use to its caps. Each attempt reserves an upper bound
// before it is sent and settles to the reported usage after, so a cap holds across
// parallel agents, retries and crashes.
package spend

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Cap limits model use. A zero field sets no limit of that kind.
type Cap struct {
	Calls  int64   `koanf:"calls" json:"calls"`
	Tokens int64   `koanf:"tokens" json:"tokens"`
	Cost   float64 `koanf:"cost" json:"cost"`
}

// Account is everything that counts against one cap.
type Account struct {
	ID      string `json:"id"`
	Cap     Cap    `json:"cap"`
	Setting string `json:"-"` // that holds the cap, if it is not under `budget`
}

// Month returns the account of the month in which now falls.
func Month(now time.Time, limit Cap) Account {
	return Account{ID: "month " + now.Format("2006-01"), Cap: limit}
}

// Amount is the size of one attempt.
type Amount struct {
	Input, Output int64
	Cost          float64
}

func (a Amount) tokens() int64 { return a.Input + a.Output }

func micros(cost float64) int64 { return int64(math.Ceil(min(cost, 1e12) * 1e6)) }

// Attempt is a request that is about to be sent.
type Attempt struct {
	Key        string // the same for every attempt at one request
	JobID      string
	Agent      string
	Model      string
	Accounts   []Account // narrowest first: rows are locked in this order
	Bound      Amount    // the most that it can use
	Timeout    time.Duration
	Incidental bool // it counts in tokens and cost, but not as a call: an embedding
}

// ExhaustedError says that an attempt can never fit under a cap.
type ExhaustedError struct{ Account Account }

func (e *ExhaustedError) Error() string {
	return fmt.Sprintf("the model budget of %s is used up; raise it under `%s` in the settings", e.Account.ID, cmp.Or(e.Account.Setting, "budget"))
}

// Reservation is an attempt's claim on its accounts.
type Reservation struct {
	id      int64
	attempt Attempt
}

const waitForSettlement = 50 * time.Millisecond

// Reserve claims the attempt's bound on all of its accounts or on none. While only
// other attempts' unsettled reservations are in the way, it waits for them.
func Reserve(ctx context.Context, pool *pgxpool.Pool, a Attempt) (Reservation, error) {
	for {
		r, err := reserve(ctx, pool, a)
		full, isFull := errors.AsType[*ExhaustedError](err)
		if err == nil {
			return r, nil
		}
		if !isFull {
			return r, cmp.Or(ctx.Err(), err) // a cancellation can show as a closed connection
		}
		if fits, err := mayFit(ctx, pool, a, full.Account); err != nil {
			return r, cmp.Or(ctx.Err(), err)
		} else if !fits {
			return r, full
		}
		select {
		case <-ctx.Done():
			return r, ctx.Err()
		case <-time.After(waitForSettlement):
		}
	}
}

// fitsCap is true of a row whose calls, tokens and micros have room for one more
// attempt of $2 tokens, $3 micros and $7 calls under the cap in $4, $5 and $6.
const fitsCap = `($4::bigint = 0 OR calls + $7 <= $4) AND ($5::bigint = 0 OR tokens + $2 <= $5) AND ($6::bigint = 0 OR micros + $3 <= $6)`

func (a Attempt) args(account Account) []any {
	limit := account.Cap
	return []any{account.ID, a.Bound.tokens(), micros(a.Bound.Cost), limit.Calls, limit.Tokens, micros(limit.Cost), a.calls()}
}

func (a Attempt) calls() int {
	if a.Incidental {
		return 0
	}
	return 1
}

func reserve(ctx context.Context, pool *pgxpool.Pool, a Attempt) (Reservation, error) {
	r := Reservation{attempt: a}
	ids := make([]string, len(a.Accounts))
	batch := &pgx.Batch{}
	var full error
	for i, account := range a.Accounts {
		ids[i] = account.ID
		batch.Queue(`INSERT INTO accounts (id) VALUES ($1) ON CONFLICT DO NOTHING`, account.ID)
		batch.Queue(`
			WITH charged AS (
				UPDATE accounts SET calls = calls + $7, tokens = tokens + $2, micros = micros + $3
				WHERE id = $1 AND `+fitsCap+` RETURNING id)
			SELECT EXISTS (SELECT FROM charged)`, a.args(account)...).
			QueryRow(func(row pgx.Row) error {
				var charged bool
				err := row.Scan(&charged)
				if !charged {
					full = &ExhaustedError{Account: account}
				}
				return err
			})
	}
	batch.Queue(`
		INSERT INTO model_calls (key, job_id, agent, model, accounts, input_tokens, output_tokens, micros, open_until, calls)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, clock_timestamp() + $9, $10) RETURNING id`,
		a.Key, a.JobID, a.Agent, a.Model, ids, a.Bound.Input, a.Bound.Output, micros(a.Bound.Cost), a.Timeout, a.calls()).
		QueryRow(func(row pgx.Row) error { return row.Scan(&r.id) })

	err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if err := tx.SendBatch(ctx, batch).Close(); err != nil {
			return err
		}
		return full
	})
	return r, err
}

// mayFit reports whether the attempt would fit if every attempt still in flight
// settled to nothing. An earlier attempt with the same key died and never will.
func mayFit(ctx context.Context, q postgres.Querier, a Attempt, account Account) (fits bool, err error) {
	err = q.QueryRow(ctx, `
		SELECT `+fitsCap+` FROM (
			SELECT coalesce(a.calls, 0) AS calls,
			       coalesce(a.tokens, 0) - open.tokens AS tokens, coalesce(a.micros, 0) - open.micros AS micros
			FROM (SELECT coalesce(sum(input_tokens + output_tokens), 0)::bigint AS tokens, coalesce(sum(micros), 0)::bigint AS micros
			      FROM model_calls WHERE open_until > clock_timestamp() AND $1 = ANY (accounts) AND key <> $8) open
			LEFT JOIN accounts a ON a.id = $1) settled`, append(a.args(account), a.Key)...).Scan(&fits)
	return fits, err
}

// Settle ends the attempt at what it used, and saves its reply, if it has one, in
// the same transaction.
func (r Reservation) Settle(ctx context.Context, q postgres.Querier, used Amount, reply json.RawMessage) error {
	batch := &pgx.Batch{}
	bound := r.attempt.Bound
	for _, account := range r.attempt.Accounts {
		batch.Queue(`
			UPDATE accounts SET tokens = tokens + $2, micros = micros + $3
			WHERE id = $1 AND EXISTS (SELECT FROM model_calls WHERE id = $4 AND open_until IS NOT NULL)`,
			account.ID, used.tokens()-bound.tokens(), micros(used.Cost)-micros(bound.Cost), r.id)
	}
	batch.Queue(`
		UPDATE model_calls SET input_tokens = $2, output_tokens = $3, micros = $4, reply = $5, open_until = NULL
		WHERE id = $1`, r.id, used.Input, used.Output, micros(used.Cost), reply)
	return q.SendBatch(ctx, batch).Close()
}

// SavedReply returns the reply that an earlier attempt with this key bought, or nil.
func SavedReply(ctx context.Context, q postgres.Querier, key string) (reply json.RawMessage, err error) {
	err = q.QueryRow(ctx, `SELECT (SELECT reply FROM model_calls WHERE key = $1 AND reply IS NOT NULL ORDER BY id LIMIT 1)`, key).Scan(&reply)
	return reply, err
}
