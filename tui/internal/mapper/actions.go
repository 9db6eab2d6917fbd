package mapper

import (
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/action"
	"weft/tui/internal/grid"
	"weft/tui/internal/reshape"
)

var (
	grids      = []action.Scope{action.Source, action.Target}
	sourceGrid = []action.Scope{action.Source}
	targetGrid = []action.Scope{action.Target}
	// An action on a column also works from the preview, on the row behind the column there.
	targetColumn = []action.Scope{action.Target, action.Preview}
	anyColumn    = []action.Scope{action.Source, action.Target, action.Preview}
)

// Actions lists what can be done in the mapper.
func (m *Mapper) Actions() []action.Action {
	return slices.Concat(m.rowActions(), m.columnActions(), reshape.Actions(m.s, m.reshaping()))
}

func (m *Mapper) rowActions() []action.Action {
	move := func(name, title, hint string, direction edit.Direction) action.Action {
		return action.Action{
			Name: name, Title: title, Hint: hint, Help: "move the selected rows " + hint + ", in their order", Group: action.Rows,
			Scopes: targetColumn, Menu: true, Disabled: m.needsRow, Run: func() { m.move(direction) },
		}
	}
	return []action.Action{
		{
			Name: "select", Title: "Select Row", Hint: "select", Help: "select or unselect the row, and go to the next",
			Group: action.Rows, Scopes: grids, Disabled: m.needsRow, Run: m.toggleSelected,
		},
		{
			Name: "select-up", Title: "Select Upward", Help: "extend the selection by the row above",
			Group: action.Rows, Scopes: grids, Disabled: m.needsRow, Run: func() { m.extendSelection(grid.Up) },
		},
		{
			Name: "select-down", Title: "Select Downward", Help: "extend the selection by the row below",
			Group: action.Rows, Scopes: grids, Disabled: m.needsRow, Run: func() { m.extendSelection(grid.Down) },
		},
		{
			Name: "select-all", Title: "Select All", Help: "select every row, or none if all are selected",
			Group: action.Rows, Scopes: grids, Disabled: m.needsRow, Run: m.selectAll,
		},
		{
			Name: "keep", Title: "Keep Only Selected", Hint: "keep only these", Help: "make the selected rows the only target columns",
			Group: action.Rows, Scopes: grids, Menu: true, Disabled: m.needsSelection, Run: m.keep,
		},
		{
			Name: "inspect", Title: "Inspect Source", Hint: "inspect source",
			Help:  "read the source's columns into both grids, or one of them",
			Group: action.Rows, Disabled: m.s.NeedsSource, Run: m.inspect,
		},
		{
			Name: "propagate", Title: "Propagate Selected", Hint: "propagate", Help: "add the selected source columns to the target",
			Group: action.Rows, Scopes: grids, Menu: true, Disabled: m.needsSourceColumns, Run: m.propagateSelected,
		},
		{
			Name: "propagate-all", Title: "Propagate All", Hint: "propagate all",
			Help:  "add every source column, even those already there",
			Group: action.Rows, Scopes: grids, Menu: true, Disabled: m.needsSourceColumns, Run: m.propagateAll,
		},
		{
			Name: matchAction, Title: "Match Columns", Hint: "match",
			Help:  "match the source's columns to those of the existing target, or of a union's other tables",
			Group: action.Rows, Menu: true, Disabled: m.needsDestination, Run: m.matchColumns,
		},
		{
			Name: "insert-row", Title: "Insert Row", Help: "add a row above the cursor",
			Group: action.Rows, Scopes: grids, Menu: true, Disabled: m.needsList, Run: func() { m.addRow(false) },
		},
		{
			Name: "append-row", Title: "Append Row", Hint: "add row", Help: "add a row at the end",
			Group: action.Rows, Scopes: grids, Menu: true, Disabled: m.needsList, Run: func() { m.addRow(true) },
		},
		{
			Name: "delete", Title: "Delete", Hint: "delete", Help: "remove the selected rows",
			Group: action.Rows, Scopes: anyColumn, Menu: true, Disabled: m.needsListedRow, Run: m.delete,
		},
		move("move-up", "Move Up", "up", edit.Up),
		move("move-down", "Move Down", "down", edit.Down),
		move("move-top", "Move to Top", "to the top", edit.ToTop),
		move("move-bottom", "Move to Bottom", "to the bottom", edit.ToBottom),
		{
			Name: "next-table", Title: "Next Table", Hint: "next table", Help: "show the next table of a join, lookup or union",
			Group: action.Moving, Scopes: grids, Disabled: m.needsTables,
			Run: func() { m.showTable((m.table + 1) % m.tableCount()) },
		},
		{
			Name: "previous-table", Title: "Previous Table", Help: "show the previous table",
			Group: action.Moving, Scopes: grids, Disabled: m.needsTables,
			Run: func() { m.showTable((m.table + m.tableCount() - 1) % m.tableCount()) },
		},
	}
}

