package plan

import (
	"cmp"

	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// total is an expectation about the whole result.
type total struct {
	// expectation is its position in expect, from 1.
	expectation int
	// holds is its condition, and found the text that says what the result has instead.
	holds, found sqltree.Expr
}

func (b expectationBinder) bindTotal() total {
	t := total{expectation: b.position + 1}
	count := b.dialect.PrintValue(rowCount, model.Of(model.Bigint))
	t.found = sqltree.Format("'the result has ' || %s || CASE WHEN %s = 1 THEN ' row' ELSE ' rows' END", count, rowCount)
	if bound := cmp.Or(b.def.MinRows, b.def.MaxRows); bound != nil {
		if *bound < 0 {
			b.fail(b.place(b.def.Tests()[0]), model.Invalid, "a number of rows cannot be below 0")
		}
		t.holds = sqltree.Format("%s <= %d", rowCount, *bound)
		if b.def.MinRows != nil {
			t.holds = sqltree.Format("%s >= %d", rowCount, *bound)
		}
		return t
	}
	condition := b.overall(b.def.Overall, b.place(model.KeyOverall))
	t.holds = sqltree.Format("coalesce(%s, false)", condition.Expr())
	if sides := b.comparedSides(); len(sides) > 0 {
		t.found = sqltree.List(sides, " || ', and ' || ")
	}
	return t
}

func (m *mapper) overallScope() *bind.Scope {
	scope := m.resultScope()
	scope.Summaries = true
	return scope
}

// overall binds a condition on the whole result.
func (m *mapper) overall(text string, place model.Place) bind.Value {
	v := m.condition(m.overallScope(), text, place)
	if len(v.Loose) > 0 {
		m.fail(place, model.WrongType, "%s has a value in each row, and overall is about all rows together. "+
			"Put it inside a summary such as func.sum(), or use each", v.Loose[0].Name)
		return m.unknown()
	}
	return v
}

// comparedSides returns, for each side of the condition's comparisons that is no constant, a text with its value.
func (b expectationBinder) comparedSides() (sides []sqltree.Expr) {
	tree, err := exprparse.Parse(b.def.Overall)
	if err != nil {
		return nil
	}
	tree.Walk(func(n *exprparse.Node) bool {
		if n.Kind != exprparse.Compare {
			return n.Kind == exprparse.Logic || n.Kind == exprparse.Unary
		}
		for _, side := range n.Args {
			text := b.def.Overall[side.Start:side.End]
			v, problems := b.overallScope().Bind(text)
			if len(problems) == 0 && (v.Summary || v.Subquery) {
				value := b.dialect.PrintValue(v.Expr(), v.Type)
				sides = append(sides, sqltree.Format("%s || coalesce(%s, 'NULL')", textOf(text+" is "), value))
			}
		}
		return false
	})
	return sides
}

// TotalsQuery tests the expectations about the whole result, of which it returns the positions, from 1. Its one row has
// for each whether it holds, and what was found. refused are rows of the pass that a target rejects, and that do not count.
func (s *BoundStep) TotalsQuery(computed Computed, refused []Rows) (Query, []int) {
	d := s.dialect
	w := newWriter(d, Options{Computed: computed})
	want := anyOrder
	if len(refused) > 0 {
		want = numberedOrder
	}
	rows := w.settle(s.label.of("rows"), s.buildResult(w, want), want).relation
	s.source.declared.build(w)
	for _, some := range refused {
		numbers := w.add(s.label.of("refused"), some.build(w, want).selecting(sqltree.As(d.Column(rowNumber), keyColumn(0))), false)
		rows = rows.only(sqltree.Format("NOT %s", hasRow(numbers, sameKeys(d, []sqltree.Expr{d.Column(rowNumber)}, numbers))))
	}
	var positions []int
	var items []sqltree.Item
	for _, t := range s.expectations.totals {
		positions = append(positions, t.expectation)
		items = append(items, sqltree.Item{Value: t.holds}, sqltree.Item{Value: t.found})
	}
	// The count makes one row of them all, also where no condition has a summary.
	return w.query(rows.selecting(append(items, sqltree.Item{Value: rowCount})...)), positions
}
