package brief

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// Kind is what a verdict says.
type Kind string

// The verdicts. Expire is the gate's own, when nobody gave one in time.
const (
	Approve Kind = "approve"
	Reject  Kind = "reject"
	Veto    Kind = "veto"
	Revise  Kind = "revise"
	Expire  Kind = "expire"
)

// Verdict is the payload of the gate's signal.
type Verdict struct {
	Kind     Kind     `json:"verdict"`
	By       string   `json:"by,omitempty"`
	Note     string   `json:"note,omitempty"`
	Digest   string   `json:"digest,omitempty"`
	Only     []string `json:"only,omitempty"` // the briefs that it is about; none means all
	Edits    []Edit   `json:"edits,omitempty"`
	NoLesson bool     `json:"no_lesson,omitempty"` // "not now": learn nothing from it
}

// Edit changes one brief as it is approved. A zero field stays as proposed.
type Edit struct {
	Brief     string `json:"brief"`
	Count     int    `json:"count,omitempty"`
	Direction string `json:"direction,omitempty"`
}

// Decision is a verdict that counted.
type Decision struct {
	Verdict
	Unattended bool      `json:"unattended,omitempty"` // auto mode gave it
	Dropped    []Drop    `json:"dropped,omitempty"`
	DecidedAt  time.Time `json:"decided_at"`
}

// Drop is an approved brief that no longer fitted.
type Drop struct {
	Brief string `json:"brief"`
	Why   string `json:"why"` // a sentence in the run's language
}

func (v Verdict) names(briefID string) bool {
	return len(v.Only) == 0 || slices.Contains(v.Only, briefID)
}

// ParseVerdict reads a signal. It refuses a field that it does not know, since a
// misspelt "only" would otherwise approve everything.
func ParseVerdict(payload []byte) (Verdict, error) {
	var v Verdict
	decoder := json.NewDecoder(bytes.NewReader(payload))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&v); err != nil {
		return v, fmt.Errorf(`the signal is not a verdict such as {"verdict":"approve"}: %w`, err)
	}
	return v, nil
}

const (
	maxNote = 4000
	maxName = 200
)

// Validate checks what can be checked without the proposal.
func (v Verdict) Validate() error {
	texts := []string{v.By, v.Note}
	for _, e := range v.Edits {
		texts = append(texts, e.Direction)
	}
	switch {
	case !slices.Contains([]Kind{Approve, Reject, Veto, Revise}, v.Kind):
		return fmt.Errorf("%.40q is not a verdict; use approve, reject, veto or revise", v.Kind)
	case slices.ContainsFunc(texts, func(s string) bool { return !utf8.ValidString(s) || strings.ContainsRune(s, 0) }):
		return errors.New("the verdict holds bytes that are not text")
	case len(v.By) > maxName || slices.ContainsFunc(texts, func(s string) bool { return utf8.RuneCountInString(s) > maxNote }):
		return fmt.Errorf("a note or a direction is limited to %d characters, and a name to %d", maxNote, maxName)
	case v.Kind == Revise && strings.TrimSpace(v.Note) == "":
		return errors.New("revise needs a note that says what to change")
	case v.Only != nil && len(v.Only) == 0:
		return errors.New("the list of briefs is empty; choose at least one, or leave it out for all")
	case len(v.Edits) > 0 && v.Kind != Approve:
		return errors.New("only an approval can edit a brief")
	case v.NoLesson && v.Kind == Veto:
		return errors.New("a veto always teaches; for \"not now\", reject instead")
	}
	return nil
}

// Admit checks a verdict against the proposal at the time that the gate handles it.
func (p Proposal) Admit(v Verdict, now time.Time) error {
	if err := v.Validate(); err != nil {
		return err
	}
	switch {
	case !now.Before(p.ExpiresAt):
		return fmt.Errorf("the proposal expired at %s; ask again for a new one", p.ExpiresAt.Format(time.RFC3339))
	case v.Digest != "" && v.Digest != p.Digest:
		return fmt.Errorf("the digest %.40q is stale: round %d of %s has the digest %s; look at it again", v.Digest, p.Round, p.RunID, p.Digest)
	case v.Kind == Revise && p.Round >= p.MaxRounds:
		return fmt.Errorf("this is the last of %d rounds; approve with edits, or reject and ask again", p.MaxRounds)
	}
	ids := IDs(p.Briefs)
	for _, id := range v.Only {
		if !slices.Contains(ids, id) {
			return fmt.Errorf("the proposal has no brief %.80q; it has %s", id, strings.Join(ids, ", "))
		}
	}
	for _, e := range v.Edits {
		switch {
		case !slices.Contains(ids, e.Brief) || !v.names(e.Brief):
			return fmt.Errorf("the edited brief %.80q is not among those being approved", e.Brief)
		case e.Count < 0 || e.Count > p.MaxCount:
			return fmt.Errorf("a brief's count is from 1 to %d", p.MaxCount)
		}
	}
	return nil
}

// TooLate is the error for whoever brings a verdict after this one.
func (d Decision) TooLate(runID string) error {
	if d.Kind == Expire {
		return fmt.Errorf("the proposal of %s has expired; ask again for a new one", runID)
	}
	return fmt.Errorf("%s already has its verdict: %s, by %s at %s", runID, d.Kind, cmp.Or(d.By, "unknown"), d.DecidedAt.Format(time.RFC3339))
}
