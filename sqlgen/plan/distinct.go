package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
)

// distinct keeps the first row for each value of its keys.
type distinct struct {
	label string
	keys  []bind.Value
	// wholeRow is true when the output columns are the key, and a plain DISTINCT can compare them.
	wholeRow bool
	choice   string
}

func bindDistinct(m *mapper) *stage {
	if !m.def.Distinct {
		return nil
	}
	d := &distinct{label: m.label.of("distinct"), choice: m.resultNames.add("weft_choice")}
	sourceKeys := append(m.tickedSourceColumns(), m.source.distinctKeys...)
	d.keys = append(bindSourceKeys(m, sourceKeys), tickedTargetColumns(m)...)
	bound := &stage{orderNeed: orderNeed{shuffles: true}, dropsRows: true, build: d.build}
	switch {
	case len(d.keys) > 0:
		bound.needs = numberedOrder
	case len(sourceKeys) == 0:
		d.compareWholeRows(m)
	default:
		// The summary has applied all the keys.
		bound.build = func(_ *writer, rows sorted) sorted { return rows }
	}
	return bound
}

// tickedSourceColumns returns the source columns that carry distinct: true.
func (b *binder) tickedSourceColumns() []*bind.Column {
	var ticked []*bind.Column
	for _, table := range b.source.tables {
		for _, saved := range table.saved {
			switch column := table.Find(saved.Source); {
			case !saved.Distinct:
			case column != nil:
				ticked = append(ticked, column)
			case b.def.Distinct && !table.Open:
				b.failAtRun(b.at(model.KeyDistinct), model.MissingSourceColumn, "%s", missingColumn(table.Table, saved.Source).Message)
			}
		}
	}
	return ticked
}

// bindSourceKeys has the mapping pass source columns along, and returns them as result columns.
// A summary cannot, so it thins its input rows by them instead.
func bindSourceKeys(m *mapper, columns []*bind.Column) (keys []bind.Value) {
	summary := m.mapping.summary
	if summary != nil {
		summary.choice = m.names.add("weft_choice")
	}
	for _, column := range columns {
		v := m.usage.read(column)
		if summary != nil {
			summary.distinctKeys = append(summary.distinctKeys, equatable(m.dialect, v.Expr(), v.Type))
			continue
		}
		name := m.resultNames.add(column.Name + " key")
		m.mapping.passedKeys = append(m.mapping.passedKeys, passedKey{name: name, value: v})
		keys = append(keys, namedValue(m.dialect, name, v.Type))
	}
	return keys
}

func tickedTargetColumns(m *mapper) (keys []bind.Value) {
	for _, c := range m.mapping.columns {
		switch {
		case !c.def.Distinct || c.isSequence():
		case c.inner == "":
			m.fail(c.at(model.KeyDistinct), model.Invalid,
				"%s belongs to the input row, so it is gone when distinct compares the groups. Give it an agg", c.name)
		default:
			keys = append(keys, namedValue(m.dialect, c.inner, c.dtype))
		}
	}
	return keys
}

func (d *distinct) compareWholeRows(m *mapper) {
	for _, c := range m.mapping.written() {
		if !c.isSequence() {
			d.keys = append(d.keys, namedValue(m.dialect, c.inner, c.dtype))
		}
	}
	hasJSON := slices.ContainsFunc(d.keys, func(v bind.Value) bool { return v.Type.Is(model.JSON) })
	d.wholeRow = !hasJSON && !hasSubtotals(m.def)
}

func (d *distinct) build(w *writer, rows sorted) sorted {
	if d.wholeRow && !rows.numbered && len(rows.names) == len(d.keys) {
		unique := rows.selecting(w.dialect.Items(rows.names...)...)
		unique.Distinct = true
		rows.relation = w.add(d.label, unique, false)
		return rows
	}
	rows.relation = w.firstOfEach(d.label, rows.relation, equatables(w.dialect, d.keys), rows.order(w.dialect), d.choice)
	return rows
}
