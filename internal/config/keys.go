package config

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// fields returns a settings struct's types by key.
func fields(t reflect.Type) map[string]reflect.Type {
	byKey := map[string]reflect.Type{}
	for f := range t.Fields() {
		if f.Anonymous {
			maps.Copy(byKey, fields(f.Type))
		}
		key, _, _ := strings.Cut(cmp.Or(f.Tag.Get("koanf"), f.Tag.Get("yaml")), ",")
		if key != "" && key != "-" {
			byKey[key] = f.Type
		}
	}
	return byKey
}

// checkKeys refuses a key that t does not have, and names the nearest that it has.
// It also refuses a bare number for a duration, which would mean nanoseconds.
func checkKeys(value any, t reflect.Type, path string) error {
	if n, isNumber := value.(int); isNumber && n != 0 && t.String() == "time.Duration" {
		return fmt.Errorf("%s needs a unit, as in %ds or %dh", strings.TrimSuffix(path, "."), n, n)
	}
	section, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(section)) {
		var inner reflect.Type
		switch t.Kind() {
		case reflect.Map:
			inner = t.Elem()
		case reflect.Struct:
			if inner = fields(t)[key]; inner == nil {
				return fmt.Errorf("unknown key %s; did you mean %s?", path+key, path+nearest(key, t))
			}
		default:
			return nil
		}
		if err := checkKeys(section[key], inner, path+key+"."); err != nil {
			return err
		}
	}
	return nil
}

// nearest also looks inside sections, for a key that was put at the wrong level.
func nearest(key string, t reflect.Type) string {
	var known [][]string
	for _, name := range slices.Sorted(maps.Keys(fields(t))) {
		known = append(known, []string{name})
	}
	distance := func(path []string) int {
		return min(levenshtein.ComputeDistance(key, strings.Join(path, ".")), levenshtein.ComputeDistance(key, path[len(path)-1])+len(path)-1)
	}
	best := slices.MinFunc(append(known, scalarKeys(t, nil)...), func(a, b []string) int { return distance(a) - distance(b) })
	return strings.Join(best, ".")
}

// scalarKeys lists the paths of the settings that one value can set.
func scalarKeys(t reflect.Type, prefix []string) (keys [][]string) {
	byKey := fields(t)
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		path := append(slices.Clone(prefix), key)
		switch inner := byKey[key]; inner.Kind() {
		case reflect.Struct:
			keys = append(keys, scalarKeys(inner, path)...)
		case reflect.Map, reflect.Slice:
		default:
			keys = append(keys, path)
		}
	}
	return keys
}

// variable returns the environment's name for a setting.
func variable(key []string) string { return "SUTRADHAR_" + strings.ToUpper(strings.Join(key, "_")) }

// Misspelt warns of each variable in environ that is nearly a setting's name. It is no
// error, since other programs set such variables too: Kubernetes does for a service.
func Misspelt(environ []string) (warnings []string) {
	known := []string{"SUTRADHAR_HOME", "SUTRADHAR_LOG_LEVEL", "SUTRADHAR_LOG_FORMAT"}
	for _, key := range scalarKeys(reflect.TypeFor[Config](), nil) {
		known = append(known, variable(key))
	}
	for _, entry := range environ {
		name, _, _ := strings.Cut(entry, "=")
		if !strings.HasPrefix(name, "SUTRADHAR_") || slices.Contains(known, name) {
			continue
		}
		if meant := Near(name, known); meant != "" {
			warnings = append(warnings, fmt.Sprintf("%s is ignored; did you mean %s?", name, meant))
		}
	}
	return warnings
}

// Near returns the known name that is within two slips of the given one, or "".
func Near(name string, known []string) string {
	for slips := 1; slips <= 2; slips++ {
		if i := slices.IndexFunc(known, func(k string) bool { return levenshtein.ComputeDistance(name, k) == slips }); i >= 0 {
			return known[i]
		}
	}
	return ""
}
