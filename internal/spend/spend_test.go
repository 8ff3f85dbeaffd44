package spend_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/spend"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

func attempt(key string, tokens int64, accounts ...spend.Account) spend.Attempt {
	return spend.Attempt{Key: key, JobID: "job", Accounts: accounts, Bound: spend.Amount{Input: tokens, Cost: float64(tokens) / 1e6}, Timeout: time.Hour}
}

var tenThousand = spend.Account{ID: "run", Cap: spend.Cap{Tokens: 10_000}}

func TestTheThirdOfThreeWaitsForTheOthersToSettle(t *testing.T) {
	t.Parallel()
	for used, fits := range map[int64]bool{4000: false, 1000: true} {
		ctx, db := t.Context(), testkit.DB(t)
		first, err := spend.Reserve(ctx, db, attempt("a", 4000, tenThousand))
		require.NoError(t, err)
		second, err := spend.Reserve(ctx, db, attempt("b", 4000, tenThousand))
		require.NoError(t, err)

		brief, cancel := context.WithTimeout(ctx, 150*time.Millisecond)
		_, err = spend.Reserve(brief, db, attempt("c", 4000, tenThousand))
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded, "it neither fits nor is refused yet")

		require.NoError(t, first.Settle(ctx, db, spend.Amount{Input: used}, nil))
		require.NoError(t, second.Settle(ctx, db, spend.Amount{Input: used}, nil))
		_, err = spend.Reserve(ctx, db, attempt("c", 4000, tenThousand))
		if fits {
			assert.NoError(t, err)
		} else {
			assert.ErrorAs(t, err, new(*spend.ExhaustedError))
		}
	}
}

func TestACrashedAttemptsReservationStands(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), testkit.DB(t)
	_, err := spend.Reserve(ctx, db, attempt("a", 6000, tenThousand))
	require.NoError(t, err)
	_, err = spend.Reserve(ctx, db, attempt("a", 6000, tenThousand))
	assert.ErrorAs(t, err, new(*spend.ExhaustedError), "its retry does not wait for it")
}

func TestARefusalByOneAccountChargesNone(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), testkit.DB(t)
	for _, month := range []spend.Cap{{Tokens: 100}, {Cost: 0.0001}} {
		_, err := spend.Reserve(ctx, db, attempt("a", 9000, tenThousand, spend.Month(time.Now(), month)))
		require.ErrorContains(t, err, "month")
	}
	_, err := spend.Reserve(ctx, db, attempt("a", 10_000, tenThousand))
	assert.NoError(t, err)
}

func TestRacingAttemptsNeverPassTheCap(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), testkit.DB(t)
	var spent atomic.Int64
	var racers sync.WaitGroup
	for seed := range uint64(8) {
		racers.Go(func() {
			for rng, n := rand.New(rand.NewPCG(seed, 0)), 0; ; n++ {
				bound := 200 + rng.Int64N(800)
				r, err := spend.Reserve(ctx, db, attempt(fmt.Sprint(seed, "/", n), bound, tenThousand))
				if err != nil {
					assert.ErrorAs(t, err, new(*spend.ExhaustedError))
					return
				}
				used := spend.Amount{Input: 1 + rng.Int64N(bound)}
				spent.Add(used.Input)
				assert.NoError(t, r.Settle(ctx, db, used, nil))
				assert.NoError(t, r.Settle(ctx, db, used, nil), "settling twice refunds once")
			}
		})
	}
	racers.Wait()
	assert.LessOrEqual(t, spent.Load(), int64(10_000))
	assert.Greater(t, spent.Load(), int64(9000))
	var charged int64
	require.NoError(t, db.QueryRow(ctx, `SELECT tokens FROM accounts`).Scan(&charged))
	assert.Equal(t, spent.Load(), charged)
}
