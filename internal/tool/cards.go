package tool

import (
	"context"
	"fmt"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// Card is one asset with its scorecard, its performance and its lineage.
type Card struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Text        string `json:"text"`
	Description string `json:"description"`
	Caption     string `json:"caption,omitempty"`
	catalog.Cell
	Status      string    `json:"status"`
	Image       string    `json:"image,omitempty"`
	Made        date.Date `json:"made"`
	JudgeScore  *float64  `json:"judge_score,omitempty"`
	Critique    string    `json:"critique,omitempty"`
	Impressions int64     `json:"impressions"`
	Shares      int64     `json:"shares"`
	BriefID     string    `json:"brief_id,omitempty"`
	RunID       string    `json:"run_id,omitempty"`
}

// ReadCards returns those of the assets that exist, in the order given.
func ReadCards(ctx context.Context, q postgres.Querier, ids []string) ([]Card, error) {
	return postgres.All[Card](ctx, q, `
		SELECT a.id, title, text, description, caption, a.occasion, a.locale, a.deity, a.theme, a.status, image,
		       coalesce(a.created_at, added_on), judge_score,
		       coalesce((SELECT critique FROM scorecards WHERE card_id = a.id ORDER BY attempt DESC LIMIT 1), ''),
		       s.impressions, s.shares, coalesce(a.brief_id, ''), coalesce(b.run_id, '')
		FROM assets a
		LEFT JOIN briefs b ON b.id = a.brief_id AND b.latest,
		LATERAL (SELECT coalesce(sum(impressions), 0)::bigint AS impressions, coalesce(sum(shares), 0)::bigint AS shares
		         FROM signals WHERE asset_id = a.id) s
		WHERE a.id = ANY ($1) ORDER BY array_position($1, a.id)`, ids)
}

func (b *Box) cards(ctx context.Context, req Request, out *Output) (err error) {
	const most, textTokens = 5, 150
	var ids []string
	for id := range strings.SplitSeq(req.Call.Input, ",") {
		ids = append(ids, strings.TrimPrefix(strings.Trim(id, "[] "), AssetEvidenceID("")))
	}
	if len(ids) > most {
		return fault.New(fault.Invalid, "ask for at most %d cards at a time", most)
	}
	cards, err := ReadCards(ctx, b.Desk.DB, ids)
	if err != nil {
		return err
	}
	if len(cards) == 0 {
		return fault.New(fault.Invalid, "no card has such an id; give ids from a search, with commas between")
	}
	for _, c := range cards {
		c.Text, c.Description = oneLine(c.Text, textTokens), oneLine(c.Description+" "+c.Caption, textTokens)
		line := fmt.Sprintf("%q text %q about %q; %s, made %s, %d shares of %d impressions",
			oneLine(c.Title, 40), c.Text, c.Description, c.Status, c.Made, c.Shares, c.Impressions)
		if c.JudgeScore != nil {
			line += fmt.Sprintf("; Judge %.2f %s", *c.JudgeScore, oneLine(c.Critique, 40))
		}
		if c.BriefID != "" {
			line += "; from " + oneLine(c.BriefID, 20)
		}
		out.cite(AssetEvidenceID(c.ID), line, c)
	}
	return nil
}
