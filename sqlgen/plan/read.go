package plan

import "weft/sqlgen/sqltree"

// readColumns is read without the values that are computed from the table's own rows.
func (in *input) readColumns(w *writer, want order, number string) relation {
	if want == keptOrder && !w.dialect.KeepsScanOrder {
		want = numberedOrder
	}
	switch {
	case in.rows != nil:
		return in.readFromRows(w, want, number)
	case in.source == nil:
		return w.unreadable(in.shown)
	case in.isScanned() && want == numberedOrder:
		return w.scan(in.label, Input{Source: in.source, Picks: in.picks(), Number: number, Tests: w.testsOf(in)})
	case in.isScanned():
		return w.scan(in.label, Input{Source: in.source, Picks: in.picks(), Tests: w.testsOf(in)})
	}
	return in.readFromTable(w, want, number)
}

func (in *input) picks() []Pick {
	var picks []Pick
	for i, column := range in.table.Columns()[:len(in.fields)] {
		if in.usage.used[column] {
			picks = append(picks, Pick{Index: i, As: in.inner[i]})
		}
	}
	for _, origin := range in.own.origins {
		picks = append(picks, origin.Pick)
	}
	return picks
}

func (in *input) readFromTable(w *writer, want order, number string) relation {
	table := relation{from: sqltree.Table{SQL: in.source.Table}}
	asItStands := in.alone && want != numberedOrder
	for i, field := range in.fields {
		asItStands = asItStands && field.Name == in.inner[i]
	}
	var items []sqltree.Item
	for _, pick := range in.picks() {
		field := in.fields[pick.Index]
		items = append(items, sqltree.As(w.dialect.Read(field), pick.As))
		asItStands = asItStands && field.Reading == ""
	}
	if asItStands {
		return table
	}
	return in.selectPicked(w, table, items, want, number)
}

func (in *input) readFromRows(w *writer, want order, number string) relation {
	from := in.buildRows(w, want)
	var items []sqltree.Item
	for _, pick := range in.picks() {
		items = append(items, sqltree.As(w.dialect.Column(from.names[pick.Index]), pick.As))
	}
	return in.selectPicked(w, from.relation, items, want, number)
}

func (in *input) selectPicked(w *writer, from relation, items []sqltree.Item, want order, number string) relation {
	switch {
	case from.numbered:
		items = append(items, sqltree.As(w.dialect.Column(rowNumber), number))
	case want == numberedOrder:
		items = append(items, sqltree.As(w.dialect.RowNumber(nil, nil), number))
		from.numbered = true
	case len(items) == 0:
		items = append(items, sqltree.As(sqltree.Raw("1"), number+" none"))
	}
	return w.choose(in.label, from, items...)
}

// buildRows builds the rows that the input stands for. An earlier step appears only once in a statement.
func (in *input) buildRows(w *writer, want order) sorted {
	if !in.rows.ordered {
		want = anyOrder
	}
	if in.step == nil {
		return in.rows.settled(w, want)
	}
	if want == keptOrder && in.step.readers > 1 {
		// A CTE that is read twice need not keep its scan order.
		want = numberedOrder
	}
	key := builtStep{ref: in.ref, ordered: want != anyOrder}
	built, known := w.steps[key]
	if !known {
		w.depth++
		built = in.rows.settled(w, want)
		w.depth--
		w.steps[key] = built
	}
	return built
}
