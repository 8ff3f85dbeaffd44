package console

import (
	"context"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/starter"
)

// report is a run with its evidence looked up.
type report struct {
	run.Run
	Cards   int
	Entries []entry
	Cited   []exhibit // by the answer
}

// entry is a brief with its evidence looked up.
type entry struct {
	brief.Brief
	Cited []exhibit
}

func (v *visit) report(ctx context.Context, id string) (r report, err error) {
	if r.Run, err = v.client.Run(ctx, id); err != nil {
		return r, err
	}
	issued, err := v.client.Evidence(ctx, id)
	r.Cards, r.Cited = brief.Total(r.Briefs), exhibits(issued, r.Evidence)
	for _, b := range r.Briefs {
		r.Entries = append(r.Entries, entry{b, exhibits(issued, b.Evidence)})
	}
	return r, err
}

func (v *visit) inbox(ctx context.Context) error {
	const inFull, listed, cardsShown = 3, 50, 6
	var page struct {
		Proposals []report
		Items     []starter.Item
		Unlisted  int
		Held      int // lessons
		Staged    []card.Card
		Ahead     []festival
		Stocked   bool
	}
	items, err := v.client.Inbox(ctx)
	if err != nil {
		return err
	}
	if page.Staged, err = v.client.ListCards(ctx, card.Query{State: card.Staged, Page: ledger.Page{Limit: cardsShown}}); err != nil {
		return err
	}
	for _, item := range items {
		if item.Kind == starter.ItemLesson {
			page.Held++
		}
		switch {
		case item.Kind == starter.ItemStaged && len(page.Staged) < cardsShown: // its cards are all on the page
		case item.Kind == starter.ItemProposal && len(page.Proposals) < inFull:
			r, err := v.report(ctx, item.ID)
			if err != nil {
				return err
			}
			page.Proposals = append(page.Proposals, r)
		case len(page.Items) < listed:
			page.Items = append(page.Items, item)
		default:
			page.Unlisted++
		}
	}
	ahead, err := v.festivals(ctx, 90)
	if err != nil {
		return err
	}
	ahead = slices.CompactFunc(slices.DeleteFunc(ahead, func(f festival) bool { return f.Target == 0 }), func(a, b festival) bool { return a.Occasion == b.Occasion })
	page.Ahead = ahead[:min(len(ahead), 4)]
	if page.Stocked, err = v.client.Stocked(ctx); err != nil {
		return err
	}
	return v.show("inbox", "inbox", page)
}

func (v *visit) runs(ctx context.Context) error {
	page, err := readListing(v, func(r run.Run) string { return r.ID }, func(p ledger.Page) ([]run.Run, error) {
		return v.client.Runs(ctx, run.Query{Status: ledger.Status(v.Field("status")), Page: p})
	})
	if err != nil {
		return err
	}
	return v.show("runs", "runs", page)
}

func (v *visit) ask(ctx context.Context) (err error) {
	req := run.Request{Question: v.Field("question"), Mode: agent.Mode(v.Field("mode")), ThinkLonger: v.Field("think_longer") != ""}
	if day := v.Field("as_of"); day != "" {
		if req.AsOf, err = date.Parse(day); err != nil {
			return fault.New(fault.Invalid, "%w", err)
		}
	}
	if req.MaxSteps, err = v.number("max_steps", 0); err != nil {
		return err
	}
	return v.start(ctx, req)
}

// start asks, and goes to the run. The same form sent twice is one run.
func (v *visit) start(ctx context.Context, req run.Request) error {
	if key := v.Field("key"); key != "" {
		req.Key = digest.Of(key, v.r.PostForm.Encode())
	}
	id, err := v.client.AskAs(ctx, v.Caller, req)
	if err != nil {
		return err
	}
	return v.seeOther("/runs/" + id)
}

func (v *visit) run(ctx context.Context) error {
	// Events come first, so the page is never older than the last event that it names.
	events, err := v.client.Events(ctx, v.id(), 0)
	if err != nil {
		return err
	}
	r, err := v.report(ctx, v.id())
	if err != nil {
		return err
	}
	return v.show("run", "runs", struct {
		Report   report
		Timeline timeline
	}{r, timelineOf(events, v.client.Config.Now())})
}

func (v *visit) events(context.Context) error {
	return v.guard.Stream(v.w, v.r, v.credential(), v.id())
}

// decide takes the digest and the proposed values from the form, so a verdict is about
// what its page showed, however old that is.
func (v *visit) decide(ctx context.Context) error {
	verdict := brief.Verdict{Kind: brief.Kind(v.Field("verdict")), Digest: v.Field("digest"), Note: v.Field("note")}
	verdict.NoLesson = v.Field("no_lesson") != "" && verdict.Kind != brief.Veto
	offered, ticked := v.r.PostForm["offered"], v.r.PostForm["only"]
	switch {
	case len(offered) > 0 && len(ticked) == 0:
		return fault.New(fault.Invalid, "%s", v.T("error.none_ticked"))
	case len(ticked) < len(offered):
		verdict.Only = ticked
	}
	if verdict.Kind != brief.Reject && verdict.Kind != brief.Veto { // which make edits moot
		var err error
		if verdict.Edits, err = v.edits(ticked); err != nil {
			return err
		}
	}
	if err := v.client.DecideAs(ctx, v.Caller, v.id(), verdict, ""); err != nil {
		return err
	}
	return v.seeOther("/runs/" + v.id())
}

// edits returns what was changed in the briefs' fields. An emptied field is refused,
// since an edit takes a blank to mean "as proposed".
func (v *visit) edits(ids []string) (edits []brief.Edit, err error) {
	changed := func(name string) bool {
		return !slices.Equal(strings.Fields(v.Field(name)), strings.Fields(v.Field("was."+name)))
	}
	for _, id := range ids {
		edit, count, direction := brief.Edit{Brief: id}, "count."+id, "direction."+id
		if changed(count) && v.Field(count) == "" || changed(direction) && v.Field(direction) == "" {
			return nil, fault.New(fault.Invalid, "%s", v.T("error.emptied"))
		}
		if changed(count) {
			if edit.Count, err = v.number(count, 0); err != nil {
				return nil, err
			}
		}
		if changed(direction) {
			edit.Direction = v.Field(direction)
		}
		if edit != (brief.Edit{Brief: id}) {
			edits = append(edits, edit)
		}
	}
	return edits, nil
}
