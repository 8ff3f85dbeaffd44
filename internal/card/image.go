package card

import (
	"context"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

// ImagePrefix begins an asset's image when that is kept in the database.
const ImagePrefix = "db:"

// Image is a generated picture. It has its card's id.
type Image struct {
	MediaType string
	Data      []byte
}

// SaveImage stores a card's image. The first one stands.
func SaveImage(ctx context.Context, q postgres.Querier, id string, image Image) error {
	_, err := q.Exec(ctx, `INSERT INTO images (id, media_type, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, id, image.MediaType, image.Data)
	return err
}

// LoadImage returns an image by its id, with or without ImagePrefix.
func LoadImage(ctx context.Context, q postgres.Querier, id string) (Image, error) {
	image, err := postgres.One[Image](ctx, q, `SELECT media_type, data FROM images WHERE id = $1`, postgres.Text(strings.TrimPrefix(id, ImagePrefix)))
	if errors.Is(err, pgx.ErrNoRows) {
		err = fault.New(fault.NotFound, "no image has the id %q; a card has one only when an image model made it", id)
	}
	return image, err
}
