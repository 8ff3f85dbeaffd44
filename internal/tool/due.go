package tool

import (
	"context"
	"fmt"
	"strconv"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Due is the approved briefs in a question's scope that have cards still to come.
type Due struct {
	First   []Delivery `json:"first"`  // of those due in the period, the earliest first
	Briefs  int        `json:"briefs"` // due in the period
	Cards   int        `json:"cards"`  // that those still owe
	Overdue int        `json:"overdue"`
	Next    *Delivery  `json:"next,omitempty"` // the first after the period
	Waiting int        `json:"waiting"`        // proposed briefs, which are not due until they are approved
}

// Delivery is what one brief still owes.
type Delivery struct {
	view.Need
	BriefID  string    `json:"brief_id"`
	Cards    int       `json:"cards"`
	DueDate  date.Date `json:"due_date"`
	DaysLeft int       `json:"days_left"`
}

// EvidenceID is how a delivery is cited.
func (d Delivery) EvidenceID() string { return "due:" + d.BriefID }

func readDue(ctx context.Context, q postgres.Querier, board view.Board, sel view.Selection, period catalog.Period) (*Due, error) {
	owing, err := brief.Owing(ctx, q)
	due := &Due{}
	for _, b := range owing {
		if !sel.Matches(&b.Cell) {
			continue
		}
		d := Delivery{Need: b.Need(), BriefID: b.ID, Cards: b.Owed(), DueDate: b.DueDate, DaysLeft: b.DueDate.Sub(board.Today)}
		if d.DaysLeft < 0 {
			due.Overdue++
		}
		if period.Contains(d.DueDate) {
			due.First, due.Briefs, due.Cards = first(append(due.First, d), mainLines), due.Briefs+1, due.Cards+d.Cards
		} else if due.Next == nil && d.DueDate >= max(period.Since, board.Today) {
			due.Next = &d
		}
	}
	for _, c := range board.Claims {
		if !c.Approved && sel.Matches(&catalog.Cell{Occasion: c.Occasion, Locale: c.Locale, Deity: c.Deity, Theme: c.Theme}) {
			due.Waiting++
		}
	}
	return due, err
}

func (due *Due) print(out *Output) {
	cite := func(label string, d Delivery) {
		out.cite(d.EvidenceID(), fmt.Sprintf("%s%s/%s, %s to come, due %s", label, d.Occasion, d.Locale, brief.Cards(d.Cards), d.DueDate), d)
	}
	out.printf("approved briefs due when asked: %d, for %s. Overdue in all: %d. Not yet approved: %d.", due.Briefs, brief.Cards(due.Cards), due.Overdue, due.Waiting)
	for _, d := range due.First {
		cite("", d)
	}
	if due.Next != nil {
		cite("the next after that: ", *due.Next)
	}
}

func (due *Due) table(t *catalog.Taxonomy, lang words.Language) *Table {
	table := &Table{Columns: []string{"id", "occasion", "locale", "to_make", "due", "days_left"}}
	for _, d := range due.First {
		table.Rows = append(table.Rows, []string{
			d.BriefID, t.Name(catalog.AxisOccasion, d.Occasion, string(lang)), t.Name(catalog.AxisLocale, d.Locale, string(lang)),
			strconv.Itoa(d.Cards), d.DueDate.String(), strconv.Itoa(d.DaysLeft),
		})
	}
	return table
}
