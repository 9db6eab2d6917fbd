package plan

import (
	"slices"
	"strings"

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
	// Sheet is that of a workbook, where a step names it.
	Sheet string
	// Connection is empty for a table in the database of --db. Remote is true for one that is not in the engine's own.
	Connection string
	Remote     bool
}

// EverySheet is the Sheet of a location that takes in all of them.
const EverySheet = "*"

// IsSheet reports whether the location names a sheet, in any letter case.
func (l Location) IsSheet(name string) bool { return strings.EqualFold(l.Sheet, name) }

// SpansSheets reports whether the location's sheet is a pattern.
func (l Location) SpansSheets() bool { return strings.Contains(l.Sheet, EverySheet) }

// OnSheet returns the location with a sheet, if it is a file's.
func (l Location) OnSheet(sheet string) Location {
	if l.Kind == InFile {
		l.Sheet = sheet
	}
	return l
}

// LocationKind says where a table is.
type LocationKind uint8

// The places for a table. The zero value is for rows that have no name, such as a query's.
const (
	InStep LocationKind = iota + 1
	InFile
	InDatabase
)

// Title names the file or table, with its connection and without its sheet.
func (l Location) Title() string { return model.OnConnection(l.Name, l.Connection) }

func (l Location) String() string { return model.WithSheet(l.Title(), l.Sheet) }

// Resolver turns the table names of a workflow into locations, without binding its steps.
type Resolver struct {
	Workflow model.Workflow
	// Locate resolves a name that is no step's.
	Locate func(name, connection string) Location
}

// Source resolves a name that a step reads. An earlier step hides a file or table of its name, but not one on a connection.
func (r Resolver) Source(step int, name, connection string) Location {
	if connection != "" {
		return r.Locate(name, connection)
	}
	if ref, isStep := find(r.Workflow, name, 0, min(step, len(r.Workflow.Steps))); isStep {
		return Location{Name: name, Kind: InStep, Ref: ref}
	}
	return r.locate(name)
}

// Sources lists what a step reads in all its passes, each once.
func (r Resolver) Sources(step int) []Location {
	def := r.Workflow.Steps[step]
	inputs := slices.Clone(def.Inputs())
	for _, table := range def.Tables {
		inputs = append(inputs, model.Input{Source: table.Value})
	}
	for _, expectation := range def.Expect {
		if expectation.ExistsIn != nil {
			inputs = append(inputs, expectation.ExistsIn.Input())
		}
	}
	var sources []Location
	for _, variables := range Settings(r.Workflow, step) {
		for _, in := range inputs {
			name, err := variables.Expand(in.Source)
			connection, connectionErr := variables.Expand(in.Connection)
			// A name with an unset variable means nothing yet.
			if err != nil || connectionErr != nil || name == "" {
				continue
			}
			sources = append(sources, r.Source(step, name, connection).OnSheet(in.SourceOptions.Sheet))
		}
	}
	slices.SortFunc(sources, func(a, b Location) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(sources)
}

// QueryPlaces lists, for each pass of a step, a location in the database that runs its own SQL. Their names are empty.
func (r Resolver) QueryPlaces(step int) (places []Location) {
	for _, variables := range Settings(r.Workflow, step) {
		connection, _ := variables.Expand(r.Workflow.Steps[step].Connection)
		places = append(places, r.queryPlace(r.Workflow.Steps[step], connection))
	}
	return slices.Compact(places)
}

// queryPlace is the engine's own database for SQL that reads declared tables.
func (r Resolver) queryPlace(def model.Step, connection string) Location {
	if len(def.Tables) > 0 {
		return Location{Kind: InDatabase}
	}
	return r.Locate("", connection)
}

// Outputs lists the targets of all the passes of a step.
func (r Resolver) Outputs(step int) []Output {
	var outputs []Output
	for _, variables := range Settings(r.Workflow, step) {
		outputs = append(outputs, r.outputsOf(r.Workflow.Steps[step], variables)...)
	}
	return outputs
}
