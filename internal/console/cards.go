package console

import (
	"cmp"
	"context"

	"github.com/sutradhar/sutradhar/internal/api"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
)

func (v *visit) cards(ctx context.Context) error {
	page, err := readListing(v, func(c card.Card) string { return c.ID }, func(p ledger.Page) ([]card.Card, error) {
		return v.client.ListCards(ctx, card.Query{State: card.State(v.Field("status")), Of: v.Field("of"), Page: p})
	})
	if err != nil {
		return err
	}
	return v.show("cards", "cards", page)
}

func (v *visit) card(ctx context.Context) error {
	lineage, err := v.client.Card(ctx, v.r.Form.Get("id"))
	if err != nil {
		return err
	}
	return v.show("card", "cards", lineage)
}

func (v *visit) image(ctx context.Context) error {
	image, err := v.client.Image(ctx, v.id())
	if err == nil {
		api.WriteImage(v.w, image)
	}
	return err
}

// settleCards acts on the cards that the page showed, never on those staged since.
func (v *visit) settleCards(ctx context.Context) (err error) {
	form := v.r.PostForm
	switch {
	case form.Has("accept"):
		_, err = v.client.AcceptCard(ctx, form.Get("accept"), v.Caller.Name)
	case form.Has("discard"):
		_, err = v.client.DiscardCard(ctx, form.Get("discard"), v.Caller.Name)
	case form.Has("publish"):
		_, err = v.client.Publish(ctx, v.Caller.Name, form["publish"]...)
	default:
		err = fault.New(fault.Invalid, "%s", v.T("error.none_ticked"))
	}
	if err != nil {
		return err
	}
	return v.seeOther(cmp.Or(v.Field("next"), "/cards"))
}
