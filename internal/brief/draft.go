package brief

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/view"
	"github.com/sutradhar/sutradhar/internal/words"
)

// Order is what briefs are wanted for.
type Order struct {
	view.Selection
	Period  catalog.Period
	Count   int  // cards that the founder named; zero fills the gaps
	Ceiling bool // Count is the most that is wanted, not an order
	Notes   []string
	// UnknownOccasion and UnknownLocale may name what the taxonomy lacks. Nothing is drafted for such an order.
	UnknownOccasion, UnknownLocale string
	Language                       words.Language // of what is said about the order; a brief itself is in English
}

// Unknown says, for each name that the taxonomy may lack, how to put the order right.
func (o Order) Unknown() (lines []string) {
	if o.UnknownOccasion != "" && len(o.Filter.Occasions) == 0 {
		lines = append(lines, o.say("refuse.which_occasion", o.UnknownOccasion))
	} else if o.UnknownOccasion != "" {
		lines = append(lines, o.say("refuse.unknown_occasion", o.UnknownOccasion))
	}
	if o.UnknownLocale != "" {
		lines = append(lines, o.say("refuse.unknown_locale", o.UnknownLocale))
	}
	return lines
}

func (o Order) language() words.Language { return cmp.Or(o.Language, words.English) }

func (o Order) say(key string, args ...any) string { return o.language().Say(key, args...) }

// Explicit reports whether the founder named the number of cards to make.
func (o Order) Explicit() bool { return o.Count > 0 && !o.Ceiling }

// Plan is the drafts for an order, with what they rest on.
type Plan struct {
	Drafts  []Brief         `json:"drafts"`
	Gaps    []view.Gap      `json:"gaps"`
	Cells   []view.Row      `json:"-"`
	Lessons []memory.Lesson `json:"-"`
	Refused []string        `json:"refused"` // what was asked for and cannot be made, and why
}

const (
	briefsPerGap   = 3
	cardsPerBrief  = 5 // a gap gets another brief for each this many cards
	deferredListed = 5
)

// Pressing returns the open gaps to draft for, best first, and the others. Unless
// the order names an occasion or a period, far-off festivals are in neither.
func (s Settings) Pressing(board view.Board, order Order) (now, later []view.Gap) {
	if len(order.Unknown()) > 0 {
		return nil, nil
	}
	named := len(order.Filter.Occasions) > 0 || !order.Period.IsZero()
	for _, g := range board.Gaps(order.Selection, order.Period).Gaps {
		if g.Open > 0 && (named || g.StartBy <= board.Today.Add(s.HorizonDays)) {
			later = append(later, g)
		}
	}
	// Each occasion or locale that was named gets its best gap before any gets a second.
	for _, first := range []func(view.Gap) bool{
		func(g view.Gap) bool {
			return len(order.Filter.Occasions) > 0 && !slices.ContainsFunc(now, func(n view.Gap) bool { return n.Occasion == g.Occasion }) ||
				len(order.Filter.Locales) > 0 && !slices.ContainsFunc(now, func(n view.Gap) bool { return n.Locale == g.Locale })
		},
		func(view.Gap) bool { return true },
	} {
		later = slices.DeleteFunc(later, func(g view.Gap) bool {
			take := len(now) < s.MaxGaps && first(g)
			if take {
				now = append(now, g)
			}
			return take
		})
	}
	return now, later
}

// Draft writes briefs for an order. It is pure, and claims nothing: see Propose.
func (s Settings) Draft(board view.Board, advisor *memory.Advisor, order Order) Plan {
	p := planner{Settings: s, board: board, advisor: advisor, order: order}
	if p.Refused = order.Unknown(); len(p.Refused) > 0 {
		return p.Plan
	}
	if order.Count > s.MaxOrder && order.Explicit() {
		p.refuse("refuse.too_many", s.MaxOrder)
		return p.Plan
	}
	for _, id := range board.NoDate(order.Selection) {
		if slices.Contains(order.Filter.Occasions, id) {
			p.refuse("answer.no_date", board.Taxonomy.Name(catalog.AxisOccasion, id, string(order.language())))
		}
	}
	if order.Explicit() {
		gaps := p.ordered()
		for i, g := range gaps {
			p.fill(g, share(order.Count, len(gaps), i), s.MaxBriefs/len(gaps))
		}
		return p.Plan
	}

	now, _ := s.Pressing(board, order)
	for _, g := range now {
		cards := g.Open
		if order.Ceiling {
			cards = min(cards, order.Count-Total(p.Drafts))
		}
		if cards > 0 {
			p.fill(g, cards, max(s.MaxBriefs/len(now), 1))
		}
	}
	return p.Plan
}

