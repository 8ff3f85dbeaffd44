package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/table"
)

// maxKey bounds ids and axis values, which have to fit in an index entry.
const maxKey = 400

// What spreadsheets and data frames do to an id that is a number.
var (
	roundedID = regexp.MustCompile(`^\d\.\d+E\+\d\d$`)
	pointedID = regexp.MustCompile(`^\d+\.0$`)
)

// id returns the asset id of a row.
func (s *sheet) id(row table.Row) (string, error) {
	switch id, _ := s.cell(row, fieldID); {
	case id == "":
		return "", rowError{errors.New("the row has no id")}
	case len(id) > maxKey:
		return "", s.invalid(fieldID, fmt.Errorf("%.20q… is longer than %d bytes", id, maxKey))
	case len(id) <= len("grand total:") && strings.HasPrefix(strings.TrimPrefix(strings.ToLower(id), "grand "), "total") &&
		slices.Contains([]string{"total", "totals", "grandtotal"}, squash(id)):
		return "", rowError{errors.New("this is a row of totals")}
	case strings.Contains(id, "E+") && roundedID.MatchString(id):
		return "", s.invalid(fieldID, fmt.Errorf("a spreadsheet has rounded the id to %s; format the column as text and save again", id))
	case strings.HasSuffix(id, ".0") && pointedID.MatchString(id):
		return strings.TrimSuffix(id, ".0"), nil
	default:
		return id, nil
	}
}

// apply sets the fields that the row has, and leaves the others as they are.
func (in *assetImport) apply(row table.Row, a *asset) error {
	s := in.sheet
	if a.DroppedAs.Valid {
		a.Status, a.DroppedAs = a.DroppedAs.String, pgtype.Text{}
	}
	for f := fieldTitle; f <= fieldBrief; f++ {
		if text, ok := s.cell(row, f); ok {
			if err := in.set(a, f, text); err != nil {
				return err
			}
		}
	}
	if a.Title == "" && a.Text == "" {
		if !s.has(fieldTitle) && !s.has(fieldText) {
			return rowError{fmt.Errorf("%q is new and no column is title or text; name one with --map COLUMN=title", a.ID)}
		}
		return rowError{fmt.Errorf("%q has neither title nor text", a.ID)}
	}

	applied := a.retract()
	for _, axis := range catalog.Axes {
		if text, ok := s.cell(row, axisFields[axis]); ok {
			values, err := in.axes.read(axis, text)
			if err != nil {
				return s.invalid(axisFields[axis], err)
			}
			a.file(axis, values)
		}
	}
	in.extractor.fill(a, applied)

	if len(s.attributes) > 0 {
		attributes := make(map[string]string, len(a.Attributes)+len(s.attributes))
		maps.Copy(attributes, a.Attributes)
		for column, name := range s.attributes {
			if _, ok := a.Attributes[name]; !ok {
				for stored := range a.Attributes {
					if strings.EqualFold(stored, name) { // the same header in another case
						name = stored
					}
				}
			}
			switch text := row.Cell(column); text {
			case table.Absent:
			case "":
				delete(attributes, name)
			default:
				attributes[name] = text
			}
		}
		if a.Attributes = attributes; len(attributes) == 0 {
			a.Attributes = nil
		}
	}
	return nil
}

func (in *assetImport) set(a *asset, f field, text string) error {
	s := in.sheet
	if f > fieldDescription && table.IsNothing(text) {
		text = ""
	}
	var moment table.Moment
	var err error
	if text != "" && (f == fieldCreated || f == fieldExpires) && !strings.EqualFold(text, "never") {
		if moment, err = s.moment(f, text); err != nil {
			return err
		}
	}
	switch f {
	case fieldTitle:
		a.Title = text
	case fieldText:
		a.Text = text
	case fieldDescription:
		a.Description = text
	case fieldImage:
		if text != a.Image || in.imageHasMoved(a) {
			a.Image, a.ImageFrom = text, pgtype.Int8{Int64: in.revision, Valid: text != ""}
		}
	case fieldBrief:
		if text == "" && in.delivered[a.ID] { // the file never knew of the link
			break
		}
		if a.BriefID = (pgtype.Text{String: text, Valid: text != ""}); len(text) > maxKey {
			err = fmt.Errorf("%.20q… is longer than %d bytes", text, maxKey)
		} else if text != "" && len(in.briefs) < maxSpellings {
			in.briefs[strings.Clone(text)] = struct{}{}
		}
	case fieldScore:
		if a.Score = (pgtype.Float8{Valid: text != ""}); text != "" {
			a.Score.Float64, err = table.Fraction(text)
		}
	case fieldStatus:
		if a.Status = statuses[cmp.Or(text, published)]; a.Status == "" {
			a.Status = statuses[squash(text)]
		}
		if a.Status == "" {
			err = fmt.Errorf("%.40q is not published, staged, draft or retired", text)
		}
	case fieldCreated:
		if a.CreatedAt = 0; !moment.Time.IsZero() {
			a.CreatedAt = date.Of(moment.Time)
		}
	case fieldExpires:
		if moment.DateOnly { // the asset is live for all of that day
			moment.Time = moment.Time.AddDate(0, 0, 1)
		}
		a.ExpiresAt = pgtype.Timestamptz{Time: moment.Time, Valid: !moment.Time.IsZero()}
	}
	if err != nil {
		return s.invalid(f, err)
	}
	return nil
}

// imageHasMoved reports whether an asset's image is beside this file and no longer
// beside the one that gave it. A copy of the file saved elsewhere moves no image.
func (in *assetImport) imageHasMoved(a *asset) bool {
	before := in.folders[a.ImageFrom.Int64]
	return before != in.folder && Image{Path: a.Image, Folder: in.folder}.exists() && !Image{Path: a.Image, Folder: before}.exists()
}
