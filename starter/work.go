package starter

import (
	"context"
	"os"
	"path/filepath"

	"github.com/sutradhar/sutradhar/agents"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ledger"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/worktree"
)

// CheckWork refuses a folder, or settings, with which the three roles cannot work.
// It needs no service.
func CheckWork(ctx context.Context, cfg *config.Config, dir string) (*agent.Registry, error) {
	root, err := worktree.Root(ctx, dir)
	if err != nil {
		return nil, fault.New(fault.Invalid, "--dir: %w", err)
	}
	// Otherwise a repository, or a worker that edits it, would choose what is run.
	for _, source := range []string{cfg.File, cfg.AgentsDir()} {
		real, err := filepath.EvalSymlinks(source)
		if rel, _ := filepath.Rel(root, real); err == nil && filepath.IsLocal(rel) {
			return nil, fault.New(fault.Invalid, "%s is inside the work tree %s, and commands never come from there; move it out", source, root)
		} else if err != nil && !os.IsNotExist(err) {
			return nil, err
		}
	}

	registry, err := agents.Load(cfg)
	if err != nil {
		return nil, err
	}
	top, _ := registry.Get(run.Orchestrator)
	for _, id := range append([]string{top.ID}, top.Subagents...) {
		if m, _ := registry.Get(id); m.Adapter == agent.Rules || m.Adapter == agent.OpenAI && id != top.ID {
			return nil, fault.New(fault.Invalid, "no command is configured for the %s. Add one for each role to %s:\n\n"+
				"agents:\n  orchestrator: {command: [my-agent]} # or configure a chat model\n  worker: {command: [my-agent]}\n  reviewer: {command: [my-agent]}\n\n"+
				"A command reads {\"prompt\", \"schema\"} on stdin and prints JSON that fits the schema. See docs/agents.md.", id, cfg.File)
		}
	}
	return registry, registry.CheckPrograms(top, root)
}

// Work makes a request into one for the orchestrator over the work tree in dir, with
// this machine's manifests. Its run's id is then fixed, so that the caller can poll
// the run's own task queue before it starts the run.
func (c *Client) Work(ctx context.Context, req run.Request, dir string) (run.Request, error) {
	registry, err := CheckWork(ctx, c.Config, dir)
	if err != nil {
		return req, err
	}
	if req.Dir, err = filepath.Abs(dir); err != nil {
		return req, err
	}
	if req.Agent = run.Orchestrator; req.Key == "" {
		req.Key = ledger.NewID("work")
	}
	req.Registry, err = run.SaveRegistry(ctx, c.DB, registry)
	return req, err
}
