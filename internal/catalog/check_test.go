package catalog

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBuiltinPassesTheChecksOfAUsersFile(t *testing.T) {
	t.Parallel()
	l, err := parseLayer(builtinTaxonomy)
	require.NoError(t, err)
	require.NoError(t, l.check(Builtin().Taxonomy))

	_, changes, err := l.over(Builtin().Taxonomy)
	require.NoError(t, err)
	require.Zero(t, changes.Added+changes.Updated)
}

// BenchmarkColdStart is what every command pays before it can use the taxonomy.
func BenchmarkColdStart(b *testing.B) {
	for b.Loop() {
		readBuiltin()
	}
}
