// Package edit changes steps by pure functions. A result shares with its argument all that did not
// change, so neither may be modified in place.
//
// A table is a position in Step.Inputs, from 0. An input says whose target rows are meant: 0 for the
// step's own, or a union's table counted from 1.
package edit

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"weft/model"
)

// WithStep returns the workflow with step i replaced.
func WithStep(w model.Workflow, i int, step model.Step) model.Workflow {
	w.Steps = replaced(w.Steps, i, step)
	return w
}

func replaced[T any](list []T, i int, item T) []T {
	list = slices.Clone(list)
	list[i] = item
	return list
}

// Table returns one of the step's tables, or an empty one if there is no such table.
func Table(step model.Step, table int) model.Input {
	if inputs := step.Inputs(); table >= 0 && table < len(inputs) {
		return inputs[table]
	}
	return model.Input{}
}

// WithTable returns the step with one of its tables replaced.
func WithTable(step model.Step, table int, in model.Input) model.Step {
	switch {
	case !step.HasSources():
		step.Source = in.Source
		step.Connection = in.Connection
		step.SourceAlias = in.Alias
		step.SourceOptions = in.SourceOptions
		step.SourceColumns = in.SourceColumns
	case table >= 0 && table < len(step.Sources):
		step.Sources = replaced(step.Sources, table, in)
	}
	return step
}

// WithSourceColumns returns the step with a table's list of columns replaced.
func WithSourceColumns(step model.Step, table int, columns []model.SourceColumn) model.Step {
	in := Table(step, table)
	in.SourceColumns = keepingPlaces(in.SourceColumns, columns)
	return WithTable(step, table, in)
}

// InputOf returns the input whose rows a table's columns are mapped to.
func InputOf(step model.Step, table int) int {
	if step.Spec().Stacks() && table < len(step.Sources) {
		return table + 1
	}
	return 0
}

// TableName returns what rows and expressions call a table.
func TableName(step model.Step, table int) string {
	if !step.Spec().Matches() {
		return "table"
	}
	return cmp.Or(Table(step, table).Alias, fmt.Sprintf("table%d", table+1))
}

// SourceName returns what a row's source calls a column of a table. A key that either side of a join may lack goes by its bare name.
func SourceName(step model.Step, table int, column string) string {
	if !step.Spec().Matches() || isSharedKey(step, table, column) {
		return column
	}
	return TableName(step, table) + "." + column
}

// Listed finds rows' sources among the columns that a step lists.
type Listed struct {
	step   model.Step
	inputs []model.Input
	names  []*model.Names
}

// List indexes the step's source columns.
func List(step model.Step) Listed {
	listed := Listed{step: step, inputs: step.Inputs()}
	for _, in := range listed.inputs {
		listed.names = append(listed.names, sourceNames(in.SourceColumns))
	}
	return listed
}

func sourceNames(columns []model.SourceColumn) *model.Names {
	names := &model.Names{}
	for _, column := range columns {
		names.Add(column.Source)
	}
	return names
}

// Find returns the table and position of the column that a row of an input names.
func (l Listed) Find(input int, source string) (table, position int, ok bool) {
	if l.step.Spec().Stacks() {
		if input < 1 || input > len(l.names) {
			return 0, 0, false
		}
		position, ok = l.names[input-1].Find(source)
		return input - 1, position, ok
	}
	if table, column := model.SplitSource(l.inputs, source); table >= 0 {
		position, ok = l.names[table].Find(column)
		if ok {
			return table, position, true
		}
	}
	for table, names := range l.names {
		position, ok = names.Find(source)
		if ok {
			return table, position, true
		}
	}
	return 0, 0, false
}

// DType returns the listed type of the column that a row of an input names, or "".
func (l Listed) DType(input int, source string) string {
	if table, position, ok := l.Find(input, source); ok {
		return l.inputs[table].SourceColumns[position].DType
	}
	return ""
}

// PopulateSource replaces a table's list by the columns found in it, and keeps chosen types and ticks.
func PopulateSource(step model.Step, table int, found []model.SourceColumn, options model.SourceOptions) model.Step {
	in := Table(step, table)
	known, columns := sourceNames(in.SourceColumns), slices.Clone(found)
	for i, column := range found {
		columns[i].TypeChosen = false
		if at, ok := known.Find(column.Source); ok {
			if old := in.SourceColumns[at]; old.TypeChosen {
				columns[i] = old
			}
			columns[i] = columns[i].WithAnswersOf(in.SourceColumns[at])
			columns[i].Source = column.Source
			columns[i].Distinct = in.SourceColumns[at].Distinct
		}
	}
	in.SourceColumns, in.SourceOptions = columns, options
	return FollowTypes(step, WithTable(step, table, in))
}

// Reading is what an inspection found out about a file.
type Reading struct {
	Columns []model.SourceColumn
	Options model.SourceOptions
}

// Correct replaces what a sample of a source suggested by what all of it shows, wherever no one has changed it since.
func Correct(step model.Step, source Ref, sampled, exact Reading) model.Step {
	before := step
	guessed := sourceNames(sampled.Columns)
	known := sourceNames(exact.Columns)
	for table, in := range before.Inputs() {
		if !SourceOf(in).Is(source) {
			continue
		}
		if reflect.DeepEqual(in.SourceOptions, sampled.Options) {
			in.SourceOptions = exact.Options
		}
		in.SourceColumns = slices.Clone(in.SourceColumns)
		for i, column := range in.SourceColumns {
			guess, wasSampled := guessed.Find(column.Source)
			if at, ok := known.Find(column.Source); ok && wasSampled && !column.TypeChosen && column.DType == sampled.Columns[guess].DType {
				in.SourceColumns[i] = exact.Columns[at].WithAnswersOf(column)
				in.SourceColumns[i].Distinct = column.Distinct
			}
		}
		for _, column := range exact.Columns {
			if len(in.SourceColumns) > 0 && !guessed.Taken(column.Source) {
				in.SourceColumns = append(in.SourceColumns, column)
			}
		}
		step = WithTable(step, table, in)
	}
	return FollowTypes(before, step)
}

var (
	extensions = regexp.MustCompile(`(?i)\.(csv|tsv|txt|parquet|jsonl?|ndjson|xlsx|dat)(\.gz)?$`)
	wildcards  = regexp.MustCompile(`[-_ .]*(\*|\{[^}]*\})[-_ .]*`)
)

// HasDataExtension reports whether a name ends as that of a data file does.
func HasDataExtension(name string) bool { return extensions.MatchString(name) }

// Stem returns a source's name without its folder, extension, wildcards and variables, or else fallback.
// All the files of a folder go by its name.
func Stem(source, fallback string) string {
	if source == model.Pipe {
		return "piped"
	}
	start := strings.LastIndexAny(source, `/\`) + 1
	stem := extensions.ReplaceAllString(source[start:], "")
	if folder := source[:max(start-1, 0)]; stem == "*" && strings.Trim(folder, "./") != "" {
		return Stem(folder, fallback)
	}
	return cmp.Or(strings.Trim(wildcards.ReplaceAllString(stem, "_"), "_"), fallback)
}

var variable = regexp.MustCompile(`\{[\pL_][\pL\pN_]*\}`)

// Verbatim writes a name so that no part of it is read as a variable.
func Verbatim(name string) string { return variable.ReplaceAllString(name, "{$0}") }
