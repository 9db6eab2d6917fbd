package plan

import (
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/internal/form"
	"weft/sqlgen/sqltree"
)

// CountQuery gives the number of rows.
func (r Rows) CountQuery() Query { return r.DistinctQuery(nil) }

// holds is the condition that a text holds a part, in any letter case.
func holds(d *dialect.Dialect, text sqltree.Expr, part string) sqltree.Expr {
	if d.Holdable(part) != part {
		return sqltree.Raw("false")
	}
	whole, piece := text.SQL, bind.TextValue(d, part).SQL
	if strings.ToLower(part) != strings.ToUpper(part) {
		whole = d.Lower(whole)
		piece = d.Lower(piece)
	}
	return text.Within(d.Fill(d.Form(form.HasText), model.Of(model.Boolean), []string{whole, piece}, nil))
}

// mayHold is false where no value of a type is printed with a part, which spares printing them.
func mayHold(t model.Type, part string) bool {
	isMadeOf := func(characters string) bool { return strings.Trim(part, characters) == "" }
	switch part = strings.ToLower(part); {
	case t.IsNumber():
		return isMadeOf("0123456789.e+-") || strings.Contains("nan -infinity", part)
	case t.Is(model.Date, model.Time, model.Timestamp, model.Timestamptz):
		return isMadeOf("0123456789.:+- ()bc") || strings.Contains("-infinity", part)
	}
	return true
}

// Search looks for the cells that hold a text, as they are printed and in any letter case.
type Search struct {
	Text string
	// The rows from First up to End are searched, counted from 0. End 0 means to the last.
	First, End int
	// Backward finds the last such cell, and not the first.
	Backward bool
}

// SearchQuery gives at most one row: the positions, from 0, of the cell's row and column, and then that row as text.
func (r Rows) SearchQuery(search Search) Query {
	d := r.dialect
	w := newWriter(d, Options{})
	s := r.build(w, keptOrder)
	// Without a sort, the engine can stop at the first match.
	comesInOrder := d.StoresInOrder && len(s.keys) == 0 && !s.numbered
	if search.End > 0 {
		s.slice = s.slice.Within(sqltree.First(search.End))
	}
	s = w.numberDensely("searched", s)
	number := d.Column(rowNumber)
	printed := make([]sqltree.Expr, len(r.Columns))
	var cases []sqltree.Expr
	for i, column := range r.Columns {
		printed[i] = d.PrintValue(d.Column(s.names[i]), column.Type)
		if mayHold(column.Type, search.Text) {
			cases = append(cases, sqltree.Format("WHEN %s THEN %d", holds(d, printed[i], search.Text), i))
		}
	}
	if search.Backward {
		slices.Reverse(cases)
	}
	column := typedNull(d, model.Of(model.Integer))
	if len(cases) > 0 {
		column = sqltree.Format("CASE %s END", sqltree.List(cases, " "))
	}
	matching := s.only(sqltree.Format("%s > %d", number, search.First)).only(sqltree.Format("%s IS NOT NULL", column))
	nearest := matching.selecting(sqltree.All)
	nearest.Slice = sqltree.First(1)
	if search.Backward || !comesInOrder {
		nearest.OrderBy = []sqltree.Order{{Value: number, Descending: search.Backward}}
	}
	values := append([]sqltree.Expr{sqltree.Format("%s - 1", number), column}, printed...)
	return w.query(w.add("nearest match", nearest, true).selecting(unnamed(values...)...))
}

// Steady returns the rows in an order that is the same in every statement. After the step's own sort, their values decide.
func (r Rows) Steady() Rows {
	loose := r
	r.build = func(w *writer, want order) sorted {
		s := loose.build(w, want)
		s.keys = slices.Clone(s.keys)
		for i, column := range r.Columns {
			if isSortable(column.Type) {
				s.keys = append(s.keys, sortKey{name: s.names[i], dtype: column.Type})
			}
		}
		return s
	}
	return r
}
