package agent

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// MaxDepth is how many levels of subagents may stand below a run's top agent.
const MaxDepth = 3

// Registry is every agent, as a run records it when it starts.
type Registry struct {
	Preamble string     `json:"preamble"` // the part of the prompt that all loop agents share
	Agents   []Manifest `json:"agents"`   // sorted by id
	Tools    []Tool     `json:"tools"`
}

// Source is one layer of one agent's manifest. A later layer changes only the
// fields that it names.
type Source struct {
	ID     string
	Origin string // for error messages
	YAML   []byte
	Prompt string
	Dir    string // the folder that a relative command is in
}

// Layer folds sources into manifests, sorted by id.
func Layer(sources []Source) ([]Manifest, error) {
	byID := map[string]Manifest{}
	for _, src := range sources {
		m, known := byID[src.ID]
		if !known {
			m = Manifest{ID: src.ID, Version: 1, Kind: KindLoop, Parallelism: 1, Autonomy: Proposes, ReadOnly: true}
		}
		if src.Prompt != "" {
			m.Prompt = src.Prompt
		}
		decoder := yaml.NewDecoder(bytes.NewReader(src.YAML))
		decoder.KnownFields(true)
		if err := decoder.Decode(&m); err != nil && !errors.Is(err, io.EOF) {
			return nil, fault.New(fault.Invalid, "%s: %w", src.Origin, err)
		}
		if m.ID != src.ID {
			return nil, fault.New(fault.Invalid, "%s: the id is %q, but the manifest is filed under %q; make them the same", src.Origin, m.ID, src.ID)
		}
		if src.Dir != "" {
			m.Command = m.RelativeTo(src.Dir)
		}
		byID[m.ID] = m
	}
	ids := slices.Sorted(maps.Keys(byID))
	for _, id := range ids {
		for _, parentID := range byID[id].Serves {
			parent, ok := byID[parentID]
			if !ok {
				return nil, fault.New(fault.Invalid, "agent %s serves %q, which is no agent", id, parentID)
			}
			if !slices.Contains(parent.Subagents, id) {
				parent.Subagents = append(parent.Subagents, id)
				byID[parentID] = parent
			}
		}
	}
	manifests := make([]Manifest, len(ids))
	for i, id := range ids {
		manifests[i] = byID[id]
	}
	return manifests, nil
}

// Get returns one agent's manifest.
func (r *Registry) Get(id string) (Manifest, error) {
	i := slices.IndexFunc(r.Agents, func(m Manifest) bool { return m.ID == id })
	if i < 0 {
		return Manifest{}, fault.New(fault.Invalid, "%q is not in the agent registry; `sutradhar agents` lists it", id)
	}
	return r.Agents[i], nil
}

// Tool returns one tool's description.
func (r *Registry) Tool(name string) (Tool, bool) {
	i := slices.IndexFunc(r.Tools, func(t Tool) bool { return t.Name == name })
	if i < 0 {
		return Tool{}, false
	}
	return r.Tools[i], true
}

// Validate reports everything that is wrong with the manifests.
func (r *Registry) Validate() error {
	var problems []string
	for _, m := range r.Agents {
		for _, problem := range r.check(m) {
			problems = append(problems, fmt.Sprintf("agent %s: %s", m.ID, problem))
		}
	}
	if len(problems) > 0 {
		return fault.New(fault.Invalid, "%s", strings.Join(problems, "\n"))
	}
	return nil
}

