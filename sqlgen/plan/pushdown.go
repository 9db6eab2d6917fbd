package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
)

// narrow tells the reads of some tables, until done is called, which of their rows a filter will drop.
// The filter may be nil. With outer, the tables' columns may be NULL for want of a partner by then.
func (w *writer) narrow(where *filter, tables []*input, outer bool) (done func()) {
	before := w.narrowing
	if where == nil {
		return func() {}
	}
	for _, test := range where.tests {
		if outer && test.Operator == model.IsNull {
			continue
		}
		for _, in := range tables {
			// A fill takes values from the rows that are dropped.
			if at := in.positionOf(test.Column); at >= 0 && in.own.layers == nil {
				narrowed := narrowing{in: in, test: model.ColumnTest{Column: at, Operator: test.Operator, Values: test.Values}}
				w.narrowing = append(slices.Clip(w.narrowing), narrowed)
			}
		}
	}
	return func() { w.narrowing = before }
}

// narrowing is a test that all the rows of a table pass which matter.
type narrowing struct {
	in   *input
	test model.ColumnTest
}

func (in *input) positionOf(column *bind.Column) int {
	return slices.Index(in.table.Columns()[:len(in.fields)], column)
}

func (w *writer) testsOf(in *input) (tests []model.ColumnTest) {
	for _, narrowed := range w.narrowing {
		if narrowed.in == in && in.location.Kind == InDatabase {
			tests = append(tests, narrowed.test)
		}
	}
	return tests
}
