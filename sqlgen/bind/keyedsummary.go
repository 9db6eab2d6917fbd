package bind

import (
	"slices"

	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// summaryByKey writes a select of one summary so that it is computed once for each key, however many rows seek that key.
func (b *binder) summaryByKey(q *query, r reading, items []typed.Expr) (typed.Expr, bool) {
	clauses := len(q.groupBy) + len(q.having) + len(q.orderBy) + len(q.limit) + len(q.offset)
	if r.keyed == nil || clauses > 0 || len(items) != 1 || items[0].Traits&(spansRows|typed.Subquery) != typed.Summary || q.readsOutside(items[0]) {
		return typed.Expr{}, false
	}
	s, t := r.keyed, items[0].Type
	var keys, ofKey, seeks []typed.Expr
	for i, key := range s.equal {
		seeks = append(seeks, b.Comparing(typed.Comparison{Operator: "=", Left: key, Right: s.sought[i]}))
		if !slices.ContainsFunc(keys, sameAs(key)) {
			keys = append(keys, key)
			ofKey = append(ofKey, b.Fill("($1 = weft_keys.$1)", typed.Boolean, key))
		}
	}
	valueName, value := b.lookupColumn("weft_summary", t)
	foundName, found := b.lookupColumn("weft_found", typed.Boolean)
	summary := b.writeSelect(q, reading{from: r.from, where: ofKey}, items, t)
	distinct := b.Fill("(SELECT DISTINCT $1 FROM $2) AS weft_keys", typed.Unknown, b.Join("", ", ", "", typed.Unknown, keys...), r.from[0])
	columns := []sqltree.Item{sqltree.All, sqltree.As(summary.Node(), valueName), sqltree.As(sqltree.Raw("true"), foundName)}
	summaries := b.lookup(distinct, columns, nil, b.searchBy(keys))
	summaries.Over = s.lookup
	ofNone := b.writeSelect(q, reading{from: r.from, where: []typed.Expr{typed.Bool(false)}}, items, t)
	x := b.Paste("(SELECT CASE WHEN $1 THEN $2 ELSE $3 END FROM (SELECT) AS weft_one LEFT JOIN $4 ON $5)", t, nil,
		found, value, ofNone, b.lookupTable(summaries), b.And(seeks...))
	x.Traits = ofNone.Traits
	return x, true
}
