package console

import (
	"context"

	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/starter"
)

func (v *visit) lessons(ctx context.Context) (err error) {
	var page listing[memory.Lesson]
	page.Items, page.Next, err = api.LessonPage(ctx, v.client, starter.Where{}, memory.State(v.Field("status")), ledger.Page{After: v.Field("after"), Limit: pageSize})
	if err != nil {
		return err
	}
	return v.show("lessons", "lessons", page)
}

func (v *visit) lesson(ctx context.Context) error {
	why, err := v.client.Why(ctx, v.id(), v.Today())
	if err != nil {
		return err
	}
	return v.show("lesson", "lessons", why)
}

func (v *visit) changeLesson(ctx context.Context) error {
	lesson, err := v.client.EditLesson(ctx, memory.Edit{Verb: memory.Verb(v.Field("verb")), ID: v.id(), Text: v.Field("text"), By: v.Caller.Name})
	if err != nil {
		return err
	}
	return v.seeOther("/lessons/" + lesson.ID)
}

func (v *visit) activateLessons(ctx context.Context) error {
	if _, err := v.client.Consolidate(ctx); err != nil {
		return err
	}
	return v.seeOther("/lessons?status=active")
}
