package plan

import (
	"fmt"
	"slices"
	"strings"

	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
)

// layers holds values that other values read. Each is computed once, in a SELECT that follows
// those of the values that it reads itself.
type layers struct {
	names *namer
	held  []*held
	// depth is 0 for a column that the layers start with.
	depth       map[*bind.Column]int
	conversions []*conversion
}

// held is a value with a name. It gets a place in the layers only if something uses its column.
type held struct {
	name   string
	value  bind.Value
	column *bind.Column
	// check is set when the value is a conversion that may lose something.
	check *conversion
}

func newLayers(names *namer) *layers { return &layers{names: names, depth: map[*bind.Column]int{}} }

func isColumn(v bind.Value) bool { return len(v.Reads) == 1 && v.SQL == v.Reads[0].SQL }

// hold names a value. inner must come from the layers' namer.
func (p *Pass) hold(l *layers, inner string, v bind.Value) *held {
	h := &held{name: inner, value: v, column: &bind.Column{Name: inner, Type: v.Type, SQL: dialect.Name(inner)}}
	depth := 0
	for _, column := range v.Reads {
		depth = max(depth, l.depth[column])
	}
	l.held, l.depth[h.column], p.origins[h.column] = append(l.held, h), depth+1, p.originsOf(v)
	return h
}

// pinned puts a held value in the layers, and returns its column.
func (p *Pass) pinned(h *held) bind.Value {
	p.used[h.column] = true
	return bind.ColumnValue(h.column)
}

// pin returns a column that has the value, so that it can be repeated at no cost.
func (p *Pass) pin(l *layers, name string, v bind.Value) bind.Value {
	if isColumn(v) {
		return v
	}
	return p.pinned(p.hold(l, l.names.add(name), v))
}

func (p *Pass) originsOf(v bind.Value) []Origin {
	var origins []Origin
	seen := map[Origin]bool{}
	for _, column := range v.Reads {
		for _, origin := range p.origins[column] {
			if !seen[origin] {
				seen[origin], origins = true, append(origins, origin)
			}
		}
	}
	return origins
}

// joinItems makes a row of each item of some arrays, side by side. A join keeps no order, so it notes each item's place.
func (p *Pass) joinItems(b *builder, from relation, arrays []*held) relation {
	values, names := make([]string, len(arrays)), make([]string, len(arrays))
	for i, h := range arrays {
		values[i], names[i] = strings.TrimPrefix(h.value.SQL, "UNNEST"), h.name
	}
	place := fmt.Sprintf("weft_item%d", len(from.itemPlaces)+1)
	from.from += fmt.Sprintf(` CROSS JOIN UNNEST(%s) WITH ORDINALITY AS "items"(%s)`, strings.Join(values, ", "), dialect.NameList(append(names, place)))
	from.itemPlaces = append(slices.Clip(from.itemPlaces), place)
	return b.extend(p.label("expanded"), from)
}

// levels groups the used values by the SELECT that computes them.
func (p *Pass) levels(l *layers) [][]*held {
	var levels [][]*held
	for _, h := range l.held {
		if depth := l.depth[h.column]; p.used[h.column] && depth > 0 {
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
func (p *Pass) buildLayers(b *builder, l *layers, label string, from relation, through passage) relation {
	levels := p.levels(l)
	narrows := through.narrows(b.dialect, levels)
	columns := through.columns
	uncounted := slices.DeleteFunc(slices.Clone(l.conversions), func(c *conversion) bool { return p.asserts(b, c) })
	for depth, level := range levels {
		kept := []string{"*"}
		if narrows {
			uncounted = b.countAt(from, uncounted, func(c *conversion) bool { return l.depth[c.raw.Reads[0]] <= depth })
			columns = through.stillRead(columns, levels[depth+1:])
			kept = slices.Clone(columns)
			if from.numbered {
				kept = append(kept, dialect.Name(rowNumber))
			}
			for _, h := range level {
				columns = append(columns, h.column.SQL)
			}
		}
		from = p.buildLevel(b, label, from, kept, level)
	}
	b.countAt(from, uncounted, func(*conversion) bool { return true })
	return from
}

// countAt notes that some conversions' losses can be counted in a relation, and returns the others.
func (b *builder) countAt(from relation, conversions []*conversion, ready func(*conversion) bool) (rest []*conversion) {
	for _, c := range conversions {
		if ready(c) {
			b.conversions = append(b.conversions, builtConversion{conversion: c, relation: from, ctes: len(b.ctes)})
		} else {
			rest = append(rest, c)
		}
	}
	return rest
}

func (p *Pass) buildLevel(b *builder, label string, from relation, kept []string, level []*held) relation {
	var items []string
	var expanding []*held
	for _, h := range level {
		if h.value.Expands && b.dialect.UnnestsInFrom() {
			expanding = append(expanding, h)
		} else {
			items = append(items, as(p.heldSQL(b, h), h.name))
		}
	}
	if len(items) > 0 {
		places := from.itemPlaces
		from = b.add(p.label(label), selection{items: append(kept, items...), relation: from})
		from.itemPlaces = places
	}
	if len(expanding) > 0 {
		from = p.joinItems(b, from, expanding)
	}
	return from
}
