package plan

import (
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// binder binds one pass of a step. It holds what all parts of that work share; the kind's reader,
// the mapper and the stages each add their own.
type binder struct {
	reporter
	compiler  *Compiler
	dialect   *dialect.Dialect
	def       model.Step
	variables model.Pairs
	label     stepLabel
	// names holds the names of an input row's columns.
	names *namer
	usage *usage

	// inputs are all the tables that are opened, and declared those that subqueries may read.
	inputs   []*input
	declared declaredTables
	// exposed are the inputs that the pass reads itself, opened or not.
	exposed []*input
	source  *source
	// passesOrigins lists what a union asks this table of its to say of each row.
	passesOrigins []model.Origin
}

func (c *Compiler) newBinder(step int, def model.Step, variables model.Pairs) *binder {
	name := c.workflow.StepName(step)
	return &binder{
		reporter:  reporter{step: step, stepName: name, mode: c.mode},
		compiler:  c,
		dialect:   c.dialect,
		def:       def,
		variables: variables,
		label:     newStepLabel(name),
		names:     newNamer(c.dialect),
		usage:     newUsage(),
	}
}

func (b *binder) bindStep() *BoundStep {
	b.bindSource()
	m := newMapper(b)
	m.bindColumns(m.defineColumns())
	bound := m.bindStages()
	m.bindOutputs(bound)
	m.dropSpentVariables()
	m.refuseDoubtfulStep()
	return bound
}

// scope is where an expression over these tables is bound.
func (b *binder) scope(tables ...*bind.Table) *bind.Scope {
	scope := &bind.Scope{Dialect: b.dialect, Engine: prober{b.compiler}, Tables: tables, Variables: b.variables, Lookups: b.declared.lookups}
	for _, declared := range b.declared.tables {
		scope.Declared = append(scope.Declared, declared.table)
	}
	return scope
}

// inputScope is where an expression over the mapper's input row is bound.
func (b *binder) inputScope() *bind.Scope { return b.scope(b.source.bindTables()...) }

// expression binds the expression of a setting. A wrong one gives NULL.
func (b *binder) expression(scope *bind.Scope, text string, place model.Place) bind.Value {
	v, problems := scope.Bind(text)
	return b.accept(place, v, problems)
}

// condition is expression for one that must be true or false.
func (b *binder) condition(scope *bind.Scope, text string, place model.Place) bind.Value {
	v, problems := scope.Condition(text)
	return b.accept(place, v, problems)
}

// accept reports a binding's problems, and returns the value, or NULL in place of a wrong one.
func (b *binder) accept(place model.Place, v bind.Value, problems []model.Problem) bind.Value {
	for _, problem := range problems {
		b.report(place, b.explainEarlyRead(problem))
	}
	if model.HasErrors(problems) {
		return b.unknown()
	}
	if v.Unset != "" {
		b.failAtRun(place, model.Invalid, "%v", &model.UndefinedError{Name: v.Unset})
	}
	b.usage.note(v)
	b.refuseNaming(place, v.Reads...)
	b.declared.note(v)
	return v
}

func (b *binder) unknown() bind.Value { return bind.Null(b.dialect, model.Type{}) }

// expand fills in a name's variables. It returns false when one has no value.
func (b *binder) expand(text string, place model.Place) (string, bool) {
	expanded, err := b.variables.Expand(text)
	if err != nil {
		b.failAtRun(place, model.Invalid, "%v", err)
	}
	return expanded, err == nil
}
