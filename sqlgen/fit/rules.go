package fit

import (
	"slices"

	"weft/sqlgen/dialect"
)

// Rules are what a table asks of its rows besides their types, and what it puts where they give no value.
type Rules struct {
	// Required names the columns that take no NULL.
	Required   []string
	PrimaryKey []string
	// Uniques are all its unique keys, the primary one included.
	Uniques     [][]string
	Checks      []Check
	ForeignKeys []ForeignKey

	// Generated names the columns that the table computes itself.
	Generated []string
	// Defaults are those that are the same for every row, and can be evaluated without changing anything.
	Defaults []Default
	// Filled names all the columns that get a value where a row gives none.
	Filled []string

	// MendsInserts and MendsUpdates are true where a trigger sees a row first, and may change it to suit the rules.
	MendsInserts, MendsUpdates bool
	// Unreadable is true where the user may not see the table's rows.
	Unreadable bool
	// Untested are phrases for what else can refuse a row, such as "the trigger audit".
	Untested []string
}

// Check is a condition that no row makes false.
type Check struct {
	Name, SQL string
	// Title, if set, is the condition as its own database spells it.
	Title string
	// Columns are those that it reads.
	Columns []string
	// Table is what SQL may call their table.
	Table string
	// OfDomain is true where SQL calls its one column value.
	OfDomain bool
}

// ForeignKey asks that some columns, unless one is NULL, are the key of a row of another table or of the same one.
type ForeignKey struct {
	// Parent is that table's SQL name, and Title its name for messages.
	Parent, Title          string
	Columns, ParentColumns []string
	Self                   bool
	// Only is true where the rows of tables that inherit from the parent do not count.
	Only bool
	// ParentFields, if set, are the ParentColumns. The keys then compare as those do, and the parent may repeat one.
	ParentFields []dialect.Field
}

// Default is SQL for a column's value in a row that gives none.
type Default struct{ Column, SQL string }

// DefaultOf returns a column's entry in Defaults, if it has one.
func (r Rules) DefaultOf(column string) (sql string, found bool) {
	i := slices.IndexFunc(r.Defaults, func(d Default) bool { return d.Column == column })
	if i < 0 {
		return "", false
	}
	return r.Defaults[i].SQL, true
}

// Needs reports whether a new row must give a column a value.
func (r Rules) Needs(column string) bool {
	return slices.Contains(r.Required, column) && !slices.Contains(r.Filled, column)
}
