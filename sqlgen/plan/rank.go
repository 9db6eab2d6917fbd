package plan

import (
	"cmp"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// rank keeps the top or bottom rows of each group.
type rank struct {
	label  string
	by     sqltree.Order
	groups []sqltree.Expr
	count  int64
	// place and index name the columns that it adds. index may be empty.
	place, index string
}

func bindRank(m *mapper) *stage {
	def := m.def.Rank
	if def == nil {
		return nil
	}
	at := m.at(model.KeyRank)
	count := cmp.Or(def.Top, def.Bottom)
	if def.Column == "" || count == nil || *count < 1 || def.Top != nil && def.Bottom != nil {
		m.fail(at, model.Invalid, "rank needs a column, and either top or bottom with a number of rows from 1")
		return nil
	}
	by := m.column(m.result, def.Column, at)
	r := &rank{
		label: m.label.of("ranked"),
		by:    sortKey{dtype: by.Type, descending: def.Top != nil}.term(m.dialect, by.Expr()),
		count: *count,
		place: m.resultNames.add("weft_place"),
	}
	for _, name := range def.GroupBy {
		group := m.column(m.result, name, at)
		r.groups = append(r.groups, equatable(m.dialect, group.Expr(), group.Type))
	}
	bound := &stage{orderNeed: orderNeed{needs: numberedOrder}, dropsRows: true, build: r.build}
	if def.Index != "" {
		index := bindRankIndex(m, def.Index, by)
		r.index = index.inner
		bound.adds = []*targetColumn{index}
	}
	return bound
}

func bindRankIndex(m *mapper, name string, by bind.Value) *targetColumn {
	at := m.at(model.KeyRank)
	if indexOfColumn(m.mapping.columns, name) >= 0 {
		m.fail(at, model.DuplicateTarget, "the rank's index and a target column are both named %s. Rename one of them", name)
	}
	m.checkNameLength(m.dialect, at, name)
	index := &targetColumn{name: name, dtype: model.Of(model.Bigint), origins: m.usage.originsOf(by)}
	m.publish(index)
	return index
}

func (r *rank) build(w *writer, rows sorted) sorted {
	d := w.dialect
	by := []sqltree.Order{r.by}
	items := []sqltree.Item{sqltree.As(d.RowNumber(r.groups, slices.Concat(by, rows.order(d))), r.place)}
	if r.index != "" {
		items = append(items, sqltree.As(d.Window("rank()", r.groups, by), r.index))
		rows.names = append(rows.names, r.index)
	}
	rows.relation = w.extend(r.label, rows.relation, items...).only(sqltree.Format("%s <= %d", d.Column(r.place), r.count))
	return rows
}
