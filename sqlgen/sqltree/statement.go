// Package sqltree holds a statement as data, for a dialect to print. Names in it are not quoted, except inside an Expr.
package sqltree

// Body is something that gives rows: a Statement, a Select, a Union or a UserQuery.
type Body interface {
	walk(v Visitor)
}

// Statement is a body with the CTEs that it may read.
type Statement struct {
	With []CTE
	Body Body
}

// CTE is one named part of a statement.
type CTE struct {
	Name string
	Body Body
	// Stored forbids the engine to paste the body into its readers. Pasted has it do so, however many they are.
	Stored, Pasted bool
}

// Select is one SELECT.
type Select struct {
	Distinct bool
	// Items may be empty, where only the number of rows matters.
	Items  []Item
	Layout Layout
	From   From
	// Where and Having hold conditions that must all be true.
	Where   []Expr
	GroupBy *Grouping
	Having  []Expr
	OrderBy []Order
	Slice   Slice
}

// Layout says how a SELECT's items are put on lines.
type Layout uint8

// Fitted gives a short list one line, and a long one a line for each item. Wide always does the first, and Tall the second.
const (
	Fitted Layout = iota
	Tall
	Wide
)

// Union is the rows of all its branches, repeats included.
type Union []Select

// UserQuery is a SELECT as a person wrote it. Columns, if set, renames its columns.
type UserQuery struct {
	SQL     string
	Columns []string
}

// Item is a value to select. Name may be empty.
type Item struct {
	Value Expr
	Name  string
}

// All selects every column.
var All = Item{Value: Expr{SQL: "*", IsName: true}}

// As gives a value a name.
func As(value Expr, name string) Item { return Item{Value: value, Name: name} }

// Grouping makes one row of each group. Without keys, all rows are one group.
type Grouping struct {
	Keys      []Expr
	Subtotals Subtotals
}

// Subtotals says which coarser groups are added.
type Subtotals uint8

// The forms of subtotal. EachKey groups by each key alone, and not by all together.
const (
	NoSubtotals Subtotals = iota
	Rollup
	Cube
	EachKey
)

// GroupBy groups by some keys, without subtotals.
func GroupBy(keys ...Expr) *Grouping { return &Grouping{Keys: keys} }

// Order is one term of a sort.
type Order struct {
	Value      Expr
	Descending bool
	Nulls      Nulls
}

// Nulls says where NULL sorts.
type Nulls uint8

// NeverNull leaves it to the engine.
const (
	NeverNull Nulls = iota
	NullsFirst
	NullsLast
)

// Slice picks rows by position. The zero value picks all.
type Slice struct {
	Offset int64
	// Limit applies if Limited is true.
	Limit   int64
	Limited bool
}

// First picks the first rows.
func First(count int) Slice { return Slice{Limit: int64(count), Limited: true} }

// IsAll reports whether the slice leaves out no row.
func (s Slice) IsAll() bool { return s == Slice{} }

// Within returns the part of s that inner picks from its rows.
func (s Slice) Within(inner Slice) Slice {
	if s.Limited {
		s.Limit = max(s.Limit-inner.Offset, 0)
	}
	s.Offset += inner.Offset
	if inner.Limited && (!s.Limited || inner.Limit < s.Limit) {
		s.Limit = inner.Limit
		s.Limited = true
	}
	return s
}
