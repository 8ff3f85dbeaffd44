package ingest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/review"
)

// ImageSelection picks the assets to caption: those with the given ids, or else
// those in the filter that have an image and no caption.
type ImageSelection struct {
	IDs    []string       `json:"ids"`
	Filter catalog.Filter `json:"filter"`
}

// Image is the picture of one asset.
type Image struct {
	AssetID string `json:"asset_id"`
	Path    string `json:"path"`   // as the file gave it
	Folder  string `json:"folder"` // of that file
	Problem string `json:"problem,omitempty"`
}

// SelectImages returns the selected images, each with a Problem if it cannot be read here.
func SelectImages(ctx context.Context, q postgres.Querier, settings Settings, selection ImageSelection) ([]Image, error) {
	f := selection.Filter.Lists()
	images, err := postgres.All[Image](ctx, q, `
		SELECT id, image, coalesce(folder, ''), '' FROM assets LEFT JOIN imports ON imports.revision = image_from
		WHERE CASE WHEN cardinality($1::text[]) > 0 THEN id = ANY ($1) ELSE image <> '' AND caption = '' AND status <> 'retired' END
		  AND (cardinality($2::text[]) = 0 OR occasion = ANY ($2)) AND (cardinality($3::text[]) = 0 OR locale = ANY ($3))
		  AND (cardinality($4::text[]) = 0 OR deity = ANY ($4)) AND (cardinality($5::text[]) = 0 OR theme = ANY ($5))
		ORDER BY id LIMIT $6`, selection.IDs, f.Occasions, f.Locales, f.Deities, f.Themes, settings.MaxImages+1)
	if err != nil {
		return nil, err
	}
	if len(images) > settings.MaxImages {
		return nil, refuse("that selects more than %d images; narrow it, or raise ingest.max_images", settings.MaxImages)
	}
	for _, id := range selection.IDs {
		if !slices.ContainsFunc(images, func(image Image) bool { return image.AssetID == id }) {
			return nil, fault.New(fault.NotFound, "no selected asset has the id %q", id)
		}
	}
	for i := range images {
		if _, err := images[i].Read(settings.MaxImageBytes); err != nil {
			images[i].Problem = err.Error()
		}
	}
	return images, nil
}

// Read returns the image's bytes. The path came from a file that anyone may have
// written, so it must lead to an image inside that file's folder, links included.
func (image Image) Read(limit int64) ([]byte, error) {
	switch {
	case image.Path == "":
		return nil, errors.New("it has no image")
	case strings.Contains(image.Path, "://") || strings.HasPrefix(image.Path, "data:"):
		return nil, errors.New("its image is a URL, and none is fetched")
	case image.Folder == "":
		return nil, errors.New("it did not come from a file in a folder, so its image cannot be found")
	}
	path := strings.ReplaceAll(image.Path, `\`, "/")
	if relative, err := filepath.Rel(image.Folder, path); err == nil && filepath.IsAbs(path) {
		path = relative
	}
	folder, err := os.OpenRoot(image.Folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	switch info, err := folder.Stat(path); {
	case err != nil:
		return nil, fmt.Errorf("%s is not a file under %s: %w", image.Path, image.Folder, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", image.Path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is larger than %d bytes (ingest.max_image_bytes)", image.Path, limit)
	}
	content, err := folder.ReadFile(path)
	if err == nil && !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, http.DetectContentType(content)) {
		err = fmt.Errorf("%s is not a PNG, JPEG, GIF or WebP image", image.Path)
	}
	return content, err
}

func (image Image) exists() bool {
	path := strings.ReplaceAll(image.Path, `\`, "/")
	if image.Folder == "" || !filepath.IsLocal(path) {
		return false
	}
	_, err := os.Stat(filepath.Join(image.Folder, path))
	return err == nil
}

// Picture is an image on its way to the worker that captions it.
type Picture struct {
	AssetID string `json:"asset_id"`
	Upload  Upload `json:"upload"`
}

// Store uploads the image.
func (image Image) Store(ctx context.Context, db *pgxpool.Pool, limit int64) (Picture, error) {
	content, err := image.Read(limit)
	if err != nil {
		return Picture{}, refuse("cannot caption %s: %w", image.AssetID, err)
	}
	upload, err := Store(ctx, db, image.Path, bytes.NewReader(content), limit)
	return Picture{AssetID: image.AssetID, Upload: upload}, err
}

// Bytes reads the picture back.
func (p Picture) Bytes(ctx context.Context, q postgres.Querier) ([]byte, error) {
	r, err := p.Upload.Source(ctx, q).Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	return io.ReadAll(r)
}

// SaveCaption stores a model's caption on the asset, or holds it for review.
func (p Picture) SaveCaption(ctx context.Context, tx pgx.Tx, caption, model string, hold bool) error {
	caption = postgres.Text(caption)
	if hold {
		return review.Raise(ctx, tx, review.Item{
			ID: review.ID(review.Caption, p.AssetID, caption), Kind: review.Caption, Count: 1,
			Summary: fmt.Sprintf("%s shows: %s", p.AssetID, caption), Proposal: "keep it as the asset's caption, for search",
			Evidence: []string{fmt.Sprintf("written by %s from %s", model, p.Upload.Name)},
			Subject:  review.Subject{Assets: []string{p.AssetID}, Value: caption},
		})
	}
	revision, err := catalog.BeginWrite(ctx, tx)
	if err != nil {
		return err
	}
	return setCaption(ctx, tx, revision, p.AssetID, caption)
}

// setCaption marks the cell although no count changes, as a kept search of it may.
func setCaption(ctx context.Context, tx pgx.Tx, revision int64, id, caption string) error {
	cells, err := postgres.All[catalog.Cell](ctx, tx,
		`UPDATE assets SET caption = $2, revision = $3 WHERE id = $1 RETURNING occasion, locale, deity, theme`, id, caption, revision)
	if err != nil {
		return err
	}
	return catalog.MarkDirty(ctx, tx, cells, catalog.NoSignals)
}
