package mapper

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

func (m *Mapper) toggleSelected() {
	h := m.active()
	h.Clamp()
	if h.selected[h.Row] {
		delete(h.selected, h.Row)
	} else {
		h.selected[h.Row] = true
	}
	h.Row = min(h.Row+1, m.rowCount()-1)
}

func (m *Mapper) extendSelection(motion grid.Motion) {
	h := m.active()
	h.Clamp()
	h.selected[h.Row] = true
	h.Move(motion)
	h.Row = min(h.Row, m.rowCount()-1)
	h.selected[h.Row] = true
}

func (m *Mapper) selectAll() {
	h := m.active()
	rows := m.rowCount()
	if len(h.selected) == rows {
		h.selectOnly()
		return
	}
	for row := range rows {
		h.selected[row] = true
	}
}

// Unselect clears both selections.
func (m *Mapper) Unselect() {
	m.source.selectOnly()
	m.target.selectOnly()
}

func (m *Mapper) inspect() {
	mode := func(label, detail, key string, populate session.Populate) dialog.Item {
		return dialog.Item{Label: label, Detail: detail, Key: key, Pick: func() { m.s.Inspect(populate) }}
	}
	m.s.Dialogs.Open(dialog.NewChoice("Inspect Source", []dialog.Item{
		mode("Populate Both", "list the columns, and map the new ones", "b", session.Both),
		mode("Source Only", "list the columns, and leave the target", "s", session.SourceList),
		mode("Target Only", "map the columns that are not mapped", "t", session.TargetRows),
		mode("Detect Afresh", "list them, forgetting options and types", "d", session.SourceList|session.Afresh),
	}))
}

// editRows makes an edit that adds rows, unless the step would then have too many.
func (m *Mapper) editRows(label string, step model.Step) bool {
	if len(edit.Rows(step, m.input())) > model.MaxColumns {
		m.s.Warn("A step has at most %s.", screen.Count(model.MaxColumns, "column"))
		return false
	}
	m.s.Edit(label, step)
	return true
}

func (m *Mapper) propagate(offers []edit.Offer) {
	if m.editRows("propagate", edit.Propagate(m.s.Step(), m.input(), offers)) {
		m.target.Row = len(m.rows()) - 1
		m.s.Say("Propagated %s.", screen.Count(len(offers), "column"))
	}
}

func (m *Mapper) propagateSelected() {
	offers, _ := edit.Split(m.offers(), m.source.picked())
	m.propagate(offers)
}

func (m *Mapper) propagateAll() {
	if m.s.Step().Spec().Adds != nil {
		m.propagate(m.mappable(0))
		return
	}
	m.propagate(m.offers())
}

// keep drops the target rows that are not selected. From the source grid, it keeps the rows that read
// the selected columns, and adds those that have none.
func (m *Mapper) keep() {
	step, input := m.s.Step(), m.input()
	kept, _ := edit.Split(m.rows(), m.target.picked())
	var offers []edit.Offer
	if m.active() == &m.source {
		offers, _ = edit.Split(m.offers(), m.source.picked())
		listed := edit.List(step)
		kept = slices.DeleteFunc(slices.Clone(m.rows()), func(row model.TargetColumn) bool {
			table, position, ok := listed.Find(input, row.Source)
			return !ok || table == m.table && !m.source.selected[position]
		})
	}
	m.s.Edit("keep only the selected rows", edit.PopulateTarget(edit.WithRows(step, input, kept), input, offers))
	m.inSource, m.target.Row = false, len(m.rows())-1
	m.s.Say("Kept %s.", screen.Count(len(m.rows()), "column"))
}

func (m *Mapper) addRow(atEnd bool) {
	if m.active() == &m.source {
		m.addSourceColumn(atEnd)
		return
	}
	m.target.Clamp()
	step := m.withExplicitRows(m.s.Step(), m.input())
	at := min(m.target.Row, len(m.rows()))
	if atEnd {
		at = len(edit.Rows(step, m.input()))
	}
	if m.editRows("add a row", edit.InsertRow(step, m.input(), at)) {
		m.target.Row = at
		m.s.Say("Added a row. Press %s to name it and %s to give it an expression.", m.s.Key("rename"), m.s.Key("expression"))
	}
}

