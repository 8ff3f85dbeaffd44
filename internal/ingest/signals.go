package ingest

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/table"
	"github.com/sutradhar/sutradhar/internal/words"
)

// importSignals streams the rows into a temporary table and leaves the rest to
// Postgres, because a day's figure can depend on rows anywhere else in the file.
func (r *run) importSignals(ctx context.Context, s *sheet) error {
	if err := s.require(fieldID, fieldShares); err != nil {
		return err
	}
	switch err := s.require(fieldDate); {
	case err != nil && r.Date.IsZero():
		return refuse("%w, or give the day of all its rows with --date YYYY-MM-DD", err)
	case s.has(fieldDate) && !r.Date.IsZero():
		return refuse("--date is for a file with no dates, and this one has the column %q; drop the flag, or add --map '%[1]s=ignore'", s.Columns[s.at[fieldDate]])
	}
	if err := r.stageSignals(ctx, s); err != nil {
		return err
	}
	if err := r.groupDays(ctx); err != nil {
		return err
	}
	var err error
	if r.Cumulative {
		err = r.differenceTotals(ctx)
	} else if !r.Daily && !r.refused() {
		err = r.doubtTotals(ctx, s)
	}
	if err = errors.Join(err, r.refusal()); err != nil {
		return err
	}
	return r.saveSignals(ctx)
}

func (r *run) stageSignals(ctx context.Context, s *sheet) error {
	if _, err := r.tx.Exec(ctx, `
		SET LOCAL work_mem = '64MB';
		CREATE TEMP TABLE signal_rows (
			line int, asset_id text COLLATE "C", date date, shares bigint, impressions bigint, says_impressions boolean
		) ON COMMIT DROP`); err != nil {
		return err
	}
	next, stop := iter.Pull2(s.rows(ctx))
	defer stop()
	var readErr error // COPY would report it only as text
	_, err := r.tx.CopyFrom(ctx, pgx.Identifier{"signal_rows"},
		[]string{"line", "asset_id", "date", "shares", "impressions", "says_impressions"},
		pgx.CopyFromFunc(func() ([]any, error) {
			for {
				row, err, more := next()
				if readErr = err; !more || err != nil {
					return nil, err
				}
				values, err := r.signal(s, row)
				if err == nil {
					return values, nil
				}
				if readErr = s.skip(row, err); readErr != nil {
					return nil, readErr
				}
			}
		}))
	if readErr != nil {
		return readErr
	}
	return err
}

func (r *run) signal(s *sheet, row table.Row) ([]any, error) {
	id, err := s.id(row)
	if err != nil {
		return nil, err
	}
	day := r.Date
	if text, _ := s.cell(row, fieldDate); text != "" {
		moment, err := s.moment(fieldDate, text)
		if err != nil {
			return nil, err
		}
		day = date.Of(moment.Time)
	} else if day.IsZero() {
		return nil, rowError{errors.New("the row has no date")}
	}
	text, _ := s.cell(row, fieldShares)
	if text == "" {
		return nil, rowError{errors.New("the row has no shares; write 0 for none")}
	}
	shares, err := table.Count(text)
	if err != nil {
		return nil, s.invalid(fieldShares, err)
	}
	text, says := s.cell(row, fieldImpressions)
	impressions := pgtype.Int8{Valid: !table.IsNothing(text)}
	if impressions.Valid {
		if impressions.Int64, err = table.Count(text); err != nil {
			return nil, s.invalid(fieldImpressions, err)
		}
	}
	return []any{row.Line, id, day, shares, impressions, says}, nil
}

