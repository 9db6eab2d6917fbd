package bind

import (
	"weft/model"
	"weft/sqlgen/dialect"
)

// Value is a bound expression.
type Value struct {
	// SQL is safe as an operand, and has exactly the value's type.
	SQL  string
	Type model.Type
	// Summary, Window and Subquery say what SQL holds outside its subqueries. Expands means that it
	// makes several rows of one, and Constant that it is the same for every row.
	Summary, Window, Subquery, Expands, Constant bool
	// Reads are the columns that it reads, those of declared tables included.
	// Loose are those of the row that it reads outside any summary.
	Reads, Loose []*Column
	// Tables are the declared tables that its subqueries read.
	Tables []*Table
	// Unset names a variable that it uses and that has no value.
	Unset string
}

// ColumnValue returns a column as a value.
func ColumnValue(column *Column) Value {
	v := Value{SQL: column.SQL, Type: column.Type, Summary: column.Summary, Window: column.Window, Reads: []*Column{column}}
	if !column.Summary {
		v.Loose = v.Reads
	}
	return v
}

// TextValue returns a constant text.
func TextValue(d *dialect.Dialect, text string) Value {
	return Value{SQL: d.Cast(dialect.Literal(text), model.Of(model.Text)), Type: model.Of(model.Text), Constant: true}
}

// Null returns a NULL of a type.
func Null(d *dialect.Dialect, t model.Type) Value {
	return Value{SQL: d.Cast("NULL", t), Type: t, Constant: true}
}
