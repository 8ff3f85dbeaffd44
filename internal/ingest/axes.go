package ingest

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/table"
)

// maxSpellings bounds what is remembered of a column with a new value in every row.
const maxSpellings = 50_000

// axisReader turns cells into axis values, once for each spelling.
type axisReader struct {
	taxonomy *catalog.Taxonomy
	readings map[axisCell]*reading
	// unlisted holds, by catalog.ValueKey, the first spelling that the catalog met of
	// each value that the taxonomy lacks. Every other spelling is stored as that one.
	unlisted map[axisCell]string
	unsaved  struct{ axes, values []string }
}

type axisCell struct {
	axis catalog.Axis
	text string
}

type reading struct {
	values []string
	rows   int
}

func newAxisReader(ctx context.Context, q postgres.Querier, taxonomy *catalog.Taxonomy) (*axisReader, error) {
	r := &axisReader{taxonomy: taxonomy, readings: map[axisCell]*reading{}, unlisted: map[axisCell]string{}}
	stored, err := postgres.All[struct {
		Axis  catalog.Axis
		Value string
	}](ctx, q, `SELECT axis, value FROM unlisted_values`)
	for _, s := range stored {
		r.unlisted[axisCell{s.Axis, catalog.ValueKey(s.Value)}] = s.Value
	}
	return r, err
}

// save stores the unlisted values that are new, for later files.
func (r *axisReader) save(ctx context.Context, q postgres.Querier) error {
	_, err := q.Exec(ctx, `INSERT INTO unlisted_values SELECT * FROM unnest($1::text[], $2::text[])`, r.unsaved.axes, r.unsaved.values)
	return err
}

// spelling returns what assets store for a value that the taxonomy lacks.
func (r *axisReader) spelling(axis catalog.Axis, value string) string {
	key := axisCell{axis, catalog.ValueKey(value)}
	if r.unlisted[key] == "" {
		value, key.text = strings.Clone(value), strings.Clone(key.text) // or they would keep their whole row
		r.unlisted[key] = value
		r.unsaved.axes, r.unsaved.values = append(r.unsaved.axes, string(axis)), append(r.unsaved.values, value)
	}
	return r.unlisted[key]
}

func (r *axisReader) read(axis catalog.Axis, text string) ([]string, error) {
	if known := r.readings[axisCell{axis, text}]; known != nil {
		known.rows++
		return known.values, nil
	}
	if len(text) > 20*maxKey {
		return nil, fmt.Errorf("%.20q… is too long for a list of names", text)
	}
	values := r.split(axis, text)
	if slices.ContainsFunc(values, func(value string) bool { return len(value) > maxKey }) {
		return nil, fmt.Errorf("%.20q… is longer than %d bytes", text, maxKey)
	}
	for i, value := range values {
		if !r.known(axis, value) {
			values[i] = r.spelling(axis, value)
		}
	}
	if len(r.readings) < maxSpellings {
		r.readings[axisCell{axis, strings.Clone(text)}] = &reading{values: values, rows: 1}
	}
	return values, nil
}

var (
	listSeparator = regexp.MustCompile(`[,;|\n]`)
	pairSeparator = regexp.MustCompile(`[/&+()-]|(?i) and `)
)

// split reads a list. A slash or an "and" separates only names that the taxonomy
// knows, so "Lakshmi & Ganesha" is two values and "Love & Loss" is one.
func (r *axisReader) split(axis catalog.Axis, text string) []string {
	if id, ok := r.taxonomy.Lookup(axis, text); ok {
		return []string{id}
	}
	var values []string
	for _, item := range listSeparator.Split(text, -1) {
		if item = strings.TrimSpace(item); table.IsNothing(item) {
			continue
		}
		value := r.taxonomy.Canonical(axis, item)
		if ids := r.allKnown(axis, pairSeparator.Split(item, -1)); !r.known(axis, value) && len(ids) > 0 {
			values = append(values, ids...)
		} else if value != "" {
			values = append(values, value)
		}
	}
	return values
}

func (r *axisReader) allKnown(axis catalog.Axis, names []string) (ids []string) {
	for _, name := range names {
		if id, ok := r.taxonomy.Lookup(axis, name); ok {
			ids = append(ids, id)
		} else if strings.TrimSpace(name) != "" {
			return nil
		}
	}
	return ids
}

func (r *axisReader) known(axis catalog.Axis, value string) bool {
	_, ok := r.taxonomy.Lookup(axis, value)
	return ok
}

// report lists the commonest spellings that are not already ids.
func (r *axisReader) report() []Value {
	var values []Value
	for cell, reading := range r.readings {
		if len(reading.values) == 0 {
			continue
		}
		value := Value{cell.axis, fmt.Sprintf("%.80s", cell.text), fmt.Sprintf("%.80s", strings.Join(reading.values, ", ")), r.known(cell.axis, reading.values[0]), reading.rows}
		if !value.Known || value.Value != value.ReadAs {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, func(a, b Value) int {
		return cmp.Or(cmp.Compare(b.Rows, a.Rows), cmp.Compare(a.Axis, b.Axis), cmp.Compare(a.Value, b.Value))
	})
	return values[:min(len(values), maxValues)]
}
