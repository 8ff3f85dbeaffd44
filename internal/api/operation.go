package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/agent"
	"github.com/sutradhar/sutradhar/internal/date"
	"github.com/sutradhar/sutradhar/internal/fault"
	"github.com/sutradhar/sutradhar/starter"
)

// Call is one admitted request: who makes it, and the client that serves it.
type Call struct {
	*starter.Client
	Caller access.Caller
	Key    string // the Idempotency-Key, if there is one

	// An operation that streams has these too.
	w     http.ResponseWriter
	r     *http.Request
	guard *Guard
}

// Operation is one thing that the API does. The router, the OpenAPI document and
// MCP's tools are all made from it, so they cannot disagree.
type Operation struct {
	ID           string
	Method, Path string
	Role         access.Role
	Summary      string

	input, output reflect.Type
	invoke        func(context.Context, Call, json.RawMessage) (any, error)
	status        int    // of a success
	idempotent    bool   // it honours Idempotency-Key
	upload        bool   // the body is a file, so the input is in the query
	streams       string // the media type of a reply that it writes itself
}

// none is the input of an operation that takes nothing, or the output of one that streams.
type none struct{}

// define makes an operation from a function. In's fields are filled from the path,
// the query and the body, by their JSON names.
func define[In, Out any](id, route string, role access.Role, summary string, fn func(context.Context, Call, In) (Out, error), options ...func(*Operation)) Operation {
	op := Operation{ID: id, Role: role, Summary: summary, input: reflect.TypeFor[In](), output: reflect.TypeFor[Out](), status: http.StatusOK}
	op.Method, op.Path, _ = strings.Cut(route, " ")
	op.invoke = func(ctx context.Context, c Call, arguments json.RawMessage) (any, error) {
		var in In
		decoder := json.NewDecoder(bytes.NewReader(arguments))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&in)
		if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fault.New(fault.Invalid, "%s cannot take that %s", cmp.Or(mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:], id), mismatch.Value)
		} else if err != nil {
			return nil, fault.New(fault.Invalid, "%s; /api/openapi.json says what %s takes", strings.TrimPrefix(err.Error(), "json: "), id)
		}
		return fn(ctx, c, in)
	}
	for _, option := range options {
		option(&op)
	}
	return op
}

func accepted(op *Operation)   { op.status = http.StatusAccepted }
func idempotent(op *Operation) { op.idempotent = true }

func streams(mediaType string) func(*Operation) {
	return func(op *Operation) { op.streams = mediaType }
}

// Invoke checks the caller's role and runs the operation on a JSON object.
func (op Operation) Invoke(ctx context.Context, c Call, arguments json.RawMessage) (any, error) {
	if err := c.Caller.Require(op.Role); err != nil {
		return nil, err
	}
	return op.invoke(ctx, c, arguments)
}

// Input returns the schema of the operation's arguments.
func (op Operation) Input() *jsonschema.Schema { return schemaOf(op.input) }

func schemaOf(t reflect.Type) *jsonschema.Schema {
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[date.Date]():       {Type: "string", Pattern: `^(\d{4}-\d\d-\d\d)?$`},
		reflect.TypeFor[json.RawMessage](): {},
		reflect.TypeFor[agent.Schema]():    {},
	}})
	if err != nil {
		panic(err) // the types are fixed, and a test builds every schema
	}
	return schema
}

// inPath reports whether an argument is part of the operation's path.
func (op Operation) inPath(name string) bool { return strings.Contains(op.Path, "{"+name+"}") }

// hasBody reports whether the arguments come as a JSON body.
func (op Operation) hasBody() bool { return op.Method != http.MethodGet && !op.upload }

// arguments gathers a request's path, query and body into one JSON object.
func (op Operation) arguments(w http.ResponseWriter, r *http.Request, schema *jsonschema.Schema) (json.RawMessage, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, fault.New(fault.Invalid, "read the query: %w", err)
	}
	fields := map[string]json.RawMessage{}
	for name, values := range query {
		fields[name] = typed(schema.Properties[name], values)
	}
	if op.hasBody() {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxBody))
		if err != nil {
			return nil, err
		}
		var given map[string]json.RawMessage
		if err := json.Unmarshal(body, &given); err != nil && len(body) > 0 {
			return nil, fault.New(fault.Invalid, "the body must be one JSON object")
		}
		maps.Copy(fields, given)
	}
	// Go would match a name in any letter case, which lets "ID" stand in for the path's id.
	for name := range fields {
		if schema.Properties[name] == nil || op.inPath(name) {
			return nil, fault.New(fault.Invalid, "%s takes no %.40q; /api/openapi.json says what it takes", op.ID, name)
		}
	}
	for _, name := range schema.Required {
		if op.inPath(name) {
			fields[name], _ = json.Marshal(r.PathValue(name))
		} else if given := string(fields[name]); given == "" || given == "null" { // null would be read as false or ""
			return nil, fault.New(fault.Invalid, "%s is missing", name)
		}
	}
	return json.Marshal(fields)
}

// typed writes a query parameter as the JSON that its schema expects.
func typed(schema *jsonschema.Schema, values []string) (value json.RawMessage) {
	last := values[len(values)-1]
	switch {
	case schema != nil && schema.Items != nil:
		value, _ = json.Marshal(slices.Collect(strings.FieldsFuncSeq(strings.Join(values, ","), func(r rune) bool { return r == ',' })))
	case schema != nil && schema.Type != "string" && json.Valid([]byte(last)):
		value = json.RawMessage(last)
	default:
		value, _ = json.Marshal(last)
	}
	return value
}
