package starter

import (
	"bytes"
	"context"

	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/sample"
)

// LoadSample imports a synthetic catalog dated relative to today, in place of an
// earlier one, and waits until the view shows it.
func (c *Client) LoadSample(ctx context.Context, assets int) error {
	var cards, signals bytes.Buffer
	if err := (sample.Catalog{Seed: 7, Assets: assets, SignalsPerCard: 5, Today: c.Config.Today()}).Write(&cards, &signals); err != nil {
		return err
	}
	// Signals are keyed by day, so those of an earlier day's sample would add up.
	if _, err := c.DB.Exec(ctx, `DELETE FROM signals WHERE asset_id LIKE 'sample-%'`); err != nil {
		return err
	}
	importer := ingest.New(c.DB, c.Config.Ingest, c.Config.Zone)
	if _, err := importer.ImportReader(ctx, "sample-assets.csv", &cards, ingest.Options{Kind: ingest.Assets, Extraction: ingest.ExtractNothing}); err != nil {
		return err
	}
	if _, err := importer.ImportReader(ctx, "sample-signals.csv", &signals, ingest.Options{Kind: ingest.Signals, Daily: true}); err != nil {
		return err
	}
	_, err := c.Refresh(ctx, true)
	return err
}
