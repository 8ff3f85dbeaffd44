package tests

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/brief"
)

var (
	pageAssets = flag.Int("page-assets", 1_000_000, "assets in BenchmarkPages")
	pageRuns   = flag.Int("page-runs", 10_000, "runs in BenchmarkPages")
	pageSearch = flag.Bool("page-search", false, "in BenchmarkPages, also build the search index and time the search page")
)

// BenchmarkPages times whole requests for the console's pages, over loopback, one at a time.
func BenchmarkPages(b *testing.B) {
	s := newWorld(b, "agents: {indexer: {autonomy: manual}}").serve()
	require.NoError(b, s.LoadSample(s.ctx, *pageAssets))
	pattern := s.ended(s.decide(s.ask("Commission 12 Pongal cards in Tamil").ID, brief.Verdict{Kind: brief.Approve}).ID)
	s.copyRun(pattern.ID, *pageRuns)
	waiting := s.ask("Commission 24 Diwali cards in Hindi")
	var asset string
	require.NoError(b, s.DB.QueryRow(s.ctx, `SELECT max(id) FROM assets`).Scan(&asset))
	pages := [][2]string{
		{"inbox", "/"}, {"runs", "/runs"}, {"failed-runs", "/runs?status=failed"}, {"run", "/runs/" + waiting.ID}, {"coverage", "/coverage"},
		{"cell", "/coverage/cell?occasion=diwali&locale=hi"}, {"calendar", "/calendar"}, {"roadmap", "/roadmap"}, {"briefs", "/briefs"},
		{"brief", "/briefs/" + pattern.Briefs[0].ID}, {"cards", "/cards"}, {"asset", "/asset?id=" + asset}, {"review", "/review"},
		{"lessons", "/lessons"}, {"jobs", "/jobs"}, {"agents", "/agents"}, {"stats", "/stats"},
	}
	if *pageSearch {
		require.NoError(b, s.Index(s.ctx))
		pages = append(pages, [2]string{"search", "/search?q=lakshmi+prosperity"})
	}
	s.stopWorker()
	s.exec(`VACUUM ANALYZE`)

	for _, page := range pages {
		b.Run(page[0], func(b *testing.B) {
			const perToken = 500 // requests, which is within a token's rate limit
			var took []time.Duration
			for b.Loop() {
				if len(took)%perToken == 0 {
					var err error
					_, s.token, err = access.Create(s.ctx, s.DB, fmt.Sprint("reader ", time.Now().UnixNano()), access.Approver)
					require.NoError(b, err)
				}
				start := time.Now()
				a := s.send("GET "+page[1], "")
				took = append(took, time.Since(start))
				require.Equal(b, http.StatusOK, a.status, a.body)
			}
			slices.Sort(took)
			b.ReportMetric(took[len(took)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

// copyRun stores copies of a finished run, spread over the last 30 days, each with its
// events, evidence, verdict and briefs, and with three model calls. One in a hundred keeps its briefs open.
func (w *world) copyRun(id string, copies int) {
	const day = `now() - n * interval '30 days' / $2::int`
	for _, table := range []struct{ name, key, changes string }{
		{"jobs", "id", `'id', id || '-' || n, 'subject', id || '-' || n, 'created_at', ` + day},
		{"events", "run_id", `'run_id', run_id || '-' || n`},
		{"evidence", "run_id", `'run_id', run_id || '-' || n`},
		{"proposals", "run_id", `'run_id', run_id || '-' || n, 'document', document || jsonb_build_object('run_id', run_id || '-' || n)`},
		{"verdicts", "run_id", `'run_id', run_id || '-' || n`},
		{"briefs", "run_id", `'run_id', run_id || '-' || n, 'id', id || '-' || n, 'created_at', ` + day + `, 'status', CASE n % 100 WHEN 0 THEN 'approved' ELSE 'done' END`},
	} {
		w.exec(fmt.Sprintf(`INSERT INTO %[1]s SELECT copy.* FROM %[1]s t, generate_series(1, $2::int) n,
			jsonb_populate_record(t, jsonb_build_object(%[3]s)) copy WHERE t.%[2]s = $1`, table.name, table.key, table.changes), id, copies)
	}
	w.exec(`INSERT INTO runs (id, request, setup, outcome) SELECT id || '-' || n, request, setup, outcome FROM runs, generate_series(1, $2::int) n WHERE id = $1`, id, copies)
	w.exec(`INSERT INTO model_calls (key, job_id, agent, model, accounts, input_tokens, output_tokens, micros, started_at)
		SELECT n || '/' || turn, $1 || '-' || n, 'chief', 'none', '{}', 2000, 200, 500, `+day+` FROM generate_series(1, $2::int) n, generate_series(1, 3) turn`, id, copies)
}
