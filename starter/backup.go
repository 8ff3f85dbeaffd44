package starter

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/backup"
	"github.com/sutradhar/sutradhar/internal/janitor"
	"github.com/sutradhar/sutradhar/schema"
)

// Restored is what a restore brought back.
type Restored struct {
	backup.Summary
	janitor.Adopted
	Revoked []string `json:"revoked"` // the named tokens that were live in the backup
}

// Restore loads a backup, whole or not at all, into a database that has no data and
// no worker. The janitor's next pass reopens the gates. Every named token is revoked,
// since a backup cannot know which of them were revoked after it was taken.
func (c *Client) Restore(ctx context.Context, archive *backup.Archive) (r Restored, err error) {
	err = pgx.BeginFunc(ctx, c.DB, func(tx pgx.Tx) error {
		if r.Summary, err = archive.Restore(ctx, tx, schema.Current()); err != nil {
			return err
		}
		if r.Revoked, err = access.RevokeAll(ctx, tx); err != nil {
			return err
		}
		r.Adopted, err = janitor.Adopt(ctx, tx, c.Temporal)
		return err
	})
	return r, err
}
