package bind

import (
	"slices"

	"weft/model"
	"weft/sqlgen/catalog"
	"weft/sqlgen/internal/typed"
)

// OrderKey is one term of the order in which a fill goes through the rows.
type OrderKey struct {
	Value                  Value
	Descending, NullsFirst bool
}

// Fill gives each blank row the value of the last row before it that has one. part, if set, parts the rows.
func (s *Scope) Fill(v Value, part *Value, order []OrderKey) (Value, []model.Problem) {
	b := s.binder("")
	x := b.named(v)
	if x.Type.Is(model.Text) {
		x = b.Case(b.Compare("<>", catalog.Find(catalog.Func, "trim_whitespace").Apply(b.callOf(x)), typed.String("")), x)
	}
	over := &catalog.Over{Frame: catalog.RowsSoFar}
	if part != nil {
		over.PartitionBy = []typed.Expr{b.named(*part)}
	}
	for _, key := range order {
		term := typed.SortKey{Value: b.named(key.Value), Descending: key.Descending, NullsLow: key.NullsFirst != key.Descending}
		over.OrderBy = append(over.OrderBy, term)
	}
	call := b.callOf(x, typed.Bool(true))
	call.Rows = catalog.Rows{Over: over, Pin: b.pinner()}
	return b.finish(catalog.Find(catalog.Func, "last_value").Apply(call))
}

func (b *binder) callOf(args ...typed.Expr) *catalog.Call {
	return &catalog.Call{Builder: b.Builder, Args: args}
}

// pinner returns the scope's Pin as a function takes it, or nil.
func (b *binder) pinner() func(typed.Expr) typed.Expr {
	if b.scope.Pin == nil {
		return nil
	}
	return func(x typed.Expr) typed.Expr {
		pinned := b.scope.Pin(Value{Reads: slices.Clone(b.found.Reads), Window: true}.with(b.Builder, x))
		b.found.Reads = appendNew(b.found.Reads, b.read, pinned.Reads...)
		return pinned.operand()
	}
}
