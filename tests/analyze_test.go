package tests

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/starter"
)

func TestAFailingScriptHasOneCodeOnEverySurface(t *testing.T) {
	t.Parallel()
	s := newIdleWorld(t, "").serve()
	for _, source := range []string{`export default async () => { throw 1 }`, `export default (`, `export default (c) => c.cells({by: 5})`} {
		out := s.cli("analyze", "--json", "--script", s.write("bad.ts", source))
		assert.Equal(t, 1, out.exit, source)
		assert.Equal(t, fault.ScriptFailed, answer{body: out.stdout}.code(), source)
		body, err := json.Marshal(map[string]string{"script": source})
		require.NoError(t, err)
		assert.Equal(t, fault.ScriptFailed, s.send("POST /api/analyze", string(body)).code(), source)
	}
}

func TestACellsOwnValuesSelectExactlyItsAssets(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "")
	w.load(ingest.Assets, "id,title,occasion,locale,deity\na,Lamps,diwali,hi,lakshmi\nb,Sweets,diwali,hi,\nc,Rangoli,diwali,hi,\n")
	w.load(ingest.Signals, "asset_id,date,shares\na,2026-01-01,1\nb,2026-01-01,10\nc,2026-01-01,100\n")
	result, err := w.Analyze(w.ctx, starter.Where{}, `export default async function (catalog: Catalog) {
		const found = {};
		for (const { deity } of await catalog.cells({ by: ["deity"] })) {
			const [[cell], [total], assets] = await Promise.all([catalog.cells({ deity }), catalog.signals({ deity }), catalog.assets({ deity })]);
			found[deity] = [cell.assets, total.shares, assets.map((a) => a.id).join()];
		}
		return found;
	}`)
	require.NoError(t, err)
	assert.JSONEq(t, `{"": [2, 110, "b,c"], "lakshmi": [1, 1, "a"]}`, string(result))
}
