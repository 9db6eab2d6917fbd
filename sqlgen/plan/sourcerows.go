package plan

import (
	"weft/model"
	"weft/sqlgen/sqltree"
)

// SourceRows returns the rows that the mapper of step i reads, before source_where.
// The step has what keeps them from being read.
func (c *Compiler) SourceRows(i int) (Rows, *Step) {
	def := c.workflow.Steps[i]
	def.SourceWhere = ""
	m := c.loneMapper(i, def, false)
	var values []sqltree.Expr
	for _, column := range m.source.allColumns() {
		values = append(values, m.usage.read(column).Expr())
	}
	return m.shownRows(m.source.columns(), values, m.source.buildFiltered), m.loneStep()
}

// loneMapper binds the source of def, an altered copy of step i that no other step sees.
// With orOneRow, it may have none.
func (c *Compiler) loneMapper(i int, def model.Step, orOneRow bool) *mapper {
	settings := Settings(c.workflow, i)
	b := c.newBinder(i, def, settings[len(settings)-1])
	if orOneRow && def.Source == "" {
		b.source = readOneRow(b)
	} else {
		b.bindSource()
	}
	return newMapper(b)
}

// loneStep returns what a loneMapper has bound, for its problems and its lineage.
func (m *mapper) loneStep() *Step {
	step := m.compiler.newStep(m.step)
	step.add(m.boundSoFar(), m.problems)
	return step
}

// shownRows selects values from a relation.
func (b *binder) shownRows(columns []model.Column, values []sqltree.Expr, from func(*writer, order) relation) Rows {
	label := b.label.of("shown")
	build := func(w *writer, want order) sorted { return w.project(label, from(w, want), columns, values) }
	return Rows{Columns: columns, dialect: b.dialect, build: build}
}
