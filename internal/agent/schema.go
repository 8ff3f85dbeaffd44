package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// The schemas are written as text because the order of properties matters: a
// server that constrains decoding makes the model write them in that order.
const (
	text = `{"type":"string"}`
	list = `{"type":"array","items":{"type":"string"}}`
)

// object returns a strict schema from names and schemas in turn.
func object(fields ...string) string {
	var names, properties []string
	for i := 0; i < len(fields); i += 2 {
		names = append(names, `"`+fields[i]+`"`)
		properties = append(properties, `"`+fields[i]+`":`+fields[i+1])
	}
	return fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`,
		strings.Join(properties, ","), strings.Join(names, ","))
}

func oneOf(values ...string) string {
	return `{"type":"string","enum":["` + strings.Join(values, `","`) + `"]}`
}

// scoped reports whether the agent works on the catalog, so that its calls take a scope.
func (m Manifest) scoped() bool { return len(m.Tools)+len(m.Opening) > 0 || m.Provides != "" }

// variant returns the schema of one kind of action, in which evidence has the given schema.
func (m Manifest) variant(kind ActionKind, evidence string) string {
	fields := []string{"action", oneOf(string(kind))}
	switch kind {
	case Dispatch:
		call := object("name", oneOf(m.Callable()...), "input", text)
		if m.scoped() {
			call = object("name", oneOf(m.Callable()...), "input", text,
				"scope", object("occasions", list, "locales", list, "deities", list, "themes", list))
		}
		fields = append(fields, "calls", fmt.Sprintf(`{"type":"array","minItems":1,"maxItems":%d,"items":%s}`, maxCalls, call))
	case Finish:
		if m.Result != nil {
			fields = append(fields, "result", string(m.Result))
		}
		fields = append(fields, "answer", `{"type":"string","minLength":1}`, "evidence", evidence, "confidence", `{"type":"number","minimum":0,"maximum":1}`,
			"summary", object("changed", list, "verified", list, "deferred", list, "notDone", list, "open", list))
	case Abort:
		fields = append(fields, "reason", text)
	}
	return object(fields...)
}

// ActionSchema returns the strict schema of the agent's reply in a turn. Strict mode
// allows no choice at the root, so the action stands under one wrapper.
//
// A repair turn's schema lists the issued ids, so that a server which constrains
// decoding cannot cite another. Other turns keep one schema, which servers cache.
func (m Manifest) ActionSchema(turn Turn, issued []string) json.RawMessage {
	evidence := list
	if turn.Fault != "" {
		evidence = citing(issued)
	}
	variants := []string{m.variant(Finish, evidence), m.variant(Abort, "")}
	if !turn.Last() && len(m.Callable()) > 0 {
		variants = append([]string{m.variant(Dispatch, "")}, variants...)
	}
	return json.RawMessage(object("next", `{"anyOf":[`+strings.Join(variants, ",")+`]}`))
}

// citing returns the schema of a list of the latest issued ids. It leaves out those
// that JSON would have to escape, since strict mode refuses them in an enum.
func citing(issued []string) string {
	const most = 100
	ids := slices.DeleteFunc(slices.Clone(issued[max(len(issued)-most, 0):]), func(id string) bool {
		return strings.ContainsFunc(id, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' })
	})
	slices.Sort(ids)
	items := text
	if ids = slices.Compact(ids); len(ids) > 0 {
		items = oneOf(ids...)
	}
	return fmt.Sprintf(`{"type":"array","maxItems":%d,"items":%s}`, len(ids), items)
}

var compiled sync.Map // by the schema's text

func compile(schema string) (*jsonschema.Schema, error) {
	if s, ok := compiled.Load(schema); ok {
		return s.(*jsonschema.Schema), nil
	}
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(schema))
	if err != nil {
		return nil, err
	}
	const url = "urn:sutradhar:schema"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{}) // a $ref reads no file
	if err := compiler.AddResource(url, doc); err != nil {
		return nil, err
	}
	s, err := compiler.Compile(url)
	if err == nil {
		compiled.Store(schema, s)
	}
	return s, err
}

// Conform checks a JSON value against a schema, and says in one line what is wrong.
func Conform(schema string, value json.RawMessage) error {
	s, err := compile(schema)
	if err != nil {
		return err
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(value))
	if err != nil {
		return err
	}
	if err := s.Validate(doc); err != nil {
		_, causes, _ := strings.Cut(err.Error(), "\n") // the first line only names the schema
		return errors.New(strings.Join(strings.Fields(strings.ReplaceAll(causes, "- at", "at")), " "))
	}
	return nil
}
