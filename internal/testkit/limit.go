package testkit

import (
	"testing"
	"time"
)

// WithLimit runs a test of a real time limit. On a busy machine the limit can pass before
// the test has set its scene. The test then returns false, and is run with a longer one.
func WithLimit(t testing.TB, limit time.Duration, test func(limit time.Duration) (inTime bool)) {
	t.Helper()
	const longest = 80 * time.Second
	for ; !test(limit); limit *= 4 {
		if 4*limit > longest {
			t.Fatalf("the scene was not set even within %s", limit)
		}
		t.Logf("the scene was not set within %s", limit)
	}
}
