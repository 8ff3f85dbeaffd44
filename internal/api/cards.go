package api

import (
	"context"
	"net/http"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/starter"
)

func cardOperations() []Operation {
	return []Operation{
		define("list_cards", "GET /api/cards", access.Viewer, "List the cards that a model made, and staged imports", listCards),
		define("get_card", "GET /api/cards/{id}", access.Viewer, "Trace a card through its drafts and scorecards to its brief and evidence",
			func(ctx context.Context, c Call, in byID) (starter.Lineage, error) { return c.Card(ctx, in.ID) }),
		define("accept_card", "POST /api/cards/{id}/accept", access.Approver, "Stage an escalated card",
			func(ctx context.Context, c Call, in byID) (card.Card, error) {
				return c.AcceptCard(ctx, in.ID, c.Caller.Name)
			}),
		define("discard_card", "POST /api/cards/{id}/discard", access.Approver, "Drop a staged, escalated or vetoed card",
			func(ctx context.Context, c Call, in byID) (card.Card, error) {
				return c.DiscardCard(ctx, in.ID, c.Caller.Name)
			}),
		define("publish", "POST /api/publish", access.Approver, "Make staged cards live", publish),
		define("get_image", "GET /api/images/{id}", access.Viewer, "Download a generated image", image, streams("image/*")),
	}
}

type cardList struct {
	Cards []card.Card `json:"cards"`
	paged
}

func listCards(ctx context.Context, c Call, in struct {
	State card.State `json:"state,omitempty" jsonschema:"staged, escalated, vetoed, published or discarded"`
	Of    string     `json:"of,omitempty" jsonschema:"the id of a brief or a run"`
	paging
}) (out cardList, err error) {
	out.Cards, out.Next, err = ReadPage(in.page(), func(c card.Card) string { return c.ID }, func(p ledger.Page) ([]card.Card, error) {
		return c.ListCards(ctx, card.Query{State: in.State, Of: in.Of, Page: p})
	})
	return out, err
}

func publish(ctx context.Context, c Call, in struct {
	IDs []string `json:"ids" jsonschema:"of cards, briefs or runs"`
}) (out cardList, err error) {
	out.Cards, err = c.Publish(ctx, c.Caller.Name, in.IDs...)
	return out, err
}

func image(ctx context.Context, c Call, in byID) (none, error) {
	image, err := c.Image(ctx, in.ID)
	if err == nil {
		WriteImage(c.w, image)
	}
	return none{}, err
}

// WriteImage sends a stored image, which never changes.
func WriteImage(w http.ResponseWriter, image card.Image) {
	w.Header().Set("Content-Type", image.MediaType)
	w.Header().Set("Cache-Control", "private, max-age=86400")
	_, _ = w.Write(image.Data) // the client has gone
}
