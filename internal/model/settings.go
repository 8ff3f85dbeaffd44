// Package model talks to OpenAI-compatible servers. Every request is metered: it
// is sent only after its upper bound has been reserved under the caps.
package model

import (
	"cmp"
	"log/slog"
	"net/url"
	"time"

	"github.com/sutradhar/sutradhar/internal/fault"
)

// OpenAIURL is where a model with no base URL is served.
const OpenAIURL = "https://api.openai.com/v1"

const defaultTimeout = 2 * time.Minute

// Secret is a key. It prints, logs and marshals as a mask.
type Secret string

const mask = "[hidden]"

func (s Secret) String() string {
	if s == "" {
		return ""
	}
	return mask
}

// GoString implements fmt.GoStringer.
func (s Secret) GoString() string { return s.String() }

// MarshalText implements encoding.TextMarshaler.
func (s Secret) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// LogValue implements slog.LogValuer.
func (s Secret) LogValue() slog.Value { return slog.StringValue(s.String()) }

// Settings name one model on one server.
type Settings struct {
	Name      string `koanf:"name"`
	BaseURL   string `koanf:"base_url"`
	APIKey    Secret `koanf:"api_key"`
	APIKeyEnv string `koanf:"api_key_env"` // the variable that holds the key
	// AzureAPIVersion selects Azure's deployment routes, with Name as the deployment.
	AzureAPIVersion string `koanf:"azure_api_version"`
	// Prices are for a million tokens. Nil is unknown, and zero is free.
	InputPrice  *float64      `koanf:"input_price"`
	OutputPrice *float64      `koanf:"output_price"`
	ImagePrice  *float64      `koanf:"image_price"` // for one generated image
	Temperature *float64      `koanf:"temperature"`
	Reasoning   bool          `koanf:"reasoning"` // takes max_completion_tokens and no temperature
	Dimensions  int           `koanf:"dimensions"`
	Timeout     time.Duration `koanf:"timeout"`
	Fallback    string        `koanf:"fallback"` // the key under `models` to use when this one stays unavailable
}

// Configured reports whether the settings name a model.
func (s Settings) Configured() bool { return s.Name != "" }

// Priced reports whether the cost of a chat request can be known.
func (s Settings) Priced() bool { return s.InputPrice != nil && s.OutputPrice != nil }

// URL returns the server's address.
func (s Settings) URL() string { return cmp.Or(s.BaseURL, OpenAIURL) }

// Validate checks the settings found under key.
func (s Settings) Validate(key string) error {
	u, err := url.Parse(s.URL())
	switch {
	case err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https"):
		return fault.New(fault.Invalid, "%s.base_url must be an address such as http://localhost:11434/v1", key)
	case u.User != nil:
		return fault.New(fault.Invalid, "%s.base_url holds a password; put the key in %s.api_key", key, key)
	case min(price(s.InputPrice), price(s.OutputPrice), price(s.ImagePrice)) < 0 || s.Timeout < 0 || s.Dimensions < 0:
		return fault.New(fault.Invalid, "%s has a negative price, timeout or dimension", key)
	}
	return nil
}

func (s Settings) timeout() time.Duration { return cmp.Or(s.Timeout, defaultTimeout) }

func (s Settings) cost(input, output int64) float64 {
	return (float64(input)*price(s.InputPrice) + float64(output)*price(s.OutputPrice)) / 1e6
}

func price(p *float64) float64 {
	if p == nil {
		return 0
	}
	return *p
}
