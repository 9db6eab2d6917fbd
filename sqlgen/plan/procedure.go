package plan

import (
	"errors"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// Call is the bound read of a procedure step, which calls a routine for each row of its source.
type Call struct {
	Routine string
	// Types are those of the arguments.
	Types []model.Type

	dialect *dialect.Dialect
	label   stepLabel
	source  *source
	// input is nil for a single call.
	input     *input
	arguments []bind.Value
	// checks watch what the arguments lose.
	checks []*lossCheck
	// outputs are the routine's, with their inner names and their columns in the mapper's table.
	outputs []dialect.Field
	inner   []string
	columns []*bind.Column
}

// CallNames are the engine's names for the columns of a table of calls.
type CallNames struct {
	Number           string
	Argument, Output func(i int) string
}

// Called names the scratch tables that hold a step's arguments and the routine's outputs.
type Called struct {
	Arguments, Outputs string
	Names              CallNames
}

// Call returns what the pass calls, or nil.
func (s *BoundStep) Call() *Call { return s.source.call }

func readProcedure(b *binder) *source {
	c := &Call{dialect: b.dialect, label: b.label}
	def := b.def.Inputs()[0]
	table := &bind.Table{Names: b.ownNames(), Label: b.def.Procedure}
	if def.Source != "" {
		c.input = b.openInput(def, b.at(model.KeySource))
		table = b.expose(c.input, table.Names, "")
	}
	if !c.bindArguments(b, table) || !c.describe(b) {
		table.Open = true
	}
	c.addOutputs(b, table)
	b.reportMissing(&input{def: def, place: b.at(model.KeySource), open: table.Open}, table)
	c.source = &source{
		tables:  b.oneTable(table),
		open:    table.Open,
		ordered: c.input != nil && c.input.ordered(),
		build:   c.build,
		call:    c,
	}
	return c.source
}

// bindArguments reports whether they are all sound.
func (c *Call) bindArguments(b *binder, table *bind.Table) bool {
	before := len(b.problems)
	for i, text := range b.def.Arguments {
		argument := b.expression(b.scope(table), text, b.atRow(i, model.KeyArguments))
		c.arguments = append(c.arguments, argument)
		c.checks = append(c.checks, newLossCheck(settingLoss(model.KeyArguments, ""), argument.Loss))
		c.Types = append(c.Types, argument.Type)
	}
	return !model.HasErrors(b.problems[before:])
}

// describe asks for the routine's outputs, and reports whether they are known.
func (c *Call) describe(b *binder) bool {
	place := b.at(model.KeyProcedure)
	if b.def.Procedure == "" {
		b.fail(place, model.Invalid, "the step names no procedure. Name a procedure, function or macro of the database")
		return false
	}
	if b.dialect.NoRoutines {
		b.fail(place, model.Invalid, "a procedure step is not available on %s. "+
			"Call a function in an expression, or use another engine", b.dialect.Title)
		return false
	}
	name, known := b.expand(b.def.Procedure, place)
	c.Routine = name
	if !known || c.input != nil && c.input.open {
		return false
	}
	outputs, err := b.compiler.catalog.Outputs(name, c.Types)
	switch {
	case errors.Is(err, ErrUnreachable):
		b.failAtRun(place, model.Invalid, "%v", err)
	case errors.Is(err, ErrAbsent):
		b.fail(place, model.UnknownFunction, "%v", err)
	case err != nil:
		b.fail(place, model.Invalid, "%v", err)
	}
	c.outputs = outputs
	return err == nil
}

func (c *Call) addOutputs(b *binder, table *bind.Table) {
	names := model.NewNames(columnNames(table))
	for _, output := range c.outputs {
		inner := b.names.add(output.Name)
		column := &bind.Column{Name: names.AddFree(output.Name), Type: output.Type, SQL: b.dialect.Name(inner)}
		c.inner = append(c.inner, inner)
		c.columns = append(c.columns, column)
		table.Add(column)
	}
}

// ArgumentsQuery selects the source's rows, each with its call number and arguments.
func (c *Call) ArgumentsQuery(names CallNames, computed Computed) Query {
	w := newWriter(c.dialect, Options{Computed: computed})
	c.source.declared.build(w)
	from := c.buildUncalled(w, numberedOrder)
	number := sqltree.Raw("1")
	if from.numbered {
		number = c.dialect.Column(rowNumber)
	}
	items := []sqltree.Item{sqltree.All, sqltree.As(number, names.Number)}
	for i, argument := range c.arguments {
		items = append(items, sqltree.As(argument.Expr(), names.Argument(i)))
	}
	return w.query(from.selecting(items...))
}

// filtersFirst reports whether the step has a source_where that needs no output, which applies before the calls.
func (c *Call) filtersFirst() bool {
	where := c.source.where
	return where != nil && !slices.ContainsFunc(c.columns, func(output *bind.Column) bool { return slices.Contains(where.Reads, output) })
}

// buildUncalled builds the rows for which the routine is called.
func (c *Call) buildUncalled(w *writer, want order) relation {
	from := relation{from: oneRow}
	if c.input != nil {
		from = c.input.read(w, want, rowNumber)
	}
	if c.filtersFirst() {
		from = c.source.where.apply(w, from)
	}
	w.countLossesAt(from, c.checks...)
	return from
}

func (c *Call) build(w *writer, want order) relation {
	items := make([]sqltree.Item, len(c.outputs))
	called, isCalled := w.options.Computed.Calls[c]
	if !isCalled {
		for i, output := range c.outputs {
			items[i] = sqltree.As(typedNull(c.dialect, output.Type), c.inner[i])
		}
		return w.extend(c.label.of("not called"), c.buildUncalled(w, want), items...)
	}
	for i, output := range c.outputs {
		output.Name = called.Names.Output(i)
		items[i] = sqltree.As(c.dialect.Read(output), c.inner[i])
	}
	results := sqltree.Join{
		Left:  sqltree.Table{SQL: called.Arguments},
		Kind:  sqltree.LeftJoin,
		Right: sqltree.Table{SQL: called.Outputs},
		Using: called.Names.Number,
	}
	return w.extend(c.label.of("called"), relation{from: results, numbered: c.input != nil}, items...)
}
