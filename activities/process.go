package activities

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"go.temporal.io/sdk/temporal"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/postgres"
	"github.com/sutradhar/sutradhar/internal/process"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/worktree"
)

func (a *Agents) askProcess(ctx context.Context, m agent.Manifest, turn agent.Turn, schema json.RawMessage, record *run.Turn) (err error) {
	setup := turn.Task.Setup
	req := process.Request{Prompt: record.System + "\n" + record.Prompt, Schema: schema, Dir: setup.Dir, ReadOnly: m.ReadOnly}
	// Outside a work tree each dispatch is a new agent, with a conversation of its own.
	within := turn.Task.Path + "/"
	if setup.Dir != "" {
		within = setup.RunID
		if req.Tree, err = worktree.Root(ctx, setup.Dir); err != nil {
			return err
		}
	}
	if req.Session, err = run.Session(ctx, a.DB, setup.RunID, m.ID, within); err != nil {
		return err
	}
	return guard(ctx, m, req.Tree, func() error {
		reply, err := m.Run(ctx, req)
		if err != nil && ctx.Err() == nil {
			return temporal.NewNonRetryableApplicationError(postgres.Text(fmt.Sprintf("%s: %v", m.ID, err)), ErrAdapter, nil)
		}
		record.Reply, record.Session = postgres.Text(reply.Text), postgres.Text(reply.Session)
		return err
	})
}

// guard gives a turn the work tree to itself, and fails it if a read-only agent
// changed anything there, however the turn ended. It reverts nothing.
func guard(ctx context.Context, m agent.Manifest, dir string, turn func() error) error {
	if dir == "" {
		return turn()
	}
	unlock, err := worktree.Lock(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock() //nolint:errcheck // closing the folder frees the lock in any case
	if !m.ReadOnly {
		return turn()
	}

	before, err := worktree.Fingerprint(ctx, dir)
	if err != nil {
		return err
	}
	turnErr := turn()
	after, err := worktree.Fingerprint(context.WithoutCancel(ctx), dir)
	changed := worktree.Changed(before, after)
	if err != nil {
		changed = []string{"the repository itself (" + err.Error() + ")"}
	}
	if len(changed) == 0 {
		return turnErr
	}
	const listed = 200
	if len(changed) > listed {
		changed = append(changed[:listed], fmt.Sprintf("and %d more", len(changed)-listed))
	}
	return temporal.NewNonRetryableApplicationError(postgres.Text(fmt.Sprintf(
		"%s must not change the work tree, and it changed these; nothing was reverted:\n  %s", m.ID, strings.Join(changed, "\n  "))), ErrMutated, nil)
}
