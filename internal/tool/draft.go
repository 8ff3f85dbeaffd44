package tool

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/view"
)

func (b *Box) draft(ctx context.Context, req Request, out *Output) error {
	return b.Desk.Read(ctx, req.Task.Setup.AsOf, func(tx pgx.Tx, board view.Board) error {
		advisor, err := memory.LoadAdvisor(ctx, tx, b.Config.Learning, board.Today)
		if err != nil {
			return err
		}
		var rollups []memory.Rollup
		for row := range board.View.Cells() {
			rollups = append(rollups, memory.Rollup{Cell: row.Cell, Assets: row.Assets, Impressions: row.Impressions, Shares: row.RatedShares})
		}
		plan := b.Config.Gate.Draft(board, advisor.WithRollups(rollups), OrderOf(req.Task.Setup, req.scope))
		out.Plan, out.Covers = &plan, agent.Over(agent.NeedDrafts, req.scope.Occasions)

		for _, reason := range plan.Refused {
			out.printf("refused: %s", reason)
		}
		if len(plan.Drafts) == 0 {
			out.printf("There is nothing to draft.")
		}
		for _, lesson := range plan.Lessons {
			out.keep(brief.LessonEvidenceID(lesson), lesson.Text, lesson)
		}
		for _, g := range plan.Gaps {
			out.cite(g.EvidenceID(), gapText(g), g)
			o, _ := board.Taxonomy.Occasion(g.Occasion)
			if req.Manifest.Adapter != agent.Rules && !strings.Contains(out.Text, "tone of "+o.ID+":") {
				out.printf("tone of %s: %s Avoid: %s", o.ID, o.Tone, strings.Join(o.Avoid, "; "))
			}
		}
		for i, d := range plan.Drafts {
			row := plan.Cells[i]
			out.printf("draft %d: %s", i+1, d.Title(board.Taxonomy))
			out.cite(view.EvidenceID(view.Selection{}, d.Cell, catalog.Axes, catalog.Period{}), rowText(row, false), row)
			if row.Assets > 0 && req.Manifest.Adapter != agent.Rules {
				if err := printExisting(ctx, tx, d.Cell, out); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// printExisting shows a few of a cell's cards, so that a new direction can differ from them.
func printExisting(ctx context.Context, q postgres.Querier, c catalog.Cell, out *Output) error {
	titles, err := postgres.Column[string](ctx, q, `
		SELECT left(coalesce(nullif(title, ''), text), 200) FROM assets
		WHERE (occasion, locale, deity, theme) = ($1, $2, $3, $4) AND status = 'published' LIMIT 2`,
		c.Occasion, c.Locale, c.Deity, c.Theme)
	for i, title := range titles {
		titles[i] = fmt.Sprintf("%q", oneLine(title, 24))
	}
	out.printf("already has: %s", strings.Join(titles, ", "))
	return err
}
