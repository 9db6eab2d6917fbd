package plan

import (
	"slices"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// filter is a bound condition that decides which rows stay.
type filter struct {
	bind.Value
	// sure are the conjuncts that lose nothing in a row, and risky is the others joined.
	// The sure ones stay apart, so that the engine can use an index or a hash table for them.
	sure  []sqltree.Expr
	risky bind.Value
	// check watches risky, and constants the values that are the same in every row. Either may be nil.
	check, constants *lossCheck
	// tests are the parts that another database could apply to its own rows.
	tests []bind.ColumnTest
}

// filter binds a condition, and returns nil for one that is not set. subject names its losses.
func (b *binder) filter(scope *bind.Scope, text string, place model.Place, subject model.Loss) *filter {
	if text == "" {
		return nil
	}
	// A route's condition is also asked which rows it leaves.
	scope.Filters = subject.Setting != model.KeyRoutes
	f := newFilter(b.dialect, b.condition(scope, text, place), subject)
	if subject.Setting == model.KeySourceWhere && slices.ContainsFunc(b.inputs, func(in *input) bool { return in.location.Remote }) {
		f.tests = scope.ColumnTests(text)
	}
	return f
}

func newFilter(d *dialect.Dialect, condition bind.Value, subject model.Loss) *filter {
	f := &filter{Value: condition}
	conjuncts, constants := takeLosses(condition.Conjuncts, nil)
	f.constants = newLossCheck(subject, constants)
	f.sure = sureConjuncts(conjuncts)
	if risky := slices.DeleteFunc(conjuncts, isSure); len(risky) > 0 {
		f.risky = bind.All(d, risky)
		f.check = newLossCheck(subject, f.risky.Loss)
	}
	return f
}

func isSure(conjunct bind.Value) bool { return !conjunct.Loss.Possible() }

func sureConjuncts(conjuncts []bind.Value) []sqltree.Expr {
	var sure []sqltree.Expr
	for _, conjunct := range conjuncts {
		if isSure(conjunct) {
			sure = append(sure, conjunct.Expr())
		}
	}
	return sure
}

// takeLosses takes from conjuncts the losses that depend on no columns but some.
func takeLosses(conjuncts []bind.Value, columns []*bind.Column) (rest []bind.Value, taken bind.Loss) {
	rest = slices.Clone(conjuncts)
	for i := range rest {
		var within bind.Loss
		within, rest[i].Loss = rest[i].Loss.Within(columns)
		taken = taken.And(within)
	}
	return rest, taken
}

// apply keeps the rows that meet the condition, and checks what it loses in them. f may be nil.
func (f *filter) apply(w *writer, from relation) relation {
	if f == nil {
		return from
	}
	return from.only(f.checked(w, from, w.trusts()))
}

// checked returns the condition for some rows. If it is not trusted to stop at a loss, the losses are counted.
func (f *filter) checked(w *writer, from relation, trusted bool) sqltree.Expr {
	if f.check == nil || !trusted {
		f.countLosses(w, from)
		return f.Expr()
	}
	w.countLossesAt(relation{from: oneRow}, f.constants)
	w.trusted = true
	risky := f.risky.Loss.OrStop(f.risky.Expr(), f.risky.Type)
	return sqltree.Format("(%s)", sqltree.List(append(slices.Clip(f.sure), risky), " AND "))
}

func (f *filter) countLosses(w *writer, from relation) {
	w.countLossesAt(relation{from: oneRow}, f.constants)
	for _, condition := range f.sure {
		from = from.only(condition)
	}
	w.countLossesAt(from, f.check)
}
