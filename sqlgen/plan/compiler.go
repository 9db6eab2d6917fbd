// Package plan turns a workflow's steps into SQL.
//
// It works in two phases. Binding resolves a step's tables, names and types, and finds its problems.
// Building then writes one statement for whichever rows are wanted, with a CTE for each stage in use.
package plan

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// Mode says how much the compiler may ask of its tables.
type Mode uint8

const (
	// Check reads no rows, and passes in silence over what cannot be known yet.
	Check Mode = iota
	// Preview reads rows, and changes nothing.
	Preview
	// Run reads tables as they are.
	Run
)

// ErrAbsent is what a Catalog's error wraps when a table or file is not there.
var ErrAbsent = errors.New("does not exist")

// ErrUnreachable is what a Catalog's error wraps when the database cannot be asked now.
var ErrUnreachable = errors.New("the database cannot be reached")

// Catalog is what the compiler needs to know about files and the database.
type Catalog interface {
	// IsFile reports whether a table name means a data file.
	IsFile(name string) bool
	// Source opens a data file or a database table, as a step will find it. Input.Source has its variables filled in.
	Source(input model.Input, step int) (*Source, error)
	// Unwritten lists the tables that a step's own SQL names and must read through Source, since they are not yet as it will find them.
	Unwritten(step int) []string
	// CheckTarget refuses a target that cannot be written with these settings.
	CheckTarget(name string, step model.Step) error
	// CheckOverwrite returns a *TargetError for a table that cannot take a step's columns as it is.
	CheckOverwrite(output Output, step int, columns []model.Column) error
	// CheckCounters refuses a database that cannot keep the counters of named sequences.
	CheckCounters() error
	// Fields describes a query without running it.
	Fields(query string) ([]dialect.Field, error)
	// Outputs describes what a routine returns, without calling it.
	Outputs(routine string, arguments []model.Type) ([]dialect.Field, error)
	// Rows runs a query.
	Rows(query string) ([]model.Row, error)
	// NextNumber returns where a named sequence goes on, or nil if it has not been used.
	NextNumber(name string) (*int64, error)
}

// Source is a data file or a database table.
type Source struct {
	Fields []dialect.Field
	// Step, if set, is all there is: the table will hold just the rows of that earlier step.
	Step *Ref
	// Table is what to select a database table's rows from. A file has Select instead.
	Table string
	// Select returns a query for some columns of a file. A number column, if named, rises in file order.
	Select func(picks []Pick, number string) (string, error)
}

// Pick is a column of a Source and the name to give it.
type Pick struct {
	Index int
	As    string
}

// Compiler binds the steps of one workflow, each when it is first needed.
type Compiler struct {
	// LossRefusal, if set, gives a step's message, before and after the value, for a cast that must not lose one.
	LossRefusal func(step int) (before, after string)

	workflow model.Workflow
	dialect  *dialect.Dialect
	catalog  Catalog
	mode     Mode
	steps    map[int]*Step
	// declared names the CTEs of subquery tables, which must be known before any statement is built.
	declared *namer
}

// New returns a compiler. The workflow's variables must already hold any overrides.
func New(workflow model.Workflow, d *dialect.Dialect, catalog Catalog, mode Mode) *Compiler {
	return &Compiler{workflow: workflow, dialect: d, catalog: catalog, mode: mode, steps: map[int]*Step{}, declared: newNamer(d)}
}

// Forget drops what is known of the steps whose rows are not stored, since their tables may have changed.
func (c *Compiler) Forget() {
	maps.DeleteFunc(c.steps, func(_ int, step *Step) bool { return !step.Stored() })
}

// Ref is a step's rows, or those of one of its routes.
type Ref struct {
	Step  int
	Route string
}

// find looks for name or name.route among the steps from first up to end.
func find(workflow model.Workflow, name string, first, end int) (Ref, bool) {
	for i := first; i < end; i++ {
		if workflow.StepName(i) == name {
			return Ref{Step: i}, true
		}
	}
	for i := first; i < end; i++ {
		route, ok := strings.CutPrefix(name, workflow.StepName(i)+".")
		for _, known := range routeNames(workflow.Steps[i]) {
			if ok && route == known {
				return Ref{Step: i, Route: route}, true
			}
		}
	}
	return Ref{}, false
}

// Earlier returns the step before step that a table name means, if there is one.
func Earlier(workflow model.Workflow, step int, name string) (Ref, bool) {
	return find(workflow, name, 0, min(step, len(workflow.Steps)))
}

// SourcesOf lists the names that step i reads in all its passes, without binding it.
func SourcesOf(workflow model.Workflow, i int) []string {
	var written, names []string
	for _, in := range workflow.Steps[i].Inputs() {
		written = append(written, in.Source)
	}
	for _, table := range workflow.Steps[i].Tables {
		written = append(written, table.Value)
	}
	for _, variables := range Settings(workflow, i) {
		for _, name := range written {
			// A name with an unset variable means nothing yet.
			if name, err := variables.Expand(name); err == nil && name != "" {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// LastReader returns the last step that reads step i, if any does.
func LastReader(workflow model.Workflow, i int) (int, bool) {
	for later := len(workflow.Steps) - 1; later > i; later-- {
		for _, name := range SourcesOf(workflow, later) {
			if ref, isStep := Earlier(workflow, later, name); isStep && ref.Step == i {
				return later, true
			}
		}
	}
	return i, false
}

// Find returns the step that name or name.route means. The empty name means the last step.
func Find(workflow model.Workflow, name string) (Ref, error) {
	if len(workflow.Steps) == 0 {
		return Ref{}, errors.New("the workflow has no steps")
	}
	if name == "" {
		return Ref{Step: len(workflow.Steps) - 1}, nil
	}
	if ref, ok := find(workflow, name, 0, len(workflow.Steps)); ok {
		return ref, nil
	}
	var names []string
	for i, step := range workflow.Steps {
		names = append(names, workflow.StepName(i))
		for _, route := range routeNames(step) {
			names = append(names, workflow.StepName(i)+"."+route)
		}
	}
	return Ref{}, fmt.Errorf("there is no step or route named %s. %s", name, model.Choose(name, names))
}
