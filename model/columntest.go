package model

// ColumnTest is a condition on one column, which a database can apply before it sends its rows.
type ColumnTest struct {
	// Column is a position among the table's columns.
	Column   int
	Operator Operator
	// Values are printed, and none is NULL. That for a number may have more places or digits than the column.
	Values []string
}

// Operator is SQL's word for a test.
type Operator string

// The operators. In takes one value or more, the two for NULL none, and the others one.
const (
	In        Operator = "IN"
	NotEqual  Operator = "<>"
	Less      Operator = "<"
	AtMost    Operator = "<="
	Greater   Operator = ">"
	AtLeast   Operator = ">="
	IsNull    Operator = "IS NULL"
	IsNotNull Operator = "IS NOT NULL"
)