// addSourceColumn offers the columns that stale rows read and those that the table has, or takes any name.
func (m *Mapper) addSourceColumn(atEnd bool) {
	var taken model.Names
	for _, column := range m.listed() {
		taken.Add(column.Source)
	}
	item := func(column model.SourceColumn, detail string) dialog.Item {
		return dialog.Item{Label: column.Source, Detail: detail, Pick: func() {
			listed := m.listed()
			at := min(m.source.Row, len(listed))
			if atEnd {
				at = len(listed)
			}
			m.s.Edit("list "+column.Source, edit.WithSourceColumns(m.s.Step(), m.table, slices.Insert(slices.Clone(listed), at, column)))
			m.source.Row = at
		}}
	}
	var items []dialog.Item
	offer := func(column model.SourceColumn, detail string) {
		if !taken.Taken(column.Source) {
			taken.Add(column.Source)
			items = append(items, item(column, detail))
		}
	}
	for _, column := range m.s.Table(m.table).SourceColumns {
		offer(column, column.DType)
	}
	for _, row := range m.rows() {
		if stale := m.marks.stale[nameKey{m.input(), row.Source}]; m.isStale(row) && stale.Table == m.table {
			_, name := model.SplitSource(m.s.Step().Inputs(), row.Source)
			offer(model.SourceColumn{Source: name, DType: row.DType}, "read by "+row.Target)
		}
	}
	picker := dialog.NewPicker("Add a Source Column", items)
	picker.Empty = "Type the name of a column that is not listed."
	picker.Typed = func(name string) (dialog.Item, bool) {
		return item(model.SourceColumn{Source: name, DType: "text"}, "a new column"), !taken.Taken(name)
	}
	m.s.Dialogs.Open(picker)
}

func (m *Mapper) delete() {
	h := m.active()
	at := h.picked()
	label := "delete " + screen.Count(len(at), "row")
	if h == &m.source {
		_, rest := edit.Split(m.listed(), at)
		m.s.Edit(label, edit.WithSourceColumns(m.s.Step(), m.table, rest))
	} else {
		_, rest := edit.Split(m.rows(), at)
		m.s.Edit(label, edit.WithRows(m.s.Step(), m.input(), rest))
	}
	h.Row = at[0]
	m.s.Say("Deleted %s. Press %s to undo.", screen.Count(len(at), "row"), m.s.Key("undo"))
}

func (m *Mapper) move(direction edit.Direction) {
	at, hadSelection := m.target.picked(), len(m.target.selected) > 0
	rows, to := edit.Move(m.rows(), at, direction)
	if slices.Equal(at, to) {
		return
	}
	cursor := to[max(slices.Index(at, m.target.Row), 0)]
	m.s.Edit(fmt.Sprintf("move %s", screen.Count(len(at), "row")), edit.WithRows(m.s.Step(), m.input(), rows))
	m.target.Row = cursor
	if hadSelection {
		m.target.selectOnly(to...)
	}
}

// Columns lists the rows of the grid with the focus, for a search. Picking one goes to it.
func (m *Mapper) Columns() []dialog.Item {
	var items []dialog.Item
	if m.inSource {
		for row := range m.sourceCount() {
			column := m.sourceAt(row)
			items = append(items, dialog.Item{Label: column.Source, Detail: column.DType, Pick: func() { m.source.Row = row }})
		}
		return items
	}
	for at, row := range m.rows() {
		detail := row.DType
		if row.Source != row.Target && row.Source != "" {
			detail += " from " + row.Source
		}
		items = append(items, dialog.Item{Label: row.Target, Detail: detail, Pick: func() { m.target.Row = at }})
	}
	for i, column := range m.layout.target.unfilled[:m.unfilledCount()] {
		items = append(items, dialog.Item{Label: column.Name, Detail: "not filled", Pick: func() { m.target.Row = len(m.rows()) + i }})
	}
	return items
}
