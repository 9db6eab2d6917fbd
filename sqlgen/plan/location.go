package plan

import (
	"slices"

	"weft/model"
)

// Location is what a table's name means.
type Location struct {
	// Name has its variables filled in.
	Name string
	Kind LocationKind
	// Ref is the rows of one that is InStep.
	Ref Ref
	// Pattern is true for one InFile that stands for all the files that match it.
	Pattern bool
}

// LocationKind says where a table is.
type LocationKind uint8

// The places for a table. The zero value is for rows that have no name, such as a query's.
const (
	InStep LocationKind = iota + 1
	InFile
	InDatabase
)

func (l Location) String() string { return l.Name }

// Resolver turns the table names of a workflow into locations, without binding its steps.
type Resolver struct {
	Workflow model.Workflow
	// Locate resolves a name that is no step's.
	Locate func(name string) Location
}

// Source resolves a name that a step reads. An earlier step hides a file or table of its name.
func (r Resolver) Source(step int, name string) Location {
	if ref, isStep := find(r.Workflow, name, 0, min(step, len(r.Workflow.Steps))); isStep {
		return Location{Name: name, Kind: InStep, Ref: ref}
	}
	return r.Locate(name)
}

// Sources lists what a step reads in all its passes, each once.
func (r Resolver) Sources(step int) []Location {
	def := r.Workflow.Steps[step]
	var written, names []string
	for _, in := range def.Inputs() {
		written = append(written, in.Source)
	}
	for _, table := range def.Tables {
		written = append(written, table.Value)
	}
	for _, expectation := range def.Expect {
		if expectation.ExistsIn != nil {
			written = append(written, expectation.ExistsIn.Source)
		}
	}
	for _, variables := range Settings(r.Workflow, step) {
		for _, name := range written {
			// A name with an unset variable means nothing yet.
			if name, err := variables.Expand(name); err == nil && name != "" {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	var sources []Location
	for _, name := range slices.Compact(names) {
		sources = append(sources, r.Source(step, name))
	}
	return sources
}

// Outputs lists the targets of all the passes of a step.
func (r Resolver) Outputs(step int) []Output {
	var outputs []Output
	for _, variables := range Settings(r.Workflow, step) {
		outputs = append(outputs, r.outputsOf(r.Workflow.Steps[step], variables)...)
	}
	return outputs
}
