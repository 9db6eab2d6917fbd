package plan

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/sqltree"
)

// Screen tests the rows in a scratch table of SortQuery against the target's rules.
func (m *Merge) Screen(table string) *Screen {
	d := m.dialect
	action := d.Column(m.Action)
	var kept []string
	rules := targetRules{
		Screen:   &Screen{},
		dialect:  d,
		target:   m.target,
		fit:      m.Fit,
		wanted:   []sqltree.Expr{sqltree.Format("%s <> %d", action, Rejected)},
		stored:   []sqltree.Expr{sqltree.Format("%s IN (%d, %d)", action, Inserted, Updated)},
		inserted: []sqltree.Expr{sqltree.Format("%s = %d", action, Inserted)},
		identity: m.Keys(),
		near:     m.near(),
		staying: func(w *writer, among string, columns []string) sqltree.Select {
			return m.untouched(w, table, among, columns)
		},
		old: func(column string) sqltree.Expr {
			if !slices.Contains(kept, column) {
				kept = append(kept, column)
			}
			return d.Column(oldColumn(slices.Index(kept, column)))
		},
	}
	rules.addAll()
	build := func(w *writer, _ order) sorted {
		return sorted{relation: m.withOldValues(w, table, kept), names: model.ColumnNames(m.columns)}
	}
	rules.rows = Rows{Columns: m.columns, dialect: d, label: m.pass.label.of("tested"), ordered: true, build: build}
	return rules.Screen
}

// oldColumn names value n, from 0, that is taken from the target's own row.
func oldColumn(n int) string { return fmt.Sprintf("weft_old%d", n+1) }

// oldRows selects the target's keys as keyColumns, and some of its other columns as oldColumns.
func (m *Merge) oldRows(w *writer, among string, columns []string) relation {
	old := m.targetKeys(among)
	for n, column := range columns {
		old.Items = append(old.Items, sqltree.As(m.dialect.Column(column), oldColumn(n)))
	}
	return w.add(m.pass.label.of("old"), old, false)
}

// withOldValues builds the sorted rows, each with the values that the target has in some columns for its key.
func (m *Merge) withOldValues(w *writer, table string, columns []string) relation {
	d := m.dialect
	label := m.pass.label.of("sorted")
	rows := w.extend(label, relation{from: sqltree.Table{SQL: table}, numbered: true})
	if len(columns) == 0 {
		return rows
	}
	keys := make([]sqltree.Expr, len(m.keys))
	for n := range keys {
		keys[n] = d.Column(keyColumn(n))
	}
	// The keys need not be unique in the target.
	old := w.applyFilters(label, w.firstOfEach(label, m.oldRows(w, m.matched(), columns), keys, nil, turnNumber))
	items := []sqltree.Item{{Value: sqltree.Format("%s.*", rows.name)}}
	for n := range columns {
		items = append(items, d.Items(oldColumn(n))...)
	}
	rows.from = sqltree.Join{Left: rows.from, Kind: sqltree.LeftJoin, Right: old.from, On: sameKeys(d, m.comparedKeys(), old)}
	return w.choose(label, rows, items...)
}

// untouched selects some columns, as keyColumns, of those among some of the target's rows that are neither updated nor deleted.
func (m *Merge) untouched(w *writer, table, among string, columns []string) sqltree.Select {
	d := m.dialect
	changes := sqltree.Format("%s IN (%d, %d)", d.Column(m.Action), Updated, Deleted)
	touched := w.extend(m.pass.label.of("touched"), relation{from: sqltree.Table{SQL: table}}.only(changes))
	old := m.oldRows(w, among, columns)
	old = old.only(sqltree.Format("NOT %s", hasRow(touched, sameKeys(d, m.comparedKeys(), old))))
	values := make([]sqltree.Expr, len(columns))
	for n := range values {
		values[n] = d.Column(oldColumn(n))
	}
	return old.selecting(asKeys(compared(m.target.fields(columns), values))...)
}

// RejectQuery is SortQuery again, with the rows rejected that break some of a Screen's rules.
func (m *Merge) RejectQuery(screen *Screen, rules []int) Query {
	d := m.dialect
	w := newWriter(d, Options{})
	rows := withReasons(w, screen.rows.label, screen.rows.settled(w, numberedOrder), pickFrom(screen.Rules, rules))
	refusal := d.Column(reasonColumn)
	action := sqltree.Format("CASE WHEN %s IS NULL THEN %s ELSE %d END", refusal, d.Column(m.Action), Rejected)
	reason := sqltree.Format("coalesce(%s, %s)", d.Column(m.reason), refusal)
	items := d.Items(append(model.ColumnNames(m.columns), m.asked, rowNumber)...)
	return w.query(rows.slicing(d, true, append(items, sqltree.As(action, m.Action), sqltree.As(reason, m.reason))...))
}
