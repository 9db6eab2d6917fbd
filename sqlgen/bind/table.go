package bind

import (
	"slices"

	"weft/model"
	"weft/sqlgen/internal/typed"
	"weft/sqlgen/sqltree"
)

// Column is a column that expressions can name. Two columns are the same only if they are one pointer.
type Column struct {
	Name string
	Type model.Type
	// SQL is safe as an operand, and has exactly the column's type.
	SQL string
	// Computed is set where SQL is more than a name.
	Computed *sqltree.Expr
	// Summary and Window say that SQL itself holds a summary or a window.
	Summary, Window bool
	Doubts          model.Doubts
	// Shared, if set, is what its bare name means: a join's key, from whichever table has the row.
	// The Partners of that column are those of the later tables.
	Shared   *Column
	Partners []*Column
}

// Bare returns the column that the name means when no table is named with it.
func (c *Column) Bare() *Column {
	if c.Shared != nil {
		return c.Shared
	}
	return c
}

// IsAmbiguous reports whether a name that some tables all have could mean different things.
func IsAmbiguous(name string, having []*Table) bool {
	if len(having) < 2 {
		return false
	}
	partners := having[0].Find(name).Bare().Partners
	return slices.ContainsFunc(having[1:], func(table *Table) bool { return !slices.Contains(partners, table.Find(name)) })
}

// Table is a set of columns under some names. A copy of it shares the columns added so far.
type Table struct {
	// Names are what expressions call it, the most specific first. Label is for messages.
	Names []string
	Label string
	// Open is true when it may have other columns at run time, so that no name is unknown.
	Open bool
	// Fallback is true when a bare name means one of its columns only if no other table has that name.
	Fallback bool
	// Relation is what a subquery selects from. Only declared tables have one.
	Relation string
	// rows is a derived table's Relation, with the select that it holds.
	rows *typed.Expr

	columns []*Column
	names   model.Names
}

// Add appends a column.
func (t *Table) Add(column *Column) {
	t.columns = append(t.columns, column)
	t.names.Add(column.Name)
}

// Find returns the column that a name means, or nil.
func (t *Table) Find(name string) *Column {
	if i, found := t.names.Find(name); found {
		return t.columns[i]
	}
	return nil
}

// Columns returns the columns in order.
func (t *Table) Columns() []*Column { return t.columns }

func (t *Table) columnNames() []string { return t.names.List() }

func (t *Table) title() string {
	if t.Label == "" && len(t.Names) > 0 {
		return t.Names[0]
	}
	return t.Label
}

// selected is what a subquery's FROM holds for the table.
func (t *Table) selected() typed.Expr {
	if t.rows != nil {
		return *t.rows
	}
	return typed.Expr{SQL: t.Relation, IsName: true}
}

// isLateral reports whether it is a derived table that reads the step's row.
func (t *Table) isLateral() bool { return t.selected().Has(typed.OfRow) }
