package bind

import (
	"fmt"
	"slices"
	"strings"

	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/catalog"
	"weft/sqlgen/internal/typed"
)

// query is a select, as far as it is bound.
type query struct {
	outer *query
	readCounts
	// tables are those that it reads, and forced those that select_from names.
	tables, forced []*Table
	// rowTraits are those of the values that it takes from the step's row.
	rowTraits, traits typed.Traits

	names                         []string
	items, where, groupBy, having []typed.Expr
	orderBy                       []typed.SortKey
	distinct, tests               bool
	limit, offset                 string
	// strayReads is true when it reads the step's row outside where, and outside a value made of summaries.
	strayReads bool
	// joins is true where the engine can make a join of it, and needs no lookup.
	joins bool
	// asksOrder is true where a summary or window depends on the order in which its rows are read.
	asksOrder bool
	risks     queryRisks
}

// readCounts counts the reads of a subquery's own tables and of the step's row.
type readCounts struct{ ownReads, rowReads int }

func (q *query) counts() readCounts {
	if q == nil {
		return readCounts{}
	}
	return q.readCounts
}

func (q *query) use(table *Table) {
	q.ownReads++
	if !slices.Contains(q.tables, table) {
		q.tables = append(q.tables, table)
	}
}

// askOrder is the InputOrder of a select, whose rows have no numbers.
func (q *query) askOrder() string {
	q.asksOrder = true
	return ""
}

// labelled returns the item of a name.
func (q *query) labelled(name string) (typed.Expr, bool) {
	if q == nil || !slices.Contains(q.names, name) {
		return typed.Expr{}, false
	}
	return q.items[slices.Index(q.names, name)], true
}

var selectMethods = []string{
	"where", "filter", "select_from", "group_by", "having", "order_by", "limit", "offset", "distinct",
	"scalar_subquery", "as_scalar", "subquery", "alias", "label", "exists", "correlate", "correlate_except",
}

// selectChain returns select(…) or exists(…) and the methods of a query after it, or nil.
func selectChain(n *node) []invocation {
	var chain []invocation
	for {
		c, isCall := invocationOf(n)
		chain = append(chain, c)
		switch {
		case isCall && c.form == catalog.Bare && c.is("select", "exists"):
			slices.Reverse(chain)
			return chain
		case !isCall || c.form != catalog.Method || !c.is(selectMethods...):
			return nil
		}
		n = c.receiver
	}
}

func isSelect(n *node) bool { return selectChain(n) != nil }

// bindQuery binds a select that stands inside outer, which may be nil.
func (b *binder) bindQuery(n *node, outer *query) *query {
	chain := selectChain(n)
	q := &query{outer: outer}
	for chain[0].is("exists") && len(chain[0].args) == 1 && isSelect(chain[0].args[0]) {
		chain = append(selectChain(chain[0].args[0]), chain[1:]...)
		q.tests = true
	}
	q.tests = q.tests || chain[0].is("exists")
	b.within(place{query: q, summarized: b.summarized}, func() {
		// Its tables must be known before any subquery inside it can be correlated with them.
		b.findTables(q, chain)
		for _, c := range chain {
			if b.allowKeywords(c, "name") {
				before := q.rowReads
				b.clause(q, c)
				b.takeClauseRisks(q, c)
				summarized := c.is("select") && !slices.ContainsFunc(q.items, func(x typed.Expr) bool { return !x.Has(typed.Summary) })
				q.strayReads = q.strayReads || q.rowReads > before && !c.is("where", "filter") && !summarized
			}
		}
	})
	if len(q.items) == 0 && !q.tests {
		b.report(chain[0].node.Span, model.WrongType, "select needs a value, as in select(fx.c.rate)")
		q.add("", typed.Unsure())
	}
	return q
}

// findTables lists the declared tables that a select names outside its own subqueries.
func (b *binder) findTables(q *query, chain []invocation) {
	visit := func(n *node) bool {
		if n.Kind == exprparse.Name {
			if table := b.findTable(n.Text); table != nil && table.Relation != "" {
				q.use(table)
			}
		}
		return !isSelect(n)
	}
	for _, c := range chain {
		for _, arg := range c.args {
			if !c.is("correlate", "correlate_except") {
				arg.Walk(visit)
			}
		}
	}
}

func (q *query) add(name string, x typed.Expr) {
	q.names = append(q.names, name)
	q.items = append(q.items, x)
}

