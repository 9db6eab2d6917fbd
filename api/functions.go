package api

import (
	"context"
	"strings"

	"weft/model"
	"weft/sqlgen/catalog"
)

// Reference is a part of the catalogue.
type Reference struct {
	Functions []Function `json:"functions"`
	Cleaners  []Cleaner  `json:"cleaners"`
}

// Function describes a function of expressions.
type Function struct {
	Name        string   `json:"name"`
	Aliases     []string `json:"aliases,omitempty"`
	Group       string   `json:"group"`
	Signature   string   `json:"signature"`
	Description string   `json:"description"`
	Example     string   `json:"example"`
	Result      string   `json:"result"`
	Engines     []string `json:"engines"`
}

// Cleaner describes an entry of a row's clean list.
type Cleaner struct {
	Name        string `json:"name"`
	Group       string `json:"group"`
	Usage       string `json:"usage"`
	Description string `json:"description"`
	Before      string `json:"before"`
	After       string `json:"after"`
}

// LookUp returns the functions and cleaners that mention a word, or all of them for "".
func LookUp(word string) Reference {
	found, functions := Reference{Functions: []Function{}, Cleaners: []Cleaner{}}, catalog.Functions()
	if word != "" {
		functions = catalog.Search(word)
	}
	for _, f := range functions {
		found.Functions = append(found.Functions, Function{
			f.Name, f.Aliases, f.Group, f.Signature, f.Description, f.Example, f.Result, f.Engines(),
		})
	}
	for _, c := range catalog.Cleaners() {
		if strings.Contains(model.Fold(c.Name+"\n"+c.Group+"\n"+c.Description), model.Fold(word)) {
			found.Cleaners = append(found.Cleaners, Cleaner{c.Name, c.Group, c.Usage(), c.Description, c.Before, c.After})
		}
	}
	return found
}

type functionsRequest struct {
	Word string `json:"word,omitempty" jsonschema:"A name, a group or a word of a description. The default is everything."`
}

func (*Service) functions(_ context.Context, request functionsRequest) (Reference, error) {
	return LookUp(request.Word), nil
}
