package export

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/ingest"
)

// Pictures says what becomes of cards' images. With neither Embed nor Save they stay references.
type Pictures struct {
	Limit int64
	Embed bool
	Save  func(name string, image []byte) (ref string, err error)
}

// Cards is the live cards, in columns that `import` reads back. Its rows stream from the database.
func Cards(ctx context.Context, db *pgxpool.Pool, filter catalog.Filter, zone *time.Location, pictures Pictures) Document {
	f := filter.Lists()
	const columns = "id image title text description occasion locale deity theme judge_score status created_at expires_at brief_id image_caption"
	cards := streamed(ctx, db, "cards", columns, func(rows pgx.Rows) ([]any, error) {
		var card struct {
			ID, Title, Text, Description, BriefID, Caption string
			catalog.Cell
			Also    []string
			Score   *float64
			Created date.Date
			Expires *time.Time
		}
		var image ingest.Image
		if err := rows.Scan(&card.ID, &card.Title, &card.Text, &card.Description, &card.BriefID, &card.Caption, &card.Occasion, &card.Locale,
			&card.Deity, &card.Theme, &card.Also, &card.Score, &card.Created, &card.Expires, &image.Path, &image.Folder); err != nil {
			return nil, err
		}
		for _, also := range card.Also {
			axis, value, _ := strings.Cut(also, ":")
			*card.At(catalog.Axis(axis)) += ", " + value
		}
		var score, expires any
		if card.Score != nil {
			score = *card.Score
		}
		if card.Expires != nil {
			expires = card.Expires.In(zone).Format(time.RFC3339)
		}
		picture, err := pictures.take(ctx, db, card.ID, image)
		return []any{
			card.ID, picture, card.Title, card.Text, card.Description, card.Occasion, card.Locale, card.Deity, card.Theme,
			score, "published", card.Created, expires, card.BriefID, card.Caption,
		}, err
	}, `
		SELECT id, title, text, description, coalesce(brief_id, ''), caption, occasion, locale, deity, theme, also_under,
		       judge_score, assets.created_at, expires_at, image, coalesce(folder, '')
		FROM assets LEFT JOIN imports ON imports.revision = image_from
		WHERE status = 'published' AND coalesce(expires_at > now(), true)
		  AND (cardinality($1::text[]) = 0 OR occasion = ANY ($1)) AND (cardinality($2::text[]) = 0 OR locale = ANY ($2))
		  AND (cardinality($3::text[]) = 0 OR deity = ANY ($3)) AND (cardinality($4::text[]) = 0 OR theme = ANY ($4))
		ORDER BY id`, f.Occasions, f.Locales, f.Deities, f.Themes)
	return Document{Title: "Published cards", Note: "Every published card that has not expired.", Tables: []Table{cards}}
}

func (p Pictures) take(ctx context.Context, db *pgxpool.Pool, id string, image ingest.Image) (picture Image, err error) {
	if picture.Ref = image.Path; !p.Embed && p.Save == nil {
		return picture, nil
	}
	var content []byte
	if stored, ok := strings.CutPrefix(image.Path, "db:"); ok {
		if err := db.QueryRow(ctx, `SELECT (SELECT data FROM images WHERE id = $1)`, stored).Scan(&content); err != nil {
			return picture, err
		}
	} else if read, err := image.Read(p.Limit); err == nil { // any other stays a reference
		content = read
	}
	extension, isImage := strings.CutPrefix(http.DetectContentType(content), "image/")
	if !isImage {
		return picture, nil
	}
	if picture.Bytes = content; !p.Embed {
		picture.Ref, err = p.Save(fileName(id)+"."+extension, content)
	}
	return picture, err
}

// fileName is an id where that is safe on every file system, and otherwise a digest of it.
func fileName(id string) string {
	if len(id) > 100 || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		return "card-" + digest.Of(id)
	}
	return id
}

// Relationships is the duplicates and translations that were accepted.
func Relationships(ctx context.Context, db *pgxpool.Pool) Document {
	return Document{Title: "Relationships", Note: "Accepted duplicates and translations.", Tables: []Table{
		streamed(ctx, db, "relationships", "asset_id kind other_id evidence", pgx.Rows.Values,
			`SELECT asset_id, kind, other_id, evidence FROM relationships WHERE status = 'accepted' ORDER BY other_id, kind, asset_id`),
	}}
}

// streamed makes a table whose query runs when its rows are read.
func streamed(ctx context.Context, db *pgxpool.Pool, name, columns string, read func(pgx.Rows) ([]any, error), query string, args ...any) Table {
	return Table{Name: name, Columns: strings.Fields(columns), Rows: func(yield func([]any, error) bool) {
		rows, _ := db.Query(ctx, query, args...) // rows.Err reports it too
		defer rows.Close()
		for rows.Next() {
			if !yield(read(rows)) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(nil, err)
		}
	}}
}
