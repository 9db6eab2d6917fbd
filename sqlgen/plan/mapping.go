package plan

import (
	"regexp"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// mapping is the bound target columns.
type mapping struct {
	rows []*row
	// current is the row being bound, which problems are about.
	current *row
	// before holds values of an input row, and after those of a group.
	before, after *layers
	// resultNames holds the names of a result row's columns.
	resultNames *namer
	// earlier is `result` as a row's expression sees it, and result as the later stages see it.
	earlier, result *bind.Table
	summarizing
}

// row is one target column.
type row struct {
	def   model.TargetColumn
	name  string
	place model.Place
	// listed is the row's position, from 1, in target_columns, or 0 for one that the step generates.
	listed int
	// source is the column that the row reads as it is. A generated row may come with it set.
	source *bind.Column
	// named holds __column__ and its like.
	named map[string]bind.Value
	// ownType keeps the value's type where there is no dtype, and fixedType stands in for a dtype.
	ownType   bool
	fixedType *model.Type

	// inner is the row's name in the result, and is empty for a variable that the result does not need.
	inner          string
	dtype, natural model.Type
	origins        []Origin
	// input is the row's value for an input row, where it has one. held is set unless that is a column.
	input *bind.Value
	held  *held
	group bool
	// total names the column that is 1 where the row's NULL stands for a subtotal.
	total string
}

func (r *row) at(key model.Setting) model.Place {
	if r.listed == 0 {
		return r.place
	}
	return withKey(r.place, key)
}

func (p *Pass) outputs() []*row {
	var rows []*row
	for _, r := range p.rows {
		if !r.def.IsVariable() {
			rows = append(rows, r)
		}
	}
	return rows
}

// Natural returns the type of each entry of target_columns, leaving its dtype aside.
func (p *Pass) Natural() []model.Type {
	types := make([]model.Type, len(p.def.TargetColumns))
	for _, r := range p.rows {
		if r.listed > 0 {
			types[r.listed-1] = r.natural
		}
	}
	return types
}

// Lineage returns, for each output column, the columns that it is computed from.
func (p *Pass) Lineage() [][]Origin {
	var lineage [][]Origin
	for _, r := range p.outputs() {
		lineage = append(lineage, r.origins)
	}
	if p.rank != nil && p.rank.index != "" {
		lineage = append(lineage, p.rank.origins)
	}
	return lineage
}

func (p *Pass) bindRows(rows []*row) {
	p.resultNames = newNamer(p.dialect)
	p.before, p.after = newLayers(p.names), newLayers(p.resultNames)
	newResult := func() *bind.Table {
		return &bind.Table{Names: []string{"result"}, Label: "the result", Fallback: true, Open: p.open && p.generatesRows()}
	}
	p.earlier, p.result, p.grouped, p.rows = newResult(), newResult(), newResult(), rows
	p.startSummarizing()
	for _, r := range rows {
		p.current = r
		p.bindRow(r)
	}
	p.current = nil
	p.finishSummarizing()
}

// rowScope is where a row's expression is bound, with result as given.
func (p *Pass) rowScope(r *row, result *bind.Table) *bind.Scope {
	scope := p.scope(append(p.tables[:len(p.tables):len(p.tables)], result)...)
	scope.Named, scope.Windows, scope.Summaries, scope.InputOrder = r.named, true, p.def.Aggregate, p.inputOrder
	return scope
}

func (p *Pass) inputOrder() string {
	if !p.reader.ordered {
		return ""
	}
	p.asksOrder = true
	return dialect.Name(rowNumber)
}

func (p *Pass) bindRow(r *row) {
	oneOf(p, r.at("agg"), r.def.Agg, model.Aggs)
	if r.def.Sort != nil {
		oneOf(p, r.at("nulls"), r.def.Sort.Nulls, []string{"first", "last"})
	}
	switch {
	case r.def.Numbering() != nil:
		p.bindSequence(r)
	case p.def.Aggregate:
		p.bindSummarizedRow(r)
	default:
		p.bindInputRow(r, p.valueOf(r, p.rowScope(r, p.earlier)))
		p.publish(r)
	}
}

// bindInputRow cleans and converts a value of the input row, and lets later rows read it.
func (p *Pass) bindInputRow(r *row, v bind.Value) {
	if v.Expands {
		v = p.pin(p.before, r.name+" items", v)
	}
	v = p.clean(p.before, r, v)
	v, check := p.convert(p.before, r, v, p.typeOf(r, v.Type))
	r.input, r.origins = &v, p.originsOf(v)
	column := &bind.Column{Name: r.name, Type: v.Type, SQL: v.SQL}
	if isColumn(v) {
		p.before.depth[column], p.origins[column], p.sameAs[column] = p.before.depth[v.Reads[0]], r.origins, v.Reads[0]
	} else {
		r.held = p.hold(p.before, p.names.add("result."+r.name), v)
		r.held.check, column = check, r.held.column
		column.Name = r.name
	}
	p.earlier.Add(column)
}

// inputSQL is a row's value for an input row.
func (p *Pass) inputSQL(b *builder, r *row) string {
	switch {
	case r.held == nil:
		return r.input.SQL
	case p.used[r.held.column]:
		return r.held.column.SQL
	}
	return p.heldSQL(b, r.held)
}

// publish makes a row a column of the result.
func (p *Pass) publish(r *row) *bind.Column {
	if r.inner == "" {
		r.inner = p.resultNames.add(r.name)
	}
	column := &bind.Column{Name: r.name, Type: r.dtype, SQL: dialect.Name(r.inner)}
	p.result.Add(column)
	p.origins[column] = r.origins
	return column
}

var (
	numberText  = regexp.MustCompile(`^-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,10})?$`)
	booleanText = regexp.MustCompile(`^(true|false)$`)
)

// valueOf binds the first of a row's constant, expression and source.
func (p *Pass) valueOf(r *row, scope *bind.Scope) bind.Value {
	switch {
	case r.def.Constant != "":
		text, _ := p.expand(r.def.Constant, r.at("constant"))
		if r.def.DType == "" && r.def.IsVariable() && (numberText.MatchString(text) || booleanText.MatchString(text)) {
			v, problems := scope.Bind(text)
			return p.accept(r.at("constant"), v, problems)
		}
		return bind.TextValue(p.dialect, text)
	case r.def.Expression != "":
		v, problems := scope.Bind(r.def.Expression)
		return p.accept(r.at("expression"), v, problems)
	case r.source == nil && r.def.Source == "":
		p.fail(r.at("source"), model.NoValue, "%s has no value. Give it a source, an expression or a constant", r.name)
	case r.source == nil:
		r.source = p.sourceColumn(r)
	}
	if r.source == nil {
		return p.unknown()
	}
	p.used[r.source] = true
	return bind.ColumnValue(r.source)
}

// sourceColumn finds a row's source. One that is missing is a warning until the step runs.
func (p *Pass) sourceColumn(r *row) *bind.Column {
	table, name := p.locate(p.tables, r.def.Source, r.at("source"))
	column := table.Find(name)
	if column != nil || table.Open {
		return column
	}
	problem := missingColumn(table, name)
	if p.compiler.mode != Check {
		problem.Severity = model.Error
	} else if p.listsColumns(table) {
		// It is reported as stale, or as missing from the list.
		return nil
	}
	p.report(r.at("source"), problem)
	return nil
}

func (p *Pass) listsColumns(table *bind.Table) bool {
	for _, j := range p.joins {
		if j.table == table {
			return len(j.def.SourceColumns) > 0
		}
	}
	return len(p.def.SourceColumns) > 0 && p.def.Kind != model.Union && p.def.Kind != model.Procedure
}

// typeOf settles a row's type, given that of its value.
func (p *Pass) typeOf(r *row, natural model.Type) model.Type {
	r.natural, r.dtype = natural, natural
	written := r.def.Constant != "" || r.def.Expression != ""
	fromSQL := p.def.Kind == model.SQL && r.listed > 0 && len(r.def.Clean) == 0 && !p.summarizes(r)
	if declared, ok := p.declaredType(r); ok {
		r.dtype = declared
	} else if (written || fromSQL) && !r.ownType && !r.def.IsVariable() && r.def.DType == "" {
		r.dtype = model.Of(model.Text)
		p.warnUntyped(r, natural)
	}
	return r.dtype
}

// declaredType returns the row's dtype, and reports one that is wrong.
func (p *Pass) declaredType(r *row) (model.Type, bool) {
	if r.fixedType != nil {
		return *r.fixedType, true
	}
	if r.def.DType == "" {
		return model.Type{}, false
	}
	dtype, err := model.ParseType(r.def.DType)
	// A type of the database's own is named only to let the column pass through.
	if passes := r.source != nil && (r.source.Type.String() == r.def.DType); err != nil && !passes {
		p.fail(r.at("dtype"), model.Invalid, "%v", err)
	}
	return dtype, err == nil
}

func (p *Pass) warnUntyped(r *row, natural model.Type) {
	switch constant := r.def.Constant; {
	case numberText.MatchString(constant) && strings.Contains(constant, "."):
		natural = model.Of(model.Numeric)
	case numberText.MatchString(constant):
		natural = model.Of(model.Bigint)
	case booleanText.MatchString(constant):
		natural = model.Of(model.Boolean)
	}
	if !natural.Is(model.Text, model.Unknown) {
		p.warn(r.at("dtype"), model.UntypedExpression, "%s has no dtype, so it is written as text. Set dtype: %s to keep its type", r.name, natural)
	}
}

// exact makes the engine's column type carry the declared scale, where an expression's does not.
func (p *Pass) exact(sql string, dtype model.Type, computed bool) string {
	if !computed || !p.dialect.LooseScale || !dtype.Is(model.Numeric) || dtype.Precision == 0 ||
		strings.HasPrefix(sql, "CAST(") && strings.HasSuffix(sql, " AS "+p.dialect.TypeName(dtype)+")") {
		return sql
	}
	return p.dialect.Cast(sql, dtype)
}

// buildMapped computes the rows of a step that does not summarize.
func (p *Pass) buildMapped(b *builder, from relation) relation {
	s := selection{relation: p.buildLayers(b, p.before, "computed", from, p.inputPassage())}
	var columns []string
	for _, r := range p.rows {
		if r.input != nil && r.inner != "" {
			s.items, columns = append(s.items, as(p.exact(p.inputSQL(b, r), r.dtype, r.held != nil), r.inner)), append(columns, r.inner)
		}
	}
	for _, key := range p.carriedKeys {
		s.items, columns = append(s.items, as(key.value.SQL, key.name)), append(columns, key.name)
	}
	if s.numbered {
		s.items, columns = append(s.items, s.number()), append(columns, rowNumber)
	} else if len(s.items) == 0 {
		s.items = []string{"1 AS weft_one"}
	}
	return b.add(p.label("mapped"), s, columns...)
}