// validID is what OpenAI accepts as the name of a response format, in lower case.
var validID = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,63}$`)

func (r *Registry) check(m Manifest) (problems []string) {
	require := func(ok bool, format string, args ...any) {
		if !ok {
			problems = append(problems, fmt.Sprintf(format, args...))
		}
	}
	require(validID.MatchString(m.ID), "an id is up to 64 lower-case letters, digits, - and _")
	require(m.Kind == KindLoop || m.Kind == KindWorkflow, "kind is %q; use loop or workflow", m.Kind)
	require(m.Role != "", "role is missing; say in one line what it does")
	require(m.Autonomy.Valid(), "autonomy is %q; use manual, proposes or auto", m.Autonomy)
	require(m.MaxLoops > 0, "max_loops must be 1 or more")
	require(m.Timeout > 0, "timeout must be a duration such as 2m")
	require(m.Parallelism > 0, "parallelism must be 1 or more")
	require(m.Confidence >= 0 && m.Confidence <= 1, "confidence must be from 0 to 1")
	if m.Kind != KindLoop {
		return problems
	}

	require(slices.Contains([]Adapter{Rules, OpenAI, Process}, m.Adapter), "adapter is %q; use rules, openai or process", m.Adapter)
	if m.Adapter == Process {
		err := m.Validate()
		require(err == nil, "%v", err)
	}
	require(m.Adapter == Process || m.MaxTokens > 0 && m.MaxOutputTokens > 0, "max_tokens and max_output_tokens must be 1 or more")
	require(m.Provides == "" || slices.Contains(needKinds, m.Provides), "provides is %q; use one of %v", m.Provides, needKinds)
	_, clash := r.Tool(m.ID)
	require(!clash, "a tool has the same name")
	for _, name := range slices.Concat(m.Tools, m.Opening) {
		_, ok := r.Tool(name)
		require(ok, "unknown tool %q", name)
	}
	for _, id := range m.Subagents {
		sub, err := r.Get(id)
		require(err == nil && sub.Kind == KindLoop, "subagent %q is not a loop agent in the registry", id)
	}
	if err := r.descend(m, []string{m.ID}); err != nil {
		problems = append(problems, err.Error())
	}
	if m.Result != nil {
		_, err := compile(string(m.Result))
		require(err == nil, "result is not a JSON Schema: %v", err)
	}
	return problems
}

func (r *Registry) descend(m Manifest, path []string) error {
	for _, id := range m.Subagents {
		sub, err := r.Get(id)
		if err != nil {
			continue // reported for the agent that names it
		}
		longer := append(slices.Clone(path), id)
		switch {
		case slices.Contains(path, id):
			return fmt.Errorf("subagents form a cycle: %s", strings.Join(longer, " > "))
		case len(path) > MaxDepth:
			return fmt.Errorf("subagents go more than %d deep: %s", MaxDepth, strings.Join(longer, " > "))
		}
		if err := r.descend(sub, longer); err != nil {
			return err
		}
	}
	return nil
}

// HasCommand reports whether the manifest names an external command.
func (m Manifest) HasCommand() bool { return len(m.Command.Command) > 0 }

// CheckPrograms reports a command of m, or of an agent below it, that this machine could not start.
func (r *Registry) CheckPrograms(m Manifest, workTree string) error {
	if m.Adapter == Process {
		if _, err := m.Program(workTree); err != nil {
			return fmt.Errorf("agent %s: %w", m.ID, err)
		}
	}
	for _, id := range m.Subagents {
		sub, _ := r.Get(id)
		if err := r.CheckPrograms(sub, workTree); err != nil {
			return err
		}
	}
	return nil
}

// Provider returns the first of m's subagents that provides a kind of evidence, or "".
func (r *Registry) Provider(m Manifest, kind NeedKind) string {
	for _, id := range m.Subagents {
		if sub, _ := r.Get(id); sub.Provides == kind {
			return id
		}
	}
	return ""
}

// Profile returns the limits under which an agent works on a task.
func (r *Registry) Profile(m Manifest, task Task) Profile {
	p := Profile{
		Adapter: m.Adapter, MaxLoops: cmp.Or(task.MaxLoops, m.MaxLoops), Timeout: cmp.Or(task.Timeout, m.Timeout),
		Parallelism: m.Parallelism, ReadOnly: m.ReadOnly, Subagents: m.Subagents, Explorer: r.Provider(m, NeedCards),
	}
	if task.Depth == 0 && task.Setup.Mode == Manual {
		p.MaxLoops = 1
	}
	for _, t := range r.Tools {
		if t.Slow {
			p.Slow = append(p.Slow, t.Name)
		}
	}
	return p
}
