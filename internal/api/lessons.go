package api

import (
	"context"
	"slices"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/starter"
)

func lessonOperations() []Operation {
	return []Operation{
		define("list_lessons", "GET /api/lessons", access.Viewer, "List what verdicts, scores and shares have taught, the active lessons first", listLessons),
		define("get_lesson", "GET /api/lessons/{id}", access.Viewer, "Read a lesson with its episodes and its history",
			func(ctx context.Context, c Call, in struct {
				byID
				AsOf date.Date `json:"as_of,omitzero"`
			}) (memory.Explanation, error) {
				return c.Why(ctx, in.ID, in.AsOf)
			}),
		define("add_lesson", "POST /api/lessons", access.Approver, "Add a lesson of your own", addLesson),
		define("change_lesson", "POST /api/lessons/{id}", access.Approver, "Pin, unpin, edit or retract a lesson", changeLesson),
		define("consolidate", "POST /api/consolidate", access.Approver, "Run Consolidation now, and activate the lessons that it held for review",
			func(ctx context.Context, c Call, _ none) (starter.Learned, error) { return c.Consolidate(ctx) }),
	}
}

// LessonPage returns a page of the lessons, and the After of the next.
func LessonPage(ctx context.Context, client *starter.Client, w starter.Where, state memory.State, page ledger.Page) ([]memory.Lesson, string, error) {
	return ReadPage(page, func(l memory.Lesson) string { return l.ID }, func(p ledger.Page) ([]memory.Lesson, error) {
		all, err := client.Lessons(ctx, w, state) // they are ordered by a confidence that fades, so SQL cannot page them
		from := slices.IndexFunc(all, func(l memory.Lesson) bool { return l.ID == p.After }) + 1
		if err == nil && from == 0 && p.After != "" {
			err = fault.New(fault.Invalid, "%.40q is not in this list, or has left it; begin again at the first page", p.After)
		}
		return all[from:min(len(all), from+p.Limit)], err
	})
}

func listLessons(ctx context.Context, c Call, in struct {
	State memory.State `json:"state,omitempty" jsonschema:"active, candidate, superseded, decayed or retracted"`
	selection
	paging
}) (out struct {
	Lessons []memory.Lesson `json:"lessons"`
	paged
}, err error) {
	out.Lessons, out.Next, err = LessonPage(ctx, c.Client, in.where(), in.State, in.page())
	return out, err
}

func addLesson(ctx context.Context, c Call, in struct {
	Text     string        `json:"text"`
	Stance   memory.Stance `json:"stance,omitempty" jsonschema:"prefer or avoid: about the deity and the theme"`
	Occasion string        `json:"occasion,omitempty"`
	Locale   string        `json:"locale,omitempty"`
	Deity    string        `json:"deity,omitempty"`
	Theme    string        `json:"theme,omitempty"`
	Note     string        `json:"note,omitempty"`
}) (memory.Lesson, error) {
	scope := catalog.Cell{Occasion: in.Occasion, Locale: in.Locale, Deity: in.Deity, Theme: in.Theme}
	return c.EditLesson(ctx, memory.Edit{Verb: memory.Add, Text: in.Text, Stance: in.Stance, Scope: scope, Note: in.Note, By: c.Caller.Name})
}

func changeLesson(ctx context.Context, c Call, in struct {
	byID
	Verb memory.Verb `json:"verb" jsonschema:"pin, unpin, edit or retract"`
	Text string      `json:"text,omitempty" jsonschema:"the new wording, for edit"`
	Note string      `json:"note,omitempty"`
}) (memory.Lesson, error) {
	return c.EditLesson(ctx, memory.Edit{Verb: in.Verb, ID: in.ID, Text: in.Text, Note: in.Note, By: c.Caller.Name})
}
