package plan

import (
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// stages is all that follows the mapping.
type stages struct {
	distinctness
	having    *bind.Value
	rank      *rank
	keys      []sortKey
	slice     slice
	sequences []*Sequence
	routes    []route
	strategy  *bind.Value
	// demanded is true when the step has a sort of its own.
	demanded bool
	// columns are the step's output, and inner their names in the result.
	columns []model.Column
	inner   []string
}

func (p *Pass) bindStages() {
	p.bindSort()
	p.bindDistinct()
	p.having = p.condition(p.resultScope(), p.def.Having, p.at("having"))
	for _, r := range p.outputs() {
		p.columns, p.inner = append(p.columns, model.Column{Name: r.name, Type: r.dtype}), append(p.inner, r.inner)
	}
	p.bindRank()
	p.bindSlice()
	// Only routes and the strategy come after the numbering, and can read it.
	for _, sequence := range p.sequences {
		p.publish(sequence.row)
	}
	p.bindRoutes()
}

func (p *Pass) resultScope() *bind.Scope { return p.scope(p.result) }

func (p *Pass) bindSort() {
	for _, r := range sortedRows(p.rows) {
		if r.inner != "" && r.def.Numbering() == nil {
			p.keys, p.demanded = append(p.keys, newSortKey(r.inner, r.dtype, *r.def.Sort)), true
		}
	}
	// Groups come in the order of their keys, so that every run and engine gives the same file.
	for _, r := range p.rows {
		if r.group && p.subtotals() && !r.input.Constant {
			// A subtotal follows the group whose key is NULL.
			r.total = p.resultNames.add(r.name + " is total")
			p.keys = append(p.keys, sortKey{name: r.total, dtype: model.Of(model.Integer)})
		}
		if r.group && (r.def.Sort == nil || r.def.Sort.CaseSensitive != nil) {
			p.keys = append(p.keys, sortKey{name: r.inner, dtype: r.dtype})
		}
	}
}

func (p *Pass) bindSlice() {
	p.slice = everyRow
	if !valueOr(p.def.UseTargetSlicer, true) {
		return
	}
	p.slice.offset = valueOr(p.def.LimitTargetStart, 0)
	if p.slice.offset < 0 {
		p.invalid("limit_target_start", "limit_target_start counts from 0, so it cannot be %d", p.slice.offset)
	}
	if end := p.def.LimitTargetEnd; end != nil {
		if p.slice.limit = *end - p.slice.offset; p.slice.limit < 0 {
			p.invalid("limit_target_end", "limit_target_end (%d) comes before limit_target_start (%d)", *end, p.slice.offset)
		}
	}
}

// dropsRows reports whether a stage after the mapping may discard rows.
func (p *Pass) dropsRows() bool {
	return p.def.Distinct || p.having != nil || p.rank != nil || p.slice != everyRow
}

func (p *Pass) isOrdered() bool { return len(p.keys) > 0 || p.reader.ordered && !p.def.Aggregate }

// inputWant is what the stages need of their input's order, given what is wanted of the result's.
func (p *Pass) inputWant(want order) order {
	if !p.reader.ordered {
		return anyOrder
	}
	if p.def.Aggregate {
		if p.asksOrder || len(p.inputKeys) > 0 {
			return numberedOrder
		}
		return anyOrder
	}
	if p.slice != everyRow || len(p.sequences) > 0 {
		want = max(want, keptOrder)
	}
	disturbed := p.reorders || p.def.Distinct || len(p.keys) > 0
	if p.asksOrder || p.rank != nil || len(p.resultKeys) > 0 || disturbed && want != anyOrder {
		return numberedOrder
	}
	return want
}

// carriedNames lists every column that the routes, the strategy or the output may read, sequences aside.
func (p *Pass) carriedNames() []string {
	var names []string
	for _, r := range p.rows {
		if r.inner != "" && r.def.Numbering() == nil {
			names = append(names, r.inner)
		}
	}
	if p.rank != nil && p.rank.index != "" {
		names = append(names, p.rank.index)
	}
	return names
}

// buildBody builds the stages up to the slice. Its names are carriedNames.
func (p *Pass) buildBody(b *builder, want order) sorted {
	if p.stored != "" && !b.options.View {
		return named{b.extend(p.label("stored"), relation{from: p.stored, numbered: true}), p.carriedNames()}.sorted()
	}
	from := p.filtered(b, p.inputWant(want))
	if p.def.Aggregate {
		from = p.buildSummarized(b, from)
	} else {
		from = p.buildMapped(b, from)
	}
	from = p.buildRank(b, p.buildDistinct(b, from).keep(p.having))
	return sorted{relation: from, names: p.carriedNames(), keys: p.keys, demanded: p.demanded, slice: p.slice}
}

// StoreQuery selects what a scratch table needs to stand in for the pass.
func (p *Pass) StoreQuery(trusting bool) (Query, error) {
	b := newBuilder(p.dialect, Options{Trusting: trusting})
	numbered := b.finish(p.label("rows"), p.buildBody(b, keptOrder), numberedOrder, true)
	last := selection{items: []string{"*"}, relation: numbered.relation}
	return b.query(b.with(len(b.ctes)) + last.sql(""))
}

// SetStored makes the pass read its rows from a scratch table of StoreQuery, or again from its source.
func (p *Pass) SetStored(table string) { p.stored = table }

// buildResult builds the numbered rows of a route, or of the whole step.
func (p *Pass) buildResult(b *builder, route string, want order) sorted {
	filter := p.routeCondition(route)
	if filter != nil && filter.Subquery && want == keptOrder {
		want = numberedOrder
	}
	s := p.buildBody(b, want)
	stored := p.stored != "" && !b.options.View
	if len(p.sequences) > 0 {
		if !stored {
			s = b.finish(p.label("rows"), s, numberedOrder, true).sorted()
		}
		s.relation = p.buildSequences(b, s.relation)
	}
	if filter != nil || p.strategy != nil {
		p.buildDeclared(b)
	}
	if filter != nil {
		if s.slice != everyRow {
			s = b.finish(p.label("rows"), s, max(want, keptOrder), false).sorted()
		}
		s.relation = s.keep(filter)
	}
	s.names, s.demanded = p.inner, p.demanded
	return s
}

// Rows returns the pass's rows, or those of one route.
func (p *Pass) Rows(route string) Rows {
	return Rows{
		Columns: p.columns, dialect: p.dialect, label: p.label("rows"), open: p.open, ordered: p.isOrdered() || len(p.sequences) > 0,
		build: func(b *builder, want order) sorted { return p.buildResult(b, route, want) },
	}
}

// Suspects returns the rows as the mapping gives them, and the positions of the columns that compute something.
func (p *Pass) Suspects() (Rows, []int) {
	rows := Rows{dialect: p.dialect}
	var names []string
	var computed []int
	for _, r := range p.rows {
		if r.inner != "" && r.def.Numbering() == nil {
			if r.held != nil || r.input == nil || p.summarizes(r) || r.source == nil {
				computed = append(computed, len(names))
			}
			rows.Columns, names = append(rows.Columns, model.Column{Name: r.name, Type: r.dtype}), append(names, r.inner)
		}
	}
	rows.build = func(b *builder, _ order) sorted {
		build := p.buildMapped
		if p.def.Aggregate {
			build = p.buildSummarized
		}
		return named{build(b, p.filtered(b, p.inputWant(anyOrder))), names}.sorted()
	}
	return rows, computed
}

// firstOfEach keeps the first row for each key. choice names the column that it adds.
func (p *Pass) firstOfEach(b *builder, label string, from relation, keys []bind.Value, orderBy []string, choice string) relation {
	return b.extend(p.label(label), from, as(numberBy(p.partition(keys), orderBy), choice)).only(dialect.Name(choice) + " = 1")
}

func (p *Pass) partition(keys []bind.Value) []string {
	list := make([]string, len(keys))
	for i, key := range keys {
		list[i] = equatable(p.dialect, key.SQL, key.Type)
	}
	return list
}
