package bind

import (
	"slices"

	"weft/model"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// searchedIn writes x IN (select) as tests for a row, which an index can answer. The engine
// answers IN from a hash table only while that fits in its memory, and otherwise reads the set for each row.
func (b *binder) searchedIn(q *query, x, item typed.Expr) (typed.Expr, bool) {
	// A subquery cannot read a computed key of the step's groups.
	mayBeGrouped := b.scope.Summaries && !b.summarized && !x.IsName || b.query != nil && b.noSummary == "" && !x.IsName
	if !b.looksUp() || mayBeGrouped || x.Has(spansRows) || item.Type.Kind == model.Other || item.Has(typed.Vague) {
		return x, false
	}
	const outcome = "CASE WHEN EXISTS $1 THEN true WHEN EXISTS $2 OR $4 IS NULL AND EXISTS $3 THEN NULL ELSE false END"
	var among func(conditions ...typed.Expr) typed.Expr
	switch {
	case !q.isCorrelated() && !q.joins:
		item, among = b.members(q, b.asCompared(item, x))
	case q.isCorrelated() && q.isPlain() && q.limit+q.offset == "" && !holdsColumn(x, q.from()...):
		among = func(conditions ...typed.Expr) typed.Expr {
			some := query{outer: q.outer, tables: q.tables, forced: q.forced, rowTraits: q.rowTraits, where: slices.Concat(q.where, conditions)}
			return b.selectSQL(&some, []typed.Expr{typed.Int(1)}, typed.Boolean)
		}
	default:
		return x, false
	}
	return b.Share(x, func(x typed.Expr) typed.Expr {
		sought := x
		sought.Traits |= typed.OfRow
		match := among(b.Comparing(typed.Comparison{Operator: "=", Left: item, Right: sought}))
		return b.Paste(outcome, typed.Boolean, nil, match, among(b.IsMissing(item)), among(), x)
	}), true
}

// members makes a lookup of a select's one item. It returns its column, and a function that selects its rows.
func (b *binder) members(q *query, item typed.Expr) (typed.Expr, func(conditions ...typed.Expr) typed.Expr) {
	_, member := b.lookupColumn("weft_member", item.Type)
	rows := b.selectSQL(q, []typed.Expr{item}, item.Type)
	source := b.Paste("$1 AS weft_set($2)", typed.Unknown, nil, rows, member)
	set := b.lookup(source, []sqltree.Item{sqltree.All}, nil, b.searchBy([]typed.Expr{member}))
	return member, func(conditions ...typed.Expr) typed.Expr {
		some := b.Paste("(SELECT FROM $1 WHERE $2)", typed.Boolean, nil, b.lookupTable(set), b.And(conditions...))
		some.Traits = rows.Traits
		return some
	}
}
