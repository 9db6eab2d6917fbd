package plan

import (
	"cmp"
	"errors"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// writer collects the CTEs of one statement.
type writer struct {
	dialect *dialect.Dialect
	options Options
	names   *namer
	ctes    []sqltree.CTE
	// inputs are the files that the statement reads, and inputCTEs the position of each one's CTE.
	inputs    []Input
	inputCTEs []int
	// steps and declared remember the tables that are already in the statement.
	steps    map[builtStep]sorted
	declared map[*declaredTable]bool
	// lookups has those in the statement, by name.
	lookups map[string]*bind.Lookup
	// lossPoints are where the statement's lost values can be counted.
	lossPoints []lossPoint
	// trusted is true once something stops the statement where it would lose a value.
	trusted bool
	// skipping is true while rows are built that the engine need not all compute.
	skipping bool
	// narrowing has the tests of the filters that the rows being built will meet.
	narrowing []narrowing
	// depth is 0 while the statement's own step is built, and more for the steps that it reads.
	depth int
	err   error
}

type builtStep struct {
	ref     Ref
	ordered bool
}

func newWriter(d *dialect.Dialect, options Options) *writer {
	return &writer{
		dialect:  d,
		options:  options,
		names:    newNamer(d),
		steps:    map[builtStep]sorted{},
		declared: map[*declaredTable]bool{},
		lookups:  map[string]*bind.Lookup{},
	}
}

// add makes a CTE. numbered says whether the body gives the rowNumber column.
func (w *writer) add(label string, body sqltree.Body, numbered bool) relation {
	name := w.names.add(label)
	w.ctes = append(w.ctes, sqltree.CTE{Name: name, Body: body})
	table := w.dialect.CTE(name)
	return relation{from: table, name: table.Name(), numbered: numbered}
}

// renameLast gives the newest CTE a name that was settled before the statement was begun.
func (w *writer) renameLast(name string) { w.ctes[len(w.ctes)-1].Name = name }

// scan makes a CTE whose body the runner supplies.
func (w *writer) scan(label string, input Input) relation {
	w.inputs = append(w.inputs, input)
	w.inputCTEs = append(w.inputCTEs, len(w.ctes))
	return w.add(label, nil, input.Number != "")
}

// unreadable fails the statement, and returns a CTE with which to go on writing it.
func (w *writer) unreadable(table string) relation {
	w.err = cmp.Or(w.err, errors.New(table+" cannot be read"))
	return w.extend("unreadable", relation{from: oneRow})
}

// choose makes a CTE of some items, which must keep the row number if the relation has one.
func (w *writer) choose(label string, from relation, items ...sqltree.Item) relation {
	return w.add(label, from.selecting(items...), from.numbered)
}

// extend adds columns to those that a relation has.
func (w *writer) extend(label string, from relation, items ...sqltree.Item) relation {
	extended := w.choose(label, from, append([]sqltree.Item{sqltree.All}, items...)...)
	extended.itemPlaces = from.itemPlaces
	return extended
}

// applyFilters applies a relation's pending filters, so that it can be one side of a join.
func (w *writer) applyFilters(label string, from relation) relation {
	if len(from.where) == 0 {
		return from
	}
	return w.extend(label, from)
}

// project selects values as the given columns.
func (w *writer) project(label string, from relation, columns []model.Column, values []sqltree.Expr) sorted {
	names := newNamer(w.dialect)
	inner := make([]string, len(values))
	items := make([]sqltree.Item, len(values))
	for i, value := range values {
		inner[i] = names.add(columns[i].Name)
		items[i] = sqltree.As(value, inner[i])
	}
	if from.numbered {
		items = append(items, from.numberItem(w.dialect))
	}
	return sorted{relation: w.choose(label, from, items...), names: inner}
}

// firstOfEach keeps the first row for each key. choice names the column that it adds.
func (w *writer) firstOfEach(label string, from relation, keys []sqltree.Expr, order []sqltree.Order, choice string) relation {
	numbered := w.extend(label, from, sqltree.As(w.dialect.RowNumber(keys, order), choice))
	return numbered.only(sqltree.Format("%s = 1", w.dialect.Column(choice)))
}

// settle applies the slice and, if an order is wanted, turns the sort into a row number.
func (w *writer) settle(label string, s sorted, want order) sorted {
	if want != anyOrder && len(s.keys) > 0 || want == numberedOrder && !s.numbered {
		return w.numberDensely(label, s)
	}
	s = w.applySlice(label, s)
	s.numbered = s.numbered && len(s.keys) == 0
	return sorted{relation: s.relation, names: s.names}
}

// numberDensely applies the slice, and numbers the rows in their order from 1 without gaps.
func (w *writer) numberDensely(label string, s sorted) sorted {
	if s.dense && len(s.keys) == 0 && s.slice.IsAll() {
		return s
	}
	s = w.applySlice(label, s)
	number := sqltree.As(w.dialect.RowNumber(nil, s.qualifiedOrder(w.dialect)), rowNumber)
	items := append(w.dialect.Items(s.names...), number)
	numbered := w.add(label+" numbered", s.selecting(items...), true)
	numbered.dense = true
	return sorted{relation: numbered, names: s.names}
}

func (w *writer) applySlice(label string, s sorted) sorted {
	if !s.slice.IsAll() {
		s.relation = w.add(label+" sliced", s.slicing(w.dialect, true, sqltree.All), s.numbered)
		s.slice = sqltree.Slice{}
	}
	return s
}