func (m *Mapper) columnActions() []action.Action {
	return []action.Action{
		{
			Name: "edit-cell", Title: "Edit Cell", Hint: "edit", Help: "change the value under the cursor",
			Group: action.Columns, Scopes: targetGrid, Menu: true, Disabled: m.unlessUnfilled(m.needsRow), Run: m.editCell,
		},
		{
			Name: "edit-source-column", Title: "Edit Source Column", Help: "change a listed column's name",
			Group: action.Columns, Scopes: sourceGrid, Disabled: m.needsListedRow, Run: m.renameSource,
		},
		{
			Name: "rename", Title: "Rename", Hint: "rename", Help: "rename the column, and what refers to it",
			Group: action.Columns, Scopes: anyColumn, Menu: true, Disabled: m.needsListedRow, Run: m.rename,
		},
		{
			Name: "type", Title: "Set Type", Hint: "type", Help: "choose the selected columns' type",
			Group: action.Columns, Scopes: anyColumn, Menu: true, Disabled: m.needsListedRow, Run: m.pickType,
		},
		{
			Name: "sort", Title: "Cycle Sort", Hint: "sort", Help: "sort ascending, descending or not at all",
			Group: action.Columns, Scopes: targetColumn, Menu: true, Disabled: m.needsOwnRow, Run: m.cycleSort,
		},
		{
			Name: "summary", Title: "Choose Summary", Hint: "summary", Help: "choose Group By, Sum, Count or another summary",
			Group: action.Columns, Scopes: targetColumn, Menu: true, Disabled: m.needsOwnRow, Run: m.pickSummary,
		},
		{
			Name: "tick", Title: "Tick for Distinct", Hint: "tick", Help: "add the column to Distinct's key, or take it out",
			Group: action.Columns, Scopes: anyColumn, Disabled: m.needsTickable, Run: m.tick,
		},
		{
			Name: "fix-stale", Title: "Fix Stale Column", Hint: "fix",
			Help:  "read another column for a stale or missing one, or give it an alias or make it optional",
			Group: action.Columns, Scopes: grids, Disabled: m.needsAbsentColumn, Run: m.replaceAbsent,
		},
		{
			Name: "summarize", Title: "Toggle Summarize", Hint: "summarize", Help: "group the rows, with a summary for each column",
			Group: action.Shaping, Run: m.toggleSummarize,
		},
		{
			Name: "distinct", Title: "Toggle Distinct", Hint: "distinct", Help: "keep one row for each key, or each different row",
			Group: action.Shaping, Run: m.toggleDistinct,
		},
	}
}

func (m *Mapper) needsRow() string {
	if m.s.Scope() == action.Preview && !m.followed {
		return "this column is not one of the mapper's rows"
	}
	if _, unfilled := m.unfilledUnderCursor(); unfilled && m.active() == &m.target {
		return "nothing fills this column yet"
	}
	return action.Unless(m.rowCount() > 0, "there are no rows")
}

// rowCount counts the rows of the active grid that can be selected.
func (m *Mapper) rowCount() int {
	if m.active() == &m.source {
		return m.sourceCount()
	}
	return len(m.rows())
}

func (m *Mapper) needsListedRow() string {
	if m.active() == &m.source && m.sourceCount() > 0 {
		picked := m.source.picked()
		return action.Unless(max(picked[len(picked)-1], m.source.Row) < len(m.listed()), "the step does not list this column")
	}
	return m.needsRow()
}

func (m *Mapper) needsOwnRow() string {
	if m.input() > 0 {
		return "that is set on the stacked table"
	}
	return m.needsRow()
}

func (m *Mapper) needsList() string {
	return action.Unless(m.active() == &m.target || m.table < len(m.s.Step().Inputs()), "there is no table to list columns for")
}

func (m *Mapper) needsSelection() string {
	return action.Unless(len(m.active().selected) > 0, "first select rows with "+m.s.Key("select"))
}

func (m *Mapper) needsSourceColumns() string {
	return action.Unless(m.sourceCount() > 0, "the source grid has no columns")
}

func (m *Mapper) needsTables() string {
	return action.Unless(m.tableCount() > 1, "the step reads one table")
}

func (m *Mapper) needsTickable() string {
	if m.active() == &m.target {
		return m.needsOwnRow()
	}
	return m.needsListedRow()
}

func (m *Mapper) toggleSummarize() {
	step := m.s.Step()
	step.Aggregate = !step.Aggregate
	if step.Aggregate {
		step = m.withExplicitRows(step, 0)
	}
	m.s.Edit("toggle Summarize", step)
}

func (m *Mapper) toggleDistinct() {
	step := m.s.Step()
	step.Distinct = !step.Distinct
	m.s.Edit("toggle Distinct", step)
	if step.Distinct {
		m.s.Say("Whole rows are compared, unless you tick the key's columns with %s.", m.s.Key("tick"))
	}
}

// withExplicitRows gives a row to each column that passes through, so that one more row does not drop them all.
func (m *Mapper) withExplicitRows(step model.Step, input int) model.Step {
	if edit.Rows(step, input) != nil {
		return step
	}
	return edit.Propagate(step, input, m.mappable(input))
}

// mappable lists every column that a row of an input can read.
func (m *Mapper) mappable(input int) []edit.Offer {
	step := m.s.Step()
	var offers []edit.Offer
	if step.ReadsUnlisted(input) {
		for _, column := range m.s.Outline().Mappable {
			offers = append(offers, edit.Offer{Source: column.Name, Name: column.Name, DType: column.Type.String()})
		}
		return offers
	}
	for table, in := range step.Inputs() {
		columns, live := in.SourceColumns, m.s.Table(table)
		if len(columns) == 0 {
			columns = live.SourceColumns
		}
		if edit.InputOf(step, table) == input {
			offers = append(offers, edit.Mappable(step, table, edit.Offers(step, table, columns, live.Keys))...)
		}
	}
	return offers
}
