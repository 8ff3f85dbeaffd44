package janitor

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/queue"
	"github.com/sutradhar/sutradhar/internal/run"
)

// Adopted says what became of the jobs that were open when a backup was taken.
type Adopted struct {
	Waiting []string `json:"waiting"` // they still wait for a person
	Failed  []string `json:"failed"`
}

// Adopt takes over the open jobs of a backup that tx has just loaded. It fails those
// that were under way, and frees their workflow ids where the original installation
// left them running. Reconcile then finds the gates that have to be reopened.
func Adopt(ctx context.Context, tx pgx.Tx, temporal *queue.Client) (Adopted, error) {
	a := Adopted{Waiting: []string{}, Failed: []string{}}
	jobs, err := openJobs(ctx, tx)
	if err != nil {
		return a, err
	}
	var ids []string
	for _, job := range jobs {
		ids = append(ids, job.ID)
		if job.Status == ledger.NeedsReview {
			a.Waiting = append(a.Waiting, job.ID)
			continue
		}
		a.Failed = append(a.Failed, job.ID)
		if err := run.Close(ctx, tx, job.ID, ledger.Move{Status: ledger.Failed, Error: "it was under way when the backup was taken; start it again"}); err != nil {
			return a, err
		}
	}
	rounds, err := brief.Rounds(ctx, tx, a.Waiting...)
	if err != nil {
		return a, err
	}
	for _, round := range rounds {
		ids = append(ids, brief.GateID(round.Proposal.RunID, round.Proposal.Round))
	}
	return a, evict(ctx, temporal, ids)
}

// evict terminates the workflows that still run under the ids, unless a worker serves them.
func evict(ctx context.Context, temporal *queue.Client, ids []string) error {
	checked := false
	for _, id := range ids {
		e, err := temporal.Describe(ctx, id)
		if err != nil {
			return err
		}
		if !e.Running() {
			continue
		}
		if !checked && temporal.Served(ctx, id) {
			return fault.New(fault.Conflict, "the installation that was backed up is still running %s on this Temporal, so nothing was restored; "+
				"stop its workers, or restore to another Temporal or namespace", id)
		}
		checked = true
		if err := temporal.Terminate(ctx, id, "restored from a backup into "+string(temporal.Names)); err != nil {
			return err
		}
	}
	return nil
}
