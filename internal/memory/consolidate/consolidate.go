// Package consolidate is the only writer of episodes and lessons. Postgres refuses
// a write to lessons from a transaction that this package did not begin.
package consolidate

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/digest"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/memory/distil"
	"github.com/sutradhar/sutradhar/internal/postgres"
)

const agent = "consolidation"

// Writer consolidates one database as of one day.
type Writer struct {
	DB       *pgxpool.Pool
	Settings memory.Settings
	Zone     *time.Location
	Today    date.Date
	Hold     bool   // learned lessons wait as candidates for a person
	Version  string // of the configuration, for the ledger
}

// Report says what a pass did.
type Report struct {
	Regraded int `json:"regraded"` // episodes that are new or whose outcomes changed
	Changed  int `json:"changed"`  // lessons
	Held     int `json:"held"`     // candidates that would be active but for Hold
}

// Pass grades the episodes and updates the lessons, in one transaction. Unless the
// catalog, the day or the settings have changed, it reads no signal, and it distils
// only for a new verdict or scorecard, or to let go of lessons that were held.
func (w Writer) Pass(ctx context.Context) (report Report, err error) {
	err = w.write(ctx, func(tx pgx.Tx) error {
		stamped, err := tx.Exec(ctx, `UPDATE consolidation_state SET stamp = $1::text || ' ' || revision
			FROM catalog_state WHERE stamp <> $1 || ' ' || revision OR held <> '{}' AND NOT $2`, fmt.Sprint(w.Today, w.Hold, w.Settings), w.Hold)
		if err != nil {
			return err
		}
		stale := stamped.RowsAffected() > 0
		if report.Regraded, err = grade(ctx, tx, w.Zone, stale); err != nil || report.Regraded == 0 && !stale {
			return err
		}
		id := ledger.NewID("learn")
		if report.Changed, report.Held, err = w.distil(ctx, tx, id); err != nil || report.Regraded+report.Changed == 0 {
			return err
		}
		return w.record(ctx, tx, id, "distil", report)
	})
	return report, err
}

func (w Writer) write(ctx context.Context, fn func(pgx.Tx) error) error {
	return postgres.Locked(ctx, w.DB, agent, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SET LOCAL sutradhar.writer = 'consolidation'`); err != nil {
			return err
		}
		return fn(tx)
	})
}

func (w Writer) distil(ctx context.Context, tx pgx.Tx, jobID string) (changed, held int, err error) {
	episodes, err := graded(ctx, tx)
	if err != nil {
		return 0, 0, err
	}
	stored, err := memory.Stored(ctx, tx)
	if err != nil {
		return 0, 0, err
	}
	ref, err := catalog.Load(ctx, tx)
	if err != nil {
		return 0, 0, err
	}
	before := make(map[string]memory.Lesson, len(stored))
	for _, l := range stored {
		before[l.ID] = l
	}
	lessons, waiting := distil.Pass{Settings: w.Settings, Taxonomy: ref.Taxonomy, AsOf: w.Today, Hold: w.Hold}.Run(episodes, stored)
	batch := &pgx.Batch{}
	batch.Queue(`UPDATE consolidation_state SET held = coalesce($1::text[], '{}')`, waiting)
	for _, l := range lessons {
		old := before[l.ID]
		if reflect.DeepEqual(old, l) {
			continue
		}
		changed++
		save(batch, l)
		switch { // a confidence that only drifts is not history
		case old.ID == "":
			log(batch, l, memory.Revision{JobID: jobID, Change: "formed"})
		case old.State != l.State:
			log(batch, l, memory.Revision{JobID: jobID, Change: "became " + string(l.State)})
		case old.Support != l.Support:
			log(batch, l, memory.Revision{JobID: jobID, Change: "regraded"})
		}
	}
	return changed, len(waiting), tx.SendBatch(ctx, batch).Close()
}

// saveSQL upserts memory.Columns, and drops the embedding of a text that has changed.
var saveSQL = func() string {
	var values, excluded []string
	for i, column := range strings.Split(memory.Columns, ",") {
		values, excluded = append(values, "$"+strconv.Itoa(i+1)), append(excluded, "excluded."+strings.TrimSpace(column))
	}
	return fmt.Sprintf(`INSERT INTO lessons (%[1]s) VALUES (%[2]s) ON CONFLICT (id) DO UPDATE SET (%[1]s) = (%[3]s),
		space = CASE WHEN lessons.text = excluded.text THEN lessons.space ELSE '' END`,
		memory.Columns, strings.Join(values, ", "), strings.Join(excluded, ", "))
}()

func save(batch *pgx.Batch, l memory.Lesson) { batch.Queue(saveSQL, l.Fields()...) }

func log(batch *pgx.Batch, l memory.Lesson, r memory.Revision) {
	batch.Queue(`INSERT INTO lesson_history (lesson_id, job_id, by, change, note, state, text, confidence, support)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		l.ID, r.JobID, cmp.Or(postgres.Text(r.By), agent), r.Change, postgres.Text(r.Note), l.State, l.Text, l.Confidence, l.Support)
}

// record enters finished work in the ledger, with its two events.
func (w Writer) record(ctx context.Context, tx pgx.Tx, id, stage string, report Report) error {
	if _, err := ledger.Create(ctx, tx, id, ledger.Key{Topic: agent, Subject: stage, InputHash: digest.Of(id), ConfigVersion: w.Version}, ""); err != nil {
		return err
	}
	if err := (ledger.Step{RunID: id, Agent: agent, ID: id, Code: ledger.StepStage, Tool: stage}).Finished(ctx, tx, report); err != nil {
		return err
	}
	result, err := json.Marshal(report)
	if err != nil {
		return err
	}
	return ledger.Advance(ctx, tx, id, ledger.Move{Status: ledger.Completed, Result: result})
}
