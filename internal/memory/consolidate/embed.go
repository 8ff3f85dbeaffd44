package consolidate

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/pgvector/pgvector-go"

	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/search"
)

const (
	embedBatch     = 256
	exactScanLimit = 2000 // fewer active lessons are scanned as quickly as an index is searched
	maxIndexedSize = 4000 // HNSW's limit for halfvec
)

// Embed gives a vector to each active lesson that has none in the embedder's space.
func (w Writer) Embed(ctx context.Context, embedder search.Embedder) error {
	type waiting struct{ ID, Text string }
	lessons, err := postgres.All[waiting](ctx, w.DB, `SELECT id, text FROM lessons WHERE state = 'active' AND space <> $1`, embedder.Space())
	if err != nil || len(lessons) == 0 {
		return err
	}
	var size int
	for chunk := range slices.Chunk(lessons, embedBatch) {
		texts := make([]string, len(chunk))
		for i, l := range chunk {
			texts[i] = l.Text
		}
		vectors, err := embedder.Embed(ctx, texts)
		if err != nil {
			return err
		}
		size = len(vectors[0])
		batch := &pgx.Batch{}
		for i, l := range chunk {
			batch.Queue(`UPDATE lessons SET space = $3, embedding = $4::halfvec WHERE id = $1 AND text = $2`,
				l.ID, l.Text, embedder.Space(), pgvector.NewHalfVector(vectors[i]).String())
		}
		if err := w.write(ctx, func(tx pgx.Tx) error { return tx.SendBatch(ctx, batch).Close() }); err != nil {
			return err
		}
	}
	return w.index(ctx, size)
}

// index builds the HNSW index for vectors of a size, once there are enough to need it.
func (w Writer) index(ctx context.Context, size int) error {
	var needed bool
	err := w.DB.QueryRow(ctx, `SELECT to_regclass('lessons_nearest_' || $1::int) IS NULL AND count(*) > $2 FROM lessons WHERE state = 'active'`,
		size, exactScanLimit).Scan(&needed)
	if err != nil || !needed || size > maxIndexedSize {
		return err
	}
	return w.write(ctx, func(tx pgx.Tx) error { // a parallel build can overflow before pgvector 0.8.2
		_, err := tx.Exec(ctx, fmt.Sprintf(`SET LOCAL max_parallel_maintenance_workers = 0;
			CREATE INDEX IF NOT EXISTS lessons_nearest_%[1]d ON lessons USING hnsw ((embedding::halfvec(%[1]d)) halfvec_ip_ops)
			WHERE state = 'active' AND vector_dims(embedding) = %[1]d;
			ANALYZE lessons`, size))
		return err
	})
}
