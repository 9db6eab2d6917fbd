package plan

import (
	"errors"
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// call is a procedure step's read.
type call struct {
	routine   string
	source    *input
	arguments []bind.Value
	// outputs are the routine's, with their inner names and their columns in the mapper's table.
	outputs []dialect.Field
	inner   []string
	columns []*bind.Column
	// done is set once the runner has made the calls.
	done *Called
}

// Calls describes the calls that a procedure step makes.
type Calls struct {
	Routine string
	Types   []model.Type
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

func (p *Pass) bindProcedure() {
	c := &call{}
	p.call = c
	table := &bind.Table{Names: model.TableNames(0, p.def.SourceAlias), Label: p.def.Procedure}
	checked := &input{def: p.def.Inputs()[0], place: p.at("source")}
	if p.def.Source != "" {
		c.source = p.openInput(checked.def, checked.place)
		table = p.expose(c.source, table.Names, "")
	}
	before := len(p.problems)
	for i, text := range p.def.Arguments {
		v, problems := p.scope(table).Bind(text)
		c.arguments = append(c.arguments, p.accept(p.atRow(i, "arguments"), v, problems))
	}
	if model.HasErrors(p.problems[before:]) || !p.describeCall() {
		table.Open = true
	}
	names := model.NewNames(columnNames(table))
	for _, output := range c.outputs {
		inner := p.names.add(output.Name)
		column := &bind.Column{Name: names.AddFree(output.Name), Type: output.Type, SQL: dialect.Name(inner)}
		c.inner, c.columns = append(c.inner, inner), append(c.columns, column)
		table.Add(column)
	}
	p.tables, p.open, checked.open = tablesOf(table), table.Open, table.Open
	p.reportMissing(checked, table)
	p.reader = reader{ordered: c.source != nil && c.source.ordered(), build: p.buildCalled}
}

func (p *Pass) describeCall() bool {
	if p.def.Procedure == "" {
		p.invalid("procedure", "the step names no procedure. Name a procedure, function or macro of the database")
		return false
	}
	if p.dialect.NoRoutines {
		p.invalid("procedure", "a procedure step is not available on %s. Call a function in an expression, or use another engine", p.dialect.Title)
		return false
	}
	name, known := p.expand(p.def.Procedure, p.at("procedure"))
	if p.call.routine = name; !known || p.call.source != nil && p.call.source.open {
		return false
	}
	outputs, err := p.compiler.catalog.Outputs(name, p.Calls().Types)
	if isUnreachable(err) {
		p.block(p.at("procedure"), model.Invalid, "%v", err)
	} else if errors.Is(err, ErrAbsent) {
		p.fail(p.at("procedure"), model.UnknownFunction, "%v", err)
	} else if err != nil {
		p.invalid("procedure", "%v", err)
	}
	p.call.outputs = outputs
	return err == nil
}

// Calls returns what the pass calls, or nil.
func (p *Pass) Calls() *Calls {
	if p.call == nil {
		return nil
	}
	calls := &Calls{Routine: p.call.routine}
	for _, argument := range p.call.arguments {
		calls.Types = append(calls.Types, argument.Type)
	}
	return calls
}

// uncalled builds the source's rows. A source_where that needs no output applies before the calls.
func (p *Pass) uncalled(b *builder, want order) relation {
	from := relation{from: oneRow}
	if p.call.source != nil {
		from = p.read(b, p.call.source, want, rowNumber)
	}
	if p.where != nil && !slices.ContainsFunc(p.call.columns, func(c *bind.Column) bool { return slices.Contains(p.where.Reads, c) }) {
		from = from.keep(p.where)
	}
	return from
}

// ArgumentsQuery selects the source's rows, each with its call number and arguments.
func (p *Pass) ArgumentsQuery(names CallNames) (Query, error) {
	b := newBuilder(p.dialect, Options{})
	p.buildDeclared(b)
	s := selection{relation: p.uncalled(b, numberedOrder), items: []string{"*", as("1", names.Number)}}
	if s.numbered {
		s.items[1] = as(dialect.Name(rowNumber), names.Number)
	}
	for i, argument := range p.call.arguments {
		s.items = append(s.items, as(argument.SQL, names.Argument(i)))
	}
	return b.query(b.with(len(b.ctes)) + s.sql(""))
}

// SetCalled gives the pass the results of its calls. Until then its outputs are NULL.
func (p *Pass) SetCalled(called Called) { p.call.done = &called }

func (p *Pass) buildCalled(b *builder, want order) relation {
	c := p.call
	items := make([]string, len(c.outputs))
	if c.done == nil {
		for i, output := range c.outputs {
			items[i] = as(p.dialect.Cast("NULL", output.Type), c.inner[i])
		}
		return b.extend(p.label("not called"), p.uncalled(b, want), items...)
	}
	for i, output := range c.outputs {
		output.Name = c.done.Names.Output(i)
		items[i] = as(p.dialect.Read(output).SQL, c.inner[i])
	}
	from := fmt.Sprintf("%s LEFT JOIN %s USING (%s)", c.done.Arguments, c.done.Outputs, dialect.Name(c.done.Names.Number))
	return b.extend(p.label("called"), relation{from: from, numbered: c.source != nil}, items...)
}
