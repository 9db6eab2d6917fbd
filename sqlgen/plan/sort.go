package plan

import (
	"cmp"
	"slices"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// bindSort only settles the keys. They stay with the rows until some SELECT needs them in order.
func bindSort(m *mapper) *stage {
	var keys []sortKey
	for _, c := range sortedColumns(m.mapping.mapped()) {
		keys = append(keys, newSortKey(c.inner, c.dtype, *c.def.Sort))
	}
	isAsked := len(keys) > 0
	keys = append(keys, groupOrder(m)...)
	if len(keys) == 0 {
		return nil
	}
	return &stage{
		orderNeed:   orderNeed{shuffles: true},
		givesOrder:  true,
		sortsTables: isAsked,
		build: func(_ *writer, rows sorted) sorted {
			rows.keys = keys
			return rows
		},
	}
}

// groupOrder puts groups in the order of their keys, so that every run and engine gives the same file.
func groupOrder(m *mapper) (keys []sortKey) {
	for _, c := range m.mapping.columns {
		if c.group && hasSubtotals(m.def) && !c.input.Constant {
			// A subtotal follows the group whose key is NULL.
			c.total = m.resultNames.add(c.name + " is total")
			keys = append(keys, sortKey{name: c.total, dtype: model.Of(model.Integer)})
		}
		if c.group && (c.def.Sort == nil || c.def.Sort.CaseSensitive != nil) {
			keys = append(keys, sortKey{name: c.inner, dtype: c.dtype})
		}
	}
	return keys
}

// sortedColumns returns the columns that have a sort: those with an order first, then the others by position.
func sortedColumns(columns []*targetColumn) []*targetColumn {
	columns = columnsWhere(columns, func(c *targetColumn) bool { return c.def.Sort != nil })
	slices.SortStableFunc(columns, func(a, b *targetColumn) int {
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
	return columns
}

// sortKey orders rows by one column.
type sortKey struct {
	name                               string
	dtype                              model.Type
	descending, nullsFirst, ignoreCase bool
}

func newSortKey(name string, dtype model.Type, sort model.Sort) sortKey {
	return sortKey{
		name:       name,
		dtype:      dtype,
		descending: sort.Descending(),
		// NULL is the highest value unless the sort says otherwise.
		nullsFirst: sort.Nulls == "first" || sort.Nulls == "" && sort.Descending(),
		ignoreCase: sort.CaseSensitive != nil && !*sort.CaseSensitive && dtype.Is(model.Text),
	}
}

// term sorts a value as the key says.
func (k sortKey) term(d *dialect.Dialect, value sqltree.Expr) sqltree.Order {
	sql := value.SQL
	if k.ignoreCase {
		sql = d.Lower(sql)
	}
	term := sqltree.Order{Value: value.Within(d.Comparable(sql, k.dtype)), Descending: k.descending, Nulls: sqltree.NullsLast}
	if k.nullsFirst {
		term.Nulls = sqltree.NullsFirst
	}
	return term
}
