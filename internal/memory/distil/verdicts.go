package distil

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/memory"
)

// learnFromVerdicts draws lessons about exactly the cell that a person judged.
func (b *book) learnFromVerdicts(episodes []memory.Episode) {
	byCell := map[catalog.Cell][]memory.Episode{}
	for _, e := range episodes {
		if len(e.Decisions) > 0 {
			byCell[e.Cell] = append(byCell[e.Cell], e)
		}
	}
	for cell, judged := range byCell {
		slices.SortFunc(judged, func(a, b memory.Episode) int {
			return cmp.Or(cmp.Compare(a.Final().On, b.Final().On), cmp.Compare(a.ID, b.ID))
		})
		b.learnVeto(cell, judged)
		b.learnTaste(cell, judged, memory.Prefer)
		b.learnTaste(cell, judged, memory.Avoid)
	}
}

func (b *book) learnVeto(cell catalog.Cell, judged []memory.Episode) {
	l := pairLesson(memory.FromVeto, memory.Avoid, cell)
	spent := b.spent(l.Claim)
	for _, e := range judged {
		if decision := e.Final(); decision.Verdict == memory.Vetoed && !spent[e.ID] {
			cite(&l, e)
			l.Text = fmt.Sprintf("Vetoed: never %s.", b.pairWords(cell))
			if decision.Note != "" {
				l.Text += " Reason: " + Clip(decision.Note)
			}
		}
	}
	if len(l.Evidence) > 0 {
		b.uphold(l)
	}
}

// learnTaste counts approvals, or rejections, of a cell. The lesson is superseded
// once the verdicts since its last support go the other way as often, or min_support times.
func (b *book) learnTaste(cell catalog.Cell, judged []memory.Episode, stance memory.Stance) {
	l := pairLesson(memory.FromVerdicts, stance, cell)
	l.Text = fmt.Sprintf("The founder has approved %s.", b.pairWords(cell))
	if stance == memory.Avoid {
		l.Text = fmt.Sprintf("The founder has rejected %s.", b.pairWords(cell))
	}
	spent := b.spent(l.Claim)
	var against int
	var since []string
	for _, e := range judged {
		verdict := e.Final().Verdict
		approved := verdict == memory.Approved && !e.Barred
		switch {
		case spent[e.ID] || verdict == memory.Revised:
		case stance == memory.Prefer && approved, stance == memory.Avoid && verdict == memory.Rejected:
			cite(&l, e)
			since = nil
		case len(l.Evidence) > 0 && approved == (stance == memory.Avoid):
			against, since = against+1, append(since, e.ID)
		}
	}
	if len(l.Evidence) == 0 {
		return
	}
	if l.State, l.Confidence = b.counted(len(l.Evidence), against); against >= len(l.Evidence) {
		l.State = memory.Candidate
	}
	if upheld := b.uphold(l); !upheld.Pinned && len(since) >= min(len(l.Evidence), b.MinSupport) {
		upheld.Against = since
		b.settle(upheld, memory.Superseded)
	}
}

func pairLesson(source memory.Source, stance memory.Stance, cell catalog.Cell) memory.Lesson {
	l := memory.Lesson{Source: source, Stance: stance, Scope: cell, Attribute: memory.Pair, Value: memory.PairOf(cell)}
	l.Claim = claimOf(l)
	return l
}

func cite(l *memory.Lesson, e memory.Episode) {
	l.Evidence, l.LastSeen, l.Seasonal = append(l.Evidence, e.ID), e.Final().On, !e.EventDate.IsZero()
}

func (b *book) pairWords(c catalog.Cell) string {
	name := func(axis catalog.Axis) string {
		return cmp.Or(b.Taxonomy.Name(axis, *c.At(axis), "en"), "no "+string(axis))
	}
	return fmt.Sprintf("%s with %s for %s in %s", name(catalog.AxisTheme), name(catalog.AxisDeity), name(catalog.AxisOccasion), name(catalog.AxisLocale))
}
