package model

// The columns that a compare step gives after its keys.
const (
	ChangeColumn = "change"
	NameColumn   = "column"
	BeforeColumn = "before"
	AfterColumn  = "after"
)

// The values of a compare step's change.
const (
	Added   = "added"
	Removed = "removed"
	Changed = "changed"
)

// ComparedTables is how many tables a compare step takes: the one before, and the one after.
const ComparedTables = 2

// UnpairedColumn is the code for a column that only one of the compared tables has.
const UnpairedColumn Code = "unpaired-column"

// keysScope says whose columns keys names. A comparison spells them as its first table does.
func (s Step) keysScope() Scope {
	switch {
	case !s.Spec().Compares:
		return ResultRow
	case len(s.Sources) > 0 && s.Sources[0].TargetColumns == nil:
		return OneTable
	}
	return InputRow
}

// RowChange says what becomes of a row between two states of a result or a target.
type RowChange int

// The changes to a row.
const (
	RowSame RowChange = iota
	RowAdded
	RowChanged
	RowGone
	// RowRejected is a row that a write sets aside, and RowUnmatched an update or delete that finds no row.
	RowRejected
	RowUnmatched
)
