package bind

import (
	"slices"
	"strings"
	"time"

	"weft/exprparse"
	"weft/model"
	"weft/sqlgen/catalog"
	"weft/sqlgen/internal/typed"
)

// ColumnTest is a part of a condition that only compares a column with constants.
type ColumnTest struct {
	Column   *Column
	Operator model.Operator
	Values   []string
}

// ColumnTests lists such parts of a sound condition. Every row that meets the condition passes them all.
func (s *Scope) ColumnTests(condition string) []ColumnTest {
	tree, err := exprparse.Parse(condition)
	if err != nil {
		return nil
	}
	finder := testFinder{scope: s, text: condition}
	for _, n := range conjuncts(tree) {
		finder.conjunct(n)
	}
	return finder.tests
}

type testFinder struct {
	scope *Scope
	text  string
	tests []ColumnTest
}

// comparisons has each operator, and the one that means the same with the column on the right.
var comparisons = map[string][2]model.Operator{
	"==": {model.In, model.In}, "!=": {model.NotEqual, model.NotEqual},
	"<": {model.Less, model.Greater}, "<=": {model.AtMost, model.AtLeast},
	">": {model.Greater, model.Less}, ">=": {model.AtLeast, model.AtMost},
}

var nullTests = map[string]model.Operator{
	"==": model.IsNull, "is": model.IsNull, "is_": model.IsNull,
	"!=": model.IsNotNull, "is not": model.IsNotNull, "is_not": model.IsNotNull, "isnot": model.IsNotNull,
}

func (f *testFinder) conjunct(n *node) {
	if n.Kind == exprparse.Compare {
		for i, operator := range n.Operators {
			f.comparison(n.Args[i], operator, n.Args[i+1])
		}
		return
	}
	switch c, isCall := invocationOf(n); {
	case !isCall || c.form != catalog.Method || len(c.keywords) > 0:
	case c.name == "between" && len(c.args) == 2:
		f.add(c.receiver, model.AtLeast, c.args[0])
		f.add(c.receiver, model.AtMost, c.args[1])
	case len(c.args) == 1:
		f.comparison(c.receiver, c.name, c.args[0])
	}
}

func (f *testFinder) comparison(left *node, operator string, right *node) {
	isList := right.Kind == exprparse.List || right.Kind == exprparse.Tuple
	switch both, compares := comparisons[operator]; {
	case right.Kind == exprparse.None && nullTests[operator] != "":
		f.add(left, nullTests[operator])
	case (operator == "in" || operator == "in_") && isList && len(right.Args) > 0:
		f.add(left, model.In, right.Args...)
	case compares:
		f.add(left, both[0], right)
		f.add(right, both[1], left)
	}
}

// add notes a test, if its operands are a column and constants.
func (f *testFinder) add(subject *node, operator model.Operator, constants ...*node) {
	if !isPlain(subject) || slices.ContainsFunc(constants, func(n *node) bool { return !isPlain(n) }) {
		return
	}
	b := f.scope.binder(f.text)
	x := b.value(subject)
	if len(b.found.Reads) != 1 || x.SQL != b.found.Reads[0].SQL {
		return
	}
	test := ColumnTest{Column: b.found.Reads[0], Operator: operator}
	for _, n := range constants {
		value, isExact := printedFor(test.Column.Type, b.value(n))
		if !isExact {
			return
		}
		test.Values = append(test.Values, value)
	}
	// An engine may round a bare numeric, or fail to hold it.
	if b.errors == 0 && test.Column.Type.Element() != typed.Numeric {
		f.tests = append(f.tests, test)
	}
}

// isPlain is false for anything with a call in it, since binding a subquery leaves traces.
func isPlain(n *node) bool {
	plain := true
	n.Walk(func(part *node) bool {
		plain = plain && part.Kind != exprparse.Call
		return plain
	})
	return plain
}

// printedFor returns a constant as a value of a type, where every database compares the two as weft does.
func printedFor(t model.Type, constant typed.Expr) (printed string, isExact bool) {
	text, isLiteral := constant.Literal()
	switch {
	case !isLiteral:
		return "", false
	case typed.IsExact(t) && typed.IsExact(constant.Type):
		precision, scale := t.Digits()
		whole, fraction, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
		return text, max(precision-scale, len(whole))+max(scale, len(fraction)) <= model.MaxPrecision
	case t.Is(model.Text, model.Boolean):
		return text, constant.Type == t && !strings.Contains(text, "\x00")
	case t.Is(model.Date):
		return printedMoment(text, time.DateOnly, time.DateOnly)
	case t.Is(model.Timestamp):
		return printedMoment(text, time.DateTime, time.DateTime, time.DateOnly)
	}
	return "", false
}

func printedMoment(text, printed string, layouts ...string) (string, bool) {
	for _, layout := range layouts {
		if moment, err := time.Parse(layout, text); err == nil && len(text) == len(layout) && moment.Year() > 0 {
			return moment.Format(printed), true
		}
	}
	return "", false
}
