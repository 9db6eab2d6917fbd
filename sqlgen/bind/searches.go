package bind

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// reading is how a select gets its rows.
type reading struct {
	from, where []typed.Expr
	orderBy     []typed.SortKey
	// keyed is set where the select reads one lookup, and where has nothing but its keys' equalities.
	keyed *search
}

// search is the making of a lookup for one of a select's tables.
type search struct {
	*binder
	q      *query
	table  *Table
	lookup *Lookup
	// added has the computed keys of all the select's lookups so far.
	added *Table
	// computed are the keys that are more than a column, and items what the lookup selects for them.
	computed []typed.Expr
	items    []sqltree.Item
	// equal and ranged are the lookup's columns that the select compares, and sought the value of each of equal.
	equal, sought, ranged []typed.Expr
}

// spansRows are the traits of a value that is not computed from one row alone, or not alike each time.
const spansRows = typed.Summary | typed.Window | typed.Expands | typed.Volatile | typed.Vague

// readingOf has a select read a lookup in place of each table that it searches by a value from outside.
func (b *binder) readingOf(q *query) reading {
	r := reading{where: q.where, orderBy: q.orderBy}
	added := &Table{}
	for _, table := range q.from() {
		s := &search{binder: b, q: q, table: table, added: added}
		if b.looksUp() && q.traits&typed.Vague == 0 && q.isCorrelated() && s.rewrite(&r) {
			r.from = append(r.from, b.lookupTable(s.lookup))
		} else {
			r.from = append(r.from, table.selected())
		}
	}
	return r
}

func hasColumn(tables []*Table, sql string) bool {
	return slices.ContainsFunc(tables, func(table *Table) bool {
		return slices.ContainsFunc(table.Columns(), func(column *Column) bool { return column.SQL == sql })
	})
}

func holdsColumn(x typed.Expr, tables ...*Table) bool {
	return holdsName(x, func(sql string) bool { return hasColumn(tables, sql) })
}

// tablesBut lists the tables that a select can read, its outer selects' included, except some.
func (q *query) tablesBut(except ...*Table) (tables []*Table) {
	for ; q != nil; q = q.outer {
		tables = append(tables, q.tables...)
	}
	return slices.DeleteFunc(tables, func(table *Table) bool { return slices.Contains(except, table) })
}

// readsOutside reports whether a value reads the step's row, or that of an outer select.
func (q *query) readsOutside(x typed.Expr) bool {
	return x.Has(typed.OfRow) || holdsColumn(x, q.tablesBut(q.from()...)...)
}

func (q *query) isCorrelated() bool {
	values := slices.Concat(q.items, q.where, q.groupBy, q.having, typed.SortValues(q.orderBy))
	return q.rowTraits&typed.OfRow != 0 || slices.ContainsFunc(q.from(), (*Table).isLateral) || slices.ContainsFunc(values, q.readsOutside)
}

// isPlain reports whether a select gives a row for each that meets its where, before any limit.
func (q *query) isPlain() bool {
	spans := func(x typed.Expr) bool { return x.Has(spansRows) }
	return len(q.groupBy)+len(q.having) == 0 && !slices.ContainsFunc(slices.Concat(q.items, q.where, typed.SortValues(q.orderBy)), spans)
}

// isOwn reports whether a value can be computed from the table's row beforehand.
func (s *search) isOwn(x typed.Expr) bool {
	return !x.Has(typed.OfRow|spansRows) && holdsColumn(x, s.table) && !holdsColumn(x, append(s.q.tablesBut(s.table), s.added)...)
}

// isKey is isOwn for a value that an index can hold. The database's own types may have no order.
func (s *search) isKey(x typed.Expr) bool { return s.isOwn(x) && x.Type.Kind != model.Other }

var mirrored = map[string]string{"=": "=", typed.NullsEqual: typed.NullsEqual, "<": ">", "<=": ">=", ">": "<", ">=": "<="}

// oriented returns a comparison with the table's key on its left, if it has one, and a value that isSought on its right.
func (s *search) oriented(c typed.Comparison, isSought func(typed.Expr) bool) (typed.Comparison, bool) {
	if !s.isKey(c.Left) {
		c = typed.Comparison{Operator: mirrored[c.Operator], Left: c.Right, Right: c.Left}
	}
	// A subquery's columns may be its own.
	isApart := !c.Right.Has(typed.Volatile) && (c.Right.Has(typed.Subquery) || !holdsColumn(c.Right, s.table))
	return c, s.mayIndex(c) && s.isKey(c.Left) && isApart && isSought(c.Right)
}

func (s *search) mayIndex(c typed.Comparison) bool {
	switch q := s.q; c.Operator {
	case "=":
		return true
	case typed.NullsEqual:
		return !c.Left.Type.Array
	case "<", "<=", ">", ">=":
		// An index gives equal keys in the table's order, but a range in its own.
		return !q.asksOrder && (q.limit+q.offset == "" || len(q.orderBy) > 0)
	}
	return false
}

func (s *search) hasKey(where []typed.Expr, isSought func(typed.Expr) bool, operators ...string) bool {
	return slices.ContainsFunc(where, func(condition typed.Expr) bool {
		return slices.ContainsFunc(condition.Comparisons, func(c typed.Comparison) bool {
			c, found := s.oriented(c, isSought)
			return found && (len(operators) == 0 || slices.Contains(operators, c.Operator))
		})
	})
}

