package console

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/starter"
)

// festival is a coming event with its bars.
type festival struct {
	view.Upcoming
	Lead          span // from the day to start to the day itself
	Ready, Coming span // of its target
}

// Standing sums up how ready the catalog is, as part of a message's key.
func (f festival) Standing(today date.Date) string {
	switch {
	case f.Target == 0:
		return "unplanned"
	case f.Shortfall == 0:
		return "ready"
	case f.InFlight >= f.Shortfall:
		return "in_flight"
	case f.StartBy <= today:
		return "late"
	}
	return "ahead"
}

func (v *visit) festivals(ctx context.Context, days int) (festivals []festival, err error) {
	calendar, err := v.client.Calendar(ctx, starter.Where{}, days)
	for _, e := range calendar.Events {
		f := festival{Upcoming: e, Lead: spanOf(float64(e.StartBy.Sub(v.Today())), float64(e.DaysLeft), float64(days))}
		if e.Target > 0 {
			ready := 100 * float64(max(e.Target-e.Shortfall, 0)) / float64(e.Target)
			f.Ready, f.Coming = span{0, ready}, span{ready, 100 * float64(min(e.InFlight, e.Shortfall)) / float64(e.Target)}
		}
		festivals = append(festivals, f)
	}
	return festivals, err
}

func (v *visit) calendar(ctx context.Context) error {
	days, err := v.number("days", 90)
	if err != nil {
		return err
	}
	festivals, err := v.festivals(ctx, days)
	if err != nil {
		return err
	}
	return v.show("calendar", "calendar", struct {
		Days      int
		Until     date.Date
		Festivals []festival
	}{days, v.Today().Add(days), festivals})
}

// soonest orders dates, with the undated last.
func soonest(a, b date.Date) int {
	return cmp.Compare(cmp.Or(a, math.MaxInt32), cmp.Or(b, math.MaxInt32))
}

// milestone is the open briefs for one festival.
type milestone struct {
	Occasion string
	Date     date.Date
	Briefs   []brief.Brief
}

func (v *visit) roadmap(ctx context.Context) error {
	const shown = 200
	roadmap, err := v.client.Roadmap(ctx, starter.Where{}, 0)
	if err != nil {
		return err
	}
	var page struct {
		Milestones                             []milestone
		Approved, Proposed, Delivered, Omitted int
	}
	for n, b := range roadmap.Briefs {
		if b.Status == brief.Approved {
			page.Approved, page.Delivered = page.Approved+b.Count-b.Released, page.Delivered+b.Delivered
		} else {
			page.Proposed += b.Count
		}
		if n >= shown {
			page.Omitted++
			continue
		}
		i := slices.IndexFunc(page.Milestones, func(m milestone) bool { return m.Occasion == b.Occasion && m.Date == b.EventDate })
		if i < 0 {
			i, page.Milestones = len(page.Milestones), append(page.Milestones, milestone{Occasion: b.Occasion, Date: b.EventDate})
		}
		page.Milestones[i].Briefs = append(page.Milestones[i].Briefs, b.Brief)
	}
	slices.SortStableFunc(page.Milestones, func(a, b milestone) int { return soonest(a.Date, b.Date) })
	return v.show("roadmap", "roadmap", page)
}

func (v *visit) briefs(ctx context.Context) error {
	page, err := readListing(v, func(b starter.Brief) string { return b.ID }, func(p ledger.Page) ([]starter.Brief, error) {
		return v.client.Briefs(ctx, brief.Query{Status: brief.Status(v.Field("status")), Page: p})
	})
	if err != nil {
		return err
	}
	return v.show("briefs", "roadmap", page)
}

func (v *visit) brief(ctx context.Context) error {
	versions, err := v.client.BriefVersions(ctx, v.id())
	if err != nil {
		return err
	}
	latest := versions[0]
	issued, err := v.client.Evidence(ctx, latest.RunID)
	if err != nil {
		return err
	}
	return v.show("brief", "roadmap", struct {
		starter.Brief
		Cited   []exhibit
		Earlier []starter.Brief
	}{latest, exhibits(issued, latest.Evidence), versions[1:]})
}

func (v *visit) finishBrief(ctx context.Context) error { return v.settleBrief(ctx, brief.Done) }
func (v *visit) cancelBrief(ctx context.Context) error { return v.settleBrief(ctx, brief.Cancelled) }

func (v *visit) settleBrief(ctx context.Context, status brief.Status) error {
	if _, err := v.client.SettleBrief(ctx, v.id(), status); err != nil {
		return err
	}
	return v.seeOther("/briefs/" + v.id())
}
