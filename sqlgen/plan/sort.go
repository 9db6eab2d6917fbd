package plan

import (
	"cmp"
	"slices"

	"weft/model"
	"weft/sqlgen/dialect"
)

// sortKey orders rows by one column.
type sortKey struct {
	name                               string
	dtype                              model.Type
	descending, nullsFirst, ignoreCase bool
}

func newSortKey(name string, dtype model.Type, sort model.Sort) sortKey {
	return sortKey{
		name: name, dtype: dtype, descending: sort.Descending(),
		// NULL is the highest value unless the sort says otherwise.
		nullsFirst: sort.Nulls == "first" || sort.Nulls == "" && sort.Descending(),
		ignoreCase: sort.CaseSensitive != nil && !*sort.CaseSensitive && dtype.Is(model.Text),
	}
}

// term is the key's entry in an ORDER BY list, for a value given as SQL.
func (k sortKey) term(d *dialect.Dialect, sql string) string {
	if k.ignoreCase {
		sql = d.Lower(sql)
	}
	sql = d.Comparable(sql, k.dtype)
	if k.descending {
		sql += " DESC"
	}
	if k.nullsFirst {
		return sql + " NULLS FIRST"
	}
	return sql + " NULLS LAST"
}

// orderList orders by the keys and then, if the rows are numbered, by input order.
func orderList(d *dialect.Dialect, prefix string, keys []sortKey, numbered bool) []string {
	var list []string
	for _, key := range keys {
		list = append(list, key.term(d, prefix+dialect.Name(key.name)))
	}
	if numbered {
		list = append(list, prefix+dialect.Name(rowNumber))
	}
	return list
}

// sortedRows returns the rows that have a sort: those with an order first, then the others by position.
func sortedRows(rows []*row) []*row {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.def.Sort == nil })
	slices.SortStableFunc(rows, func(a, b *row) int {
		switch x, y := a.def.Sort.Order, b.def.Sort.Order; {
		case x != nil && y != nil:
			return cmp.Compare(*x, *y)
		case x != nil:
			return -1
		case y != nil:
			return 1
		}
		return 0
	})
	return rows
}

// equatable is the form of a value that every engine can group by.
func equatable(d *dialect.Dialect, sql string, dtype model.Type) string {
	if dtype.Is(model.JSON) {
		return d.Print(sql, dtype)
	}
	return sql
}
