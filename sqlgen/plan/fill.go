package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
)

// fill applies fill_down or fill_up. It works on one table's own rows, before a filter or a join can take away
// the row that has the value.
func (m *mapper) fill(l *layers, c *targetColumn, v bind.Value, cleaner model.Cleaner) bind.Value {
	name := model.Fold(cleaner.Name)
	place := c.at(model.KeyClean)
	switch {
	case len(cleaner.Args) > 0:
		m.fail(place, model.Invalid, "the cleaner %s takes no arguments", name)
		return v
	case l != m.mapping.before:
		m.fail(place, model.Invalid, "%s works on the rows before they are summarized. Fill the groups in a later step", name)
		return v
	case v.Constant || v.Type.Is(model.Unknown):
		return v
	}
	v = l.pin(c.name+" unfilled", v)
	in, needed := m.ownerOf(v)
	if in == nil {
		m.fail(place, model.Invalid, "%s works on one table's own rows, so its value cannot come from several tables, "+
			"a window or split rows. Put it first, or fill in a later step", name)
		return v
	}
	order, part, ok := m.fillOrder(in, name, place)
	if !ok {
		return v
	}
	if name == model.FillUp {
		for i, key := range order {
			order[i] = bind.OrderKey{Value: key.Value, Descending: !key.Descending, NullsFirst: !key.NullsFirst}
		}
	}
	own := m.ownLayers(in)
	l.moveTo(own, needed)
	scope := m.scope()
	scope.Pin = func(position bind.Value) bind.Value { return own.pin(c.name+" position", position) }
	filled, _ := scope.Fill(v, part, order)
	for _, column := range filled.Reads {
		m.usage.read(column)
	}
	result := own.pin(c.name+" filled", filled)
	result.Reads[0].Doubts = v.Doubts()
	m.usage.origins[result.Reads[0]] = m.usage.originsOf(v)
	return result
}

// ownerOf returns the one table whose own row is enough to compute a value, or nil, and the held values on the way.
func (m *mapper) ownerOf(v bind.Value) (owner *input, needed []*held) {
	pending := slices.Clone(v.Reads)
	seen := columnSet{}
	for i := 0; i < len(pending); i++ {
		column := pending[i]
		if seen[column] {
			continue
		}
		seen[column] = true
		h := m.mapping.before.holding(column)
		in := m.source.inputWith(column)
		switch {
		case m.sameAs[column] != nil:
			pending = append(pending, m.sameAs[column])
		case h != nil && !h.value.Window && !h.value.Expands && !h.value.Subquery:
			needed = append(needed, h)
			pending = append(pending, h.value.Reads...)
		case in == nil || owner != nil && owner != in:
			return nil, nil
		default:
			owner = in
		}
	}
	return owner, needed
}

// fillOrder returns the order of a table's rows from the top, and what tells its files apart if it has several.
func (m *mapper) fillOrder(in *input, cleaner string, place model.Place) (order []bind.OrderKey, part *bind.Value, ok bool) {
	if in.open {
		return nil, nil, false
	}
	if !in.hasOwnOrder() {
		if order = m.sortOrder(in); len(order) == 0 {
			m.fail(place, model.Invalid, "%s needs an order, and the rows of %s have none. "+
				"Sort by a column of it that tells the rows apart, here or in an earlier step", cleaner, in.shown)
		}
		return order, nil, len(order) > 0
	}
	if in.isStack() {
		number, known := m.partOf(in, place)
		if !known {
			return nil, nil, false
		}
		part = &number
	}
	return []bind.OrderKey{{Value: m.positionIn(in)}}, part, true
}

// sortOrder returns the step's sort as an order of one table's rows, or nothing if it is not one.
func (m *mapper) sortOrder(in *input) (order []bind.OrderKey) {
	var listed []*targetColumn
	for _, def := range m.def.TargetColumns {
		listed = append(listed, &targetColumn{def: def})
	}
	for _, c := range sortedColumns(listed) {
		// These sort the result, and say nothing of the order in which to fill.
		if summarizes(m.def, c) || slices.ContainsFunc(c.def.Clean, model.Cleaner.Fills) {
			continue
		}
		v, ok := m.valueWithin(in, c.def)
		if !ok {
			return nil
		}
		key := newSortKey("", v.Type, *c.def.Sort)
		if key.ignoreCase {
			v, _ = m.scope().Clean(v, []model.Cleaner{{Name: "lower"}})
		}
		order = append(order, bind.OrderKey{Value: v, Descending: key.descending, NullsFirst: key.nullsFirst})
	}
	return order
}

// valueWithin binds a row's value again, from one table alone. The row itself reports its problems and losses.
func (m *mapper) valueWithin(in *input, def model.TargetColumn) (v bind.Value, ok bool) {
	scope := m.scope(in.table)
	var problems []model.Problem
	if m.def.ReadsSource(def) {
		_, name := model.SplitSource(m.def.Inputs(), def.Source)
		column := findWritten(in.table, name, def.Source)
		if column == nil {
			return v, false
		}
		v = bind.ColumnValue(column)
	} else if v, problems = scope.Bind(def.Expression); model.HasErrors(problems) {
		return v, false
	}
	v, problems = scope.Clean(v, def.Clean)
	if dtype, err := model.ParseType(def.DType); err == nil {
		v, _, _ = scope.Convert(v, dtype)
	}
	return v, len(problems) == 0 && !v.Constant
}
