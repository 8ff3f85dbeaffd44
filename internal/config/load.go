package config

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"reflect"
	"strings"

	koanfyaml "github.com/knadh/koanf/parsers/yaml"
	"github.com/knadh/koanf/providers/file"
	"github.com/knadh/koanf/v2"
	"go.yaml.in/yaml/v3"

	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/fault"
)

// Load reads the settings of a home. path names the file, which must then exist;
// without it, sutradhar.yaml in the home is read if it is there. getenv is os.Getenv.
func Load(home, path string, getenv func(string) string) (*Config, error) {
	c := Default()
	c.Home, c.File = home, cmp.Or(path, filepath.Join(home, "sutradhar.yaml"))

	k := koanf.New("\x00") // a model's key may hold a dot
	err := k.Load(file.Provider(c.File), koanfyaml.Parser())
	if err != nil && (path != "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, fault.New(fault.Invalid, "read %s: %w", c.File, err)
	}
	if err := checkKeys(k.Raw(), reflect.TypeFor[fileShape](), ""); err != nil {
		return nil, fault.New(fault.Invalid, "%s: %w", c.File, err)
	}
	c.Agents = map[string][]byte{}
	for _, id := range k.MapKeys("agents") {
		if c.Agents[id], err = yaml.Marshal(k.Get("agents\x00" + id)); err != nil {
			return nil, err
		}
	}

	for _, key := range scalarKeys(reflect.TypeFor[Config](), nil) {
		if value := getenv(variable(key)); value != "" {
			if err := k.Set(strings.Join(key, "\x00"), value); err != nil {
				return nil, err
			}
		}
	}
	if err := k.Unmarshal("", c); err != nil {
		return nil, fault.New(fault.Invalid, "the settings in %s or the environment: %w", c.File, err)
	}
	return c, c.finish(getenv)
}

// fileShape is what the file may hold.
type fileShape struct {
	Config
	Agents map[string]agent.Manifest `koanf:"agents"`
}

// AgentsDir is the folder whose manifests and prompts override the built-in ones.
func (c *Config) AgentsDir() string { return filepath.Join(c.Home, "agents") }
