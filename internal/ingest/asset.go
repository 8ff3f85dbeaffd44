package ingest

import (
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
)

const (
	published = "published"
	retired   = "retired"
)

// asset is the part of a row of assets that this package writes, in the order of assetColumns.
type asset struct {
	ID          string
	Title       string
	Text        string
	Description string
	catalog.Cell
	AlsoUnder  []string
	Score      pgtype.Float8
	Status     string
	CreatedAt  date.Date
	ExpiresAt  pgtype.Timestamptz
	Image      string
	BriefID    pgtype.Text
	Attributes map[string]string
	Inferred   map[catalog.Axis]inference
	DroppedAs  pgtype.Text
	AddedBy    pgtype.Int8
	ChangedBy  pgtype.Int8
	ImageFrom  pgtype.Int8
	Line       pgtype.Int4
	Hash       pgtype.Int8
}

var assetColumns = []string{
	"id", "title", "text", "description", "occasion", "locale", "deity", "theme", "also_under",
	"judge_score", "status", "created_at", "expires_at", "image", "brief_id", "attributes", "inferred",
	"dropped_as", "added_by", "changed_by", "image_from", "source_line", "source_hash",
}

var selectAssets = "SELECT " + strings.Join(assetColumns, ", ") + " FROM assets "

// differences names the fields in which b is not a. The file and line that each came from are no difference.
func (a *asset) differences(b *asset) []string {
	var names []string
	for i, same := range []bool{
		true, a.Title == b.Title, a.Text == b.Text, a.Description == b.Description,
		a.Occasion == b.Occasion, a.Locale == b.Locale, a.Deity == b.Deity, a.Theme == b.Theme,
		slices.Equal(a.AlsoUnder, b.AlsoUnder), a.Score == b.Score, a.Status == b.Status, a.CreatedAt == b.CreatedAt,
		a.ExpiresAt.Time.Equal(b.ExpiresAt.Time), a.Image == b.Image && a.ImageFrom == b.ImageFrom, a.BriefID == b.BriefID,
		maps.Equal(a.Attributes, b.Attributes), maps.Equal(a.Inferred, b.Inferred), a.DroppedAs == b.DroppedAs,
	} {
		if !same {
			names = append(names, assetColumns[i])
		}
	}
	return names
}

// file puts the asset under values on an axis: it counts under the first.
func (a *asset) file(axis catalog.Axis, values []string) {
	prefix := string(axis) + ":"
	*a.At(axis) = ""
	if len(a.AlsoUnder) > 0 {
		a.AlsoUnder = slices.DeleteFunc(slices.Clone(a.AlsoUnder), func(s string) bool { return strings.HasPrefix(s, prefix) })
	}
	for i, value := range values {
		if i == 0 {
			*a.At(axis) = value
		} else if value != values[0] && !slices.Contains(a.AlsoUnder, prefix+value) {
			a.AlsoUnder = append(a.AlsoUnder, prefix+value)
		}
	}
	if slices.Sort(a.AlsoUnder); len(a.AlsoUnder) == 0 {
		a.AlsoUnder = nil
	}
}

// under returns the asset's values on an axis.
func (a *asset) under(axis catalog.Axis) []string {
	if *a.At(axis) == "" {
		return nil
	}
	values := []string{*a.At(axis)}
	for _, other := range a.AlsoUnder {
		if value, ok := strings.CutPrefix(other, string(axis)+":"); ok {
			values = append(values, value)
		}
	}
	return values
}
