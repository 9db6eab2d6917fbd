package bind

import (
	"slices"

	"weft/model"
	"weft/sqlgen/dialect"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// Loss says what computing a value loses in a row. The zero Loss is that of a value that can lose nothing.
type Loss struct {
	dialect *dialect.Dialect
	risks   typed.Risks
}

// Possible reports whether any value can be lost.
func (l Loss) Possible() bool { return len(l.risks) > 0 }

func (l Loss) merged() typed.Risk { return (&typed.Builder{Dialect: l.dialect}).Merge(l.risks) }

// Lost is the first value that a row loses, as text, or else NULL.
func (l Loss) Lost() Value {
	x := l.merged().Lost
	v := Value{Summary: x.Has(typed.Summary), Window: x.Has(typed.Window), Subquery: x.Has(typed.Subquery)}
	return v.with(&typed.Builder{Dialect: l.dialect}, x)
}

// Type is what the lost values do not fit. It is unknown unless all are lost in converting to one type.
func (l Loss) Type() model.Type { return l.merged().To }

// And returns the losses of both.
func (l Loss) And(other Loss) Loss {
	if !l.Possible() {
		return other
	}
	l.risks = slices.Concat(l.risks, other.risks)
	return l
}

func (l Loss) split(test func(typed.Risk) bool) (passed, others Loss) {
	passed, others = l, l
	passed.risks, others.risks = l.risks.Split(test)
	return passed, others
}

// InSummaries separates what the arguments of summaries lose, in the rows before they are grouped.
func (l Loss) InSummaries() (inside, outside Loss) {
	return l.split(func(r typed.Risk) bool { return r.Reach == typed.GroupedRows })
}

// Within separates the losses that depend on no columns but some.
func (l Loss) Within(columns []*Column) (within, others Loss) {
	isOther := func(sql string) bool {
		return !slices.ContainsFunc(columns, func(column *Column) bool { return column.SQL == sql })
	}
	return l.split(func(r typed.Risk) bool { return !holdsName(r.Lost, isOther) })
}

// Without leaves out the risks that another value runs as well.
func (l Loss) Without(other Loss) Loss {
	_, others := l.split(func(r typed.Risk) bool {
		return slices.ContainsFunc(other.risks, func(o typed.Risk) bool { return r.Lost.Node().Count(o.Lost.Node()) > 0 })
	})
	return others
}

// Unfilled returns the losses that remain where the value's NULLs are replaced afterwards.
func (l Loss) Unfilled() Loss {
	_, absorbed := l.split(typed.Risk.MakesNull)
	return absorbed
}

// OrStop returns a value that was computed with these losses, made to stop the statement where it loses one.
func (l Loss) OrStop(value sqltree.Expr, t model.Type) sqltree.Expr {
	stop := l.dialect.StopAtLoss(t)
	nulling, absorbed := l.split(typed.Risk.MakesNull)
	if nulling.Possible() {
		// Only a row whose value is NULL pays for a second look.
		value = sqltree.Format("coalesce(%s, CASE WHEN %s IS NOT NULL THEN %s END)", value, nulling.Lost().Expr(), stop)
	}
	if absorbed.Possible() {
		value = sqltree.Format("CASE WHEN %s IS NOT NULL THEN %s ELSE %s END", absorbed.Lost().Expr(), stop, value)
	}
	return value
}

// All joins some of a condition's Conjuncts. What it loses has no part in a row that one of them rules out.
func All(d *dialect.Dialect, conjuncts []Value) Value {
	b := &typed.Builder{Dialect: d}
	operands := make([]typed.Operand, len(conjuncts))
	for i, conjunct := range conjuncts {
		operands[i] = typed.Operand{Expr: conjunct.operand(), Risks: conjunct.Loss.risks}
	}
	return Value{Loss: Loss{d, b.AndRisks(operands...)}}.with(b, b.And(exprsOf(operands)...))
}

// RoundingLoss counts an exact number as lost where its conversion to another is rounded.
func (s *Scope) RoundingLoss(v, converted Value) Loss {
	b := &typed.Builder{Dialect: s.Dialect}
	rounded := b.Compare("!=", v.operand(), converted.operand())
	return Loss{s.Dialect, typed.Risks{{Lost: b.Case(rounded, b.Shown(v.operand())), To: converted.Type}}}
}
