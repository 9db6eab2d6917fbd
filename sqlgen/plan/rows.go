package plan

import (
	"fmt"
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/dialect"
)

// Rows is a result that SQL can be written for.
type Rows struct {
	Columns []model.Column

	dialect *dialect.Dialect
	// label names the rows where a statement needs a CTE for them.
	label string
	// open is true when more columns may appear at run time, and ordered when the rows have an order.
	open, ordered bool
	build         func(b *builder, want order) sorted
}

// sorted is a relation that a last SELECT still has to sort, slice and name.
type sorted struct {
	relation
	// names has the relation's name for each column of the Rows.
	names []string
	keys  []sortKey
	// demanded is true when the step asks for the sort, which then applies to a table target too.
	demanded bool
	slice    slice
}

// slice picks rows by position. A negative limit means all.
type slice struct{ offset, limit int64 }

var everyRow = slice{limit: -1}

// within returns the part of s that inner picks from its rows.
func (s slice) within(inner slice) slice {
	if s.limit >= 0 {
		s.limit = max(s.limit-inner.offset, 0)
	}
	if s.offset += inner.offset; inner.limit >= 0 && (s.limit < 0 || inner.limit < s.limit) {
		s.limit = inner.limit
	}
	return s
}

// orderBy is the ORDER BY list. Its names are qualified, lest they mean the SELECT's own aliases.
func (s sorted) orderBy(d *dialect.Dialect) []string {
	return orderList(d, s.from+".", s.keys, s.numbered)
}

func (s sorted) clauses(d *dialect.Dialect, ordered bool) []string {
	var clauses []string
	if list := s.orderBy(d); len(list) > 0 && (ordered || s.slice != everyRow) {
		clauses = append(clauses, "ORDER BY "+strings.Join(list, ", "))
	}
	if s.slice.offset > 0 {
		clauses = append(clauses, fmt.Sprintf("OFFSET %d", s.slice.offset))
	}
	if s.slice.limit >= 0 {
		clauses = append(clauses, fmt.Sprintf("LIMIT %d", s.slice.limit))
	}
	return clauses
}

// named is a relation whose order, if any, is its row number or its scan order.
type named struct {
	relation
	names []string
}

// finish applies the slice, and turns the sort into a row number. With dense, that counts from 1 without gaps.
func (b *builder) finish(label string, s sorted, want order, dense bool) named {
	if s.slice != everyRow {
		s.relation = b.add(label+" sliced", selection{items: []string{"*"}, relation: s.relation, tail: s.clauses(b.dialect, true)})
	}
	needsNumber := want != anyOrder && len(s.keys) > 0 || want == numberedOrder && !s.numbered
	if !dense && !needsNumber {
		s.numbered = s.numbered && len(s.keys) == 0
		return named{s.relation, s.names}
	}
	var items []string
	for _, name := range s.names {
		items = append(items, dialect.Name(name))
	}
	numbered := b.add(label+" numbered", selection{items: append(items, as(numberBy(nil, s.orderBy(b.dialect)), rowNumber)), relation: s.relation})
	numbered.numbered = true
	return named{numbered, s.names}
}

func (n named) sorted() sorted { return sorted{relation: n.relation, names: n.names, slice: everyRow} }

// Options says what a statement is for.
type Options struct {
	// Ordered keeps input order. The step's own sort always applies.
	Ordered bool
	// Printed makes every column text, as previews and CSV files show it.
	Printed bool
	// Trusting lets a conversion stop the statement where it would lose a value, so that clean data
	// needs no second pass to count losses.
	Trusting bool
	// View reads earlier steps from their own tables, since scratch tables end with the session.
	View bool
	// Limit 0 means all rows.
	Offset, Limit int
}

// Query is one SELECT statement.
type Query struct {
	SQL string
	// Trusted is true when an error may only mean that a value was lost. Ask again without Trusting.
	Trusted bool
	// Conversions count the values that the statement loses.
	Conversions []Conversions
	// LosingStages, where there are many Conversions, is a query for the positions of those that lose any.
	LosingStages string
}

// Query writes the statement.
func (r Rows) Query(options Options) (Query, error) {
	b := newBuilder(r.dialect, options)
	want := anyOrder
	if options.Ordered {
		want = keptOrder
	}
	s := r.build(b, want)
	page := slice{offset: int64(options.Offset), limit: int64(options.Limit)}
	if options.Limit == 0 {
		page.limit = -1
	}
	s.slice = s.slice.within(page)
	last := selection{relation: s.relation, tail: s.clauses(r.dialect, options.Ordered || s.demanded)}
	for i, column := range r.Columns {
		sql := dialect.Name(s.names[i])
		if options.Printed {
			last.items = append(last.items, r.dialect.Print(sql, column.Type))
		} else {
			last.items = append(last.items, as(sql, column.Name))
		}
	}
	if len(last.items) == 0 {
		last.items = []string{"'a row'"}
	}
	count := len(b.ctes)
	if count > 0 && !options.Printed && len(last.where)+len(last.tail) == 0 && slices.Equal(s.names, model.ColumnNames(r.Columns)) {
		// A plain extract is a plain SELECT.
		if end := b.ctes[count-1]; end.name == s.from && slices.Equal(end.columns, s.names) {
			last, count = *end.selection, count-1
		}
	}
	return b.query(b.with(count) + last.sql(""))
}

// EvaluationQuery computes every value of the rows, and gives next to nothing back.
func (r Rows) EvaluationQuery() (string, error) {
	query, err := r.Query(Options{Printed: true})
	names := make([]string, max(len(r.Columns), 1))
	lengths := make([]string, len(names))
	for i := range names {
		names[i] = fmt.Sprintf("c%d", i+1)
		lengths[i] = "max(length(" + names[i] + "))"
	}
	return fmt.Sprintf("SELECT %s FROM (%s) AS evaluated(%s)", strings.Join(lengths, ", "), query.SQL, strings.Join(names, ", ")), err
}

// Only narrows the rows to some of their columns, given by position.
func (r Rows) Only(positions ...int) Rows {
	all := r
	r.Columns = pickFrom(all.Columns, positions)
	r.build = func(b *builder, want order) sorted {
		s := all.build(b, want)
		s.names = pickFrom(s.names, positions)
		return s
	}
	return r
}

// Renamed gives the columns other names.
func (r Rows) Renamed(names ...string) Rows {
	r.Columns = slices.Clone(r.Columns)
	for i, name := range names {
		r.Columns[i].Name = name
	}
	return r
}

func pickFrom[T any](all []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = all[position]
	}
	return picked
}
