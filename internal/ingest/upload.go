package ingest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"path/filepath"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/table"
)

// Upload is a file held in Postgres, which is all that a client and a worker share.
// A workflow carries this, never the bytes.
type Upload struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
	Size   int64  `json:"size"`
}

const chunkSize = 1 << 20

// Store streams r into the database, and sweeps out uploads that are a week old.
func Store(ctx context.Context, db *pgxpool.Pool, name string, r io.Reader, limit int64) (Upload, error) {
	upload := Upload{ID: ledger.NewID("upload"), Name: postgres.Text(filepath.Base(name))}
	if _, err := db.Exec(ctx, `DELETE FROM upload_chunks WHERE created_at < now() - interval '7 days'`); err != nil {
		return upload, err
	}
	digest := sha256.New()
	chunk := bytes.NewBuffer(nil)
	position := 0
	var readErr error // COPY would report it only as text
	_, err := db.CopyFrom(ctx, pgx.Identifier{"upload_chunks"}, []string{"upload_id", "position", "bytes"},
		pgx.CopyFromFunc(func() ([]any, error) {
			chunk.Reset()
			n, err := io.Copy(chunk, io.TeeReader(io.LimitReader(r, chunkSize), digest))
			if upload.Size += n; upload.Size > limit {
				err = tooLarge(name, limit)
			}
			if readErr = err; err != nil || n == 0 {
				return nil, err
			}
			position++
			return []any{upload.ID, position, chunk.Bytes()}, nil
		}))
	if readErr != nil {
		return upload, readErr
	}
	upload.SHA256 = hex.EncodeToString(digest.Sum(nil))
	return upload, err
}

func tooLarge(name string, limit int64) error {
	return refuse("%s is larger than the limit of %d bytes; split it, or raise the limit under `ingest` in the settings", name, limit)
}

// Discard deletes the upload, even when ctx is done.
func (u Upload) Discard(ctx context.Context, q postgres.Querier) error {
	_, err := q.Exec(context.WithoutCancel(ctx), `DELETE FROM upload_chunks WHERE upload_id = $1`, u.ID)
	return err
}

// Source reads the upload back, one chunk at a time.
func (u Upload) Source(ctx context.Context, q postgres.Querier) table.Source {
	return table.Source{Name: u.Name, Open: func() (io.ReadCloser, error) {
		return io.NopCloser(&chunks{left: u.Size, fetch: func(position int) (chunk []byte, err error) {
			err = q.QueryRow(ctx, `SELECT bytes FROM upload_chunks WHERE upload_id = $1 AND position = $2`, u.ID, position).Scan(&chunk)
			if errors.Is(err, pgx.ErrNoRows) {
				err = fault.New(fault.NotFound, "the copy of %s is no longer held; give the file again", u.Name)
			}
			return chunk, err
		}}), nil
	}}
}

type chunks struct {
	fetch    func(position int) ([]byte, error)
	position int
	unread   []byte
	left     int64
}

func (c *chunks) Read(p []byte) (n int, err error) {
	if c.left == 0 {
		return 0, io.EOF
	}
	if len(c.unread) == 0 {
		if c.unread, err = c.fetch(c.position + 1); err != nil {
			return 0, err
		}
		c.position++
	}
	n = copy(p, c.unread)
	c.unread, c.left = c.unread[n:], c.left-int64(n)
	return n, nil
}
