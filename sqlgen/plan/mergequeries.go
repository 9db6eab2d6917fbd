package plan

import (
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// wanted is the part of a table of SortQuery that the strategy did not itself reject.
func (m *Merge) wanted(table string) relation {
	asked := sqltree.Format("%s BETWEEN 0 AND 2", m.dialect.Column(m.asked))
	return relation{from: sqltree.Table{SQL: table}, where: append(m.testKeys("%s IS NOT NULL"), asked)}
}

// withAction is the part of a table of SortQuery that has one action.
func (m *Merge) withAction(table string, action int) relation {
	all := relation{from: sqltree.Table{SQL: table}, numbered: true}
	return all.only(sqltree.Format("%s = %d", m.dialect.Column(m.Action), action))
}

// RepeatQuery gives a key that two rows have, as text, if there is one, and the number of rows whose keys repeat.
func (m *Merge) RepeatQuery(table string) string {
	d := m.dialect
	own := m.wanted(table).selecting()
	var shown []bind.Value
	var keys []sqltree.Expr
	for n, value := range m.keyValues() {
		column := m.columns[m.keys[n]]
		own.Items = append(own.Items, sqltree.As(m.comparedKeys()[n], keyColumn(n)))
		own.Where = append(own.Where, sqltree.Format("%s IS NOT NULL", value))
		shown = append(shown, namedValue(d, column.Name, column.Type))
		keys = append(keys, equatable(d, d.Column(keyColumn(n)), column.Type))
	}
	own.Items = append(own.Items, sqltree.As(keyText(d, shown), "shown"), sqltree.As(d.Column(rowNumber), "place"))
	rows := sqltree.Union{own}
	if m.target.SQL != "" {
		// None of the target's rows is added, but the keys take on its collations.
		none := m.targetKeys(m.target.SQL)
		none.Items = append(none.Items, sqltree.As(sqltree.Raw("''"), "shown"), sqltree.As(sqltree.Raw("0"), "place"))
		none.Where = []sqltree.Expr{sqltree.Raw("false")}
		rows = sqltree.Union{none, own}
	}
	total := d.CastValue(d.Window("sum(count(*))", nil, nil), model.Of(model.Bigint))
	return d.SQL(sqltree.Select{
		Items:   []sqltree.Item{{Value: sqltree.Format("min(%s)", d.Column("shown"))}, {Value: total}},
		From:    sqltree.Subquery{Body: rows, Alias: "keys"},
		GroupBy: sqltree.GroupBy(keys...),
		Having:  []sqltree.Expr{sqltree.Format("%s > 1", rowCount)},
		OrderBy: []sqltree.Order{{Value: sqltree.Format("min(%s)", d.Column("place"))}},
		Slice:   sqltree.First(1),
	})
}

// CountQuery gives each action with its number of rows.
func (m *Merge) CountQuery(table string) string {
	items := append(m.dialect.Items(m.Action), sqltree.Item{Value: rowCount})
	return m.dialect.SQL(sqltree.Select{Items: items, From: sqltree.Table{SQL: table}, GroupBy: sqltree.GroupBy(firstItem)})
}

// ChangesQuery gives the rows in the target's names and types, with their actions.
func (m *Merge) ChangesQuery(table string) string {
	items := append(m.Items(), m.dialect.Items(m.Action)...)
	carriedOut := sqltree.Format("%s < %d", m.dialect.Column(m.Action), Rejected)
	return m.dialect.SQL(sqltree.Select{Items: items, From: sqltree.Table{SQL: table}, Where: []sqltree.Expr{carriedOut}})
}

// InsertsQuery gives the rows of a target that does not exist yet.
func (m *Merge) InsertsQuery(table string) string {
	return m.dialect.SQL(m.withAction(table, Inserted).selecting(m.Items()...))
}

// Rejects returns the rejected rows, each with its reason.
func (m *Merge) Rejects(table string) Rows {
	label := m.pass.label
	build := func(w *writer, _ order) sorted {
		return sorted{
			relation: w.extend(label.of("rejected"), m.withAction(table, Rejected)),
			names:    append(model.ColumnNames(m.columns), m.reason),
		}
	}
	return Rows{Columns: withReasonColumn(m.columns), dialect: m.dialect, label: label.of("rejects"), ordered: true, build: build}
}
