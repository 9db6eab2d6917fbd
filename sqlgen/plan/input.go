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
	def      model.Input
	place    model.Place
	location Location
	// shown is its name for messages.
	shown  string
	fields []dialect.Field
	doubts []model.Doubts
	// open is true when the columns cannot be known now.
	open bool

	// Either source or rows is set, unless the input is open. step is set where rows are a step's.
	source *Source
	rows   *Rows
	step   *Step
	ref    Ref

	// These are set once the input is exposed. inner has the statement's name for each column.
	table *bind.Table
	inner []string
	usage *usage
	// label names its CTE, and alone is true when the pass opens no other table.
	label string
	alone bool
	own   ownValues
	// passedOrigins has the position in rows of each origin that a union's tables pass on.
	passedOrigins map[model.Origin]int
}

// openInput finds the table that a name means.
func (b *binder) openInput(def model.Input, place model.Place) *input {
	name, known := b.expand(def.Source, place)
	connection, isNamed := b.expand(def.Connection, ownKey(place, model.KeyConnection))
	in := &input{def: def, place: place, location: b.compiler.resolver.Source(b.step, name, connection)}
	in.shown = model.OnConnection(b.shownName(def.Source), connection)
	b.inputs = append(b.inputs, in)
	if def.Source == "" {
		b.fail(place, model.Invalid, "there is no source. Name a file, a table or an earlier step")
	} else if known && isNamed {
		b.openLocation(in)
	}
	if in.source == nil && in.rows == nil {
		in.guessColumns()
	}
	if in.location.Kind == InFile {
		b.checkSavedTypes(in)
	}
	return in
}

// shownName is a table's name for messages, with the name as written if variables changed it.
func (b *binder) shownName(written string) string {
	if written == "" {
		return "the step's query"
	}
	if name, err := b.variables.Expand(written); err == nil && name != written {
		return fmt.Sprintf("%s (from %s)", name, written)
	}
	return written
}

// guessColumns gives a table that is not there its saved columns. A type that does not parse is unknown.
func (in *input) guessColumns() {
	in.open = true
	for _, saved := range in.def.SourceColumns {
		dtype, _ := model.ParseType(saved.DType)
		in.fields = append(in.fields, dialect.Field{Column: model.Column{Name: saved.Source, Type: dtype}})
	}
}

func (b *binder) checkSavedTypes(in *input) {
	for _, saved := range in.def.SourceColumns {
		if _, err := model.ParseType(saved.DType); err != nil && saved.DType != "" {
			problem := model.Problem{Code: model.Invalid, Severity: model.Error, Column: saved.Source, Message: err.Error()}
			b.report(withKey(in.place, model.KeySourceColumns), problem)
		}
	}
}

func (b *binder) openLocation(in *input) {
	c := b.compiler
	if in.location.Kind == InStep {
		in.readStep(c, in.location.Ref)
		return
	}
	source, err := c.catalog.Source(in.location, in.def, b.step)
	switch {
	case err != nil:
		b.reportUnopened(in, err)
	case source.Step != nil:
		in.readStep(c, *source.Step)
		if c.mode == Check {
			// A run reads the table, and does not need the step.
			in.step = nil
		}
	default:
		in.source = source
		in.fields = source.Fields
		in.doubts = source.Doubts
	}
}

func (b *binder) reportUnopened(in *input, err error) {
	workflow := b.compiler.workflow
	_, isLater := find(workflow, in.location.Name, b.step+1, len(workflow.Steps))
	absent := errors.Is(err, ErrAbsent)
	var setting *SettingError
	switch {
	case b.reportUnknownConnection(ownKey(in.place, model.KeyConnection), in.location.Connection, err):
	case in.location.Connection != "":
		b.failAtRun(in.place, model.Invalid, "%v", err)
	case absent && isLater:
		b.fail(in.place, model.Invalid, "%s is a later step, and a step can read only earlier ones. Move it before this one", in.location)
	case errors.As(err, &setting):
		b.fail(withKey(in.place, model.KeySourceOptions), model.Invalid, "%v", err)
	case absent && in.location.Kind == InDatabase && strings.Contains(in.location.Name, "."):
		b.failAtRun(in.place, model.Invalid, "%v. If it is a route, check its name", err)
	default:
		b.failAtRun(in.place, model.Invalid, "%v", err)
	}
}

func (in *input) readStep(c *Compiler, ref Ref) {
	in.ref = ref
	in.step = c.Step(ref.Step)
	in.step.readers++
	in.readRows(in.step.Rows(ref.Route))
	in.open = in.open || in.step.lastFailed
}

func (in *input) readRows(rows Rows) {
	in.rows = &rows
	in.open = rows.open
	in.fields = dialect.FieldsOf(rows.Columns)
	in.doubts = rows.doubts
}

// isScanned reports whether the rows come from outside the database, so that the runner must supply them.
func (in *input) isScanned() bool { return in.source != nil && in.source.Table == "" }

func (in *input) isFile() bool { return in.isScanned() && in.location.Kind == InFile }

func (in *input) ordered() bool { return in.rows != nil && in.rows.ordered || in.isScanned() }

// expose makes the input's columns visible to expressions, under inner names that start with prefix.
func (b *binder) expose(in *input, names []string, prefix string) *bind.Table {
	in.table = &bind.Table{Names: names, Label: in.shown, Open: in.open}
	in.usage = b.usage
	for i, field := range in.fields {
		inner := b.names.add(prefix + field.Name)
		column := &bind.Column{Name: field.Name, Type: field.Type, SQL: b.dialect.Name(inner), Doubts: doubtsAt(in.doubts, i)}
		in.inner = append(in.inner, inner)
		in.table.Add(column)
		b.usage.origins[column] = []Origin{{Table: in.location.Title(), Column: field.Name}}
	}
	b.exposed = append(b.exposed, in)
	return in.table
}

// labelReads names the inputs' CTEs, once it is known whether there are several.
func (b *binder) labelReads() {
	for _, in := range b.exposed {
		in.alone = len(b.inputs) <= 1
		in.label = b.label.of("read")
		if !in.alone {
			in.label += " " + in.table.Names[0]
		}
	}
}
