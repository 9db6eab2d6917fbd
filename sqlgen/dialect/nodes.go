package dialect

import (
	"weft/model"
	"weft/sqlgen/sqltree"
)

// Column is the value of a column.
func (d *Dialect) Column(name string) sqltree.Expr {
	return sqltree.Expr{SQL: d.Name(name), IsName: true}
}

// Items selects columns as they are.
func (d *Dialect) Items(names ...string) []sqltree.Item {
	items := make([]sqltree.Item, len(names))
	for i, name := range names {
		items[i] = sqltree.As(d.Column(name), name)
	}
	return items
}

// CTE is the table that a CTE of this name makes.
func (d *Dialect) CTE(name string) sqltree.Table { return sqltree.Table{SQL: d.Name(name)} }

// CastValue is Cast for a value of a statement.
func (d *Dialect) CastValue(value sqltree.Expr, t model.Type) sqltree.Expr {
	cast := value.Within(d.Cast(value.SQL, t))
	cast.CastTo = d.TypeName(t)
	return cast
}

// PrintValue is Print for a value of a statement.
func (d *Dialect) PrintValue(value sqltree.Expr, t model.Type) sqltree.Expr {
	return value.Within(d.Print(value.SQL, t))
}

// Window computes a function, such as rank(), over the rows of each partition.
func (d *Dialect) Window(function string, partition []sqltree.Expr, order []sqltree.Order) sqltree.Expr {
	var clauses []sqltree.Expr
	if len(partition) > 0 {
		clauses = append(clauses, sqltree.Format("PARTITION BY %s", sqltree.List(partition, ", ")))
	}
	if len(order) > 0 {
		clauses = append(clauses, orderBy(order))
	}
	window := sqltree.Format("%s OVER (%s)", function, sqltree.List(clauses, " "))
	window.SpansRows = true
	return window
}

// RowNumber numbers each partition's rows from 1, in an order or else as they come.
func (d *Dialect) RowNumber(partition []sqltree.Expr, order []sqltree.Order) sqltree.Expr {
	return d.Window("row_number()", partition, order)
}
