package plan

import (
	"errors"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// oneRow stands in for the source of a step that has none.
const oneRow = `(VALUES (1)) AS "one"("weft_one")`

func (p *Pass) bindExtract() {
	names := model.TableNames(0, p.def.SourceAlias)
	if p.member > 1 {
		names = append(names[:len(names)-1], model.TableNames(p.member-1, "")...)
	}
	in := p.openInput(p.def.Inputs()[0], p.at("source"))
	p.readOnly(in, p.expose(in, names, ""))
	p.reportMissing(in, in.table)
}

// readOnly makes one table the mapper's whole input.
func (p *Pass) readOnly(in *input, table *bind.Table) {
	p.tables, p.open = []*bind.Table{table}, in.open
	p.reader = reader{ordered: in.ordered(), build: func(b *builder, want order) relation {
		if !in.ordered() {
			want = anyOrder
		}
		return p.read(b, in, want, rowNumber)
	}}
}

func (p *Pass) readOneRow() {
	p.tables = tablesOf(&bind.Table{Names: model.TableNames(0, ""), Label: "an expression without a source"})
	p.reader.build = func(*builder, order) relation { return relation{from: oneRow} }
}

func (p *Pass) picks(in *input) []Pick {
	var picks []Pick
	for i, column := range in.table.Columns()[:len(in.fields)] {
		if p.used[column] {
			picks = append(picks, Pick{Index: i, As: in.inner[i]})
		}
	}
	return picks
}

// read builds an input's used columns under their inner names. If it numbers the rows, that column is named number.
func (p *Pass) read(b *builder, in *input, want order, number string) relation {
	label, picks := p.label("read"), p.picks(in)
	if len(p.inputs) > 1 {
		label += " " + in.table.Names[0]
	}
	if want == keptOrder && !b.dialect.KeepsScanOrder {
		want = numberedOrder
	}
	var from named
	values := make([]string, len(in.fields))
	switch {
	case in.rows != nil:
		from = b.inputRows(in, want)
		for i, name := range from.names {
			values[i] = dialect.Name(name)
		}
	case in.source == nil:
		b.fail(errors.New(in.shown + " cannot be read"))
		return relation{from: oneRow}
	case in.source.Table == "":
		if want != numberedOrder {
			number = ""
		}
		sql, err := in.source.Select(picks, number)
		b.fail(err)
		return b.addText(label, indented(sql), number != "")
	default:
		from.from = in.source.Table
		for i, field := range in.fields {
			from.names, values[i] = append(from.names, field.Name), p.dialect.Read(field).SQL
		}
	}
	s := selection{relation: from.relation}
	asItStands := len(p.inputs) == 1 && slices.Equal(from.names, in.inner)
	for _, pick := range picks {
		s.items = append(s.items, as(values[pick.Index], pick.As))
		asItStands = asItStands && values[pick.Index] == dialect.Name(pick.As)
	}
	switch {
	case from.numbered:
		s.items = append(s.items, as(dialect.Name(rowNumber), number))
	case want == numberedOrder:
		s.items, s.numbered = append(s.items, as(numberBy(nil, nil), number)), true
	case len(s.items) == 0:
		s.items = []string{as("1", number+" none")}
	}
	if asItStands && in.source != nil && !s.numbered {
		return from.relation
	}
	return b.add(label, s)
}

// inputRows builds rows that a step reads. An earlier step appears only once in a statement.
func (b *builder) inputRows(in *input, want order) named {
	if !in.rows.ordered {
		want = anyOrder
	}
	if in.step == nil {
		return b.finish(in.rows.label, in.rows.build(b, want), want, false)
	}
	if want == keptOrder && in.step.readers > 1 {
		// A CTE that is read twice need not keep its scan order.
		want = numberedOrder
	}
	key := builtStep{ref: in.ref, ordered: want != anyOrder}
	built, known := b.steps[key]
	if !known {
		b.depth++
		built = b.finish(in.rows.label, in.rows.build(b, want), want, false)
		b.depth--
		b.steps[key] = built
	}
	return built
}

// declaredTable is an entry of tables.
type declaredTable struct {
	*input
	alias string
	used  bool
}

func (p *Pass) declareTables() {
	tables := slices.Clone(p.def.Tables)
	for _, name := range p.compiler.catalog.Unwritten(p.step) {
		tables = append(tables, model.Pair{Name: name, Value: name})
	}
	for _, pair := range tables {
		in := p.openInput(model.Input{Source: pair.Value}, p.at("tables"))
		p.expose(in, []string{pair.Name}, pair.Name+".")
		label := shorten(p.compiler.workflow.StepName(p.step), labelBytes) + " table " + pair.Name
		in.table.Relation = dialect.Name(p.compiler.declared.add(label))
		p.declared = append(p.declared, &declaredTable{input: in, alias: pair.Name})
	}
}

func (p *Pass) buildDeclared(b *builder) {
	for _, declared := range p.declared {
		if declared.used && !b.declared[declared] {
			b.declared[declared] = true
			p.read(b, declared.input, anyOrder, declared.alias+"."+rowNumber)
			b.ctes[len(b.ctes)-1].name = declared.table.Relation
		}
	}
}

// Mappable returns the columns that the mapper sees, named as a row's source would name them.
func (p *Pass) Mappable() []model.Column {
	var columns []model.Column
	for _, table := range p.tables {
		for _, column := range table.Columns() {
			columns = append(columns, model.Column{Name: p.sourceName(table, column), Type: column.Type})
		}
	}
	return columns
}

func (p *Pass) sourceName(table *bind.Table, column *bind.Column) string {
	if len(p.joins) == 0 {
		return column.Name
	}
	return table.Names[0] + "." + column.Name
}

// SourceRows returns the rows that the mapper of step i reads, before source_where, and what keeps them from being read.
func (c *Compiler) SourceRows(i int) (Rows, *Step) {
	step, p := c.loneStep(i, func(def *model.Step) { def.SourceWhere = "" })
	rows := Rows{Columns: p.Mappable(), dialect: c.dialect}
	var values []bind.Value
	for _, table := range p.tables {
		for _, column := range table.Columns() {
			values = append(values, bind.ColumnValue(column))
			p.used[column] = true
		}
	}
	rows.build = func(b *builder, want order) sorted { return p.project(b, p.filtered(b, want), rows.Columns, values) }
	return rows, step
}

// loneStep binds the input of an altered copy of step i, which no other step sees.
func (c *Compiler) loneStep(i int, alter func(*model.Step)) (*Step, *Pass) {
	def, settings := c.workflow.Steps[i], Settings(c.workflow, i)
	alter(&def)
	p := c.newPass(i, def, settings[len(settings)-1])
	if def.Source == "" && def.Kind == model.Extract && c.workflow.Steps[i].Kind == model.Procedure {
		p.readOneRow()
	} else {
		p.bindInput()
	}
	return &Step{Index: i, Name: c.workflow.StepName(i), Passes: []*Pass{p}, compiler: c}, p
}

// project selects values as the given columns.
func (p *Pass) project(b *builder, from relation, columns []model.Column, values []bind.Value) sorted {
	s, names, inner := selection{relation: from}, newNamer(p.dialect), make([]string, len(values))
	for i, v := range values {
		inner[i] = names.add(columns[i].Name)
		s.items = append(s.items, as(v.SQL, inner[i]))
	}
	if from.numbered {
		s.items = append(s.items, from.number())
	}
	return named{b.add(p.label("shown"), s), inner}.sorted()
}
