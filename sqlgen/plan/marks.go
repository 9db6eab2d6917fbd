package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// mostMarkKeys bounds the columns that pair rows, since each is one more term of a sort and of a join.
const mostMarkKeys = 64

// Marks writes the queries that tell how some rows differ from those that were there before.
// Rows that share a key pair in their order.
type Marks struct {
	// Columns are the new rows', and Shared has the position of each that the old rows have too.
	Columns []model.Column
	Shared  []int

	pairing
	values []columnPair
	// beforeTurn and afterTurn name the columns that count the rows of one key.
	beforeTurn, afterTurn string
	// action, for a write by key, is what it does with a row. The old rows that none meets then stay.
	action *sqltree.Expr
}

// NewMarks pairs rows by the named columns, of those that both have.
func NewMarks(before, after Rows, keys []string) *Marks {
	return newMarks(before, after, after.Columns, keys)
}

func newMarks(before, after Rows, columns []model.Column, keys []string) *Marks {
	names := newNamer(after.dialect)
	m := &Marks{Columns: columns, pairing: newPairing(names, before, after)}
	m.beforeTurn = names.add("before turn")
	m.afterTurn = names.add("after turn")
	old := model.NewNames(model.ColumnNames(before.Columns))
	isKey := model.NewNames(keys)
	for i, column := range columns {
		at, found := old.Find(column.Name)
		if !found {
			continue
		}
		pair := m.pair(at, i)
		m.Shared = append(m.Shared, i)
		m.values = append(m.values, pair)
		if isKey.Taken(column.Name) && len(m.keys) < mostMarkKeys {
			m.keys = append(m.keys, pair)
		}
	}
	return m
}

// Marks sets a table of SortQuery against the rows of the target.
func (m *Merge) Marks(table string, target Rows) *Marks {
	columns := append(slices.Clip(m.columns), model.Column{Name: m.Action, Type: model.Of(model.Integer)})
	marks := newMarks(target, target.storedAs(table, columns, model.ColumnNames(columns)), m.columns, m.Keys())
	marks.action = new(marks.after.operand(len(m.columns)).value)
	marks.AsStored()
	return marks
}

// AsStored gives each new value the type of its old column, where the two have none in common, as a write to a table does.
func (m *Marks) AsStored() {
	scope := &bind.Scope{Dialect: m.dialect}
	for _, pairs := range [][]columnPair{m.keys, m.values} {
		for i, pair := range pairs {
			given := bind.Value{SQL: pair.after.value.SQL, Type: pair.after.dtype}
			_, hasCommonType := typed.Common(pair.before.dtype, given.Type)
			if stored, _, err := scope.Convert(given, pair.before.dtype); err == nil && !hasCommonType {
				pairs[i].after = operand{value: stored.Expr(), dtype: stored.Type}
			}
		}
	}
}

func (m *Marks) buildJoined(w *writer) relation {
	d := w.dialect
	side := func(label string, table *pairedSide, of func(columnPair) operand, turn string) relation {
		number := d.RowNumber(m.keyValues(of), []sqltree.Order{{Value: d.Column(table.number)}})
		return w.extend(label+" counted", table.read(w, label, true), sqltree.As(number, turn))
	}
	before := side("before", m.before, beforeOf, m.beforeTurn)
	after := side("after", m.after, afterOf, m.afterTurn)
	join := sqltree.Join{Left: after.from, Kind: sqltree.FullJoin, Right: before.from}
	turn := d.Column(m.afterTurn)
	if m.action != nil {
		join.Kind = sqltree.LeftJoin
		turn = sqltree.Raw("1")
	}
	join.On = allOf(append(m.sameKeys(), sqltree.Format("%s = %s", d.Column(m.beforeTurn), turn)))
	return relation{from: join}
}

// change is a joined row's model.RowChange.
func (m *Marks) change() sqltree.Expr {
	paired := sqltree.Format("WHEN %s THEN %d ELSE %d", anyDiffers(m.dialect, m.values), model.RowChanged, model.RowSame)
	if m.action == nil {
		return sqltree.Format("CASE WHEN %s THEN %d WHEN %s THEN %d %s END",
			m.lacks(m.before), model.RowAdded, m.lacks(m.after), model.RowGone, paired)
	}
	var cases []sqltree.Expr
	for _, verdict := range []struct {
		action int
		change model.RowChange
	}{{Inserted, model.RowAdded}, {Deleted, model.RowGone}, {Rejected, model.RowRejected}, {Unmatched, model.RowUnmatched}} {
		cases = append(cases, sqltree.Format("WHEN %s = %d THEN %d", *m.action, verdict.action, verdict.change))
	}
	return sqltree.Format("CASE %s %s END", sqltree.List(cases, " "), paired)
}

// CountQuery gives each model.RowChange with its number of rows.
func (m *Marks) CountQuery() Query {
	w := newWriter(m.dialect, Options{})
	changes := w.choose("marked", m.buildJoined(w), sqltree.As(m.change(), changeCarrier))
	last := changes.selecting(append(m.dialect.Items(changeCarrier), sqltree.Item{Value: rowCount})...)
	last.GroupBy = sqltree.GroupBy(firstItem)
	return w.query(last)
}

// PageQuery gives the first new rows as text, and after them the old rows that are gone. Limit 0 means all.
// Each starts with its model.RowChange and two JSON arrays that have an item for each of Shared:
// one that is null unless the cell differs, and the old values.
func (m *Marks) PageQuery(limit int, onlyChanges bool) Query {
	d := m.dialect
	w := newWriter(d, Options{})
	items := append(d.Items(m.after.number, m.before.number),
		sqltree.As(m.change(), changeCarrier),
		sqltree.As(changedPlaces(d, m.values, 1), placeCarrier),
		sqltree.As(printedSide(d, m.values, beforeOf), beforeCarrier))
	page := w.choose("marked", m.buildJoined(w), append(items, d.Items(m.after.columns[:len(m.Columns)]...)...)...)
	// Or the engine would carry both sides' columns through the sort, which may be more than one row can have.
	w.ctes[len(w.ctes)-1].Stored = d.CopiesValues
	if onlyChanges {
		page = page.only(sqltree.Format("%s <> %d", d.Column(changeCarrier), model.RowSame))
	}
	last := page.selecting(
		sqltree.Item{Value: d.Column(changeCarrier)},
		sqltree.Item{Value: d.PrintValue(d.Column(placeCarrier), typed.ArrayOf(model.Of(model.Integer)))},
		sqltree.Item{Value: d.PrintValue(d.Column(beforeCarrier), typed.ArrayOf(textType))})
	for i := range m.Columns {
		last.Items = append(last.Items, sqltree.Item{Value: m.after.operand(i).printed(d)})
	}
	last.OrderBy = []sqltree.Order{{Value: d.Column(m.after.number), Nulls: sqltree.NullsLast}, {Value: d.Column(m.before.number)}}
	last.Slice = sqltree.Slice{Limit: int64(limit), Limited: limit > 0}
	return w.query(last)
}
