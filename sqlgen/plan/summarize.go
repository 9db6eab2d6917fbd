package plan

import (
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// maxInlineSQL bounds a summary that is repeated inside another row's expression.
const maxInlineSQL = 1 << 16

// summarizing is the part of a mapping that groups rows.
type summarizing struct {
	// grouped is `result` for an expression that is computed from finished groups.
	grouped *bind.Table
	// ofGroup marks the columns of grouped that exist only once the rows are grouped.
	ofGroup map[*bind.Column]bool
	// afterOnly marks the columns of earlier that cannot be repeated inside the grouping SELECT.
	afterOnly map[*bind.Column]bool
	// sameAs maps a result column to the column that it merely renames.
	sameAs map[*bind.Column]*bind.Column
	// settled marks the columns that have one value for each group.
	settled map[*bind.Column]bool
	// aggregates are the items of the grouping SELECT.
	aggregates []aggregate
	// turns is true when first and last follow the step's sort.
	turns bool
}

// aggregate is an item of the grouping SELECT: a value, or where that is nil the row's input value.
type aggregate struct {
	row   *row
	name  string
	value *bind.Value
}

func (p *Pass) startSummarizing() {
	p.ofGroup, p.afterOnly, p.sameAs = map[*bind.Column]bool{}, map[*bind.Column]bool{}, map[*bind.Column]*bind.Column{}
	p.settled = map[*bind.Column]bool{}
	if !oneOf(p, p.at("aggregation_type"), p.def.AggregationType, slices.Concat(model.Aggs, model.Subtotals)) {
		p.def.AggregationType = ""
	}
}

// summarizes reports whether a row's agg turns many values into one.
func (p *Pass) summarizes(r *row) bool {
	agg := p.def.AggOf(r.def)
	return r.def.Constant == "" && agg != model.Group && agg != model.DontGroup && slices.Contains(model.Aggs, agg)
}

func (p *Pass) bindSummarizedRow(r *row) {
	agg := p.def.AggOf(r.def)
	if agg == model.CountNull && r.def.Constant == "" {
		p.bindSummary(r, agg, bind.TextValue(p.dialect, ""))
		return
	}
	if p.bindFromGroups(r) {
		return
	}
	scope := p.rowScope(r, p.earlier)
	if r.def.Constant == "" && r.def.Expression != "" {
		if v, _ := scope.Bind(r.def.Expression); v.Window && (v.Summary || agg == model.DontGroup) {
			// A window over groups cannot break its ties by input row.
			scope.InputOrder = nil
		}
	}
	v := p.valueOf(r, scope)
	if i := slices.IndexFunc(v.Reads, func(c *bind.Column) bool { return p.afterOnly[c] }); i >= 0 {
		p.fail(r.at("expression"), model.WrongType, "result.%s is computed from finished groups, so it cannot be mixed with the table's columns. "+
			"Put the part that reads the table in a row of its own", v.Reads[i].Name)
	}
	switch {
	case v.Summary && r.def.Agg != "" && p.summarizes(r):
		p.fail(r.at("agg"), model.WrongType, "%s is already a summary, so it cannot take %s as well. Set its agg to dont_group", r.name, agg)
		p.bindGroupValue(r, p.unknown())
	case v.Summary, agg == model.DontGroup, v.Constant && r.def.Constant != "" && agg != "":
		p.bindGroupValue(r, v)
	case p.summarizes(r):
		p.bindSummary(r, agg, v)
	default:
		p.bindInputRow(r, v)
		if r.group = agg == model.Group; !r.group {
			p.grouped.Add(p.earlier.Columns()[len(p.earlier.Columns())-1])
			return
		}
		byName := p.dialect.SubtotalsByName && p.subtotals()
		if r.held != nil && (r.input.Window || r.input.Subquery || r.held.check != nil || byName) {
			p.pinned(r.held)
		}
		p.publishInputRow(r)
	}
}

// publishInputRow selects a value that is the same for all rows of a group.
func (p *Pass) publishInputRow(r *row) {
	p.grouped.Add(p.publish(r))
	p.aggregates = append(p.aggregates, aggregate{row: r, name: r.inner})
}

// bindFromGroups binds an expression that reads only the results of earlier summaries, if the row has one.
func (p *Pass) bindFromGroups(r *row) bool {
	if r.def.Constant != "" || r.def.Expression == "" || len(p.ofGroup) == 0 || r.def.Agg != "" && p.summarizes(r) {
		return false
	}
	scope := p.rowScope(r, p.grouped)
	scope.InputOrder = nil
	v, problems := scope.Bind(r.def.Expression)
	readsInput := slices.ContainsFunc(v.Reads, func(c *bind.Column) bool { return p.result.Find(c.Name) != c })
	if v.Summary || readsInput || model.HasErrors(problems) || !slices.ContainsFunc(v.Reads, func(c *bind.Column) bool { return p.ofGroup[c] }) {
		return false
	}
	scope = p.rowScope(r, p.earlier)
	scope.InputOrder = nil
	inline, inlineProblems := scope.Bind(r.def.Expression)
	usable := !model.HasErrors(inlineProblems) && !slices.ContainsFunc(inline.Reads, func(c *bind.Column) bool { return p.afterOnly[c] })
	p.finishGroupRow(r, p.clean(p.after, r, p.accept(r.at("expression"), v, problems)))
	if inline, _, inlineProblems = scope.Clean(inline, r.def.Clean); model.HasErrors(inlineProblems) {
		usable = false
	}
	p.offerInline(r, inline, usable)
	return true
}

// bindSummary applies a row's agg to a value of the input row.
func (p *Pass) bindSummary(r *row, agg model.Agg, v bind.Value) {
	if v.Window || v.Expands || v.Subquery {
		v = p.pin(p.before, r.name+" input", v)
	}
	if agg != model.CountNull {
		v = p.clean(p.before, r, v)
	}
	counts := agg == model.Count || agg == model.CountNull || agg == model.CountDistinct
	if dtype, err := model.ParseType(r.def.DType); err == nil && v.Type.Is(model.Text) && !counts {
		if dtype.IsNumber() && !dtype.Is(model.Float) {
			// Only the result is rounded to the dtype.
			dtype = model.Of(model.Numeric)
		}
		converted, check := p.convert(p.before, r, v, dtype)
		v = p.pinChecked(p.before, r.name+" input", converted, check)
	}
	if r.def.Sort != nil && agg != model.CountNull {
		v = p.pin(p.before, r.name+" input", v)
		r.input = new(v)
	}
	orderBy := ""
	if agg == model.First || agg == model.Last {
		orderBy = p.turnOrder()
	}
	summary, err := p.scope().Summarize(agg, v, orderBy)
	if err != nil {
		fix := ""
		if v.Type.Is(model.Text) && !strings.Contains(err.Error(), "dtype") {
			fix = ". Set its dtype to numeric"
		}
		p.fail(r.at("agg"), model.WrongType, "%s%s", strings.TrimSuffix(err.Error(), "."), fix)
		summary = p.unknown()
	}
	p.finishAggregate(r, summary, nil)
}

func (p *Pass) subtotals() bool { return slices.Contains(model.Subtotals, p.def.AggregationType) }

// turnOrder is the order of a group's rows for first and last.
func (p *Pass) turnOrder() string {
	p.turns = p.turns || slices.ContainsFunc(p.rows, func(r *row) bool {
		return r.def.Sort != nil && (p.subtotals() || p.def.AggOf(r.def) != model.Group)
	})
	if order := p.inputOrder(); !p.turns {
		return order
	}
	return dialect.Name(turnNumber)
}

// bindGroupValue takes a value that the grouping SELECT computes as it is written.
func (p *Pass) bindGroupValue(r *row, v bind.Value) { p.finishAggregate(r, v, r.def.Clean) }

func (p *Pass) finishAggregate(r *row, v bind.Value, cleaners []model.Cleaner) {
	scope := p.scope()
	cleaned, _, problems := scope.Clean(v, cleaners)
	v = p.accept(r.at("clean"), cleaned, problems)
	r.origins = p.originsOf(v)
	converted, lossy, err := scope.Convert(v, p.typeOf(r, v.Type))
	if err == nil && !lossy {
		p.ofGroup[p.publishGrouped(r)] = true
		p.aggregates = append(p.aggregates, aggregate{row: r, name: r.inner, value: &converted})
	} else {
		name := p.resultNames.add(r.name + " before")
		raw := &bind.Column{Name: name, Type: v.Type, SQL: dialect.Name(name)}
		p.aggregates, p.origins[raw] = append(p.aggregates, aggregate{row: r, name: name, value: &v}), r.origins
		p.finishGroupRow(r, bind.ColumnValue(raw))
	}
	p.offerInline(r, v, true)
}

func (p *Pass) publishGrouped(r *row) *bind.Column {
	column := p.publish(r)
	p.grouped.Add(column)
	return column
}

// finishGroupRow converts a value that is computed from finished groups.
func (p *Pass) finishGroupRow(r *row, v bind.Value) {
	r.inner, r.origins = p.resultNames.add(r.name), p.originsOf(v)
	v, check := p.convert(p.after, r, v, p.typeOf(r, v.Type))
	v.SQL = p.exact(v.SQL, v.Type, true)
	h := p.hold(p.after, r.inner, v)
	h.check, p.used[h.column] = check, true
	column := p.publishGrouped(r)
	p.ofGroup[column], p.after.depth[column] = true, p.after.depth[h.column]
}

// offerInline lets later rows mix this one with summaries of their own, by repeating its SQL.
func (p *Pass) offerInline(r *row, v bind.Value, usable bool) {
	column := &bind.Column{Name: r.name, Type: r.dtype, SQL: p.dialect.Cast("NULL", r.dtype), Summary: !v.Constant}
	if converted, _, err := p.scope().Convert(v, r.dtype); err == nil && usable && len(converted.SQL) < maxInlineSQL {
		column.SQL, column.Window = converted.SQL, v.Window
	} else {
		p.afterOnly[column] = true
	}
	p.earlier.Add(column)
	p.origins[column], p.settled[column] = r.origins, true
}

// finishSummarizing checks that nothing reads an input row once the rows are grouped.
func (p *Pass) finishSummarizing() {
	if !p.def.Aggregate {
		return
	}
	var groups []*row
	for _, r := range p.rows {
		if r.group {
			groups = append(groups, r)
			if r.held != nil {
				p.settled[r.held.column] = true
			} else {
				p.settled[p.original(r.input.Reads[0])] = true
			}
		}
	}
	for _, item := range p.aggregates {
		if item.value == nil {
			continue
		}
		if column := p.ungrouped(*item.value, groups); column != nil {
			p.current = item.row
			p.fail(item.row.at("expression"), model.WrongType, "%s is neither grouped nor summarized, so a group has no one value for it. "+
				"Group by it, put it inside a summary such as func.max(), or give the row another agg", column.Name)
			p.current = nil
		}
	}
	for _, r := range p.rows {
		// A variable of the input row outlives the grouping if it is made of grouped columns alone.
		if r.inner == "" && r.input != nil && !r.input.Window && (r.held == nil || !p.used[r.held.column]) && p.ungrouped(*r.input, nil) == nil {
			p.publishInputRow(r)
		}
	}
}

func (p *Pass) original(column *bind.Column) *bind.Column {
	for p.sameAs[column] != nil {
		column = p.sameAs[column]
	}
	return column
}

// ungrouped returns a column that the value reads outside any summary although it varies within a group.
func (p *Pass) ungrouped(v bind.Value, groups []*row) *bind.Column {
	for _, column := range v.Loose {
		repeatsGroup := slices.ContainsFunc(groups, func(g *row) bool {
			return g.held != nil && !p.used[g.held.column] && slices.Contains(g.input.Reads, column) && strings.Contains(v.SQL, g.input.SQL)
		})
		if !p.settled[p.original(column)] && !repeatsGroup && column.Type.Kind != model.Unknown {
			return column
		}
	}
	return nil
}

// buildSummarized groups the input rows.
func (p *Pass) buildSummarized(b *builder, from relation) relation {
	if len(p.inputKeys) > 0 {
		from = p.firstOfEach(b, "distinct input", from, p.inputKeys, orderList(p.dialect, "", nil, from.numbered), p.inputChoice)
	}
	from = p.buildLayers(b, p.before, "computed", from, p.inputPassage())
	if p.turns {
		var terms []string
		for _, r := range sortedRows(p.rows) {
			if r.input != nil && !r.input.Constant {
				terms = append(terms, newSortKey("", r.input.Type, *r.def.Sort).term(p.dialect, p.inputSQL(b, r)))
			}
		}
		from = b.extend(p.label("in turn"), from, as(numberBy(nil, append(terms, orderList(p.dialect, "", nil, from.numbered)...)), turnNumber))
	}
	s := selection{relation: from}
	var keys, columns []string
	for _, item := range p.aggregates {
		var sql string
		if item.value != nil {
			sql = p.exact(item.value.SQL, item.value.Type, true)
		} else if sql = p.inputSQL(b, item.row); item.row.group && !item.row.input.Constant {
			key := equatable(p.dialect, sql, item.row.dtype)
			if item.row.total != "" {
				s.items, columns = append(s.items, as("GROUPING("+key+")", item.row.total)), append(columns, item.row.total)
			}
			if keys = append(keys, key); key != sql {
				sql = p.dialect.Cast(key, item.row.dtype)
			}
			sql = p.exact(sql, item.row.dtype, item.row.held != nil)
		}
		s.items, columns = append(s.items, as(sql, item.name)), append(columns, item.name)
	}
	s.numbered, s.tail = false, []string{"GROUP BY " + grouping(p.def.AggregationType, keys)}
	return p.buildLayers(b, p.after, "finished", b.add(p.label("summarized"), s, columns...), p.groupPassage(columns))
}

func grouping(kind model.Agg, keys []string) string {
	seen := map[string]bool{}
	keys = slices.DeleteFunc(keys, func(key string) bool {
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
	switch {
	case len(keys) == 0:
		return "()"
	case kind == model.Rollup, kind == model.Cube:
		return strings.ToUpper(string(kind)) + " (" + strings.Join(keys, ", ") + ")"
	case kind == model.Sets:
		return "GROUPING SETS ((" + strings.Join(keys, "), (") + "))"
	}
	return strings.Join(keys, ", ")
}
