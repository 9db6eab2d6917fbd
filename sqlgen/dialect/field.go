package dialect

import (
	"fmt"

	"weft/model"
)

// Field is a column as an engine holds it.
type Field struct {
	model.Column
	// Reading turns the engine's own type, such as varchar(20) or a 32-bit float, into Type.
	// It has one %s, and is empty when the two are the same.
	Reading string
}

// Read returns SQL for the column's value, of exactly its Type.
func (f Field) Read() string {
	if f.Reading == "" {
		return Name(f.Name)
	}
	return fmt.Sprintf(f.Reading, Name(f.Name))
}

// Columns returns the names and types of fields.
func Columns(fields []Field) []model.Column {
	columns := make([]model.Column, len(fields))
	for i, field := range fields {
		columns[i] = field.Column
	}
	return columns
}

// NameList quotes names and joins them with commas.
func NameList(names []string) string {
	list := make([]byte, 0, 16*len(names))
	for i, name := range names {
		if i > 0 {
			list = append(list, ", "...)
		}
		list = append(list, Name(name)...)
	}
	return string(list)
}
