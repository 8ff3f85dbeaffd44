package tool

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/view"
)

// Resolve turns the names in a filter, whether a person, a model or a script gave
// them, into the values that assets are filed under. It drops blank ones. It refuses
// one that neither the taxonomy nor any asset has, since a typo would read as "no cards".
func (b *Box) Resolve(ctx context.Context, t *catalog.Taxonomy, named catalog.Filter) (f catalog.Filter, err error) {
	for _, axis := range catalog.Axes {
		for _, name := range *named.At(axis) {
			value, listed := t.Lookup(axis, name)
			if !listed {
				if value, err = b.unlisted(ctx, t, axis, t.Canonical(axis, name)); err != nil {
					return f, err
				}
			}
			if value != "" && !slices.Contains(*f.At(axis), value) {
				*f.At(axis) = append(*f.At(axis), value)
			}
		}
	}
	return f, nil
}

// unlisted returns the assets' own spelling of a value that the taxonomy lacks.
func (b *Box) unlisted(ctx context.Context, t *catalog.Taxonomy, axis catalog.Axis, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	key := catalog.ValueKey(name)
	var found string
	if err := postgres.Snapshot(ctx, b.Desk.DB, func(tx pgx.Tx) error {
		snapshot, err := b.Desk.Views.Read(ctx, tx)
		if err != nil {
			return err
		}
		for _, row := range snapshot.Rollup(view.Selection{}, axis) {
			if catalog.ValueKey(*row.At(axis)) == key {
				found = *row.At(axis)
				return nil
			}
		}
		found, err = laterValue(ctx, tx, axis, key)
		return err
	}); err != nil || found != "" {
		return found, err
	}
	if id, ok := t.Suggest(axis, name); ok {
		return "", fault.New(fault.Invalid, "no %s is called %q; did you mean %s?", axis, name, id)
	}
	return "", fault.New(fault.Invalid, "no %s is called %q; `sutradhar view --by %s` lists those in use", axis, name, axis)
}

// laterValue finds an unlisted value that assets have only after another, as in "family, Swings".
// The view lacks it, since an asset counts under its first, but search finds it by all.
func laterValue(ctx context.Context, q postgres.Querier, axis catalog.Axis, key string) (string, error) {
	values, err := postgres.Column[string](ctx, q, `SELECT value FROM unlisted_values WHERE axis = $1`, axis)
	i := slices.IndexFunc(values, func(value string) bool { return catalog.ValueKey(value) == key })
	if i < 0 {
		return "", err
	}
	var inUse bool
	if err := q.QueryRow(ctx, `SELECT EXISTS (SELECT FROM assets WHERE also_under @> $1)`, []string{string(axis) + ":" + values[i]}).Scan(&inUse); !inUse {
		return "", err
	}
	return values[i], nil
}