// Deferrals says, in a few lines, which of the order's gaps the drafts leave for
// another proposal.
func (s Settings) Deferrals(board view.Board, order Order, drafts []Brief) (lines []string) {
	if order.Explicit() {
		return nil
	}
	gaps := slices.DeleteFunc(slices.Concat(s.Pressing(board, order)), func(g view.Gap) bool {
		return slices.ContainsFunc(drafts, func(b Brief) bool { return b.Need() == g.Need })
	})
	t, rest := board.Taxonomy, 0
	for i, g := range gaps {
		switch {
		case i >= deferredListed:
			rest += g.Open
		case g.EventDate.IsZero():
			lines = append(lines, order.say("defer.gap", NeedName(t, order.language(), g.Need), g.Open))
		default:
			lines = append(lines, order.say("defer.dated", NeedName(t, order.language(), g.Need), g.Open, g.EventDate))
		}
	}
	if rest > 0 {
		lines = append(lines, order.say("defer.rest", rest, len(gaps)-deferredListed))
	}
	return lines
}

type planner struct {
	Settings
	Plan
	board   view.Board
	advisor *memory.Advisor
	order   Order
}

func (p *planner) refuse(key string, args ...any) {
	if reason := p.order.say(key, args...); !slices.Contains(p.Refused, reason) {
		p.Refused = append(p.Refused, reason)
	}
}

// ordered returns the gaps that share an explicit order: every occasion and locale
// that it names, and on an axis that it leaves open, the most pressing.
func (p *planner) ordered() (gaps []view.Gap) {
	filter := p.order.Filter
	ranked := p.board.Gaps(p.order.Selection, p.order.Period).Gaps
	if len(filter.Occasions) == 0 && len(filter.Deities) > 0 {
		// A deity's cards with no festival named are everyday cards, unless its festival is near.
		near := slices.DeleteFunc(slices.Clone(ranked), func(g view.Gap) bool { return g.StartBy > p.board.Today.Add(p.HorizonDays) })
		if len(near) > 0 {
			ranked = near
		}
	}
	for _, occasion := range orAny(filter.Occasions) {
		for _, locale := range orAny(filter.Locales) {
			if occasion != "" && locale != "" {
				if g, ok := p.board.Gap(occasion, locale, p.order.Period.Since); ok {
					gaps = append(gaps, g) // even in a locale that does not keep it
				}
				continue
			}
			if i := slices.IndexFunc(ranked, func(g view.Gap) bool {
				return (occasion == "" || g.Occasion == occasion) && (locale == "" || g.Locale == locale)
			}); i >= 0 {
				gaps = append(gaps, ranked[i])
			}
		}
	}
	if len(gaps) == 0 && len(p.Refused) == 0 {
		p.refuse("refuse.no_fit")
	}
	return gaps[:min(len(gaps), p.order.Count, p.MaxBriefs)]
}

func orAny(ids []string) []string {
	if len(ids) == 0 {
		return []string{""}
	}
	return ids
}

// share splits total into parts that differ by at most one, and returns part i.
func share(total, parts, i int) int { return (total + parts - 1 - i) / parts }

