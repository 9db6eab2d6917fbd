package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

var textType = model.Of(model.Text)

// operand is a column of one of two compared tables.
type operand struct {
	value sqltree.Expr
	dtype model.Type
	// valueless is true for one that holds only NULLs, and so fits any type.
	valueless bool
}

// absentColumn stands for a column that only the other table has.
func absentColumn(d *dialect.Dialect) operand {
	return operand{value: typedNull(d, textType), dtype: textType, valueless: true}
}

func (o operand) printed(d *dialect.Dialect) sqltree.Expr { return d.PrintValue(o.value, o.dtype) }

// columnPair is a column as it was and as it is.
type columnPair struct {
	name          string
	before, after operand
}

// dtype is the type in which the two are compared: their common one, or else text.
func (p columnPair) dtype() model.Type {
	common, exists := typed.Common(p.before.dtype, p.after.dtype)
	switch {
	case p.before.valueless && !p.after.valueless:
		common = p.after.dtype
	case p.after.valueless && !p.before.valueless:
		common = p.before.dtype
	case !exists:
		return textType
	}
	return common
}

// equatableType is dtype, or text where some engine has no equality for that.
func (p columnPair) equatableType() model.Type {
	dtype := p.dtype()
	if dtype.Array || dtype.Is(model.JSON, model.Other, model.Geometry, model.Interval, model.Unknown) {
		return textType
	}
	return dtype
}

// equatable returns one of the two in the equatableType.
func (p columnPair) equatable(d *dialect.Dialect, o operand) sqltree.Expr {
	common := p.dtype()
	if o.valueless {
		// PostgreSQL has no full join on a constant.
		return d.CastValue(o.value, p.equatableType())
	}
	return widen(d, widen(d, o.value, o.dtype, common), common, p.equatableType())
}

// differs is the condition that the value has changed. It is never NULL.
func (p columnPair) differs(d *dialect.Dialect) sqltree.Expr {
	before := p.equatable(d, p.before)
	after := p.equatable(d, p.after)
	switch {
	case typed.IsExact(p.before.dtype) && typed.IsExact(p.after.dtype):
		// A cast to the common type might round a number that has more digits than its type says.
		before = p.before.value
		after = p.after.value
	case p.equatableType().Is(model.Text):
		// The column's own collation may take different texts for equal.
		before = before.Within(d.Comparable(before.SQL, textType))
		after = after.Within(d.Comparable(after.SQL, textType))
	}
	return sqltree.Format("(%s) IS DISTINCT FROM (%s)", before, after)
}

// anyDiffers is the condition that some of the pairs have changed.
func anyDiffers(d *dialect.Dialect, pairs []columnPair) sqltree.Expr {
	if len(pairs) == 0 {
		return sqltree.Raw("false")
	}
	tests := make([]sqltree.Expr, len(pairs))
	for i, pair := range pairs {
		tests[i] = pair.differs(d)
	}
	return sqltree.Format("(%s)", sqltree.List(tests, " OR "))
}

// changedPlaces is an array that has, for each pair that has changed, its position counted from first, and for the others NULL.
func changedPlaces(d *dialect.Dialect, pairs []columnPair, first int) sqltree.Expr {
	places := make([]sqltree.Expr, len(pairs))
	for i, pair := range pairs {
		places[i] = sqltree.Format("CASE WHEN %s THEN %d END", pair.differs(d), first+i)
	}
	return arrayOf(d, places, model.Of(model.Integer))
}

// printedSide is an array of the text of one side of each pair.
func printedSide(d *dialect.Dialect, pairs []columnPair, side func(columnPair) operand) sqltree.Expr {
	texts := make([]sqltree.Expr, len(pairs))
	for i, pair := range pairs {
		texts[i] = side(pair).printed(d)
	}
	return arrayOf(d, texts, textType)
}

func beforeOf(p columnPair) operand { return p.before }

func afterOf(p columnPair) operand { return p.after }

// arrayOf makes an array of values of one type.
func arrayOf(d *dialect.Dialect, values []sqltree.Expr, dtype model.Type) sqltree.Expr {
	// Trino takes only so many values between one pair of brackets.
	const longestList = 200
	parts := []sqltree.Expr{sqltree.Raw("ARRAY[]")}
	if len(values) > 0 {
		parts = nil
	}
	for some := range slices.Chunk(values, longestList) {
		parts = append(parts, sqltree.Format("ARRAY[%s]", sqltree.List(some, ", ")))
	}
	return d.CastValue(sqltree.List(parts, " || "), typed.ArrayOf(dtype))
}

// pairedSide has the statement's names for one of two tables whose rows are paired by key.
type pairedSide struct {
	rows Rows
	// columns has a name for each of the rows' columns.
	columns []string
	// number names a column that is not NULL in any of the table's rows.
	number string
}

func newPairedSide(names *namer, prefix string, rows Rows) *pairedSide {
	side := &pairedSide{rows: rows, number: names.add(prefix + " row")}
	for _, column := range rows.Columns {
		side.columns = append(side.columns, names.add(prefix+"."+column.Name))
	}
	return side
}

func (s *pairedSide) operand(position int) operand {
	return operand{
		value:     s.rows.dialect.Column(s.columns[position]),
		dtype:     s.rows.Columns[position].Type,
		valueless: doubtsAt(s.rows.doubts, position).Valueless,
	}
}

// read builds the table's rows under the side's names. If numbered, its number follows their order.
func (s *pairedSide) read(w *writer, label string, numbered bool) relation {
	d := w.dialect
	want := anyOrder
	number := sqltree.Raw("1")
	if numbered {
		want = numberedOrder
		number = d.Column(rowNumber)
	}
	built := s.rows.settled(w, want)
	items := []sqltree.Item{sqltree.As(number, s.number)}
	for i, name := range s.columns {
		items = append(items, sqltree.As(d.Column(built.names[i]), name))
	}
	return w.add(label, built.selecting(items...), false)
}

// pairing joins two tables by key, so that a NULL key meets another.
type pairing struct {
	dialect       *dialect.Dialect
	before, after *pairedSide
	keys          []columnPair
}

func newPairing(names *namer, before, after Rows) pairing {
	return pairing{dialect: after.dialect, before: newPairedSide(names, "before", before), after: newPairedSide(names, "after", after)}
}

// pair returns the columns at two positions. One that is negative is absent.
func (p *pairing) pair(before, after int) columnPair {
	pair := columnPair{before: absentColumn(p.dialect), after: absentColumn(p.dialect)}
	if after >= 0 {
		pair.name = p.after.rows.Columns[after].Name
		pair.after = p.after.operand(after)
	}
	if before >= 0 {
		pair.name = p.before.rows.Columns[before].Name
		pair.before = p.before.operand(before)
	}
	return pair
}

// keyValues returns one side's keys in the form in which they are matched.
func (p *pairing) keyValues(side func(columnPair) operand) []sqltree.Expr {
	values := make([]sqltree.Expr, len(p.keys))
	for i, key := range p.keys {
		values[i] = key.equatable(p.dialect, side(key))
	}
	return values
}

// sameKeys has the condition that each key is equal.
func (p *pairing) sameKeys() []sqltree.Expr {
	after := p.keyValues(afterOf)
	var tests []sqltree.Expr
	for i, before := range p.keyValues(beforeOf) {
		tests = append(tests, sqltree.Format(p.dialect.NullSafeEqual, before, after[i]))
	}
	return tests
}

// lacks is the condition that a joined row has none of a side's.
func (p *pairing) lacks(side *pairedSide) sqltree.Expr {
	return sqltree.Format("%s IS NULL", p.dialect.Column(side.number))
}
