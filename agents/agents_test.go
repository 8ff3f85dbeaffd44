package agents_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/agents"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/config"
)

func load(t *testing.T, files map[string]string) (*agent.Registry, error) {
	home := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(home, "agents"), 0o700))
	for name, content := range files {
		require.NoError(t, os.WriteFile(filepath.Join(home, name), []byte(content), 0o600))
	}
	cfg, err := config.Load(home, "", func(string) string { return "" })
	require.NoError(t, err)
	return agents.Load(cfg)
}

func TestEachLayerChangesOnlyWhatItNames(t *testing.T) {
	registry, err := load(t, map[string]string{
		"agents/chief.yaml": "max_loops: 7\nparallelism: 2",
		"agents/chief.md":   "Be brief.",
		"sutradhar.yaml":    "model: {name: m}\nagents: {chief: {max_loops: 5}, commission: {adapter: rules}}",
	})
	require.NoError(t, err)
	chief, _ := registry.Get("chief")
	assert.Equal(t, []any{5, 2, "Be brief.", agent.OpenAI, agent.Proposes}, []any{chief.MaxLoops, chief.Parallelism, chief.Prompt, chief.Adapter, chief.Autonomy})
	commission, _ := registry.Get("commission")
	assert.Equal(t, agent.Rules, commission.Adapter)
}

func TestABrokenRegistryIsRefusedAtStart(t *testing.T) {
	for yaml, want := range map[string]string{
		"chief: {tools: [publish]}":                    `unknown tool "publish"`,
		"commission: {subagents: [chief]}":             "cycle: chief > commission > chief",
		"chief: {max_loops: 0}":                        "max_loops must be 1 or more",
		"chief: {max_tokens: 0}":                       "max_tokens and max_output_tokens",
		"newcomer: {role: x}":                          "timeout must be",
		"chief: {subagents: [steward]}":                "not a loop agent",
		"chief: {adapter: openai}":                     "SUTRADHAR_MODEL_NAME",
		"chief: {model: absent}":                       `no model has the key "absent"`,
		"worker: {adapter: process}":                   "command",
		"code-exec: {catalog: [files]}":                `no call "files"`,
		"judge: {serves: [nobody]}":                    "no agent",
		`chief: {result: {$ref: "file:///etc/hosts"}}`: "not a JSON Schema",
	} {
		_, err := load(t, map[string]string{"sutradhar.yaml": "agents: {" + yaml + "}"})
		assert.ErrorContains(t, err, want, yaml)
	}
}

func TestTheExampleSettingsLoad(t *testing.T) {
	examples, _ := filepath.Glob("../docs/examples/*.yaml")
	require.NotEmpty(t, examples)
	for _, path := range examples {
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		registry, err := load(t, map[string]string{"sutradhar.yaml": string(source)})
		require.NoError(t, err, path)
		worker, _ := registry.Get("worker")
		assert.Equal(t, agent.Process, worker.Adapter, path)
	}
}
