// Package agents holds the built-in manifests and prompts, and lays the user's over them.
package agents

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/card"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/run"
	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/tool"
)

// An agent is ID.yaml, and ID.md for its prompt.
//
//go:embed *.yaml *.md preamble.txt
var builtin embed.FS

// Load returns the validated registry: the built-in agents, then those in the home's
// agents folder, then the changes under `agents` in the settings.
func Load(cfg *config.Config) (*agent.Registry, error) {
	sources, err := read(builtin, "")
	if err != nil {
		return nil, err
	}
	own, err := read(os.DirFS(cfg.AgentsDir()), cfg.AgentsDir())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	sources = append(sources, own...)
	var known []string
	for _, source := range sources {
		known = append(known, source.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(cfg.Agents)) {
		isNew := bytes.Contains(cfg.Agents[id], []byte("role:")) // a new agent must have a role
		if meant := config.Near(id, known); meant != "" && !isNew && !slices.Contains(known, id) {
			return nil, fault.New(fault.Invalid, "%s: there is no agent %s; did you mean agents.%s?", cfg.File, id, meant)
		}
		sources = append(sources, agent.Source{ID: id, Origin: cfg.File + ": agents." + id, YAML: cfg.Agents[id], Dir: filepath.Dir(cfg.File)})
	}

	preamble, _ := builtin.ReadFile("preamble.txt")
	registry := &agent.Registry{Preamble: string(preamble), Tools: tool.All()}
	if registry.Agents, err = agent.Layer(sources); err != nil {
		return nil, err
	}
	for i := range registry.Agents {
		if err := complete(&registry.Agents[i], cfg); err != nil {
			return nil, err
		}
	}
	if cfg.Production == config.ByModel {
		if err := card.RequireMakers(registry.Agents); err != nil {
			return nil, err
		}
	}
	return registry, registry.Validate()
}

// LoadForWorker is Load on a machine that must also be able to start the agents'
// commands. The roles of `work` are exempt, since they run where the work tree is.
func LoadForWorker(cfg *config.Config) (*agent.Registry, error) {
	registry, err := Load(cfg)
	if err != nil {
		return nil, err
	}
	orchestrator, _ := registry.Get(run.Orchestrator)
	for _, m := range registry.Agents {
		if m.ID == orchestrator.ID || slices.Contains(orchestrator.Subagents, m.ID) {
			continue
		}
		if err := registry.CheckPrograms(m, ""); err != nil {
			return nil, err
		}
	}
	return registry, nil
}

func read(files fs.FS, dir string) (sources []agent.Source, err error) {
	entries, err := fs.ReadDir(files, ".")
	for _, entry := range entries {
		ext := path.Ext(entry.Name())
		id := strings.TrimSuffix(entry.Name(), ext)
		if !slices.Contains([]string{".yaml", ".yml", ".md"}, ext) || strings.HasPrefix(id, ".") || id == "README" {
			continue
		}
		content, err := fs.ReadFile(files, entry.Name())
		if err != nil {
			return nil, err
		}
		source := agent.Source{ID: id, Origin: filepath.Join(dir, entry.Name()), Dir: dir, YAML: content}
		if ext == ".md" {
			source.YAML, source.Prompt = nil, string(content)
		}
		sources = append(sources, source)
	}
	return sources, err
}

// complete settles what a manifest leaves to the settings.
func complete(m *agent.Manifest, cfg *config.Config) error {
	if m.Kind != agent.KindLoop {
		return nil
	}
	switch {
	case m.Adapter != "":
	case m.HasCommand():
		m.Adapter = agent.Process
	case m.Model != "" || cfg.Model.Configured():
		m.Adapter = agent.OpenAI
	default:
		m.Adapter = agent.Rules
	}
	if _, err := cfg.Chat(m.Model); err != nil && m.Adapter == agent.OpenAI {
		return fault.New(fault.Invalid, "agent %s: %w", m.ID, err)
	}
	for _, call := range m.Catalog {
		if sandbox.Catalog(sandbox.Source{})[call] == nil {
			return fault.New(fault.Invalid, "agent %s: the Catalog has no call %q; see `sutradhar analyze --types`", m.ID, call)
		}
	}
	m.Prompt = strings.ReplaceAll(cmp.Or(m.Prompt, m.Role), "{{catalog_types}}", sandbox.Types)
	return nil
}
