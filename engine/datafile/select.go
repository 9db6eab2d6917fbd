package datafile

import (
	"runtime"
	"slices"

	"weft/engine/datafile/internal/infer"
	"weft/engine/feed"
	"weft/model"
	"weft/sqlgen/sqltree"
)

// readThrough has a table give its rows through a reader of the scan's files, for as long as the table is in use.
func (s *scan) readThrough(table *Table) {
	table.reader = &reader{scan: s, lost: map[int]*infer.Tally{}}
	table.token = feed.Offer(table.reader)
	runtime.AddCleanup(table, feed.Withdraw, table.token)
	table.Unverified = s.trusts()
	table.Partial = s.partial && !table.Unverified
	for i, c := range s.columns {
		table.fields = append(table.fields, field{stored: feed.ColumnName(i), storedType: infer.StoredType(c.reading.Type)})
	}
}

// fromColumns is what to select some stored fields, or a reader's counters, from.
func (t *Table) fromColumns(columns ...int) sqltree.Function {
	if t.reader == nil || t.isKept {
		return t.from
	}
	if len(columns) == 0 {
		columns = []int{t.reader.counter(partCounter)}
	}
	return sqltree.Function{feed.Call(feed.Function, t.token, slices.Compact(slices.Sorted(slices.Values(columns))))}
}

// Select returns a query of the picked columns in file order. number, unless empty, names a further column that rises in that order.
func (t *Table) Select(picks []Pick, number string) sqltree.Select {
	if t.reader == nil {
		return t.selectTraced(t.trace(picks), picks, number)
	}
	var columns []int
	counter := func(which int) string {
		columns = append(columns, t.reader.counter(which))
		return feed.ColumnName(t.reader.counter(which))
	}
	traced := tracing{origins: t.origins, part: "1"}
	for _, pick := range picks {
		switch {
		case pick.Origin == "":
			columns = append(columns, pick.Index)
		case pick.Origin == model.OriginRowNumber:
			traced.row = counter(rowInPart)
		case len(t.origins) > 1:
			traced.part = counter(partCounter)
		}
	}
	if number != "" {
		traced.number = counter(rowCounter)
	}
	traced.from = t.fromColumns(columns...)
	return t.selectTraced(traced, picks, number)
}

// PlainSelect is Select as a person could run it, without weft. It is false where DuckDB cannot read the files as they stand.
func (t *Table) PlainSelect(picks []Pick, number string) (query sqltree.Select, ok bool) {
	if t.reader == nil {
		return t.Select(picks, number), true
	}
	if t.reader.partial || !t.reader.regular() {
		return query, false
	}
	plain := *t
	t.reader.readInPlace(&plain)
	if plain.convertToSaved() != nil {
		return query, false
	}
	return plain.Select(picks, number), true
}

func (t *Table) selectTraced(traced tracing, picks []Pick, number string) sqltree.Select {
	query := sqltree.Select{From: traced.from, Layout: sqltree.Tall}
	for _, pick := range picks {
		if pick.Origin != "" {
			query.Items = append(query.Items, sqltree.As(traced.value(pick.Origin), pick.As))
		} else {
			query.Items = append(query.Items, sqltree.As(sqltree.Raw(t.fields[pick.Index].sql), pick.As))
		}
	}
	if number != "" {
		query.Items = append(query.Items, sqltree.As(traced.numbering(), number))
	}
	if len(query.Items) == 0 {
		query.Items = []sqltree.Item{{Value: sqltree.Raw("1 AS present")}}
	}
	return query
}