// rewrite moves to a lookup all that can be done beforehand. It does nothing where no index would help.
func (s *search) rewrite(r *reading) bool {
	q := s.q
	isSought := q.readsOutside
	if !s.hasKey(r.where, isSought) {
		// The table is reached by way of another that the select reads.
		isSought = func(x typed.Expr) bool { return holdsColumn(x, q.from()...) }
	}
	isJoined := q.joins && s.hasKey(q.where, isSought, "=")
	if s.table.isLateral() || isJoined || !s.hasKey(r.where, isSought) {
		return false
	}
	var own, rest []typed.Expr
	for _, condition := range r.where {
		switch {
		case s.isOwn(condition):
			own = append(own, condition)
		case s.hasKey([]typed.Expr{condition}, isSought):
			for _, c := range condition.Comparisons {
				rest = append(rest, s.compareKey(c, isSought))
			}
		default:
			rest = append(rest, condition)
		}
	}
	r.where = rest
	sorted := s.sortedKeys()
	if len(sorted) > 0 {
		r.orderBy = sorted
	}
	s.lookup = s.binder.lookup(s.table.selected(), append([]sqltree.Item{sqltree.All}, s.items...), own, s.searches(sorted)...)
	for _, item := range s.items {
		s.added.Add(&Column{Name: item.Name, SQL: s.Dialect.Name(item.Name)})
	}
	if len(q.from()) == 1 && len(rest) == len(s.equal) {
		r.keyed = s
	}
	return true
}

// searches has two entries where the select takes a range of one key in the order of another.
func (s *search) searches(sorted []typed.SortKey) (all []Search) {
	if len(sorted) > 0 || len(s.ranged) == 0 {
		all = append(all, s.searchBy(s.equal, sorted...))
	}
	if len(s.ranged) > 0 && (len(sorted) == 0 || !slices.ContainsFunc(s.ranged, sameAs(sorted[0].Value))) {
		all = append(all, s.searchBy(s.equal, typed.SortKey{Value: s.ranged[0]}))
	}
	return all
}

func sameAs(x typed.Expr) func(typed.Expr) bool {
	return func(y typed.Expr) bool { return x.SQL == y.SQL }
}

// compareKey writes a comparison, with the lookup's column in place of its key if it has one.
func (s *search) compareKey(written typed.Comparison, isSought func(typed.Expr) bool) typed.Expr {
	c, found := s.oriented(written, isSought)
	if !found {
		return s.Comparing(written)
	}
	if c.Operator == typed.NullsEqual {
		// No index serves that operator, but arrays that hold NULL are equal.
		pair, _ := s.Unify(c.Left, c.Right)
		c = typed.Comparison{Operator: "=", Left: s.Array(s.Typed(pair[0])), Right: s.Array(s.Typed(pair[1]))}
	}
	c.Left = s.key(s.asCompared(c.Left, c.Right))
	if c.Operator == "=" {
		s.equal = append(s.equal, c.Left)
		s.sought = append(s.sought, c.Right)
	} else {
		s.ranged = append(s.ranged, c.Left)
	}
	return s.Comparing(c)
}

// asCompared writes out the cast that the engine would give a key beside a value, since it would keep an index from use.
func (b *binder) asCompared(key, value typed.Expr) typed.Expr {
	if key.Type.IsInteger() && value.Type.Is(model.Numeric) {
		digits, _ := key.Type.Digits()
		return b.Cast(key, model.Decimal(digits, 0))
	}
	return key
}

// key returns the lookup's column for a value of the table's row.
func (s *search) key(x typed.Expr) typed.Expr {
	if x.IsName {
		return x
	}
	if x.Type.Kind == model.JSON {
		// It is in the form that sorts.
		x.Type.Kind = model.Text
	}
	i := slices.IndexFunc(s.computed, sameAs(x))
	isNew := i < 0
	if isNew {
		i = len(s.computed)
	}
	name, column := s.lookupColumn(fmt.Sprintf("weft_key%d_%d", slices.Index(s.q.from(), s.table)+1, i+1), x.Type)
	if isNew {
		s.computed = append(s.computed, x)
		s.items = append(s.items, sqltree.As(x.Node(), name))
	}
	return column
}

// sortedKeys returns the order of a select that takes only its first rows, in the lookup's columns.
func (s *search) sortedKeys() []typed.SortKey {
	q := s.q
	isOther := func(key typed.SortKey) bool { return !s.isKey(key.Value) }
	if q.limit == "" || q.distinct || !q.isPlain() || slices.ContainsFunc(q.orderBy, isOther) {
		return nil
	}
	sorted := slices.Clone(q.orderBy)
	for i, key := range sorted {
		sorted[i].Value = s.key(s.widened(s.Ordered(key.Value)))
	}
	return sorted
}

// widened returns the key that is a value in a wider type, if there is one. It sorts alike, so one index serves both.
func (s *search) widened(x typed.Expr) typed.Expr {
	for _, key := range s.computed {
		isWider := x.Type == typed.Date && typed.IsMoment(key.Type) || typed.IsExact(x.Type) && typed.IsExact(key.Type)
		_, from := x.Type.Digits()
		_, to := key.Type.Digits()
		if isWider && to >= from && key.SQL == s.Dialect.Cast(x.SQL, key.Type) {
			return key
		}
	}
	return x
}
