package plan

import (
	"slices"

	"weft/sqlgen/dialect"
	"weft/sqlgen/fit"
	"weft/sqlgen/sqltree"
)

// FewRows is the most rows for which it pays to ask a table for just their keys.
const FewRows = 10_000

// Narrowing returns what to select from in place of a table, of which only those rows matter whose columns equal those of a query's row.
// The query's values are printed. With more than FewRows, it does not have them all.
type Narrowing func(table string, columns []string, values Query) string

// nearRows spares a small write the reading of a large table.
type nearRows struct {
	dialect *dialect.Dialect
	target  Target
	fit     fit.Fit
	build   func(w *writer) relation
}

// of returns at least the rows of a table in which some of its columns equal some of the target's, as the step writes those.
func (n nearRows) of(table string, its, written []string) string {
	var columns []string
	var items []sqltree.Item
	for k, name := range written {
		if i, field := slices.Index(n.fit.Names, name), n.target.field(name); i >= 0 && !field.FromText {
			columns = append(columns, its[k])
			items = append(items, sqltree.Item{Value: n.dialect.PrintValue(sqltree.Raw(n.fit.IfFits(i, n.fit.Values[i])), field.Type)})
		}
	}
	if n.target.Narrow == nil || len(columns) == 0 {
		return table
	}
	w := newWriter(n.dialect, Options{})
	values := n.build(w).selecting(items...)
	values.Slice = sqltree.First(FewRows + 1)
	return n.target.Narrow(table, columns, w.query(values))
}