func (b *binder) clause(q *query, c invocation) {
	const misplaced = "in this part of a select. Test a summary in having(…)"
	b.noSummary = ""
	b.noWindow = misplaced
	b.noExpansion = misplaced
	switch c.name {
	case "select", "exists":
		q.tests = q.tests || c.is("exists")
		b.noWindow = ""
		b.noExpansion = ""
		for _, item := range listed(c.args...) {
			b.selectItem(q, item)
		}
	case "where", "filter":
		b.noSummary = misplaced
		b.filterQuery(q, c.args)
	case "having":
		for _, condition := range c.args {
			q.having = append(q.having, b.condition(condition))
		}
	case "group_by":
		b.noSummary = misplaced
		for _, key := range listed(c.args...) {
			q.groupBy = append(q.groupBy, b.key(key))
		}
	case "order_by":
		b.noWindow = ""
		q.orderBy = append(q.orderBy, b.sortKeys(c.args...)...)
	case "select_from":
		for _, arg := range c.args {
			if table := b.table(arg); table != nil && table.Relation != "" {
				q.use(table)
				q.forced = append(q.forced, table)
			} else if table != nil {
				b.report(arg.Span, model.WrongType, "in a subquery the step's own table means the current row. To read all its rows, declare it again under tables")
			}
		}
	case "distinct":
		q.distinct = true
		if len(c.args) > 0 {
			b.misused(c, "select(x).distinct()")
		}
	case "limit":
		q.limit = b.rowCount(c)
	case "offset":
		q.offset = b.rowCount(c)
	}
}

func (b *binder) rowCount(c invocation) string {
	if len(c.args) == 1 {
		if count, _ := b.constantInt(c.args[0], c.name); count >= 0 {
			return fmt.Sprintf(" %s %d", strings.ToUpper(c.name), count)
		}
	}
	b.misused(c, c.name+"(1)")
	return ""
}

func (b *binder) selectItem(q *query, n *node) {
	if table := b.findTable(n.Text); n.Kind == exprparse.Name && table != nil && table.Relation != "" {
		for _, column := range table.Columns() {
			q.add(column.Name, b.column(table, column))
		}
		if table.Open {
			q.add("", typed.Unsure())
		}
		return
	}
	name := ""
	c, _ := invocationOf(n)
	switch reference, isReference := n.AsReference(); {
	case isStar(n):
		q.add("", typed.Int(1))
		return
	case c.is("distinct") && c.operand() != nil:
		q.distinct = true
		b.selectItem(q, c.operand())
		return
	case isReference:
		name = reference.Column.Text
	case c.is("label") && len(c.args) == 1:
		name = c.args[0].Text
	case c.form == catalog.Func:
		name = c.name
	}
	q.add(name, b.expanded(n, b.value))
}

// from returns the tables that a select reads itself. As in SQLAlchemy, one that an outer select
// reads is correlated, unless that would leave none.
func (q *query) from() []*Table {
	own := slices.DeleteFunc(slices.Clone(q.tables), func(table *Table) bool {
		for outer := q.outer; outer != nil; outer = outer.outer {
			if slices.Contains(outer.tables, table) && !slices.Contains(q.forced, table) {
				return true
			}
		}
		return false
	})
	if len(own) == 0 {
		return q.tables
	}
	return own
}

// selectSQL writes a select, in parentheses, with items in place of its own.
func (b *binder) selectSQL(q *query, items []typed.Expr, result model.Type) typed.Expr {
	for _, x := range slices.Concat(q.items, q.where, q.groupBy, q.having) {
		q.traits |= x.Traits
	}
	for _, key := range q.orderBy {
		q.traits |= key.Value.Traits
	}
	for _, table := range q.from() {
		if slices.Contains(b.scope.Declared, table) {
			b.found.Tables = append(b.found.Tables, table)
		}
	}
	r := b.readingOf(q)
	if summary, isByKey := b.summaryByKey(q, r, items); isByKey {
		return summary
	}
	return b.writeSelect(q, r, items, result)
}

func (b *binder) writeSelect(q *query, r reading, items []typed.Expr, result model.Type) typed.Expr {
	keyword, groupBy := "(SELECT ", q.groupBy
	if q.distinct && len(q.orderBy) > 0 && len(groupBy) == 0 && q.traits&(typed.Summary|typed.Window|typed.Expands) == 0 {
		// DISTINCT would refuse an order that differs from its items by a collation.
		groupBy = q.items
	} else if q.distinct {
		keyword += "DISTINCT "
	}
	held := slices.Concat(items, r.from, r.where, groupBy, q.having, typed.SortValues(r.orderBy))
	parts := []string{b.Join(keyword, ", ", "", result, items...).SQL}
	if len(r.from) > 0 {
		parts = append(parts, b.Join("FROM ", ", ", "", result, r.from...).SQL)
	}
	if len(r.where) > 0 {
		parts = append(parts, "WHERE "+b.And(r.where...).SQL)
	}
	parts = append(parts, b.GroupBy("GROUP BY", groupBy))
	if len(q.having) > 0 {
		parts = append(parts, "HAVING "+b.And(q.having...).SQL)
	}
	parts = slices.DeleteFunc(append(parts, b.OrderBy(r.orderBy)), func(part string) bool { return part == "" })
	traits := typed.Subquery | q.rowTraits | q.traits&(typed.Vague|typed.Volatile|typed.OfRow)
	if slices.ContainsFunc(q.from(), (*Table).isLateral) {
		traits |= typed.OfRow
	}
	return typed.Expr{SQL: strings.Join(parts, " ") + q.offset + q.limit + ")", Type: result, Traits: traits}.Holding(held...)
}

