package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
	"github.com/sutradhar/sutradhar/starter"
)

func (a *app) viewCommands() []*cobra.Command {
	return []*cobra.Command{a.viewCommand(), a.gapsCommand(), a.calendarCommand(), a.searchCommand(), a.analyzeCommand(), a.refreshCommand()}
}

const emptyCatalog = "No cards there. `sutradhar import assets FILE` adds some."

func viewAge(lang words.Language, s view.Stamp) string {
	text := lang.Say("footer.view", s.Version, time.Duration(s.AgeSeconds)*time.Second)
	if s.Behind {
		text = lang.Say("footer.behind", text, time.Duration(s.LagSeconds)*time.Second)
	}
	return text
}

// viewText is how some figures from the view read as text.
type viewText struct {
	table  func(*catalog.Taxonomy) *tool.Table
	empty  string // what to say when the table has no rows
	stamp  view.Stamp
	noDate []string
}

// emitView prints value as JSON, or its table and then how current that is.
func (a *app) emitView(ctx context.Context, s *session, value any, text viewText) error {
	t, err := s.Taxonomy(ctx)
	if err != nil {
		return err
	}
	return a.emit(value, func() {
		table := text.table(t)
		a.list(table.Header(words.English), table.Rows, text.empty)
		if len(text.noDate) > 0 {
			a.printf("The calendar has no coming date for %s; add dates with `sutradhar import calendar`.", strings.Join(text.noDate, ", "))
		}
		a.printf("From %s.", viewAge(words.English, text.stamp))
	})
}

func (a *app) viewCommand() *cobra.Command {
	var where starter.Where
	var by []string
	var period catalog.Period
	var tiers bool
	cmd := &cobra.Command{
		Use:     "view",
		Short:   "Count cards and shares by any axes",
		Example: "  sutradhar view --by theme --occasion diwali --locale hindi --since 2026-10-01",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			v, err := s.View(ctx, where, by, period)
			if err != nil {
				return err
			}
			return a.emitView(ctx, s, v, viewText{stamp: v.Stamp, empty: emptyCatalog, table: func(t *catalog.Taxonomy) *tool.Table {
				return tool.RowTable(t, words.English, v.Cells, v.By, tiers)
			}})
		}),
	}
	whereFlags(cmd, &where)
	cmd.Flags().StringSliceVar(&by, "by", []string{"occasion", "locale"}, "`axes` to count by: occasion, locale, deity, theme")
	completeFlag(cmd, "by", "occasion", "locale", "deity", "theme")
	cmd.Flags().BoolVar(&tiers, "tiers", false, "show Judge tiers and expired cards in place of shares")
	dateFlag(cmd, &period.Since, "since", "count shares from this day")
	dateFlag(cmd, &period.Until, "until", "count shares up to this day")
	return cmd
}

func (a *app) gapsCommand() *cobra.Command {
	var where starter.Where
	var all bool
	cmd := &cobra.Command{
		Use:     "gaps",
		Short:   "Rank what is missing or thin",
		Example: "  sutradhar gaps --locale ta",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			g, err := s.Gaps(ctx, where, all)
			if err != nil {
				return err
			}
			const shown = 25
			if len(g.Gaps) > shown && !all && !a.json {
				defer a.note("These are the first %d of %d; --all lists them all.", shown, len(g.Gaps))
				g.Gaps = g.Gaps[:shown]
			}
			return a.emitView(ctx, s, g, viewText{stamp: g.Stamp, noDate: g.NoDate, empty: "No gaps there.", table: func(t *catalog.Taxonomy) *tool.Table {
				return tool.GapTable(t, words.English, g.Gaps)
			}})
		}),
	}
	whereFlags(cmd, &where)
	cmd.Flags().BoolVar(&all, "all", false, "list every entry, covered ones too")
	return cmd
}

func (a *app) calendarCommand() *cobra.Command {
	var where starter.Where
	var days int
	cmd := &cobra.Command{
		Use:     "calendar",
		Short:   "List the coming festivals, with when to start and how ready you are",
		Example: "  sutradhar calendar --days 120",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			cal, err := s.Calendar(ctx, where, days)
			if err != nil {
				return err
			}
			const empty = "No festival in those days; try a larger --days."
			return a.emitView(ctx, s, cal, viewText{stamp: cal.Stamp, noDate: cal.NoDate, empty: empty, table: func(t *catalog.Taxonomy) *tool.Table {
				return tool.EventTable(t, words.English, cal.Events)
			}})
		}),
	}
	whereFlags(cmd, &where)
	cmd.Flags().IntVar(&days, "days", 90, "how far ahead to look")
	return cmd
}

func (a *app) refreshCommand() *cobra.Command {
	var full bool
	cmd := &cobra.Command{
		Use:     "refresh",
		Short:   "Bring the view and the search index up to date now",
		Example: "  sutradhar refresh --full",
		Args:    cobra.NoArgs,
		RunE: a.writing(func(ctx context.Context, s *session, _ []string) error {
			stamp, err := s.Refresh(ctx, full)
			if err != nil {
				return err
			}
			a.note("The view is current. Updating the search index…")
			if err := s.Index(ctx); err != nil {
				return err
			}
			return a.emit(stamp, func() { a.printf("Up to date: %s.", viewAge(words.English, stamp)) })
		}),
	}
	cmd.Flags().BoolVar(&full, "full", false, "count every cell again, not just those that changed")
	return cmd
}
