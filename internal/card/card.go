// Package card is what a model makes of a brief: the copy, the checks in code, the
// Judge's rubric, and a card's way from a draft to a live asset.
package card

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// The agents that make a card.
const (
	Creative = "creative"
	Judge    = "judge"
)

// RequireMakers refuses a registry in which nothing can write or judge a card.
func RequireMakers(agents []agent.Manifest) error {
	for _, m := range agents {
		if (m.ID == Creative || m.ID == Judge) && m.Adapter == agent.Rules {
			return fault.New(fault.Invalid, "`production: model` needs a model for the agent %s; set SUTRADHAR_MODEL_NAME, or `production: human`", m.ID)
		}
	}
	return nil
}

// ID returns the id of a brief's nth card, which is also its asset's.
func ID(briefID string, n int) string {
	return fmt.Sprintf("card-%s-%03d", strings.TrimPrefix(briefID, "brief-"), n)
}

// Copy is the words of a card.
type Copy struct {
	Greeting    string `json:"greeting"`
	ShareText   string `json:"share_text"`
	AltText     string `json:"alt_text"`
	ImagePrompt string `json:"image_prompt"`
}

// ParseCopy reads Creative's result.
func ParseCopy(result json.RawMessage) (Copy, error) {
	var c Copy
	if err := json.Unmarshal(result, &c); err != nil {
		return Copy{}, fmt.Errorf("its result is not a card: %w", err)
	}
	return Copy{tidy(c.Greeting), tidy(c.ShareText), tidy(c.AltText), tidy(c.ImagePrompt)}, nil
}

func tidy(text string) string { return norm.NFC.String(strings.TrimSpace(postgres.Text(text))) }

// State is where a card stands.
type State string

// The states of a card. The first three wait for a person.
const (
	Vetoed    State = "vetoed"    // the Judge found it culturally wrong; it can only be discarded
	Escalated State = "escalated" // it did not pass in the attempts allowed
	Staged    State = "staged"
	Published State = "published"
	Discarded State = "discarded"
)

// States lists every state.
var States = []State{Vetoed, Escalated, Staged, Published, Discarded}

// Card is a card that a model made, or an imported asset seen as one.
type Card struct {
	ID      string `json:"id"`
	BriefID string `json:"brief_id"`
	RunID   string `json:"run_id"`
	State   State  `json:"state"`
	catalog.Cell
	Copy      Copy     `json:"copy"`
	Image     string   `json:"image,omitempty"`
	Score     *float64 `json:"score"` // nil when no Judge scored it
	Tier      Tier     `json:"tier,omitempty" db:"-"`
	Reason    string   `json:"reason,omitempty"` // why it went to a person
	SettledBy string   `json:"settled_by,omitempty"`
}

// selectCards lists the cards that a model made, and the imported assets that pass
// a condition.
func selectCards(imported string) string {
	const ofAsset = `CASE WHEN a.status IN ('staged', 'published') THEN a.status ELSE 'discarded' END`
	return `
		SELECT * FROM (
			SELECT c.id, c.brief_id, b.run_id, CASE WHEN c.state = 'staged' THEN ` + ofAsset + ` ELSE c.state END AS state,
			       b.occasion, b.locale, b.deity, b.theme, d.copy, coalesce(a.image, ''), s.score, c.reason, c.settled_by
			FROM cards c JOIN briefs b ON b.id = c.brief_id AND b.latest
			JOIN drafts d ON d.card_id = c.id AND d.attempt = c.attempt
			LEFT JOIN scorecards s ON s.card_id = c.id AND s.attempt = c.attempt
			LEFT JOIN assets a ON a.id = c.id
			UNION ALL
			SELECT a.id, coalesce(a.brief_id, ''), coalesce(b.run_id, ''), ` + ofAsset + `, a.occasion, a.locale, a.deity, a.theme,
			       jsonb_build_object('greeting', coalesce(nullif(a.text, ''), a.title), 'alt_text', a.description), a.image, a.judge_score, '', ''
			FROM assets a LEFT JOIN briefs b ON b.id = a.brief_id AND b.latest
			WHERE ` + imported + ` AND NOT EXISTS (SELECT FROM cards WHERE id = a.id)
		) card `
}

func read(ctx context.Context, q postgres.Querier, sql string, args ...any) ([]Card, error) {
	cards, err := postgres.All[Card](ctx, q, sql, args...)
	for i, c := range cards {
		if c.Score != nil {
			cards[i].Tier = TierOf(*c.Score)
		}
	}
	return cards, err
}

// Query selects cards. An empty field selects all.
type Query struct {
	State State
	Of    string // the id of a card, a brief or a run
	ledger.Page
}

// List returns, by id, the cards that a model made and the imported assets that are staged.
func List(ctx context.Context, q postgres.Querier, query Query) ([]Card, error) {
	if query.State != "" && !slices.Contains(States, query.State) {
		return nil, fault.New(fault.Invalid, "%q is not a state of a card; use one of %v", query.State, States)
	}
	return read(ctx, q, selectCards(`a.status = 'staged'`)+`
		WHERE $1 IN ('', state) AND $2 IN ('', id, brief_id, run_id) AND id > $3 ORDER BY id LIMIT $4`,
		query.State, postgres.Text(query.Of), postgres.Text(query.After), query.Size())
}

func byIDs(ctx context.Context, q postgres.Querier, ids ...string) ([]Card, error) {
	return read(ctx, q, selectCards(`a.status <> 'draft'`)+`WHERE id = ANY ($1) ORDER BY id`, ids)
}

// Get returns one card.
func Get(ctx context.Context, q postgres.Querier, id string) (Card, error) {
	cards, err := byIDs(ctx, q, postgres.Text(id))
	if err != nil {
		return Card{}, err
	}
	if len(cards) == 0 {
		return Card{}, fault.New(fault.NotFound, "no card has the id %q; `sutradhar cards` lists them", id)
	}
	return cards[0], nil
}

// Tally counts what became of a run's cards.
type Tally struct {
	Staged    int `json:"staged"`
	Escalated int `json:"escalated"`
	Vetoed    int `json:"vetoed"`
	Discarded int `json:"discarded"`
}

// Made is how many cards came to an outcome.
func (t Tally) Made() int { return t.Staged + t.Escalated + t.Vetoed + t.Discarded }

// Count tallies the cards of the briefs.
func Count(ctx context.Context, q postgres.Querier, briefIDs ...string) (Tally, error) {
	return postgres.One[Tally](ctx, q, `
		SELECT count(*) FILTER (WHERE state = 'staged'), count(*) FILTER (WHERE state = 'escalated'),
		       count(*) FILTER (WHERE state = 'vetoed'), count(*) FILTER (WHERE state = 'discarded')
		FROM cards WHERE brief_id = ANY ($1)`, briefIDs)
}
