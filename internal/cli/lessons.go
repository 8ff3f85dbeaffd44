package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/tool"
	"github.com/sutradhar/sutradhar/internal/words"
	"github.com/sutradhar/sutradhar/starter"
)

// printTaught shows, on stderr, what a run's veto taught.
func (a *app) printTaught(ctx context.Context, s *session, runID string) error {
	lessons, err := s.Taught(ctx, runID)
	if err != nil {
		return fmt.Errorf("the veto stands, but learning from it failed; run `sutradhar consolidate`: %w", err)
	}
	for _, l := range lessons {
		if l.Source == memory.FromVeto {
			a.note("Learned %s: %s", l.ID, l.Text)
		}
	}
	if len(lessons) == 0 {
		a.note("No lesson yet; `sutradhar consolidate` draws it.")
	} else {
		a.note("`sutradhar lessons retract LESSON` takes a lesson back.")
	}
	return nil
}

func (a *app) lessonCommands() []*cobra.Command {
	var where starter.Where
	var state memory.State
	list := &cobra.Command{
		Use:     "lessons",
		Short:   "List what the Chief has learned",
		Example: "  sutradhar lessons --locale ta --state active",
		Args:    cobra.NoArgs,
		RunE: a.reading(func(ctx context.Context, s *session, _ []string) error {
			lessons, err := s.Lessons(ctx, where, state)
			if err != nil {
				return err
			}
			return a.emitNamed(ctx, s, struct {
				Lessons []memory.Lesson `json:"lessons"`
			}{lessons}, func(t *catalog.Taxonomy) { a.printLessons(t, lessons...) })
		}),
	}
	whereFlags(list, &where)
	choiceFlag(list, &state, "state", "only lessons in this state", memory.States...)
	list.AddCommand(a.whyCommand(), a.addLessonCommand(),
		a.editCommand(&memory.Edit{Verb: memory.Pin}, "pin LESSON", "Make a lesson count at once and never fade", "les-1a2b3c4d5e"),
		a.editCommand(&memory.Edit{Verb: memory.Unpin}, "unpin LESSON", "Leave a lesson to its evidence again", "les-1a2b3c4d5e"),
		a.editCommand(&memory.Edit{Verb: memory.Reword}, "edit LESSON TEXT", "Put a lesson in your own words", `les-1a2b3c4d5e "Go easy on the gold"`),
		a.editCommand(&memory.Edit{Verb: memory.Retract}, "retract LESSON", "Take a lesson back; the same evidence will not bring it again", "les-1a2b3c4d5e"))
	return []*cobra.Command{list, a.consolidateCommand()}
}

// editCommand takes the arguments that use names: LESSON, TEXT or both.
func (a *app) editCommand(edit *memory.Edit, use, short, example string) *cobra.Command {
	names := strings.Fields(use)[1:]
	cmd := &cobra.Command{
		Use:     use,
		Short:   short,
		Example: fmt.Sprintf("  sutradhar lessons %s %s", edit.Verb, example),
		Args:    cobra.ExactArgs(len(names)),
		RunE: a.writing(func(ctx context.Context, s *session, args []string) error {
			for i, name := range names {
				if name == "LESSON" {
					edit.ID = args[i]
				} else {
					edit.Text = args[i]
				}
			}
			lesson, err := s.EditLesson(ctx, *edit)
			if err != nil {
				return err
			}
			return a.emitNamed(ctx, s, lesson, func(t *catalog.Taxonomy) { a.printLessons(t, lesson) })
		}),
	}
	cmd.Flags().StringVar(&edit.Note, "note", "", "why; it is kept in the lesson's history")
	cmd.Flags().StringVar(&edit.By, "by", a.whoami(), "who makes the change")
	return cmd
}

func (a *app) addLessonCommand() *cobra.Command {
	edit := &memory.Edit{Verb: memory.Add}
	cmd := a.editCommand(edit, "add TEXT", "Teach a lesson yourself; it is pinned", `"No jokes at Pongal" --occasion pongal --theme humour --stance avoid`)
	for _, axis := range catalog.Axes {
		cmd.Flags().StringVar(edit.Scope.At(axis), string(axis), "", "the "+string(axis)+" that it is about, by id or `name`")
	}
	choiceFlag(cmd, &edit.Stance, "stance", "what the planner does with --deity and --theme", memory.Prefer, memory.Avoid)
	return cmd
}

func (a *app) whyCommand() *cobra.Command {
	var asOf date.Date
	cmd := &cobra.Command{
		Use:     "why LESSON",
		Short:   "Show the episodes and outcomes behind a lesson, and its history",
		Example: "  sutradhar lessons why les-1a2b3c4d5e",
		Args:    cobra.ExactArgs(1),
		RunE: a.reading(func(ctx context.Context, s *session, args []string) error {
			why, err := s.Why(ctx, args[0], asOf)
			if err != nil {
				return err
			}
			return a.emitNamed(ctx, s, why, func(t *catalog.Taxonomy) { a.printWhy(t, why, s.Config.Zone) })
		}),
	}
	asOfFlag(cmd, &asOf)
	return cmd
}

