package sandbox_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/testkit"
)

// BenchmarkScripts runs an empty script, and analyses of 200,000 assets with a million signals.
func BenchmarkScripts(b *testing.B) {
	db := testkit.DB(b)
	_, err := db.Exec(b.Context(), `
		INSERT INTO assets (id, occasion, locale, theme, created_at)
		SELECT i, i % 41, i % 11, i % 12, '2026-01-01'::date + i % 300 FROM generate_series(1, 200000) i;
		INSERT INTO signals (asset_id, date, shares, impressions)
		SELECT id, created_at + 7 * week, abs(hashtext(id) % 50) / week, 1000 FROM assets, generate_series(1, 5) week;
		ANALYZE`)
	require.NoError(b, err)
	box, api := sandbox.New(sandbox.DefaultSettings()), sandbox.Catalog(sandbox.Source{DB: db})
	lift, _ := sandbox.Bundled("theme-lift")
	decay, _ := sandbox.Bundled("freshness-decay")
	for _, c := range []struct{ name, source string }{
		{"empty", script(`return 0`)},
		{"first-assets", script(`return catalog.assets({limit: 10})`)},
		{"top-assets", script(`return catalog.assets({order: "rate", limit: 10})`)},
		{"theme-lift", lift},
		{"freshness-decay", decay},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, err := box.Run(b.Context(), c.source, api, nil)
				require.NoError(b, err)
			}
		})
	}
}
