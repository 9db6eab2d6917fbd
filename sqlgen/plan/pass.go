package plan

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// Pass is a step bound with one set of variables.
type Pass struct {
	def       model.Step
	compiler  *Compiler
	dialect   *dialect.Dialect
	step      int
	variables model.Pairs
	problems  []model.Problem
	// member is the position, from 1, of the union table that this pass maps, or 0.
	member int

	// inputs are all the tables that the pass opens, and tables are those that the mapper sees.
	inputs   []*input
	tables   []*bind.Table
	declared []*declaredTable
	reader   reader
	call     *call
	joins    []*join
	where    *bind.Value
	// names holds the names of an input row's columns.
	names *namer
	// open is true when some columns are not known until the step runs.
	open bool

	used    map[*bind.Column]bool
	origins map[*bind.Column][]Origin
	// asksOrder is true when an expression depends on input order, and reorders when one disturbs it.
	asksOrder, reorders bool

	mapping
	stages
	// Outputs are the step's targets.
	Outputs []Output
	// stored is the scratch table that holds the rows, once the runner has made one.
	stored string
}

// Origin is a column of one of the step's tables.
type Origin struct{ Table, Column string }

// reader is the stage that gives the mapper its rows.
type reader struct {
	// ordered is true when the rows have an input order.
	ordered bool
	build   func(b *builder, want order) relation
}

func (c *Compiler) newPass(step int, def model.Step, variables model.Pairs) *Pass {
	return &Pass{
		compiler: c, dialect: c.dialect, step: step, def: def, variables: variables, names: newNamer(c.dialect),
		used: map[*bind.Column]bool{}, origins: map[*bind.Column][]Origin{},
	}
}

func (p *Pass) bind() {
	p.bindInput()
	p.bindRows(p.rowDefinitions())
	p.bindStages()
	p.bindOutputs()
	p.dropSpentVariables()
}

// bindInput binds all that comes before the mapper.
func (p *Pass) bindInput() {
	p.declareTables()
	switch p.def.Kind {
	case "", model.Extract:
		p.bindExtract()
	case model.SQL:
		p.bindSQL()
	case model.Join, model.Lookup:
		p.bindJoin()
	case model.Union:
		p.bindUnion()
	case model.Normalize:
		p.bindNormalize()
	case model.Procedure:
		p.bindProcedure()
	default:
		oneOf(p, p.at("kind"), p.def.Kind, model.StepKinds)
		p.readNothing()
	}
	p.checkKindKeys()
	p.where = p.condition(p.scope(p.tables...), p.def.SourceWhere, p.at("source_where"))
	if p.member == 0 {
		p.reportStaleRows()
	}
}

// readNothing stands in for a read that is wrongly set up, so that the rest can still be checked.
func (p *Pass) readNothing() {
	p.tables, p.open = []*bind.Table{{Names: model.TableNames(0, p.def.SourceAlias), Open: true}}, true
}

// scope is where an expression over these tables is bound.
func (p *Pass) scope(tables ...*bind.Table) *bind.Scope {
	scope := &bind.Scope{Dialect: p.dialect, Engine: prober{p.compiler}, Tables: tables, Variables: p.variables}
	for _, declared := range p.declared {
		scope.Declared = append(scope.Declared, declared.table)
	}
	scope.OnLoss = p.lossMessage()
	return scope
}

// lossMessage returns the Scope's OnLoss, for a step whose casts must lose nothing. A view's SQL outlives the run, and is left alone.
func (p *Pass) lossMessage() func(value string) string {
	if p.compiler.LossRefusal == nil || p.def.TargetType == "view" {
		return nil
	}
	before, after := p.compiler.LossRefusal(p.step)
	if before == "" {
		return nil
	}
	return func(value string) string {
		return fmt.Sprintf("%s || %s || %s", dialect.Literal(before+`the value "`), value, dialect.Literal(`"`+after))
	}
}

// prober asks the engine for the type of SQL that the binder does not know.
type prober struct{ *Compiler }

func (p prober) TypeOf(sql string) (model.Type, error) {
	fields, err := p.catalog.Fields("SELECT " + sql)
	switch {
	case p.mode == Check && isUnreachable(err):
		return model.Type{}, nil
	case err != nil:
		return model.Type{}, err
	}
	return fields[0].Type, nil
}

// use records what a value needs from the stages before it.
func (p *Pass) use(v bind.Value) {
	for _, column := range v.Reads {
		p.used[column] = true
	}
	for _, declared := range p.declared {
		declared.used = declared.used || slices.Contains(v.Tables, declared.table)
	}
	p.reorders = p.reorders || v.Window || v.Subquery
}

// accept reports a binding's problems, and returns the value, or NULL in place of a wrong one.
func (p *Pass) accept(place model.Place, v bind.Value, problems []model.Problem) bind.Value {
	for _, problem := range problems {
		p.report(place, p.explainUnready(problem))
	}
	if model.HasErrors(problems) {
		return p.unknown()
	}
	if v.Unset != "" {
		p.block(place, model.Invalid, "%v", &model.UndefinedError{Name: v.Unset})
	}
	p.use(v)
	return v
}

func (p *Pass) unknown() bind.Value { return bind.Null(p.dialect, model.Type{}) }

// condition binds a filter, and returns nil for one that is not set.
func (p *Pass) condition(scope *bind.Scope, text string, place model.Place) *bind.Value {
	if text == "" {
		return nil
	}
	v, problems := scope.Condition(text)
	v = p.accept(place, v, problems)
	return &v
}

// expand fills in a name's variables. It returns false when one has no value.
func (p *Pass) expand(text string, place model.Place) (string, bool) {
	expanded, err := p.variables.Expand(text)
	if err != nil {
		p.block(place, model.Invalid, "%v", err)
	}
	return expanded, err == nil
}

// filtered builds the input rows that pass source_where.
func (p *Pass) filtered(b *builder, want order) relation {
	p.buildDeclared(b)
	return p.reader.build(b, want).keep(p.where)
}

// label names one of the pass's stages in a statement.
func (p *Pass) label(stage string) string {
	return shorten(p.compiler.workflow.StepName(p.step), labelBytes) + ": " + stage
}

// Step returns the position of the pass's step.
func (p *Pass) Step() int { return p.step }

// Def returns the step as written.
func (p *Pass) Def() model.Step { return p.def }

// Reads names the tables, files and earlier steps that the pass reads.
func (p *Pass) Reads() []string {
	var names []string
	for _, in := range p.inputs {
		if in.name != "" && !slices.Contains(names, in.name) {
			names = append(names, in.name)
		}
	}
	return names
}