func (a *app) consolidateCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "consolidate",
		Short:   "Draw lessons from the outcomes so far, now",
		Example: "  sutradhar consolidate",
		Args:    cobra.NoArgs,
		RunE: a.writing(func(ctx context.Context, s *session, _ []string) error {
			learned, err := s.Consolidate(ctx)
			if err != nil {
				return err
			}
			if learned.Warning != "" {
				a.note("The lessons are current, but a model failed: %s", learned.Warning)
			}
			return a.emit(learned, func() { a.printf("Episodes updated: %d. Lessons changed: %d.", learned.Regraded, learned.Changed) })
		}),
	}
}

// emitNamed is emit for text that takes names from the taxonomy.
func (a *app) emitNamed(ctx context.Context, s *session, value any, text func(*catalog.Taxonomy)) error {
	t, err := s.Taxonomy(ctx)
	if err != nil {
		return err
	}
	return a.emit(value, func() { text(t) })
}

// scopeName words a lesson's scope, such as "Pongal / Tamil" or "everywhere".
func scopeName(t *catalog.Taxonomy, scope catalog.Cell) string {
	named := slices.DeleteFunc(slices.Clone(catalog.Axes), func(axis catalog.Axis) bool { return *scope.At(axis) == "" })
	return cmp.Or(tool.Label(t, words.English, scope, named...), "everywhere")
}

func (a *app) printLessons(t *catalog.Taxonomy, lessons ...memory.Lesson) {
	if len(lessons) == 0 {
		a.printf("No lessons there. They come from your verdicts, the Judge's scorecards and the shares of cards that carry a brief_id.")
		return
	}
	var rows [][]string
	for _, l := range lessons {
		state := string(l.State)
		if l.Pinned {
			state = "pinned"
		}
		rows = append(rows, []string{l.ID, state, scopeName(t, l.Scope), fmt.Sprintf("%.2f", l.Confidence), strconv.Itoa(l.Support), l.Text})
	}
	a.table([]string{"ID", "State", "Scope", "Confidence", "Support", "Lesson"}, rows)
}

func (a *app) printWhy(t *catalog.Taxonomy, why memory.Explanation, zone *time.Location) {
	a.printLessons(t, why.Lesson)
	if why.Lesson.Effect != 0 {
		a.printf("\nShare rate, against like cards: %+.0f%%.", 100*math.Expm1(why.Lesson.Effect))
	}
	if why.Lesson.SupersededBy != "" {
		a.printf("\nSuperseded by %s.", why.Lesson.SupersededBy)
	}
	a.printEpisodes(t, "Evidence", why.Episodes)
	a.printEpisodes(t, "Contradicted by", why.Against)
	var rows [][]string
	for _, r := range why.History {
		rows = append(rows, []string{r.At.In(zone).Format(time.DateTime), r.By, r.Change, string(r.State), strconv.Itoa(r.Support), strings.TrimSuffix(r.Text+" · "+r.Note, " · ")})
	}
	a.printf("\nHistory")
	a.table([]string{"When", "By", "Change", "State", "Support", "Text and note"}, rows)
}

func (a *app) printEpisodes(t *catalog.Taxonomy, title string, episodes []memory.Episode) {
	if len(episodes) == 0 {
		return
	}
	var rows [][]string
	for _, e := range episodes {
		var outcomes []string
		for _, d := range e.Decisions {
			outcomes = append(outcomes, strings.TrimSuffix(fmt.Sprintf("%s by %s on %s: %s", d.Verdict, d.By, d.On, d.Note), ": "))
		}
		if j := e.Judged; j != nil {
			outcomes = append(outcomes, fmt.Sprintf("the Judge passed %d of %d, mean %.2f", j.Passed, j.Scorecards, j.Score))
		}
		var shares, impressions int64
		for _, arm := range e.Arms {
			shares, impressions = shares+arm.Shares, impressions+arm.Impressions
		}
		if impressions > 0 {
			outcomes = append(outcomes, fmt.Sprintf("%d shares of %d impressions", shares, impressions))
		}
		rows = append(rows, []string{e.ID, e.RunID, tool.Label(t, words.English, e.Cell, catalog.AxisOccasion, catalog.AxisLocale),
			tool.Label(t, words.English, e.Cell, catalog.AxisDeity, catalog.AxisTheme), strings.Join(outcomes, "; ")})
	}
	a.printf("\n%s", title)
	a.table([]string{"Brief", "Run", "Scope", "Deity and theme", "Outcomes"}, rows)
}
