package plan

import (
	"fmt"
	"slices"

	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// layers holds values that other values read. Each is computed once, in a SELECT that follows
// those of the values that it reads itself.
type layers struct {
	dialect *dialect.Dialect
	names   *namer
	usage   *usage
	held    []*held
	// depth is 0 for a column that the layers start with.
	depth       map[*bind.Column]int
	conversions []*conversion
}

// held is a value with a name. It gets a place in the layers only if something uses its column.
type held struct {
	name  string
	value bind.Value
	// scaled is true when the value must be given its type's scale.
	scaled bool
	column *bind.Column
	// check is set when the value is a conversion that may lose something.
	check *conversion
}

func newLayers(d *dialect.Dialect, names *namer, usage *usage) *layers {
	return &layers{dialect: d, names: names, usage: usage, depth: map[*bind.Column]int{}}
}

// hold names a value. inner must come from the layers' namer.
func (l *layers) hold(inner string, v bind.Value, check *conversion) *held {
	h := &held{name: inner, value: v, check: check, column: &bind.Column{Name: inner, Type: v.Type, SQL: l.dialect.Name(inner)}}
	depth := 0
	for _, column := range v.Reads {
		depth = max(depth, l.depth[column])
	}
	l.held = append(l.held, h)
	l.depth[h.column] = depth + 1
	l.usage.origins[h.column] = l.usage.originsOf(v)
	return h
}

// pin returns a column that has the value, so that it can be repeated at no cost.
func (l *layers) pin(name string, v bind.Value) bind.Value {
	if isColumn(v) {
		return v
	}
	return l.usage.read(l.hold(l.names.add(name), v, nil).column)
}

// pinItems pins a value that makes rows, since some engines allow nothing around one.
func (l *layers) pinItems(name string, v bind.Value) bind.Value {
	if !v.Expands {
		return v
	}
	return l.pin(name+" items", v)
}

// pinChecked pins a value if it is a conversion that may lose something.
func (l *layers) pinChecked(name string, v bind.Value, check *conversion) bind.Value {
	if check == nil {
		return v
	}
	return l.usage.read(l.hold(l.names.add(name), v, check).column)
}

func (l *layers) watch(c *targetColumn, raw, result bind.Value) *conversion {
	watched := &conversion{column: c, raw: raw, result: result}
	l.conversions = append(l.conversions, watched)
	return watched
}

// levels groups the used values by the SELECT that computes them.
func (l *layers) levels() [][]*held {
	var levels [][]*held
	for _, h := range l.held {
		if depth := l.depth[h.column]; l.usage.used[h.column] && depth > 0 {
			for len(levels) < depth {
				levels = append(levels, nil)
			}
			levels[depth-1] = append(levels[depth-1], h)
		}
	}
	return levels
}

// buildLayers adds the used values to a relation, and notes where their losses can be counted.
// Where they are many, each SELECT leaves out the columns that nothing reads any more.
func (m *mapping) buildLayers(w *writer, l *layers, label string, from relation, through passage) relation {
	levels := l.levels()
	narrows := through.narrows(w.dialect, levels)
	columns := through.columns
	uncounted := slices.DeleteFunc(slices.Clone(l.conversions), func(c *conversion) bool { return m.stopsOnLoss(w, c) })
	for depth, level := range levels {
		kept := []sqltree.Item{sqltree.All}
		if narrows {
			// The columns that these conversions read are about to be left out.
			ready, later := l.splitByDepth(uncounted, depth)
			w.countLossesAt(from, ready)
			uncounted = later
			columns = through.stillRead(columns, levels[depth+1:])
			kept = listColumns(w.dialect, columns, from.numbered)
			for _, h := range level {
				columns = append(columns, h.column.SQL)
			}
		}
		from = m.buildLevel(w, label, from, kept, level)
	}
	w.countLossesAt(from, uncounted)
	return from
}

// splitByDepth returns the conversions whose input exists at a depth, and the others.
func (l *layers) splitByDepth(conversions []*conversion, depth int) (ready, later []*conversion) {
	for _, c := range conversions {
		if l.depth[c.raw.Reads[0]] <= depth {
			ready = append(ready, c)
		} else {
			later = append(later, c)
		}
	}
	return ready, later
}

func (m *mapping) buildLevel(w *writer, label string, from relation, kept []sqltree.Item, level []*held) relation {
	var items []sqltree.Item
	var expanding []*held
	for _, h := range level {
		if h.value.Expands && w.dialect.UnnestsInFrom() {
			expanding = append(expanding, h)
		} else {
			items = append(items, sqltree.As(m.heldValue(w, h), h.name))
		}
	}
	if len(items) > 0 {
		places := from.itemPlaces
		from = w.choose(m.label.of(label), from, append(kept, items...)...)
		from.itemPlaces = places
	}
	if len(expanding) > 0 {
		from = w.extend(m.label.of("expanded"), joinItems(from, expanding))
	}
	return from
}

// joinItems makes a row of each item of some arrays, side by side. A join keeps no order, so it notes each item's place.
func joinItems(from relation, expanding []*held) relation {
	items := sqltree.Unnest{Alias: "items"}
	for _, h := range expanding {
		items.Arrays = append(items.Arrays, *h.value.Array)
		items.Columns = append(items.Columns, h.name)
	}
	place := fmt.Sprintf("weft_item%d", len(from.itemPlaces)+1)
	items.Columns = append(items.Columns, place)
	from.from = sqltree.Join{Left: from.from, Kind: sqltree.CrossJoin, Right: items}
	from.itemPlaces = append(slices.Clip(from.itemPlaces), place)
	return from
}
