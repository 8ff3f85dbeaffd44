package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/sutradhar/sutradhar/internal/catalog"
	"github.com/sutradhar/sutradhar/internal/fault"
)

// list is a string or a list of strings.
type list []string

func (l *list) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	if err := json.Unmarshal(data, (*[]string)(l)); err != nil {
		return &json.UnmarshalTypeError{Type: reflect.TypeFor[list]()}
	}
	if strings.Contains(strings.Join(*l, ""), "\x00") {
		return errors.New("a value holds a NUL character")
	}
	return nil
}

// axisFilter is Filter in catalog.d.ts.
type axisFilter struct {
	Occasion list `json:"occasion,omitempty"`
	Locale   list `json:"locale,omitempty"`
	Deity    list `json:"deity,omitempty"`
	Theme    list `json:"theme,omitempty"`
}

func (f axisFilter) filter() catalog.Filter {
	return catalog.Filter{Occasions: f.Occasion, Locales: f.Locale, Deities: f.Deity, Themes: f.Theme}
}

// scope is Scope in catalog.d.ts.
type scope struct {
	axisFilter
	catalog.Period
}

func (s scope) checkPeriod() error {
	if !s.Until.IsZero() && s.Since > s.Until {
		return fault.New(fault.Invalid, "since (%s) is after until (%s)", s.Since, s.Until)
	}
	return nil
}

// Params returns a scope as Run's params, which is how the bundled scripts take it.
func Params(f catalog.Filter, p catalog.Period) json.RawMessage {
	data, _ := json.Marshal(scope{axisFilter{f.Occasions, f.Locales, f.Deities, f.Themes}, p}) // strings and dates cannot fail
	return data
}

// decode reads a call's arguments. An option that would be ignored is refused,
// since the script would get the answer to another question.
func decode[T any](data json.RawMessage) (args T, err error) {
	var known []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			known = append(known, name)
		}
	}
	var given map[string]json.RawMessage
	if json.Unmarshal(data, &given) != nil {
		return args, fault.New(fault.Invalid, "the argument must be an object with any of: %s", strings.Join(known, ", "))
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(known, name) {
			return args, fault.New(fault.Invalid, "there is no option %q; use %s", name, strings.Join(known, ", "))
		}
	}
	err = json.Unmarshal(data, &args)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return args, fault.New(fault.Invalid, "%s must be %s", name, expected[wrong.Type.Kind()])
	}
	if err != nil {
		return args, fault.New(fault.Invalid, "%w", err)
	}
	return args, nil
}

var expected = map[reflect.Kind]string{
	reflect.Slice:   "a string or a list of strings",
	reflect.String:  "a string",
	reflect.Bool:    "true or false",
	reflect.Uint32:  "a whole number that is not negative",
	reflect.Int32:   "a date in the form YYYY-MM-DD",
	reflect.Pointer: "a date in the form YYYY-MM-DD",
}

// choose returns the SQL that a script's word stands for. No other text of a script reaches a query.
func choose(option, word string, choices map[string]string) (string, error) {
	sql, ok := choices[word]
	if !ok {
		return "", fault.New(fault.Invalid, "%s cannot be %q; use %s", option, word, strings.Join(slices.Sorted(maps.Keys(choices)), ", "))
	}
	return sql, nil
}
