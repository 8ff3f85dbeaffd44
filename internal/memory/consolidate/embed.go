package consolidate

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/pgvector/pgvector-go"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/search"
)

const embedBatch = 256

// Embed gives a vector to each active lesson that has none in the embedder's space.
func (w Writer) Embed(ctx context.Context, embedder search.Embedder) error {
	type waiting struct{ ID, Text string }
	lessons, err := postgres.All[waiting](ctx, w.DB, `SELECT id, text FROM lessons WHERE state = 'active' AND space <> $1`, embedder.Space())
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(lessons, embedBatch) {
		texts := make([]string, len(chunk))
		for i, l := range chunk {
			texts[i] = l.Text
		}
		vectors, err := embedder.Embed(ctx, texts)
		if err != nil {
			return err
		}
		batch := &pgx.Batch{}
		for i, l := range chunk {
			batch.Queue(`UPDATE lessons SET space = $3, embedding = $4::halfvec WHERE id = $1 AND text = $2`,
				l.ID, l.Text, embedder.Space(), pgvector.NewHalfVector(vectors[i]).String())
		}
		if err := w.write(ctx, func(tx pgx.Tx) error { return tx.SendBatch(ctx, batch).Close() }); err != nil {
			return err
		}
	}
	return nil
}
