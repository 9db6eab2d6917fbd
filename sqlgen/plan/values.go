package plan

import (
	"weft/model"
	"weft/sqlgen/bind"
	"weft/sqlgen/dialect"
	"weft/sqlgen/sqltree"
)

var (
	rowCount = sqltree.Raw("count(*)")
	// firstItem stands for the first item of its SELECT, in GROUP BY and ORDER BY.
	firstItem = sqltree.Raw("1")
)

// allOf is the condition that all of some hold.
func allOf(conditions []sqltree.Expr) sqltree.Expr {
	if len(conditions) == 0 {
		return sqltree.Raw("true")
	}
	return sqltree.List(conditions, " AND ")
}

// equatable is the form of a value that every engine can group by.
func equatable(d *dialect.Dialect, value sqltree.Expr, dtype model.Type) sqltree.Expr {
	if dtype.Is(model.JSON) {
		return d.PrintValue(value, dtype)
	}
	return value
}

func equatables(d *dialect.Dialect, values []bind.Value) []sqltree.Expr {
	list := make([]sqltree.Expr, len(values))
	for i, v := range values {
		list[i] = equatable(d, v.Expr(), v.Type)
	}
	return list
}

// withScale makes the engine's type of a computed value carry the declared scale, where an expression's does not.
func withScale(d *dialect.Dialect, value sqltree.Expr, dtype model.Type) sqltree.Expr {
	if !d.LooseScale || !dtype.Is(model.Numeric) || dtype.Precision == 0 || value.CastTo == d.TypeName(dtype) {
		return value
	}
	return d.CastValue(value, dtype)
}

func typedNull(d *dialect.Dialect, dtype model.Type) sqltree.Expr {
	return d.CastValue(sqltree.Raw("NULL"), dtype)
}

// keyText is a key as people read it.
func keyText(d *dialect.Dialect, key []bind.Value) sqltree.Expr {
	if len(key) == 0 {
		return sqltree.Raw("''")
	}
	parts := make([]sqltree.Expr, len(key))
	for i, v := range key {
		parts[i] = sqltree.Format("coalesce(%s, 'NULL')", d.PrintValue(v.Expr(), v.Type))
	}
	return sqltree.List(parts, " || ', ' || ")
}

// namedValue is the value of a column of a statement.
func namedValue(d *dialect.Dialect, name string, dtype model.Type) bind.Value {
	return bind.ColumnValue(&bind.Column{Name: name, Type: dtype, SQL: d.Name(name)})
}

func isColumn(v bind.Value) bool { return len(v.Reads) == 1 && v.SQL == v.Reads[0].SQL }

func valueOr[T any](set *T, otherwise T) T {
	if set == nil {
		return otherwise
	}
	return *set
}
