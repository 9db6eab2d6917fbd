package bind

import (
	"weft/sqlgen/internal/form"
	"weft/sqlgen/internal/typed"
)

// makeJoinable serves an engine that runs a correlated subquery only if it can turn it into a join.
// It may simplify q. Where q cannot stand as it is, it returns the value that takes its place, or refuses it.
func (b *binder) makeJoinable(n *node, q *query, scalar bool) (x typed.Expr, replaced bool) {
	if q.rowReads == 0 || b.errors > 0 || b.Dialect.Supports(form.CorrelatedAnywhere) {
		return x, false
	}
	var traits typed.Traits
	for _, item := range q.items {
		traits |= item.Traits
	}
	plain := traits&(typed.Summary|typed.Window) == 0 && len(q.groupBy)+len(q.having) == 0
	if q.tests && q.offset == "" && q.limit != " LIMIT 0" {
		q.limit = ""
	}
	if !scalar && q.offset+q.limit == "" {
		q.distinct = false
		q.orderBy = nil
	}
	refuse := func(what string) (typed.Expr, bool) {
		return b.checked(n, b.Unsupported("a subquery that "+what)), true
	}
	switch {
	case q.strayReads:
		return refuse("reads the step's row outside where(…)")
	case scalar && plain && len(q.items) == 1 && q.limit == " LIMIT 1" && q.offset == "":
		return b.firstRow(n, q), true
	case q.distinct, q.offset+q.limit != "", traits&typed.Window != 0:
		return refuse("reads the step's row and has distinct, a window, an offset or a limit other than 1")
	}
	return x, false
}

// firstRow writes a subquery with limit(1) as a summary.
func (b *binder) firstRow(n *node, q *query) typed.Expr {
	item := b.Typed(q.items[0])
	order := b.OrderBy(q.orderBy)
	if order != "" {
		order = " " + order
	}
	first := b.Fill("element_at(array_agg($1$2), 1)", item.Type, item, typed.Raw(order).Holding(typed.SortValues(q.orderBy)...))
	q.distinct = false
	q.orderBy = nil
	q.limit = ""
	return b.checked(n, b.selectSQL(q, []typed.Expr{first}, item.Type), item)
}
