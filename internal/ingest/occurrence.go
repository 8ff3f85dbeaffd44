package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/review"
	"github.com/sutradhar/sutradhar/internal/table"
	"github.com/sutradhar/sutradhar/internal/words"
)

// outcome is what became of a row. A row with several dates takes the greatest.
type outcome int

const (
	unchanged outcome = iota
	disputed
	added
	updated
)

// settle saves the dates that are new, and puts to review those that contradict another.
func (in *calendarImport) settle(ctx context.Context) error {
	slices.SortStableFunc(in.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.Occasion, b.Occasion), cmp.Compare(a.Region, b.Region), cmp.Compare(a.Date, b.Date))
	})
	today := date.Of(in.Now().In(in.Zone))
	outcomes := map[int]outcome{} // by row
	var events []catalog.Event
	var items []review.Item
	for rest := in.entries; len(rest) > 0; {
		first := rest[0]
		n := 1
		for n < len(rest) && rest[n].Occasion == first.Occasion && rest[n].Region == first.Region && rest[n].Date.Sub(first.Date) <= in.ref.Calendar.Window(first.Occasion) {
			n++
		}
		claims := rest[:n]
		rest = rest[n:]

		stands, change := in.judge(claims)
		if change != unchanged {
			events = append(events, stands)
		}
		var rivals []entry
		for _, claim := range claims {
			result := disputed
			if claim.Date == stands.Date {
				result, change = change, unchanged
			} else {
				rivals = append(rivals, claim)
			}
			outcomes[claim.row] = max(outcomes[claim.row], result)
			if result == updated {
				in.changed(claim.line, "%s moves to %s", claim.Occasion, claim.Date)
			}
		}
		if len(rivals) > 0 && max(stands.Date, rivals[len(rivals)-1].Date) >= today {
			items = append(items, in.conflict(stands, rivals))
			in.changed(rivals[0].line, "%s stays on %s, and the file says %s", stands.Occasion, stands.Date, rivals[0].Date)
		}
	}
	tally := map[outcome]*int{unchanged: &in.result.Unchanged, disputed: &in.result.Disputed, added: &in.result.Added, updated: &in.result.Updated}
	for _, result := range outcomes {
		*tally[result]++
	}
	if in.result.Skipped += in.result.Disputed; in.result.Disputed > 0 {
		in.note("Skipped, as another date stands for the same festival: %s. --replace takes the file's dates.", words.Count(in.result.Disputed, "row"))
	}
	if len(items) > 0 {
		in.note("Still ahead, and so put to review: %s.", words.Count(len(items), "disputed date"))
	}
	if in.DryRun {
		return nil
	}
	if err := catalog.SaveEvents(ctx, in.tx, events); err != nil {
		return err
	}
	return review.Raise(ctx, in.tx, items...)
}

// judge picks the date of one occurrence. A known date stands, except that --replace
// overrules it, and a table with one date for it corrects what an earlier import said.
func (in *calendarImport) judge(claims []entry) (catalog.Event, outcome) {
	best := claims[max(slices.IndexFunc(claims, func(e entry) bool { return e.exact }), 0)].Event
	known, ok := in.ref.Calendar.Occurrence(best)
	if !ok {
		return best, added
	}
	builtin, _ := catalog.Builtin().Calendar.Occurrence(best)
	corrects := in.sheet.Format != table.ICalendar && known != builtin && claims[0].Date == claims[len(claims)-1].Date
	if agrees := slices.ContainsFunc(claims, func(e entry) bool { return e.Date == known.Date }); !agrees && (in.Replace || corrects) {
		return best, updated
	}
	return known, unchanged
}

func (in *calendarImport) conflict(stands catalog.Event, rivals []entry) review.Item {
	item := review.Item{
		Kind: review.DateConflict, Count: len(rivals),
		Summary:  fmt.Sprintf("%s (%s) is on %s, and %s says %s", stands.Occasion, stands.Region, stands.Date, in.src.Name, rivals[0].Date),
		Proposal: fmt.Sprintf("move it to %s", rivals[0].Date),
		Subject:  review.Subject{Occasion: stands.Occasion, Region: stands.Region},
	}
	for _, rival := range rivals[:min(len(rivals), maxRemarks)] {
		item.Evidence = append(item.Evidence, fmt.Sprintf("line %d: %.80q on %s", rival.line, rival.name, rival.Date))
		item.Choices = append(item.Choices, rival.Date.String())
	}
	item.Choices = slices.Compact(item.Choices)
	item.ID = review.ID(item.Kind, append([]string{stands.Occasion, stands.Region, stands.Date.String()}, item.Choices...)...)
	return item
}
