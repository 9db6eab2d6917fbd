package plan

import (
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/sqltree"
)

// convert gives a value the column's type. It also returns the check on what the result loses, if it can lose anything.
func (m *mapper) convert(l *layers, c *targetColumn, v bind.Value, to model.Type) (bind.Value, *lossCheck) {
	if to != v.Type && m.refuse(c.at(model.KeyDType), v.Doubts().Conversion) {
		return bind.Null(m.dialect, to), nil
	}
	scope := m.scope()
	converted, lossy, err := scope.Convert(v, to)
	if err != nil {
		m.fail(c.at(model.KeyDType), model.WrongType, "%v", err)
		return bind.Null(m.dialect, to), nil
	}
	rounds := m.mayRoundAmount(c, v.Type, to)
	if !lossy && !rounds {
		return converted, l.watch(c, converted)
	}
	raw := l.pinWatched(c.name+" before", c, v)
	converted, _, _ = scope.Convert(raw, to)
	converted.Loss = scope.ConversionLoss(raw, converted)
	if rounds {
		converted.Loss = converted.Loss.And(scope.RoundingLoss(raw, converted))
	}
	check := l.watch(c, converted)
	if check != nil && check.orStop != nil && !to.Array && !rounds {
		check.orStop = m.conversionOrStop(raw, converted)
	}
	return converted, check
}

// conversionOrStop is a lossCheck's orStop for the conversion of a column. It does not repeat the conversion's SQL.
func (m *mapper) conversionOrStop(raw, converted bind.Value) func(sqltree.Expr) sqltree.Expr {
	d := m.dialect
	to := converted.Type
	hasContent := m.scope().HasContent(raw)
	narrows := raw.Type.Is(model.Numeric) && to.Is(model.Numeric) && to.Precision > 0
	return func(value sqltree.Expr) sqltree.Expr {
		if narrows && value.SQL == converted.SQL && d.DecimalOrFail != "" {
			value = sqltree.Format(d.DecimalOrFail, raw.Expr(), d.TypeName(to))
		}
		return sqltree.Format("coalesce(%s, CASE WHEN %s THEN %s END)", value, hasContent, d.StopAtLoss(to))
	}
}

// longValue is the length of SQL past which a value is computed on its own, lest repeats multiply it.
const longValue = 1000

// clean applies a column's cleaners. What fails to convert on the way is lost, unless a later one fills the gap.
func (m *mapper) clean(l *layers, c *targetColumn, v bind.Value) bind.Value {
	scope := m.scope()
	for i := range c.def.Clean {
		one := c.def.Clean[i : i+1]
		v = unfilled(v, c.def.Clean[i:])
		if v.Loss.Possible() {
			v = l.pinWatched(c.name+" uncleaned", c, v)
		}
		if one[0].Fills() {
			v = m.fill(l, c, v, one[0])
			continue
		}
		if one[0].Splits() {
			v = m.split(l, c, v, one)
			continue
		}
		cleaned, problems := scope.Clean(v, one)
		isLong := len(cleaned.SQL) > longValue
		if len(problems) == 0 && !isColumn(v) && (isLong || unfilled(cleaned, c.def.Clean[i:]).Loss.Possible()) {
			cleaned, _ = scope.Clean(l.pin(c.name+" uncleaned", v), one)
		}
		v = m.accept(c.at(model.KeyClean), cleaned, problems)
	}
	return v
}

// split makes rows of a value's parts. Each split multiplies the rows of the others.
func (m *mapper) split(l *layers, c *targetColumn, v bind.Value, cleaner []model.Cleaner) bind.Value {
	scope := m.scope()
	scope.Windows = true
	parts, problems := scope.Clean(l.pin(c.name+" whole", v), cleaner)
	if parts = m.accept(c.at(model.KeyClean), parts, problems); !parts.Expands {
		return parts
	}
	h := l.hold(l.names.add(c.name+" parts"), parts, nil)
	h.alone = true
	return m.usage.read(h.column)
}

// unfilled returns a value without the losses that some cleaners, which it is yet to pass, provide for.
func unfilled(v bind.Value, cleaners []model.Cleaner) bind.Value {
	fillsNulls := func(cleaner model.Cleaner) bool { return strings.HasPrefix(model.Fold(cleaner.Name), "null_to") }
	if slices.ContainsFunc(cleaners, fillsNulls) {
		v.Loss = v.Loss.Unfilled()
	}
	return v
}
