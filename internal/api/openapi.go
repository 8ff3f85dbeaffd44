package api

import (
	"context"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/sutradhar/sutradhar/internal/access"
	"github.com/sutradhar/sutradhar/internal/config"
	"github.com/sutradhar/sutradhar/internal/fault"
)

// The parts of OpenAPI 3.1 that the document uses.
type (
	document struct {
		OpenAPI string `json:"openapi"`
		Info    struct {
			Title   string `json:"title"`
			Version string `json:"version"`
		} `json:"info"`
		Paths      map[string]map[string]described `json:"paths"`
		Components struct {
			SecuritySchemes map[string]map[string]string  `json:"securitySchemes"`
			Schemas         map[string]*jsonschema.Schema `json:"schemas"`
		} `json:"components"`
	}
	described struct {
		ID         string                     `json:"operationId"`
		Summary    string                     `json:"summary"`
		Security   []map[string][]access.Role `json:"security"`
		Parameters []parameter                `json:"parameters,omitempty"`
		Body       *payload                   `json:"requestBody,omitempty"`
		Responses  map[string]payload         `json:"responses"`
	}
	parameter struct {
		Name        string             `json:"name"`
		In          string             `json:"in"`
		Description string             `json:"description,omitempty"`
		Required    bool               `json:"required,omitempty"`
		Schema      *jsonschema.Schema `json:"schema"`
	}
	payload struct {
		Description string           `json:"description"`
		Content     map[string]media `json:"content"`
	}
	media struct {
		Schema *jsonschema.Schema `json:"schema,omitempty"`
	}
)

func openAPI(_ context.Context, c Call, _ none) (none, error) {
	doc := document{OpenAPI: "3.1.0", Paths: map[string]map[string]described{}}
	doc.Info.Title, doc.Info.Version = "Sutradhar", config.Version()
	doc.Components.SecuritySchemes = map[string]map[string]string{"token": {"type": "http", "scheme": "bearer"}}
	doc.Components.Schemas = map[string]*jsonschema.Schema{"Error": schemaOf(reflect.TypeFor[fault.Body]())}
	check := func(context.Context, Call, none) (health, error) { return health{}, nil }
	for _, op := range append(Operations(),
		define("health", "GET "+healthPath, "", "Whether the process answers", check),
		define("ready", "GET "+readyPath, "", "Whether Postgres and Temporal answer", check),
	) {
		if doc.Paths[op.Path] == nil {
			doc.Paths[op.Path] = map[string]described{}
		}
		doc.Paths[op.Path][strings.ToLower(op.Method)] = op.describe()
	}
	writeJSON(c.w, http.StatusOK, doc)
	return none{}, nil
}

func jsonPayload(description string, schema *jsonschema.Schema) payload {
	return payload{description, map[string]media{"application/json": {schema}}}
}

func (op Operation) describe() described {
	d := described{ID: op.ID, Summary: op.Summary, Security: []map[string][]access.Role{}}
	if op.Role != "" {
		d.Security = append(d.Security, map[string][]access.Role{"token": {op.Role}})
	}
	success := jsonPayload("Success", schemaOf(op.output))
	if op.streams != "" {
		success.Content = map[string]media{op.streams: {}}
	}
	d.Responses = map[string]payload{
		strconv.Itoa(op.status): success,
		"default":               jsonPayload("A refusal or a failure", &jsonschema.Schema{Ref: "#/components/schemas/Error"}),
	}

	body := op.Input()
	for _, name := range slices.Clone(body.PropertyOrder) {
		field := body.Properties[name]
		p := parameter{Name: name, In: "query", Description: field.Description, Required: slices.Contains(body.Required, name), Schema: field}
		if op.inPath(name) {
			p.In = "path"
		} else if op.hasBody() {
			continue
		}
		d.Parameters = append(d.Parameters, p)
		delete(body.Properties, name)
		body.Required = slices.DeleteFunc(body.Required, func(required string) bool { return required == name })
	}
	switch {
	case op.upload:
		d.Body = &payload{"The file", map[string]media{"application/octet-stream": {}}}
	case len(body.Properties) > 0:
		d.Body = new(jsonPayload("The arguments", body))
	}
	text := &jsonschema.Schema{Type: "string"}
	if op.idempotent {
		d.Parameters = append(d.Parameters, parameter{Name: "Idempotency-Key", In: "header", Description: "a repeat with the same key does nothing more", Schema: text})
	}
	if op.streams == eventStream {
		d.Parameters = append(d.Parameters, parameter{Name: "Last-Event-ID", In: "header", Description: "resume after this event", Schema: text})
	}
	return d
}
