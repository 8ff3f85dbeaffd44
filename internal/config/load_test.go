package config_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/fault"
)

func load(t *testing.T, yaml string, env map[string]string) (*config.Config, error) {
	home := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(home, "sutradhar.yaml"), []byte(yaml), 0o600))
	return config.Load(home, "", func(name string) string { return env[name] })
}

func TestTheEnvironmentOverridesTheFileAndTheFileTheDefaults(t *testing.T) {
	cfg, err := load(t, "\uFEFFmodel: {name: a, input_price: 0}\r\ngate: {deadline: 48h}\r\nmodels: {gpt-4.1: {name: b}}\r\nwebhook:\r\n",
		map[string]string{"SUTRADHAR_MODEL_NAME": "c", "SUTRADHAR_BUDGET_RUN_TOKENS": "5"})
	require.NoError(t, err)
	assert.Equal(t, []string{"b", "c"}, cfg.ModelNames())
	assert.Zero(t, *cfg.Model.InputPrice)
	assert.EqualValues(t, 5, cfg.Budget.Run.Tokens)
	assert.Equal(t, config.Default().Budget.Run.Cost, cfg.Budget.Run.Cost)
	assert.Equal(t, 48*time.Hour, cfg.Gate.Deadline)
}

func TestOpenAIsKeyGoesOnlyToOpenAI(t *testing.T) {
	env := map[string]string{"OPENAI_API_KEY": "k", "MINE": "m"}
	cfg, err := load(t, "", env)
	require.NoError(t, err)
	assert.Empty(t, cfg.ModelNames(), "a key alone configures nothing")

	cfg, err = load(t, `
model: {name: a}
models:
  local: {name: b, base_url: "http://localhost:11434/v1"}
  lookalike: {name: c, base_url: "https://api.openai.com.example.com/v1"}
  own: {name: d, api_key_env: MINE}`, env)
	require.NoError(t, err)
	assert.EqualValues(t, "k", cfg.Model.APIKey)
	assert.Empty(t, cfg.Models["local"].APIKey+cfg.Models["lookalike"].APIKey)
	assert.EqualValues(t, "m", cfg.Models["own"].APIKey)
}

func TestBadSettingsAreRefusedWithTheirCause(t *testing.T) {
	for yaml, want := range map[string]string{
		"modle: {name: a}":                      "did you mean model?",
		"model: {baseurl: a}":                   "did you mean model.base_url?",
		"min_support: 2":                        "did you mean learning.min_support?",
		"agents: {chief: {max_loop: 2}}":        "did you mean agents.chief.max_loops?",
		"gate: {deadline: 7}":                   "needs a unit",
		"gate: {deadline: soon}":                "deadline",
		"timezone: IST":                         "Asia/Kolkata",
		"budget: {month: {tokens: 0}}":          "above zero",
		"model: {base_url: 'http://u:p@host/'}": "holds a password",
		"model: {fallback: spare}":              "a key under `models`",
		"model: [":                              "sutradhar.yaml",
	} {
		_, err := load(t, yaml, nil)
		assert.ErrorContains(t, err, want, yaml)
		assert.Equal(t, fault.Invalid, fault.CodeOf(err), yaml)
	}
}

func TestANearlyRightVariableIsPointedOut(t *testing.T) {
	assert.Equal(t, []string{"SUTRADHAR_BUDGET_MONTH_COSTS is ignored; did you mean SUTRADHAR_BUDGET_MONTH_COST?"}, config.Misspelt([]string{
		"SUTRADHAR_BUDGET_MONTH_COSTS=5", "SUTRADHAR_MODEL_NAME=a", "SUTRADHAR_HOME=/data", "SUTRADHAR_SERVICE_HOST=10.0.0.1", "PATH=/bin",
	}))
}