// groupDays makes signal_days, with one row for each asset and day.
func (r *run) groupDays(ctx context.Context) error {
	if r.Sum {
		// Impressions that some of a day's rows lack would overstate its rate.
		_, err := r.tx.Exec(ctx, `
			CREATE TEMP TABLE signal_days ON COMMIT DROP AS
			SELECT min(line) AS line, asset_id, date, sum(shares)::bigint AS shares,
			       CASE WHEN count(impressions) = count(*) THEN sum(impressions)::bigint END AS impressions,
			       bool_or(says_impressions) AS says_impressions, count(*) AS rows
			FROM signal_rows GROUP BY asset_id, date;
			ANALYZE signal_days`)
		return err
	}
	tag, err := r.tx.Exec(ctx, `
		CREATE TEMP TABLE signal_days ON COMMIT DROP AS
		SELECT DISTINCT ON (asset_id, date) *, 1::bigint AS rows FROM signal_rows ORDER BY asset_id, date, line`)
	if err != nil {
		return err
	}
	if _, err := r.tx.Exec(ctx, `ANALYZE signal_days`); err != nil {
		return err
	}
	repeats := r.result.Rows - r.result.BadRows - int(tag.RowsAffected())
	if repeats == 0 {
		return nil
	}
	disagreeing, err := r.badRows(ctx, `
		SELECT later.line, format('%s on %s is also on line %s, with other figures; if each row is a part of the day, use --sum',
		                          asset_id, date, first.line) AS problem
		FROM signal_rows later JOIN signal_days first USING (asset_id, date)
		WHERE (later.shares, later.impressions) IS DISTINCT FROM (first.shares, first.impressions)`)
	if repeats -= disagreeing; repeats > 0 {
		r.result.Skipped += repeats
		r.note("Counted once, as they repeat an earlier row: %s. If each row is a part of the day, use --sum.", words.Count(repeats, "row"))
	}
	return err
}

// badRows records as unreadable the rows of a query for line and problem, and counts them.
func (r *run) badRows(ctx context.Context, query string) (int, error) {
	found, err := postgres.All[struct {
		Remark
		Total int
	}](ctx, r.tx, `WITH bad AS (`+query+`) SELECT line, problem, count(*) OVER () FROM bad ORDER BY line LIMIT $1`, maxRemarks)
	if len(found) == 0 {
		return 0, err
	}
	for _, row := range found {
		r.bad(row.Line, "%s", row.Text)
	}
	unnamed := found[0].Total - len(found)
	r.result.BadRows += unnamed
	r.result.Skipped += unnamed
	return found[0].Total, nil
}

func (r *run) saveSignals(ctx context.Context) error {
	if _, err := r.tx.Exec(ctx, `
		CREATE TEMP TABLE signal_changes ON COMMIT DROP AS
		SELECT asset_id, date, f.shares, CASE WHEN says_impressions THEN f.impressions ELSE s.impressions END AS impressions,
		       s.shares IS NULL AS new, rows
		FROM signal_days f LEFT JOIN signals s USING (asset_id, date)
		WHERE f.shares IS DISTINCT FROM s.shares OR says_impressions AND f.impressions IS DISTINCT FROM s.impressions;
		ANALYZE signal_changes`); err != nil {
		return err
	}
	var waiting int
	var since date.Date
	if err := r.tx.QueryRow(ctx, `
		SELECT coalesce(sum(rows) FILTER (WHERE new), 0), coalesce(sum(rows) FILTER (WHERE NOT new), 0),
		       coalesce(sum(rows) FILTER (WHERE a.id IS NULL), 0), min(date)
		FROM signal_changes LEFT JOIN assets a ON a.id = asset_id`).Scan(&r.result.Added, &r.result.Updated, &waiting, &since); err != nil {
		return fmt.Errorf("count the changed signals: %w", err)
	}
	r.result.Unchanged = r.result.Rows - r.result.Skipped - r.result.Added - r.result.Updated
	if waiting > 0 {
		r.note("Kept until their assets arrive: %s for assets that the catalog lacks.", words.Count(waiting, "row"))
	}
	if r.DryRun {
		return nil
	}
	if _, err := r.tx.Exec(ctx, `
		UPDATE signals s SET shares = c.shares, impressions = c.impressions
		FROM signal_changes c WHERE NOT new AND (s.asset_id, s.date) = (c.asset_id, c.date);
		INSERT INTO signals SELECT asset_id, date, shares, impressions FROM signal_changes WHERE new`); err != nil {
		return err
	}
	if waiting > 0 {
		if _, err := r.tx.Exec(ctx, `
			INSERT INTO awaited_assets AS w
			SELECT asset_id, count(*) FROM signal_changes WHERE new AND NOT EXISTS (SELECT FROM assets WHERE id = asset_id) GROUP BY 1
			ON CONFLICT (asset_id) DO UPDATE SET signals = w.signals + excluded.signals`); err != nil {
			return err
		}
	}
	cells, err := postgres.All[catalog.Cell](ctx, r.tx,
		`SELECT DISTINCT occasion, locale, deity, theme FROM assets WHERE id IN (SELECT asset_id FROM signal_changes)`)
	if err != nil {
		return err
	}
	return catalog.MarkDirty(ctx, r.tx, cells, since)
}
