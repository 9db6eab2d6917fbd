package model

import "weft/model/internal/tree"

// Column is a named, typed column of a table or result.
type Column struct {
	Name string `json:"name"`
	Type Type   `json:"dtype"`
}

// ColumnNames returns the columns' names in order.
func ColumnNames(columns []Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// Cell is one value as text, or NULL.
type Cell struct {
	Text string
	Null bool
}

// MarshalJSON writes null or the text.
func (c Cell) MarshalJSON() ([]byte, error) {
	if c.Null {
		return []byte("null"), nil
	}
	return []byte(tree.FormatJSON(textNode(c.Text))), nil
}

// Row is one row of a result.
type Row []Cell

// Loss counts the values that one column or setting lost: they became NULL, or were rounded, when they were converted,
// or an expression had no result for them.
type Loss struct {
	// Column is the column's name or, where Setting is set, a name for that, such as "join_where of rates".
	Column  string  `json:"column"`
	Setting Setting `json:"setting,omitempty"`
	Count   int64   `json:"count"`
	// Examples are distinct lost values as they were written, the commonest first.
	Examples []string `json:"examples"`
	// Source names the table when the values were lost in reading it, and Column is then one of its own.
	Source string `json:"source,omitempty"`
	// Type is what the values did not fit. It is unknown where that is not the reason, as for a division by zero.
	Type Type `json:"dtype,omitzero"`
}
