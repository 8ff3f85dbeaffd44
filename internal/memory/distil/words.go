package distil

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/memory"
)

// remark is something that the founder or the Judge said about one episode.
type remark struct {
	episode *memory.Episode
	voice   string // remarks with one voice are one support, as is a note on a proposal of many briefs
	text    string
	on      date.Date
}

// learnFromWords makes one lesson of the remarks that say the same, in the
// narrowest scope that holds them all.
func (b *book) learnFromWords(episodes []memory.Episode) {
	drafts, remarks := map[string]memory.Lesson{}, map[string][]remark{}
	hear := func(l memory.Lesson, gist string, r remark) {
		if gist == "" {
			return
		}
		l.Claim = b.mergedInto(claimOf(l) + "|" + gist)
		drafts[l.Claim], remarks[l.Claim] = l, append(remarks[l.Claim], r)
	}
	for i := range episodes {
		e := &episodes[i]
		for _, d := range e.Decisions {
			l := memory.Lesson{Source: memory.FromNote, Stance: memory.Avoid}
			r := remark{e, e.RunID, "The founder objected: " + Clip(d.Note), d.On}
			if d.Verdict == memory.Approved {
				l.Stance, r.text = memory.Prefer, "The founder approved, saying: "+Clip(d.Note)
			}
			if d.Verdict != memory.Vetoed && (l.Stance == memory.Avoid || !e.Barred) { // a veto's note is in its own lesson
				hear(l, gist(d.Note), r)
			}
		}
		for _, c := range e.Critiques {
			l := memory.Lesson{Source: memory.FromJudge, Stance: memory.Avoid}
			if c.Criterion == "" {
				hear(l, gist(c.Text), remark{e, e.ID, "The Judge failed cards: " + Clip(c.Text), c.On})
			} else { // a model seldom words a critique the same way twice, but the rubric's criteria recur
				hear(l, "#"+c.Criterion, remark{e, e.ID, Clip(fmt.Sprintf("The Judge failed cards on %s. %s", c.Criterion, c.Text)), c.On})
			}
		}
	}
	for claim, l := range drafts {
		spent := b.spent(claim)
		fresh := slices.DeleteFunc(remarks[claim], func(r remark) bool { return spent[r.episode.ID] })
		if len(fresh) > 0 {
			b.upholdRemarks(l, fresh)
		}
	}
}

func (b *book) upholdRemarks(l memory.Lesson, remarks []remark) {
	slices.SortFunc(remarks, func(a, b remark) int {
		return cmp.Or(cmp.Compare(a.on, b.on), cmp.Compare(a.episode.ID, b.episode.ID), cmp.Compare(a.text, b.text))
	})
	first := remarks[0]
	l.Text, l.Scope = first.text, first.episode.Only(catalog.AxisOccasion, catalog.AxisLocale)
	voices, cited := map[string]bool{}, map[string]bool{}
	for _, r := range remarks {
		if !cited[r.episode.ID] {
			l.Evidence = append(l.Evidence, r.episode.ID)
		}
		voices[r.voice], cited[r.episode.ID], l.LastSeen = true, true, r.on
		for _, axis := range catalog.Axes {
			if *l.Scope.At(axis) != *r.episode.At(axis) {
				*l.Scope.At(axis) = ""
			}
		}
	}
	l.Support, l.Seasonal = len(voices), l.Scope.Occasion != "" && !first.episode.EventDate.IsZero()
	l.State, l.Confidence = b.counted(l.Support, 0)
	b.uphold(l)
}

// mergedInto follows merges from a claim to the one that now collects its remarks.
func (b *book) mergedInto(claim string) string {
	for _, l := range b.closed[claim] {
		if l.State == memory.Superseded {
			return b.mergedInto(b.byID[l.SupersededBy].Claim)
		}
	}
	return claim
}

var filler = strings.Fields("a an the this that these those it its is are was were be there here on in of for please just really very card cards")

// gist is text without its case, punctuation and filler. It keeps the order of
// words and every negation, so it never joins two remarks that disagree.
func gist(text string) string {
	words := strings.FieldsFunc(cases.Fold().String(norm.NFKC.String(text)), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsPunct(r)
	})
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(filler, word) }), " ")
}

// MaxText is the most characters that a lesson takes from a note, or from a person or a model that words it.
const MaxText = 300

// Clip puts text on one line of at most MaxText characters.
func Clip(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > MaxText {
		runes = append(runes[:MaxText-1], '…')
	}
	return string(runes)
}
