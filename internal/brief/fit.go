package brief

import (
	"math"
	"slices"

	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Fit recounts drafts against the board and trims them, in order, to what is still
// open, to the order's count, to the team's capacity and to the size of one
// proposal. It says, in lang, what it cut.
func (s Settings) Fit(board view.Board, drafts []Brief, count int, lang words.Language) (kept []Brief, cut []string) {
	board.Claims = slices.Clone(board.Claims)
	for _, b := range shareOrder(drafts, count) {
		gap, why := b.check(board, lang)
		if why != "" {
			cut = append(cut, lang.Say("cut.line", b.TitleIn(board.Taxonomy, lang), why))
			continue
		}
		asked := b.Count
		limit := func(room int, reason string) {
			if room < b.Count {
				b.Count, why = max(room, 0), reason
			}
		}
		if !b.Ordered {
			limit(gap.Open, lang.Say("cut.covered"))
		}
		if count > 0 {
			limit(count-Total(kept), lang.Say("cut.asked", count))
		}
		if len(kept) >= s.MaxBriefs {
			limit(0, lang.Say("cut.full"))
		}
		b.DueDate = max(b.DueDate, board.Today)
		for last := lastDue(b, board.Today); s.capacity(board, b.DueDate) < b.Count && b.DueDate < last; {
			b.DueDate++
		}
		limit(s.capacity(board, b.DueDate), lang.Say("cut.capacity", s.CardsPerWeek))

		if b.Count < asked {
			left := b
			left.Count = asked - b.Count
			cut = append(cut, lang.Say("cut.line", left.TitleIn(board.Taxonomy, lang), why))
		}
		if b.Count > 0 {
			kept, board.Claims = append(kept, b), append(board.Claims, b.claim())
		}
	}
	return kept, cut
}

// shareOrder scales new drafts down to an order's count. Commissions that work in
// parallel each draft the whole order, and the first must not take it all.
func shareOrder(drafts []Brief, count int) []Brief {
	shared := func(b Brief) bool { return b.Ordered && b.ID == "" }
	total := 0
	for _, b := range drafts {
		if shared(b) {
			total += b.Count
		} else {
			count -= b.Count
		}
	}
	if count <= 0 || total <= count {
		return drafts
	}
	drafts = slices.Clone(drafts)
	for i, sum := 0, 0; i < len(drafts); i++ {
		if b := &drafts[i]; shared(*b) {
			before := sum * count / total
			sum += b.Count
			b.Count = sum*count/total - before
		}
	}
	return drafts
}

// lastDue is the latest useful delivery.
func lastDue(b Brief, today date.Date) date.Date {
	const everydayDays = 28
	if b.EventDate.IsZero() {
		return today.Add(everydayDays)
	}
	return b.EventDate.Add(-1)
}

// capacity returns how many more cards can be due on a day without making that
// day, or any later due date, impossible to meet.
func (s Settings) capacity(board view.Board, due date.Date) int {
	room := math.MaxInt
	if s.CardsPerWeek == 0 {
		return room
	}
	deadlines := []date.Date{due}
	for _, c := range board.Claims {
		deadlines = append(deadlines, max(c.DueDate, due))
	}
	for _, deadline := range deadlines {
		left := s.CardsPerWeek * max(deadline.Sub(board.Today), 1) / 7
		for _, c := range board.Claims {
			if c.DueDate <= deadline {
				left -= c.Cards
			}
		}
		room = min(room, left)
	}
	return room
}

// stillFit returns the reason, by brief id, that each approved brief can no longer
// be committed as it was shown. Only approved claims count against it: a proposal
// that came later cannot push it out.
func stillFit(board view.Board, briefs []Brief, lang words.Language) map[string]string {
	board.Claims = slices.DeleteFunc(slices.Clone(board.Claims), func(c view.Claim) bool { return !c.Approved })
	unfit := map[string]string{}
	for _, b := range briefs {
		gap, why := b.check(board, lang)
		switch {
		case why != "":
			unfit[b.ID] = why
		case !b.Ordered && b.Count > gap.Shortfall-gap.InFlight:
			unfit[b.ID] = lang.Say("cut.needs_only", max(gap.Shortfall-gap.InFlight, 0))
		default:
			board.Claims = append(board.Claims, b.claim())
		}
	}
	return unfit
}
