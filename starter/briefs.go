package starter

import (
	"context"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/catalog"
)

// Brief is a brief in words as well.
type Brief struct {
	brief.Brief
	Title string `json:"title"`
	Text  string `json:"text"` // to paste to a designer
}

// Briefs lists the latest versions of briefs, newest first.
func (c *Client) Briefs(ctx context.Context, query brief.Query) ([]Brief, error) {
	briefs, err := brief.List(ctx, c.DB, query)
	if err != nil {
		return nil, err
	}
	return c.Word(ctx, briefs...)
}

// BriefVersions returns every version of a brief, the latest first.
func (c *Client) BriefVersions(ctx context.Context, id string) ([]Brief, error) {
	versions, err := brief.Versions(ctx, c.DB, id)
	if err != nil {
		return nil, err
	}
	return c.Word(ctx, versions...)
}

// SettleBrief ends an approved brief as done or cancelled.
func (c *Client) SettleBrief(ctx context.Context, id string, status brief.Status) (Brief, error) {
	b, err := brief.Settle(ctx, c.DB, id, status)
	if err != nil {
		return Brief{}, err
	}
	worded, err := c.Word(ctx, b)
	if err != nil {
		return Brief{}, err
	}
	return worded[0], nil
}

// Word gives briefs their titles and texts.
func (c *Client) Word(ctx context.Context, briefs ...brief.Brief) ([]Brief, error) {
	t, err := c.Taxonomy(ctx)
	if err != nil {
		return nil, err
	}
	worded := make([]Brief, len(briefs))
	for i, b := range briefs {
		worded[i] = Brief{Brief: b, Title: b.Title(t), Text: b.Handoff(t)}
	}
	return worded, nil
}

// Taxonomy returns the built-in taxonomy with the user's changes.
func (c *Client) Taxonomy(ctx context.Context) (*catalog.Taxonomy, error) {
	ref, err := catalog.Load(ctx, c.DB)
	if err != nil {
		return nil, err
	}
	return ref.Taxonomy, nil
}
