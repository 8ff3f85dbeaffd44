package brief_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/sutradhar/sutradhar/internal/brief"
)

func TestAVerdictCountsOnlyBeforeTheDeadline(t *testing.T) {
	t.Parallel()
	p := brief.Proposal{Round: 1, MaxRounds: 3, ExpiresAt: time.Date(2027, 1, 5, 9, 0, 0, 0, time.UTC)}
	for _, kind := range []brief.Kind{brief.Approve, brief.Reject, brief.Veto, brief.Revise} {
		v := brief.Verdict{Kind: kind, Note: "A note"}
		assert.NoError(t, p.Admit(v, p.ExpiresAt.Add(-time.Nanosecond)), kind)
		assert.ErrorContains(t, p.Admit(v, p.ExpiresAt), "expired", kind)
	}
}
