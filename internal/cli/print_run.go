package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/words"
)

func (a *app) printRun(ctx context.Context, s *session, r run.Run) error {
	if a.json {
		return a.emit(r, nil)
	}
	t, err := s.Taxonomy(ctx)
	if err != nil {
		return err
	}
	lang := words.For(r.Language)
	if a.verbose {
		a.printf("%s\n", r.Question)
	}
	if r.Answer != "" {
		a.printf("%s\n", r.Answer)
	}
	if len(r.Briefs) > 0 {
		a.figures(lang, briefTable(t, lang, r.Briefs))
		a.printf("")
	} else if r.Table != nil {
		a.figures(lang, r.Table)
		a.printf("")
	}
	for i := 0; a.verbose && i < len(r.Briefs); i++ {
		a.printf("%s\nEvidence: %s\n", r.Briefs[i].Handoff(t), strings.Join(r.Briefs[i].Evidence, ", "))
	}
	a.printSummary(lang, r)
	for _, d := range r.Verdicts {
		a.printf("%s", strings.TrimSpace(lang.Say("footer.verdict", lang.Stop(string(d.Kind)), d.By, s.clock(d.DecidedAt), d.Digest, d.Note)))
	}
	if a.verbose && r.Error != "" {
		a.printf("Error: %s", r.Error)
	}
	a.printf("%s", footer(lang, r))
	if g := r.Gate; g != nil {
		a.printf("\n%s %s", lang.Say("reason."+string(g.Reason)), lang.Say("ui.gate.expires", s.clock(g.ExpiresAt)))
		if p := g.Production; p != nil {
			a.printf("%s", lang.Say("footer.production", p.Tokens, fmt.Sprintf("%.2f", p.Cost)))
		}
		if !a.verbose && len(r.Briefs) > 0 {
			a.printf("  %s show %s", a.command(), r.ID)
		}
		a.printf("  %s approve %s --digest %s\n  %s reject %s --note '…'", a.command(), r.ID, g.Digest, a.command(), r.ID)
	}
	return nil
}

func briefTable(t *catalog.Taxonomy, lang words.Language, briefs []brief.Brief) *tool.Table {
	table := &tool.Table{Columns: []string{"id", "assets", "occasion", "locale", "deity", "theme", "due", "state"}}
	for _, b := range briefs {
		row := []string{b.ID, strconv.Itoa(b.Count)}
		for _, axis := range catalog.Axes {
			row = append(row, tool.Label(t, lang, b.Cell, axis))
		}
		table.Rows = append(table.Rows, append(row, b.DueDate.String(), lang.Say("ui.state."+string(b.Status))))
	}
	return table
}

func (a *app) printSummary(lang words.Language, r run.Run) {
	for _, section := range r.Sections() {
		if title := lang.Say("summary." + section.Key); len(section.Lines) == 1 {
			a.printf("%s: %s", title, section.Lines[0])
		} else {
			a.printf("%s:\n  %s", title, strings.Join(section.Lines, "\n  "))
		}
	}
}

// footer says where an answer came from and what it cost.
func footer(lang words.Language, r run.Run) string {
	parts := []string{r.ID, lang.Say("status." + string(r.Status))}
	if r.Status.Ended() && r.StopReason != agent.Answered && string(r.StopReason) != string(r.Status) {
		parts[1] += " (" + lang.Stop(string(r.StopReason)) + ")"
	}
	if r.Adapter != "" {
		parts = append(parts, strings.TrimSpace(string(r.Adapter)+" "+r.Model))
	}
	if r.StopReason != "" && r.Answer != "" {
		parts = append(parts, lang.Say("footer.confidence", fmt.Sprintf("%.2f", r.Confidence)))
	}
	if r.View != nil {
		parts = append(parts, viewAge(lang, *r.View))
	}
	if u := r.Usage; u.ModelCalls > 0 {
		parts = append(parts, lang.Say("footer.usage", u.ModelCalls, u.InputTokens+u.OutputTokens))
	}
	return strings.Join(parts, " · ")
}
