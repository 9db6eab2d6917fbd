package dialect

import (
	"cmp"
	"strings"

	"weft/model"
	"weft/sqlgen/sqltree"
)

// Field is a column as an engine holds it.
type Field struct {
	model.Column
	// Reading turns the engine's own type, such as varchar(20) or a 32-bit float, into Type.
	// It has one %s, and is empty when the two are the same.
	Reading string
	Storage
}

// Storage says how a value gets into a column whose own type holds more or less than the Field's Type.
type Storage struct {
	// Native is the engine's name for the type, unless it is one that weft makes.
	Native string
	// Storing turns a value into the column's type, and Keeps is the condition that this leaves it unchanged.
	// In both, $1 is the value. Either is empty where there is nothing to do.
	Storing, Keeps string
	// Parses, if set, is the condition that Storing does not fail on the text $1.
	Parses string
	// FromText is true where $1 is the value as text, since Type would not hold all that the column does.
	FromText bool
	// Comparing, if set, turns its one $1 into a value that equals another's just where the column's own database takes the two for one key.
	Comparing string
	// Elsewhere is true where Native is a type of another database than the one that runs the SQL.
	Elsewhere bool
}

// Compared returns a value of a column as its keys compare.
func (s Storage) Compared(value sqltree.Expr) sqltree.Expr {
	if s.Comparing == "" {
		return value
	}
	return sqltree.Format(strings.Replace(s.Comparing, "$1", "%s", 1), value)
}

// TypeTitle names the column's type for a message.
func (f Field) TypeTitle() string { return cmp.Or(f.Native, f.Type.String()) }

// HeldType names the type in which the engine has a column's values.
func (d *Dialect) HeldType(f Field) string {
	switch {
	case f.Elsewhere && f.FromText:
		return d.TypeName(model.Of(model.Text))
	case f.Elsewhere || f.Native == "":
		return d.TypeName(f.Type)
	}
	return f.Native
}

// Read returns a column's value, of exactly its Type.
func (d *Dialect) Read(f Field) sqltree.Expr {
	if f.Reading == "" {
		return d.Column(f.Name)
	}
	return sqltree.Format(f.Reading, d.Column(f.Name))
}

// Columns returns the names and types of fields.
func Columns(fields []Field) []model.Column {
	columns := make([]model.Column, len(fields))
	for i, field := range fields {
		columns[i] = field.Column
	}
	return columns
}

// FieldsOf returns columns that an engine holds in just their types.
func FieldsOf(columns []model.Column) []Field {
	fields := make([]Field, len(columns))
	for i, column := range columns {
		fields[i].Column = column
	}
	return fields
}
