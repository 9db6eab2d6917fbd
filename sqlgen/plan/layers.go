package plan

import (
	"slices"

	"weft/model"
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
	depth  map[*bind.Column]int
	checks []*lossCheck
}

// held is a value with a name. It gets a place in the layers only if something uses its column.
type held struct {
	name  string
	value bind.Value
	// scaled is true when the value must be given its type's scale.
	scaled bool
	column *bind.Column
	// alone is true for items that multiply the rows of other items, and do not stand beside them.
	alone bool
	// check is set when computing the value may lose something.
	check *lossCheck
}

func newLayers(d *dialect.Dialect, names *namer, usage *usage) *layers {
	return &layers{dialect: d, names: names, usage: usage, depth: map[*bind.Column]int{}}
}

// hold names a value. inner must come from the layers' namer.
func (l *layers) hold(inner string, v bind.Value, check *lossCheck) *held {
	h := &held{name: inner, value: v, check: check, column: &bind.Column{Name: inner, Type: v.Type, SQL: l.dialect.Name(inner)}}
	l.held = append(l.held, h)
	l.depth[h.column] = l.depthOf(v.Reads) + 1
	l.usage.origins[h.column] = l.usage.originsOf(v)
	return h
}

// holding returns the value that has a column, or nil.
func (l *layers) holding(column *bind.Column) *held {
	if at := slices.IndexFunc(l.held, func(h *held) bool { return h.column == column }); at >= 0 {
		return l.held[at]
	}
	return nil
}

// moveTo hands some values, with their checks, to layers that are built earlier.
func (l *layers) moveTo(earlier *layers, moved []*held) {
	for _, h := range moved {
		l.held = slices.DeleteFunc(l.held, func(other *held) bool { return other == h })
		earlier.held = append(earlier.held, h)
		if h.check != nil {
			l.checks = slices.DeleteFunc(l.checks, func(other *lossCheck) bool { return other == h.check })
			earlier.checks = append(earlier.checks, h.check)
		}
	}
}

// depthOf is the depth at which all of some columns exist.
func (l *layers) depthOf(columns []*bind.Column) int {
	depth := 0
	for _, column := range columns {
		depth = max(depth, l.depth[column])
	}
	return depth
}

// pin returns a column that has the value, so that it can be repeated at no cost.
func (l *layers) pin(name string, v bind.Value) bind.Value {
	if isColumn(v) {
		return v
	}
	return l.usage.read(l.hold(l.names.add(name), v, nil).column)
}

// pinItems pins a value that makes rows, since some engines allow nothing around one.
func (l *layers) pinItems(c *targetColumn, v bind.Value) bind.Value {
	if !v.Expands {
		return v
	}
	return l.pinWatched(c.name+" items", c, unfilled(v, c.def.Clean))
}

// pinWatched is pin for a value whose losses are not watched yet.
func (l *layers) pinWatched(name string, c *targetColumn, v bind.Value) bind.Value {
	return l.pin(name, l.pinChecked(name, v, l.watch(c, v)))
}

// pinChecked pins a value if it may lose something.
func (l *layers) pinChecked(name string, v bind.Value, check *lossCheck) bind.Value {
	if check == nil {
		return v
	}
	check.isHeld = check.orStop != nil
	return l.usage.read(l.hold(l.names.add(name), v, check).column)
}

// watch has a value's losses put down to a column. It returns nil if there can be none.
func (l *layers) watch(c *targetColumn, v bind.Value) *lossCheck {
	check := newLossCheck(model.Loss{Column: c.name}, v.Loss)
	if check == nil {
		return nil
	}
	check.reads = v.Reads
	// The engine need not compute a variable.
	if !v.Expands && !c.def.IsVariable() {
		check.orStop = func(value sqltree.Expr) sqltree.Expr { return v.Loss.OrStop(value, v.Type) }
	}
	l.checks = append(l.checks, check)
	return check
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

// buildLayers adds the used values to a relation, and checks what they lose.
// Where they are many, each SELECT leaves out the columns that nothing reads any more.
func (m *mapping) buildLayers(w *writer, l *layers, label string, from relation, through passage) relation {
	levels := l.levels()
	narrows := through.narrows(w.dialect, levels)
	columns := through.columns
	unchecked := slices.DeleteFunc(slices.Clone(l.checks), func(c *lossCheck) bool { return m.stopsInValue(w, c) })
	for depth, level := range levels {
		if narrows || slices.ContainsFunc(level, func(h *held) bool { return h.value.Expands }) {
			// The columns that these checks read are about to be left out, or their rows to be repeated.
			ready, later := l.splitByDepth(unchecked, depth)
			from = w.checkLosses(from, ready)
			unchecked = later
		}
		kept := []sqltree.Item{sqltree.All}
		if narrows {
			columns = through.stillRead(columns, levels[depth+1:], unchecked)
			kept = append(listColumns(w.dialect, columns, from.numbered), w.dialect.Items(from.itemPlaces...)...)
			for _, h := range level {
				columns = append(columns, h.column.SQL)
			}
		}
		from = m.buildLevel(w, label, from, kept, level)
	}
	return w.checkLosses(from, unchecked)
}

// splitByDepth returns the checks whose input exists at a depth, and the others.
func (l *layers) splitByDepth(checks []*lossCheck, depth int) (ready, later []*lossCheck) {
	for _, c := range checks {
		if l.depthOf(c.reads) <= depth {
			ready = append(ready, c)
		} else {
			later = append(later, c)
		}
	}
	return ready, later
}
