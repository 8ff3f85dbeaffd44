package cli

import (
	"context"
	"fmt"
	"strconv"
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

func viewAge(s view.Stamp) string {
	text := fmt.Sprintf("view %d, built %s ago", s.Version, time.Duration(s.AgeSeconds)*time.Second)
	if s.Behind {
		text += fmt.Sprintf(", %s behind the catalog (run `sutradhar refresh`)", time.Duration(s.LagSeconds)*time.Second)
	}
	return text
}

// printView prints figures from the view, or says that there are none, and then how current they are.
func (a *app) printView(t *tool.Table, empty string, stamp view.Stamp, noDate []string) {
	if len(t.Rows) == 0 {
		a.printf("%s", empty)
	} else {
		a.figures(words.English, t)
	}
	if len(noDate) > 0 {
		a.printf("The calendar has no coming date for %s; add dates with `sutradhar import calendar`.", strings.Join(noDate, ", "))
	}
	a.printf("From %s.", viewAge(stamp))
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
			if err != nil || a.json {
				return a.emitUnless(err, v)
			}
			t, err := s.Taxonomy(ctx)
			if err == nil {
				a.printView(tool.RowTable(t, words.English, v.Cells, v.By, tiers), emptyCatalog, v.Stamp, nil)
			}
			return err
		}),
	}
	whereFlags(cmd, &where)
	cmd.Flags().StringSliceVar(&by, "by", []string{"occasion", "locale"}, "`axes` to count by: occasion, locale, deity, theme")
	cmd.Flags().BoolVar(&tiers, "tiers", false, "show Judge tiers and expired cards in place of shares")
	dateFlag(cmd, &period.Since, "since", "count shares from this day")
	dateFlag(cmd, &period.Until, "until", "count shares up to this day")
	return cmd
}

// emitUnless returns err, or else prints value as JSON.
func (a *app) emitUnless(err error, value any) error {
	if err != nil {
		return err
	}
	return a.emit(value, nil)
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
			if err != nil || a.json {
				return a.emitUnless(err, g)
			}
			t, err := s.Taxonomy(ctx)
			if err != nil {
				return err
			}
			const shown = 25
			if len(g.Gaps) > shown && !all {
				defer a.note("These are the first %d of %d; --all lists them all.", shown, len(g.Gaps))
				g.Gaps = g.Gaps[:shown]
			}
			a.printView(tool.GapTable(t, words.English, g.Gaps), "No gaps there.", g.Stamp, g.NoDate)
			return nil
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
			if err != nil || a.json {
				return a.emitUnless(err, cal)
			}
			t, err := s.Taxonomy(ctx)
			if err != nil {
				return err
			}
			n, table := strconv.Itoa, &tool.Table{Columns: []string{"occasion", "date", "region", "days_left", "start_by", "assets", "short", "in_flight"}}
			for _, e := range cal.Events {
				table.Rows = append(table.Rows, []string{
					t.Name(catalog.AxisOccasion, e.Occasion, "en"), e.Date.String(), e.Region, n(e.DaysLeft), e.StartBy.String(),
					n(e.Assets) + "/" + n(e.Target), n(e.Shortfall), n(e.InFlight),
				})
			}
			a.printView(table, "No festival in those days; try a larger --days.", cal.Stamp, cal.NoDate)
			return nil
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
			return a.emit(stamp, func() { a.printf("Up to date: %s.", viewAge(stamp)) })
		}),
	}
	cmd.Flags().BoolVar(&full, "full", false, "count every cell again, not just those that changed")
	return cmd
}
