// Package distil works out lessons from episodes. It is pure: no database, no
// clock and no model. Given its own result again, it returns it unchanged.
package distil

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/memory"
)

// Pass is one distillation.
type Pass struct {
	memory.Settings
	Taxonomy *catalog.Taxonomy // names what a lesson is about
	AsOf     date.Date
	// Hold keeps a learned lesson a candidate where it would have become active.
	Hold bool
}

// Run returns every lesson, in order of id, as the episodes leave it, and the ids of those that are held.
func (p Pass) Run(episodes []memory.Episode, stored []memory.Lesson) (lessons []memory.Lesson, held []string) {
	b := &book{Pass: p, byID: map[string]*memory.Lesson{}, open: map[string]*memory.Lesson{},
		closed: map[string][]*memory.Lesson{}, upheld: map[string]bool{}, held: map[string]bool{}}
	for _, lesson := range stored {
		b.enter(&lesson)
	}
	b.learnFromVerdicts(episodes)
	b.learnFromWords(episodes)
	b.learnFromShares(episodes)

	for _, l := range b.byID {
		if !l.State.Closed() && !l.Binding() && l.Source != memory.FromFounder && !b.upheld[l.Claim] {
			l.Confidence = 0
			b.settle(l, memory.Decayed)
		}
		if l.State == memory.Candidate && b.held[l.Claim] {
			held = append(held, l.ID)
		}
		lessons = append(lessons, *l)
	}
	slices.SortFunc(lessons, func(a, b memory.Lesson) int { return cmp.Compare(a.ID, b.ID) })
	return lessons, held
}

// book holds the lessons during a pass. A claim has at most one open lesson.
type book struct {
	Pass
	byID   map[string]*memory.Lesson
	open   map[string]*memory.Lesson   // by claim
	closed map[string][]*memory.Lesson // by claim
	upheld map[string]bool             // the claims for which this pass found evidence
	held   map[string]bool
}

func (b *book) enter(l *memory.Lesson) {
	b.byID[l.ID] = l
	if l.State.Closed() {
		b.closed[l.Claim] = append(b.closed[l.Claim], l)
	} else {
		b.open[l.Claim] = l
	}
}

// uphold records what the evidence now says for a claim. found.State is the state that it has earned.
func (b *book) uphold(found memory.Lesson) *memory.Lesson {
	earned := found.State
	found.Support = cmp.Or(found.Support, len(found.Evidence))
	found.Confidence, found.Effect = memory.Round(found.Confidence), memory.Round(found.Effect)
	l := b.open[found.Claim]
	if l == nil {
		l = &memory.Lesson{ID: ID(found.Claim, strconv.Itoa(len(b.closed[found.Claim]))), Claim: found.Claim}
		b.enter(l)
	}
	if l.WordedBy != "" {
		found.Text, found.WordedBy = l.Text, l.WordedBy
	}
	found.ID, found.Pinned, found.ValidFrom, found.ValidUntil, found.Against = l.ID, l.Pinned, l.ValidFrom, l.ValidUntil, []string{}
	switch {
	case found.Binding():
		earned, found.Confidence = memory.Active, 1
	case found.Faded(b.Settings, b.AsOf).State == memory.Decayed:
		earned = memory.Decayed
	case earned == memory.Active && b.Hold && l.State != memory.Active:
		earned, b.held[found.Claim] = memory.Candidate, true
	}
	*l = found
	b.upheld[l.Claim] = true
	b.settle(l, earned)
	return l
}

// settle puts a lesson in a state and keeps its validity window true.
func (b *book) settle(l *memory.Lesson, state memory.State) {
	Settle(l, state, b.AsOf)
	if state.Closed() {
		delete(b.open, l.Claim)
		b.enter(l)
	}
}

// Settle puts a lesson in a state on a day, and opens or ends its validity window to match.
func Settle(l *memory.Lesson, state memory.State, on date.Date) {
	l.State = state
	switch {
	case state == memory.Active:
		l.ValidFrom, l.ValidUntil = cmp.Or(l.ValidFrom, on), 0
	case !l.ValidFrom.IsZero():
		l.ValidUntil = cmp.Or(l.ValidUntil, on)
	}
}

// spent returns the episodes that closed lessons of a claim have used up.
func (b *book) spent(claim string) map[string]bool {
	spent := map[string]bool{}
	for _, l := range b.closed[claim] {
		for _, id := range l.Evidence {
			spent[id] = true
		}
	}
	return spent
}

// counted is the state and the confidence that a count of independent episodes earns.
func (b *book) counted(support, against int) (memory.State, float64) {
	confidence := float64(support+1) / float64(support+against+2) // Laplace's rule of succession
	if support >= b.MinSupport {
		return memory.Active, confidence
	}
	return memory.Candidate, confidence
}

// ID returns the id of the lesson that the parts identify.
func ID(parts ...string) string { return "les-" + digest.Of(parts...)[:10] }

func claimOf(l memory.Lesson) string {
	return strings.Join([]string{string(l.Source), l.Scope.Occasion, l.Scope.Locale, string(l.Stance), l.Attribute, l.Value}, "|")
}
