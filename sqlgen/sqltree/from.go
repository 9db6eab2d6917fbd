package sqltree

// From is something to select from: a Table, a Function, a Join, Values, an Unnest or a Subquery.
type From interface {
	walkFrom(v Visitor)
}

// Table is a CTE or a table, as the dialect or the engine spells it.
type Table struct{ SQL string }

// Name returns the table's name for use in a value.
func (t Table) Name() Expr { return Expr{SQL: t.SQL, IsName: true} }

// Function is the call of a table function, line by line.
type Function []string

// Join pairs the rows of two sides. All but a CrossJoin have either On or Using.
type Join struct {
	Left, Right From
	Kind        JoinKind
	On          Expr
	// Using names a column of both sides.
	Using string
}

// JoinKind says which unmatched rows a join keeps.
type JoinKind uint8

// The kinds of join.
const (
	InnerJoin JoinKind = iota
	LeftJoin
	RightJoin
	FullJoin
	CrossJoin
)

// Values is a table of one column, with a row for each value.
type Values struct {
	Rows          []Expr
	Alias, Column string
}

// Unnest has a row for each item of some arrays, side by side.
type Unnest struct {
	Arrays []Expr
	Alias  string
	// Columns names the item of each array and, last, its place.
	Columns []string
}

// Subquery is the rows of a body, under a name.
type Subquery struct {
	Body  Body
	Alias string
}
