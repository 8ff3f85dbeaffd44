// Package config reads the settings: defaults, then the file, then the environment.
package config

import (
	"maps"
	"slices"
	"time"
	_ "time/tzdata" // a small container has no zone files

	"github.com/sutradhar/sutradhar/internal/brief"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/internal/ingest"
	"github.com/sutradhar/sutradhar/internal/memory"
	"github.com/sutradhar/sutradhar/internal/model"
	"github.com/sutradhar/sutradhar/internal/sandbox"
	"github.com/sutradhar/sutradhar/internal/spend"
)

// Config is every setting.
type Config struct {
	Home string         `koanf:"-"`
	File string         `koanf:"-"` // where the settings file is, or would be
	Zone *time.Location `koanf:"-"`

	Timezone        string       `koanf:"timezone"`
	DatabaseURL     model.Secret `koanf:"database_url"`
	TemporalAddress string       `koanf:"temporal_address"`
	TemporalUIURL   string       `koanf:"temporal_ui_url"`
	Listen          string       `koanf:"listen"`
	PublicURL       string       `koanf:"public_url"`
	MetricsListen   string       `koanf:"metrics_listen"`

	Model     model.Settings            `koanf:"model"`
	Models    map[string]model.Settings `koanf:"models"` // further chat models, by key
	Embedding model.Settings            `koanf:"embedding"`
	Vision    model.Settings            `koanf:"vision"`
	Image     model.Settings            `koanf:"image"`
	Budget    Budget                    `koanf:"budget"`

	CardsPerWeek int              `koanf:"cards_per_week"`
	Production   Production       `koanf:"production"`
	Gate         brief.Settings   `koanf:"gate"`
	Webhook      Webhook          `koanf:"webhook"`
	Ingest       ingest.Settings  `koanf:"ingest"`
	Learning     memory.Settings  `koanf:"learning"`
	Sandbox      sandbox.Settings `koanf:"sandbox"`
	Retention    time.Duration    `koanf:"retention"` // how long transcripts are kept

	// Agents holds changes to manifests, as YAML by agent id.
	Agents map[string][]byte `koanf:"-"`
}

// Budget holds the caps on model use.
type Budget struct {
	Run   spend.Cap `koanf:"run"`
	Month spend.Cap `koanf:"month"`
	Card  spend.Cap `koanf:"card"` // for each card that a model makes
}

// Production says who makes the cards of an approved brief.
type Production string

// The makers of cards.
const (
	ByHuman Production = "human"
	ByModel Production = "model"
)

// Webhook is where to say that something needs a person.
type Webhook struct {
	URL    model.Secret `koanf:"url"` // a Slack address is itself the credential
	Secret model.Secret `koanf:"secret"`
}

// Default returns the settings that apply unless the user changes them.
func Default() *Config {
	return &Config{
		Timezone: "Asia/Kolkata",
		Budget: Budget{
			Run:   spend.Cap{Calls: 60, Tokens: 250_000, Cost: 2},
			Month: spend.Cap{Tokens: 20_000_000, Cost: 100},
			Card:  spend.Cap{Calls: 16, Tokens: 50_000, Cost: 0.5},
		},
		Production: ByHuman,
		Gate:       brief.DefaultSettings(),
		Ingest:     ingest.DefaultSettings(),
		Learning:   memory.DefaultSettings(),
		Sandbox:    sandbox.DefaultSettings(),
		Retention:  30 * 24 * time.Hour,
	}
}

// Now returns the time in the configured zone.
func (c *Config) Now() time.Time { return time.Now().In(c.Zone) }

// Today returns the date in the configured zone.
func (c *Config) Today() date.Date { return date.Of(c.Now()) }

// Chat returns the chat model under a key of `models`, or the main one for "".
func (c *Config) Chat(key string) (model.Settings, error) {
	switch s, ok := c.Models[key]; {
	case key == "" && c.Model.Configured():
		return c.Model, nil
	case key == "":
		return s, fault.New(fault.Invalid, "no model is configured; set SUTRADHAR_MODEL_NAME, with SUTRADHAR_MODEL_BASE_URL or SUTRADHAR_MODEL_API_KEY")
	case !ok:
		return s, fault.New(fault.Invalid, "no model has the key %q; add it under `models` in %s", key, c.File)
	default:
		return s, nil
	}
}

// ModelNames lists the names of the configured chat and embedding models.
func (c *Config) ModelNames() []string {
	names := []string{}
	for _, s := range append(slices.Collect(maps.Values(c.Models)), c.Model, c.Embedding) {
		if s.Configured() {
			names = append(names, s.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Unpriced lists the names of the configured chat and embedding models that have no prices.
func (c *Config) Unpriced() []string {
	names := []string{}
	for _, s := range append(slices.Collect(maps.Values(c.Models)), c.Model) {
		if s.Configured() && !s.Priced() {
			names = append(names, s.Name)
		}
	}
	if c.Embedding.Configured() && c.Embedding.InputPrice == nil {
		names = append(names, c.Embedding.Name)
	}
	slices.Sort(names)
	return names
}
