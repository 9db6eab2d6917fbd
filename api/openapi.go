package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"weft/api/schema"
	"weft/model"
)

// schemaOf describes a request or result. Workflows and steps refer to prefix + name, or without one are any object.
func schemaOf(t reflect.Type, prefix string) *jsonschema.Schema {
	named := func(name string) *jsonschema.Schema {
		if prefix == "" {
			return &jsonschema.Schema{Type: "object"}
		}
		return &jsonschema.Schema{Ref: prefix + name}
	}
	made, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[workflowJSON]():      {AnyOf: []*jsonschema.Schema{named("Workflow"), named("Step")}},
		reflect.TypeFor[model.Workflow]():    named("Workflow"),
		reflect.TypeFor[stepJSON]():          named("Step"),
		reflect.TypeFor[model.Step]():        named("Step"),
		reflect.TypeFor[model.Type]():        {Type: "string"},
		reflect.TypeFor[model.Cell]():        {Types: []string{"string", "null"}},
		reflect.TypeFor[choice]():            {Type: "string", Enum: []any{string(removeStale), string(saveAnyway)}},
		reflect.TypeFor[json.RawMessage]():   {Types: []string{"string", "number"}},
		reflect.TypeFor[jsonschema.Schema](): {Type: "object"},
	}})
	if err != nil {
		panic(fmt.Sprintf("%v has no JSON form: %v", t, err))
	}
	return made
}

const components = "#/components/schemas/"

type parameter struct {
	Name     string             `json:"name"`
	In       string             `json:"in"`
	Required bool               `json:"required"`
	Schema   *jsonschema.Schema `json:"schema"`
}

type content struct {
	Description string               `json:"description"`
	Content     map[string]mediaType `json:"content"`
}

type mediaType struct {
	Schema *jsonschema.Schema `json:"schema"`
}

func jsonContent(description string, s *jsonschema.Schema) *content {
	return &content{description, map[string]mediaType{"application/json": {s}}}
}

type endpoint struct {
	ID         string              `json:"operationId"`
	Summary    string              `json:"summary"`
	Parameters []parameter         `json:"parameters,omitempty"`
	Body       *content            `json:"requestBody,omitempty"`
	Responses  map[string]*content `json:"responses"`
}

func (o operation) endpoint() endpoint {
	result := schemaOf(o.result, components)
	result.AdditionalProperties = nil
	e := endpoint{ID: o.name, Summary: o.description, Responses: map[string]*content{
		"200":     jsonContent("Done.", result),
		"default": jsonContent("Refused or failed.", &jsonschema.Schema{Ref: components + "Refusal"}),
	}}
	body := schemaOf(o.request, components)
	for _, name := range slices.Clone(body.PropertyOrder) {
		p := parameter{Name: name, In: "query", Schema: body.Properties[name]}
		switch {
		case strings.Contains(o.route, "{"+name+"}"):
			p.In, p.Required = "path", true
		case name == "etag":
			p.Name, p.In = "If-Match", "header"
		case o.method != http.MethodGet:
			continue
		}
		e.Parameters = append(e.Parameters, p)
		delete(body.Properties, name)
		body.Required = slices.DeleteFunc(body.Required, func(required string) bool { return required == name })
	}
	if o.method != http.MethodGet {
		e.Body = jsonContent("The arguments.", body)
	}
	return e
}

func openAPI(version string) map[string]any {
	paths := map[string]map[string]endpoint{}
	for _, o := range operations {
		if paths[o.route] == nil {
			paths[o.route] = map[string]endpoint{}
		}
		paths[o.route][strings.ToLower(o.method)] = o.endpoint()
	}
	schemas := schema.Definitions(components)
	schemas["Refusal"] = schemaOf(reflect.TypeFor[refusal](), components)
	schemas["Refusal"].AdditionalProperties = nil
	return map[string]any{
		"openapi":  "3.1.0",
		"info":     map[string]string{"title": "Weft", "version": version},
		"paths":    paths,
		"security": []map[string][]string{{"token": {}}},
		"components": map[string]any{
			"schemas":         schemas,
			"securitySchemes": map[string]map[string]string{"token": {"type": "http", "scheme": "bearer"}},
		},
	}
}
