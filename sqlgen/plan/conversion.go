package plan

import (
	"slices"
	"strings"

	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

// conversion is a place where a value may become NULL.
type conversion struct {
	column *targetColumn
	// raw is a column, and result the value that converts it.
	raw, result bind.Value
	// narrows is true where that only fits one decimal into another.
	narrows bool
}

// present is the condition that there is something to lose.
func (c *conversion) present() sqltree.Expr { return c.raw.Expr().Within(c.raw.Present()) }

// orStop returns the converted value, made to stop the statement where it is lost.
func (c *conversion) orStop(d *dialect.Dialect, value sqltree.Expr) sqltree.Expr {
	if c.narrows && value.SQL == c.result.SQL && d.DecimalOrFail != "" {
		value = sqltree.Format(d.DecimalOrFail, c.raw.Expr(), d.TypeName(c.result.Type))
	}
	return sqltree.Format("coalesce(%s, CASE WHEN %s THEN %s END)", value, c.present(), d.StopAs("'a value was lost'", c.result.Type))
}

// convert gives a value the column's type. It also returns the conversion, where that may lose something.
func (m *mapper) convert(l *layers, c *targetColumn, v bind.Value, to model.Type) (bind.Value, *conversion) {
	if to != v.Type && m.refuse(c.at(model.KeyDType), v.Doubts().Conversion) {
		return bind.Null(m.dialect, to), nil
	}
	scope := m.scope()
	converted, lossy, err := scope.Convert(v, to)
	if err != nil {
		m.fail(c.at(model.KeyDType), model.WrongType, "%v", err)
		return bind.Null(m.dialect, to), nil
	}
	if !lossy {
		return converted, nil
	}
	raw := l.pin(c.name+" before", v)
	converted, _, _ = scope.Convert(raw, to)
	check := l.watch(c, raw, converted)
	check.narrows = raw.Type.Is(model.Numeric) && to.Is(model.Numeric) && to.Precision > 0
	return converted, check
}

// longValue is the length of SQL past which a value is computed on its own, lest repeats multiply it.
const longValue = 1000

// clean applies a column's cleaners. Text that a cleaner fails to parse is lost, unless a later one fills the gap.
func (m *mapper) clean(l *layers, c *targetColumn, v bind.Value) bind.Value {
	scope := m.scope()
	fillsNulls := func(cleaner model.Cleaner) bool { return strings.HasPrefix(cleaner.Name, "null_to") }
	for i := range c.def.Clean {
		one := c.def.Clean[i : i+1]
		cleaned, converts, problems := scope.Clean(v, one)
		loses := converts && !slices.ContainsFunc(c.def.Clean[i:], fillsNulls)
		isLong := len(cleaned.SQL) > longValue && !isColumn(v)
		if len(problems) == 0 && (isLong || loses) {
			raw := l.pin(c.name+" uncleaned", v)
			cleaned, _, _ = scope.Clean(raw, one)
			if loses {
				cleaned = l.pinChecked(c.name+" cleaned", cleaned, l.watch(c, raw, cleaned))
			}
		}
		v = m.accept(c.at(model.KeyClean), cleaned, problems)
	}
	return v
}
