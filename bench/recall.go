package main

import (
	"cmp"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/consolidate"
	"github.com/sutradhar/sutradhar/internal/search"
)

// recall times the recall of lessons among 10,000 active ones, without the embedding call.
func (b *bench) recall() {
	p := b.install("lessons", 10, sampled)
	defer p.open()()
	ref := catalog.Builtin()
	taxonomy, embedder := ref.Taxonomy, search.Lexical(ref.Taxonomy)
	check(pgx.BeginFunc(b.ctx, p.DB, func(tx pgx.Tx) error {
		must(tx.Exec(b.ctx, `SET LOCAL sutradhar.writer = 'consolidation'`))
		_, err := tx.Exec(b.ctx, `
			INSERT INTO lessons (`+memory.Columns+`)
			SELECT 'les-' || i, i, 'active', 'note', o[1 + i % cardinality(o)], l[1 + i % cardinality(l)], '', '', 'avoid', '', '',
				'Cards about ' || t[1 + i % cardinality(t)] || ' read badly, as in batch ' || i, '', 0.8, 0, 3, false, false, NULL, NULL, NULL, '', '{}', '{}'
			FROM generate_series(1, 10000) i, (SELECT $1::text[] o, $2::text[] l, $3::text[] t) ids
			ON CONFLICT DO NOTHING`,
			taxonomy.IDs(catalog.AxisOccasion), taxonomy.IDs(catalog.AxisLocale), taxonomy.IDs(catalog.AxisTheme))
		return err
	}))
	check(consolidate.Writer{DB: p.DB}.Embed(b.ctx, embedder))
	must(p.DB.Exec(b.ctx, `VACUUM ANALYZE lessons`))

	query := memory.Query{Text: "What should we make for the family at Pongal?", Space: embedder.Space(), AsOf: p.Config.Today()}
	query.Vector = must(embedder.Embed(b.ctx, []string{query.Text}))[0]
	heading("Lesson recall among 10,000", "Scope", "Time")
	for _, query.Scope = range []catalog.Filter{{Occasions: []string{"pongal"}}, {Locales: []string{"ta"}}, {}} {
		row(cmp.Or(agent.Describe(query.Scope), "all"), measure(200, 1, func(int) {
			if len(must(memory.Recall(b.ctx, p.DB, ref, p.Config.Learning, query))) == 0 {
				panic("nothing was recalled")
			}
		}))
	}
}
