package review

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/postgres"
)

// finders holds the kinds of question that follow from the catalog as it is now.
var finders = map[Kind]func(context.Context, postgres.Querier) ([]Item, error){
	UnknownValue: unknownValues, Inference: inferences, Orphans: orphans, Delivery: deliveries,
	Duplicate: duplicates, Translation: translations, Outlier: outliers,
}

// Refresh asks the questions of the given kinds that the catalog now raises, and
// withdraws those that it no longer does. Other kinds are raised as they happen.
func Refresh(ctx context.Context, tx pgx.Tx, kinds ...Kind) error {
	if err := takeTurn(ctx, tx); err != nil {
		return err
	}
	for _, kind := range kinds {
		find := finders[kind]
		if find == nil {
			continue
		}
		items, err := find(ctx, tx)
		if err == nil {
			err = replace(ctx, tx, kind, items)
		}
		if err != nil {
			return fmt.Errorf("find review items of the kind %s: %w", kind, err)
		}
	}
	return nil
}

// takeTurn holds off other searches and decisions until tx ends. It also turns off
// compiling, which the planner's guesses would otherwise buy for a handful of probes.
func takeTurn(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended('review', 0)), set_config('jit', 'off', true)`)
	return err
}

// summary is a table that keeps what a finder needs of each cell, so that a search
// reads the assets of only those cells that have changed since the last.
type summary struct {
	table  string
	ofCell string // the query for its rows of the cell c
}

// catchUp summarises the changed cells again. A cell that changes meanwhile has a
// later revision than the one recorded here, and so is taken again next time.
func (s summary) catchUp(ctx context.Context, q postgres.Querier) error {
	var from, to int64
	err := q.QueryRow(ctx, `SELECT p.revision, c.revision FROM summary_progress p, catalog_state c WHERE summary = $1`, s.table).Scan(&from, &to)
	if err != nil || from == to {
		return err
	}
	const changed = `SELECT occasion, locale, deity, theme FROM cell_revisions WHERE revision > $1`
	var batch pgx.Batch
	// One statement, so that both halves see the same cells. LATERAL makes each cell a
	// probe: this runs straight after an import, when the planner's statistics are at their worst.
	batch.Queue(`
		WITH outdated AS (DELETE FROM `+s.table+` WHERE (occasion, locale, deity, theme) IN (`+changed+`))
		INSERT INTO `+s.table+` SELECT fresh.* FROM (`+changed+`) c, LATERAL (`+s.ofCell+`) fresh`, from)
	batch.Queue(`UPDATE summary_progress SET revision = $2 WHERE summary = $1`, s.table, to)
	return q.SendBatch(ctx, &batch).Close()
}