// fill drafts that many cards for a gap, in at most that many briefs, across the
// deities and themes that the advisor picks.
func (p *planner) fill(g view.Gap, cards, briefs int) {
	occasion, _ := p.board.Taxonomy.Occasion(g.Occasion)
	wanted := min((cards+cardsPerBrief-1)/cardsPerBrief, briefsPerGap)
	wanted = min(max(wanted, len(p.order.Filter.Deities), len(p.order.Filter.Themes)), cards, briefs)
	seed := fnv.New64a()
	fmt.Fprint(seed, g.Need, p.board.Today, g.InFlight, p.order.Notes)
	choices := p.advisor.Choose(g.Occasion, g.Locale, p.options(occasion, g), wanted, seed.Sum64())
	if len(choices) == 0 {
		return
	}

	p.Gaps = append(p.Gaps, g)
	for i, choice := range choices {
		cell := catalog.Cell{Occasion: g.Occasion, Locale: g.Locale, Deity: choice.Deity, Theme: choice.Theme}
		row := p.board.View.Cell(cell)
		b := Brief{
			SchemaVersion: SchemaVersion, Cell: cell, Count: share(cards, len(choices), i), Ordered: p.order.Explicit(),
			EventDate: g.EventDate, DueDate: p.due(occasion, g.EventDate, p.board.Today),
			Direction: direction(p.board.Taxonomy, occasion, cell, i, p.order.Notes),
			Rationale: rationale(p.board.Taxonomy, g, row, choice, p.order.Explicit()),
			Evidence:  []string{g.EvidenceID(), view.EvidenceID(view.Selection{}, cell, catalog.Axes, catalog.Period{})},
		}
		for _, lesson := range choice.Lessons {
			b.Evidence = append(b.Evidence, LessonEvidenceID(lesson))
		}
		p.Drafts, p.Cells, p.Lessons = append(p.Drafts, b), append(p.Cells, row), append(p.Lessons, choice.Lessons...)
	}
}

// LessonEvidenceID is how a lesson is cited.
func LessonEvidenceID(l memory.Lesson) string { return "lesson:" + l.ID }

// options lists the deity and theme pairs that may be drafted for a gap, best fit first.
func (p *planner) options(o catalog.Occasion, g view.Gap) (options []memory.Option) {
	t := p.board.Taxonomy
	deities, themes := p.order.Filter.Deities, p.order.Filter.Themes
	if len(themes) == 0 {
		themes = orAny(o.Themes)
	}
	if len(deities) == 0 {
		deities = slices.DeleteFunc(slices.Clone(o.Deities), func(id string) bool {
			d, _ := t.Deity(id)
			return len(d.Locales) > 0 && !slices.Contains(d.Locales, g.Locale)
		})
		deities = append(deities, "")
	}

	var why string
	var claimed []memory.Option
	for _, deity := range deities {
		for _, theme := range themes {
			cell := catalog.Cell{Occasion: g.Occasion, Locale: g.Locale, Deity: deity, Theme: theme}
			if !p.order.Matches(&cell) {
				continue
			}
			if reason, forbidden := t.Forbids(cell); forbidden {
				why = p.order.say("refuse.rule", ruleReason(t, p.order.language(), reason))
				continue
			}
			row := p.board.View.Cell(cell)
			option := memory.Option{Deity: deity, Theme: theme, Assets: row.Assets, Impressions: row.Impressions, Shares: row.RatedShares}
			if slices.ContainsFunc(p.board.Claims, func(c view.Claim) bool { return c.Is(g.Need) && c.Deity == deity && c.Theme == theme }) {
				claimed = append(claimed, option)
			} else {
				options = append(options, option)
			}
		}
	}
	if len(options) == 0 {
		options = claimed // all that fits is being made already, and more is wanted
	}
	// Vetoed pairs stay among the options, so that the advisor cites the veto.
	allowed := false
	for _, option := range options {
		lesson, vetoed := p.advisor.Vetoed(catalog.Cell{Occasion: g.Occasion, Locale: g.Locale, Deity: option.Deity, Theme: option.Theme})
		if vetoed {
			why = p.order.say("refuse.vetoed", lesson.ID)
		}
		allowed = allowed || !vetoed
	}
	if !allowed {
		p.refuse("refuse.as_asked", NeedName(t, p.order.language(), g.Need), why)
	}
	return options
}

// due leaves a third of the lead time, at most a week, between delivery and the
// event. Where the event allows, it is no sooner than the last day for a verdict.
func (s Settings) due(o catalog.Occasion, event, today date.Date) date.Date {
	const everydayDays, week = 14, 7
	if event.IsZero() {
		return today.Add(everydayDays)
	}
	left := max(event.Sub(today), 0)
	return today.Add(max(left-min(o.LeadDays/3, week), min(int(s.Deadline.Hours()/24), left-1), 0))
}
