package plan

import (
	"errors"
	"fmt"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// input is a table that a step reads: an earlier step's rows, a file or a database table.
type input struct {
	def   model.Input
	place model.Place
	// name has its variables filled in, and shown is for messages.
	name, shown string
	fields      []dialect.Field
	// open is true when the columns cannot be known now.
	open bool

	// Either source or rows is set, unless the input is open. step is set where rows are a step's.
	source *Source
	rows   *Rows
	step   *Step
	ref    Ref

	table *bind.Table
	// inner has the statement's name for each column.
	inner []string
}

// openInput finds the table that a name means.
func (p *Pass) openInput(def model.Input, place model.Place) *input {
	in := &input{def: def, place: place, shown: p.shown(def.Source)}
	p.inputs = append(p.inputs, in)
	name, known := p.expand(def.Source, place)
	in.name = name
	if def.Source == "" {
		p.fail(place, model.Invalid, "there is no source. Name a file, a table or an earlier step")
	} else if known {
		p.resolve(in)
	}
	if in.source == nil && in.rows == nil {
		in.open = true
		for _, saved := range def.SourceColumns {
			// The saved type of a table that is not there is the best guess; one that does not parse is unknown.
			dtype, _ := model.ParseType(saved.DType)
			in.fields = append(in.fields, dialect.Field{Column: model.Column{Name: saved.Source, Type: dtype}})
		}
	}
	for _, saved := range def.SourceColumns {
		if _, err := model.ParseType(saved.DType); err != nil && saved.DType != "" && p.compiler.catalog.IsFile(name) {
			p.report(withKey(place, "source_columns"), model.Problem{Code: model.Invalid, Severity: model.Error, Column: saved.Source, Message: err.Error()})
		}
	}
	return in
}

func (p *Pass) resolve(in *input) {
	c := p.compiler
	if ref, isStep := Earlier(c.workflow, p.step, in.name); isStep {
		in.readStep(c, ref)
		return
	}
	def := in.def
	def.Source = in.name
	source, err := c.catalog.Source(def, p.step)
	_, isLater := find(c.workflow, in.name, p.step+1, len(c.workflow.Steps))
	var setting *SettingError
	switch absent := errors.Is(err, ErrAbsent); {
	case err == nil && source.Step != nil:
		in.readStep(c, *source.Step)
		if c.mode == Check {
			// A run reads the table, and does not need the step.
			in.step = nil
		}
	case err == nil:
		in.source, in.fields = source, source.Fields
	case absent && isLater:
		p.fail(in.place, model.Invalid, "%s is a later step, and a step can read only earlier ones. Move it before this one", in.name)
	case errors.As(err, &setting):
		p.fail(withKey(in.place, "source_options"), model.Invalid, "%v", err)
	case absent && !c.catalog.IsFile(in.name) && strings.Contains(in.name, "."):
		p.block(in.place, model.Invalid, "%v. If it is a route, check its name", err)
	default:
		p.block(in.place, model.Invalid, "%v", err)
	}
}

// SettingError is a Catalog's word that a table's options are wrong whatever the table holds.
type SettingError struct{ Err error }

func (e *SettingError) Error() string { return e.Err.Error() }

func (in *input) readStep(c *Compiler, ref Ref) {
	in.step, in.ref = c.Step(ref.Step), ref
	in.step.readers++
	in.readRows(in.step.Rows(ref.Route))
	in.open = in.open || model.HasErrors(in.step.Last().problems)
}

func (in *input) readRows(rows Rows) {
	in.rows, in.open = &rows, rows.open
	for _, column := range rows.Columns {
		in.fields = append(in.fields, dialect.Field{Column: column})
	}
}

func (in *input) ordered() bool {
	return in.rows != nil && in.rows.ordered || in.source != nil && in.source.Table == ""
}

// expose makes the input's columns visible to expressions, under inner names that start with prefix.
func (p *Pass) expose(in *input, names []string, prefix string) *bind.Table {
	in.table = &bind.Table{Names: names, Label: in.shown, Open: in.open}
	for _, field := range in.fields {
		inner := p.names.add(prefix + field.Name)
		column := &bind.Column{Name: field.Name, Type: field.Type, SQL: dialect.Name(inner)}
		in.inner = append(in.inner, inner)
		in.table.Add(column)
		p.origins[column] = []Origin{{Table: in.name, Column: field.Name}}
	}
	return in.table
}

// reportMissing warns of the listed source columns that none of the tables has now.
func (p *Pass) reportMissing(in *input, tables ...*bind.Table) {
	for _, saved := range in.def.SourceColumns {
		found := in.open
		for _, table := range tables {
			found = found || table.Find(saved.Source) != nil
		}
		if !found {
			p.report(withKey(in.place, "source_columns"), missingColumn(tables[0], saved.Source))
		}
	}
}

func missingColumn(table *bind.Table, name string) model.Problem {
	names := columnNames(table)
	return model.Problem{
		Code: model.MissingSourceColumn, Severity: model.Warning, Column: name, Table: table.Label, Suggestion: model.Nearest(name, names),
		Message: fmt.Sprintf("%s has no column %s. %s", table.Label, name, model.Choose(name, names)),
	}
}

func columnNames(table *bind.Table) []string {
	var names []string
	for _, column := range table.Columns() {
		names = append(names, column.Name)
	}
	return names
}

// column returns a table's column for a setting that names it, and reports one that is not there.
func (p *Pass) column(table *bind.Table, name string, place model.Place) bind.Value {
	column := table.Find(name)
	if column == nil {
		if !table.Open {
			problem := missingColumn(table, name)
			problem.Code, problem.Severity = model.UnknownColumn, model.Error
			p.report(place, problem)
		}
		return p.unknown()
	}
	p.used[column] = true
	return bind.ColumnValue(column)
}