// subquery binds a select as a value, or as the test whether it has a row.
func (b *binder) subquery(n *node) typed.Expr {
	q := b.bindQuery(n, b.query)
	b.riskOfQuery(n, q, !q.tests && len(q.items) == 1)
	if !q.tests {
		return b.scalar(n, q)
	}
	if refused, failed := b.makeJoinable(n, q, false); failed {
		return refused
	}
	if len(q.items) == 0 {
		q.add("", typed.Int(1))
	}
	q.joins = b.isFilter(n) && q.risks.isEmpty() && q.isPlain() && q.offset == ""
	return b.checked(n, b.Fill("(EXISTS $1)", typed.Boolean, b.selectSQL(q, q.items, typed.Boolean)))
}

// isFilter reports whether a test, or its opposite, is a whole condition of a WHERE.
func (b *binder) isFilter(n *node) bool {
	return slices.ContainsFunc(b.filters, func(filter *node) bool {
		return filter == n || (filter.Text == "~" || filter.Text == "not") && slices.Contains(filter.Args, n)
	})
}

// scalar is the one value of a select.
func (b *binder) scalar(n *node, q *query) typed.Expr {
	if first, rewritten := b.makeJoinable(n, q, true); rewritten {
		return first
	}
	item := b.Typed(b.onlyItem(n, q))
	return b.checked(n, b.selectSQL(q, []typed.Expr{item}, item.Type), item)
}

func (b *binder) onlyItem(n *node, q *query) typed.Expr {
	if len(q.items) != 1 || q.tests {
		return b.report(n.Span, model.WrongType, "a subquery here gives one value for each of its rows. Select one column")
	}
	return q.items[0]
}

// inSubquery tests whether x is in a select. isFilter is true where that is a whole condition of a WHERE.
func (b *binder) inSubquery(n *node, x typed.Expr, set *node, isFilter bool) typed.Expr {
	q := b.bindQuery(set, b.query)
	b.riskOfQuery(set, q, false)
	if refused, failed := b.makeJoinable(set, q, false); failed {
		return refused
	}
	item := b.onlyItem(set, q)
	pair := b.Comparables(x, item)
	q.joins = isFilter && q.risks.isEmpty() && !q.isCorrelated()
	if test, isSearched := b.searchedIn(q, pair[0], pair[1]); isSearched {
		return b.checked(n, test, x, item)
	}
	return b.checked(n, b.Fill("($1 IN $2)", typed.Boolean, pair[0], b.selectSQL(q, pair[1:], item.Type)), x, item)
}

// derivedTable binds select(…).subquery() as a table. The same text is the same table.
func (b *binder) derivedTable(n *node) *Table {
	if !isSelect(n) {
		b.report(n.Span, model.WrongType, "this is not a table. Write a table's name, or select(…).subquery()")
		return nil
	}
	key := n.String()
	if table := b.derived[key]; table != nil {
		return table
	}
	q := b.bindQuery(n, nil)
	b.riskOfQuery(n, q, false)
	if b.derived == nil {
		b.derived = map[string]*Table{}
	}
	alias := fmt.Sprintf("weft_subquery%d", len(b.derived)+1)
	table := &Table{Names: []string{"a subquery()"}, Label: "the subquery"}
	names := make([]string, len(q.items))
	items := make([]typed.Expr, len(q.items))
	for i, item := range q.items {
		names[i] = fmt.Sprintf("%s.%d", alias, i+1)
		items[i] = b.Typed(item)
		table.Add(&Column{Name: q.names[i], Type: item.Type, SQL: b.Dialect.Name(names[i])})
	}
	rows := b.checked(n, b.selectSQL(q, items, typed.Unknown), items...)
	table.Open = rows.Has(typed.Vague)
	table.Relation = fmt.Sprintf("%s AS %s(%s)", rows.SQL, alias, b.Dialect.NameList(names))
	if q.rowReads > 0 {
		table.Relation = "LATERAL " + table.Relation
	}
	table.rows = new(typed.Expr{SQL: table.Relation, Traits: rows.Traits}.Holding(rows))
	b.derived[key] = table
	return table
}
