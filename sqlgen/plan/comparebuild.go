package plan

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// comparison is the bound read of a compare step.
type comparison struct {
	pairing
	label stepLabel
	// shown names the two tables for messages.
	shown [2]string
	// values are the columns that are no keys.
	values []columnPair
	// inner has the statement's name for each key, and then for each of changeColumns.
	inner []string
}

// The columns in which a comparison carries a changed row, and then each of its cells. No column of a table is beside them.
const (
	changeCarrier = "change"
	placeCarrier  = "place"
	beforeCarrier = "before"
	afterCarrier  = "after"
	// repeatsCarrier counts a table's rows that have one key.
	repeatsCarrier = " repeats"
)

func keyCarrier(i int) string { return fmt.Sprintf("key%d", i+1) }

func (c *comparison) build(w *writer, want order) relation {
	d := w.dialect
	// A later filter may reach the tables' own rows.
	defer w.maySkip(true)()
	cells := c.buildCells(w, c.buildChangedRows(w))
	place := d.Column(placeCarrier)
	var values []sqltree.Expr
	var order []sqltree.Order
	for i, key := range c.keys {
		values = append(values, d.Column(keyCarrier(i)))
		order = append(order, sortKey{dtype: key.equatableType()}.term(d, d.Column(keyCarrier(i))))
	}
	values = append(values, d.Column(changeCarrier), c.nameAt(place), d.Column(beforeCarrier), d.Column(afterCarrier))
	items := make([]sqltree.Item, len(values))
	for i, value := range values {
		items[i] = sqltree.As(value, c.inner[i])
	}
	if want != anyOrder {
		items = append(items, sqltree.As(d.RowNumber(nil, append(order, sqltree.Order{Value: place})), rowNumber))
	}
	return w.add(c.label.of("compared"), cells.selecting(items...), want != anyOrder)
}

// nameAt is the name of the column at a place, counted from 1, and NULL for 0.
func (c *comparison) nameAt(place sqltree.Expr) sqltree.Expr {
	names := make([]sqltree.Expr, len(c.values))
	for i, pair := range c.values {
		names[i] = textOf(pair.name)
	}
	return sqltree.Format("(%s)[nullif(%s, 0)]", arrayOf(c.dialect, names, textType), place)
}

// buildSide reads one table, and stops the statement at a key that it repeats.
func (c *comparison) buildSide(w *writer, word, shown string, table *pairedSide, side func(columnPair) operand) relation {
	d := w.dialect
	repeats := word + repeatsCarrier
	counted := w.extend(c.label.of("counted "+word), table.read(w, c.label.of(word), false),
		sqltree.As(d.Window("count(*)", c.keyValues(side), nil), repeats))
	var parts []sqltree.Expr
	for _, key := range c.keys {
		value := bind.Value{SQL: side(key).value.SQL, Type: side(key).dtype}
		parts = append(parts, sqltree.Format("%s || %s", dialect.Literal(key.name+" = "), keyText(d, []bind.Value{value})))
	}
	message := sqltree.Format("%s || %s || %s",
		dialect.Literal(shown+" has more than one row for the key "),
		sqltree.List(parts, " || ', ' || "),
		dialect.Literal(". Remove the repeats, or add a column to keys"))
	unique := sqltree.Format("CASE WHEN %s > 1 THEN %s ELSE true END", d.Column(repeats), message.Within(d.Stop(message.SQL)))
	return w.applyFilters(c.label.of("unique "+word), counted.only(unique))
}

// comparedAtOnce is the most columns that one SELECT compares, since Trino limits the size of an expression.
const comparedAtOnce = 100

// buildChangedRows gives rows for each key that differs, with its cells in arrays: two wide tables would not fit one row.
func (c *comparison) buildChangedRows(w *writer) relation {
	before := c.buildSide(w, beforeCarrier, c.shown[0], c.before, beforeOf)
	after := c.buildSide(w, afterCarrier, c.shown[1], c.after, afterOf)
	join := sqltree.Join{Left: before.from, Kind: sqltree.FullJoin, Right: after.from, On: allOf(c.sameKeys())}
	var branches sqltree.Union
	for start := 0; start == 0 || start < len(c.values); start += comparedAtOnce {
		branches = append(branches, c.changedRows(relation{from: join}, start))
		// The first branch has the rows that only one table has.
		join.Kind = sqltree.InnerJoin
	}
	return w.add(c.label.of("changed rows"), branches, false)
}

// changedRows compares the columns from a position on. A row that only one table has carries the place 0 alone.
func (c *comparison) changedRows(joined relation, start int) sqltree.Select {
	d := c.dialect
	values := c.values[start:min(start+comparedAtOnce, len(c.values))]
	isAdded := c.lacks(c.before)
	isRemoved := c.lacks(c.after)
	isAlone := sqltree.Format("%s OR %s", isAdded, isRemoved)
	var items []sqltree.Item
	afterKeys := c.keyValues(afterOf)
	for i, key := range c.keyValues(beforeOf) {
		items = append(items, sqltree.As(sqltree.Format("coalesce(%s, %s)", key, afterKeys[i]), keyCarrier(i)))
	}
	change := sqltree.Format("CASE WHEN %s THEN %s WHEN %s THEN %s ELSE %s END",
		isAdded, dialect.Literal(model.Added), isRemoved, dialect.Literal(model.Removed), dialect.Literal(model.Changed))
	ifPaired := func(cells sqltree.Expr) sqltree.Expr {
		return sqltree.Format("CASE WHEN NOT (%s) THEN %s END", isAlone, cells)
	}
	items = append(items,
		sqltree.As(d.CastValue(change, textType), changeCarrier),
		sqltree.As(sqltree.Format("CASE WHEN %s THEN ARRAY[0] ELSE %s END", isAlone, changedPlaces(d, values, start+1)), placeCarrier+"s"),
		sqltree.As(ifPaired(printedSide(d, values, beforeOf)), beforeCarrier+"s"),
		sqltree.As(ifPaired(printedSide(d, values, afterOf)), afterCarrier+"s"),
	)
	return joined.only(sqltree.Format("(%s OR %s)", isAlone, anyDiffers(d, values))).selecting(items...)
}

// buildCells makes a row of each changed cell.
func (c *comparison) buildCells(w *writer, rows relation) relation {
	d := w.dialect
	kept := []string{changeCarrier}
	for i := range c.keys {
		kept = append(kept, keyCarrier(i))
	}
	items := d.Items(kept...)
	carriers := []string{placeCarrier, beforeCarrier, afterCarrier}
	unnest := sqltree.Unnest{Alias: "cells", Columns: append(slices.Clip(carriers), "position")}
	for _, name := range carriers {
		unnest.Arrays = append(unnest.Arrays, d.Column(name+"s"))
		cell := d.Column(name)
		if !d.UnnestsInFrom() {
			cell = sqltree.Format("unnest(%s)", d.Column(name+"s"))
			cell.SpansRows = true
		}
		items = append(items, sqltree.As(cell, name))
	}
	if d.UnnestsInFrom() {
		rows.from = sqltree.Join{Left: rows.from, Kind: sqltree.CrossJoin, Right: unnest}
	}
	return w.choose(c.label.of("cells"), rows, items...).only(isPresent(d.Column(placeCarrier)))
}
