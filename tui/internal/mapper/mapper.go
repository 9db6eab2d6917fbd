// Package mapper is the first tab: the source and target grids, and the actions on them.
package mapper

import (
	"maps"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/action"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// selectionGrid is the source or the target grid, with its selected rows.
type selectionGrid struct {
	grid.Grid
	selected map[int]bool
}

// picked returns the selected rows in order, or else the one under the cursor.
func (h *selectionGrid) picked() []int {
	h.Clamp()
	rows, _ := h.Size()
	maps.DeleteFunc(h.selected, func(row int, _ bool) bool { return row >= rows })
	if len(h.selected) == 0 && rows > 0 {
		return []int{h.Row}
	}
	return slices.Sorted(maps.Keys(h.selected))
}

func (h *selectionGrid) selectOnly(rows ...int) {
	clear(h.selected)
	for _, row := range rows {
		h.selected[row] = true
	}
}

// Mapper shows one table of the step beside the target rows that it feeds.
type Mapper struct {
	s              *session.Session
	source, target selectionGrid
	inSource       bool
	// table is the one in the source grid. For a union, the one after the last is the tables stacked.
	table int
	// field is the target grid's column under the cursor.
	field  field
	layout layout
	marks  marks
	// revision is the one that the selections were made in.
	revision int
	// followed is true while the column under the preview's cursor is the target row.
	followed bool
	// reasons has, by input and target, how each matched row came by its source.
	reasons map[nameKey]edit.Filler
	// knownTarget is the last target that there is no need to tell of.
	knownTarget string
	// postponed takes the outcome of a matching that waits for the dialogs to close.
	postponed func(model.Workflow)
}

// New returns the mapper, with the focus on the first target row.
func New(s *session.Session) *Mapper {
	m := &Mapper{s: s, field: nameField}
	m.source = selectionGrid{selected: map[int]bool{}, Grid: grid.Grid{
		Header: true, Column: m.sourceColumn, Cell: m.fittedSourceCell,
		Size:     func() (int, int) { return m.sourceCount(), len(m.layout.sourceWidths) },
		Selected: func(row int) bool { return m.source.selected[row] },
		Clicked:  func() { m.inSource = true },
		Opened:   func() { s.Do("propagate") },
	}}
	m.target = selectionGrid{selected: map[int]bool{}, Grid: grid.Grid{
		Header: true, Cells: true, Column: m.targetColumn, Cell: m.targetCell,
		Size:     func() (int, int) { return len(m.rows()) + m.unfilledCount(), len(m.layout.fields) },
		Selected: func(row int) bool { return m.target.selected[row] },
		Clicked:  func() { m.inSource, m.field = false, m.layout.fields[m.target.Col] },
		Opened:   func() { s.Do("edit-cell") },
	}}
	s.Watch(m.onEvent)
	return m
}

func (m *Mapper) onEvent(event session.Event) {
	if event == session.Switched {
		m.marks, m.inSource, m.field = marks{}, false, nameField
		m.reasons, m.knownTarget = map[nameKey]edit.Filler{}, m.s.Target().String()
		m.postponed = nil
		m.showTable(0)
		m.target.Row = 0
	}
	// A selection outlasts what changes by itself, such as a type that is corrected.
	if event == session.Switched || m.revision != m.s.Revision() {
		m.Unselect()
	}
	m.revision = m.s.Revision()
	m.table = min(m.table, m.tableCount()-1)
	m.arrange()
	m.suggestMatching()
	m.refreshMarks()
}

// tableCount counts the tables that the source grid can show.
func (m *Mapper) tableCount() int {
	step := m.s.Step()
	if step.Spec().Stacks() {
		return len(step.Sources) + 1
	}
	return max(len(step.Inputs()), 1)
}

func (m *Mapper) showTable(table int) {
	input := m.input()
	m.table, m.source.Row = table, 0
	m.source.selectOnly()
	if m.input() != input {
		m.target.selectOnly()
	}
	m.arrange()
}

// input says whose rows the target grid shows.
func (m *Mapper) input() int { return edit.InputOf(m.s.Step(), m.table) }

func (m *Mapper) rows() []model.TargetColumn { return edit.Rows(m.s.Step(), m.input()) }

// active returns the grid that actions on rows apply to.
func (m *Mapper) active() *selectionGrid {
	if m.s.Scope() == action.Source {
		return &m.source
	}
	return &m.target
}

// Title names the tab.
func (*Mapper) Title() string { return "Mapper" }

// Scope says which grid has the focus.
func (m *Mapper) Scope() action.Scope {
	if m.inSource {
		return action.Source
	}
	return action.Target
}

// Focus picks the grid that has the focus.
func (m *Mapper) Focus(scope action.Scope) { m.inSource = scope == action.Source }

// Cursor returns where the mapper stands.
func (m *Mapper) Cursor() session.Cursor {
	m.source.Clamp()
	m.target.Clamp()
	cursor := session.Cursor{
		Place: model.Place{Step: m.s.Index() + 1, Input: m.input(), Key: fields[m.field].key},
		Table: m.table, InSource: m.s.Scope() == action.Source,
	}
	if m.target.Row < len(m.rows()) {
		cursor.Place.Row = m.target.Row + 1
	}
	if m.sourceCount() > 0 {
		cursor.Source = edit.SourceName(m.s.Step(), m.table, m.sourceAt(m.source.Row).Source)
	}
	return cursor
}

// Follow puts the target cursor on the row behind the preview's column, if there is one.
func (m *Mapper) Follow(target string) {
	row := slices.IndexFunc(m.rows(), func(row model.TargetColumn) bool { return row.Target == target })
	m.followed = row >= 0 && target != ""
	if m.followed {
		m.target.Row = row
	}
}

// Move moves the cursor. Sideways, it crosses from one grid to the other.
func (m *Mapper) Move(motion grid.Motion) {
	switch {
	case m.inSource && motion == grid.Right:
		m.inSource = false
	case m.inSource:
		m.source.Move(motion)
	case motion == grid.Left && (m.target.Col == 0 || len(m.rows())+m.unfilledCount() == 0):
		m.inSource = true
	default:
		m.target.Move(motion)
		m.field = m.layout.fields[m.target.Col]
	}
}

// Reveal goes to a cell of a target row, or to a table's list of columns.
func (m *Mapper) Reveal(place model.Place) bool {
	step := m.s.Step()
	at, ok := fieldOf(place.Key)
	switch {
	case place.Key == model.KeySourceColumns:
		m.showTable(min(max(place.Input-1, 0), m.tableCount()-1))
		m.inSource = true
		m.source.Row = max(place.Row-1, 0)
		return true
	case place.Key != model.KeyTargetColumns && (!ok || place.Row == 0):
		return false
	case step.Spec().Stacks() && place.Input == 0:
		m.showTable(len(step.Sources))
	case step.Spec().Stacks():
		m.showTable(min(place.Input-1, len(step.Sources)))
	}
	m.inSource = false
	m.target.Row = max(place.Row-1, 0)
	m.field = at
	m.arrange()
	return true
}

// Draw shows the two grids side by side.
func (m *Mapper) Draw(c screen.Canvas, focused bool) {
	m.measure()
	left, right := c.SplitX(m.layout.sourceWidth(c.W, m.inSource))
	left.OnClick(func() { m.inSource = true })
	right.OnClick(func() { m.inSource = false })
	m.drawSource(left, focused && m.inSource)
	m.drawTarget(right, focused && !m.inSource)
}

// Status explains the marks of the row under the cursor.
func (m *Mapper) Status() screen.Line {
	if end, ok := m.absentUnderCursor(); ok {
		return m.describeAbsent(end)
	}
	if m.inSource {
		return m.sourceStatus()
	}
	return m.targetStatus()
}

// Detail spells out the row under the cursor, of which the grids may show only a part.
func (m *Mapper) Detail() screen.Line {
	if m.inSource {
		return m.sourceDetail()
	}
	return m.targetDetail()
}

// Hints names the actions that suit the cursor's place.
func (m *Mapper) Hints() []string {
	row, ok := m.s.Row()
	first := []string{"fix-stale"}
	if len(m.marks.missing) > 0 {
		first = append(first, "inspect")
	}
	if steps := len(m.s.Workflow().Steps); steps > 1 && m.s.Index() < steps-1 {
		first = append(first, "next-step")
	} else if steps > 1 {
		first = append(first, "workflow")
	}
	if m.tableCount() > 1 {
		first = append(first, "next-table")
	}
	if m.input() > 0 {
		first = append(first, matchAction)
	}
	if m.s.Step().Distinct {
		first = append(first, "tick")
	}
	_, unfilled := m.unfilledUnderCursor()
	switch {
	case unfilled && !m.inSource:
		return append(first, "edit-cell", "expression", matchAction, "find", "undo")
	case m.inSource:
		return append(first, "propagate", "select", "keep", "inspect", "reading-options", "type", "profile",
			"append-row", "delete", "find", "next-pane")
	case !ok:
		return append(first, "inspect", "propagate-all", "append-row", "new-step", "next-pane")
	case len(m.target.selected) > 0:
		return []string{"select", "keep", "delete", "move-up", "move-down", "type", "summary", "cancel"}
	case m.isStale(row):
		first = append(first, "delete", "inspect")
	case m.lossOf(row).Count > 0:
		first = append(first, "losses")
	}
	if m.s.Step().Aggregate {
		first = append(first, "summary")
	}
	return append(first, "select", "rename", "type", "source-filter", "reshape-menu", "explore-menu", "sort", "summarize",
		"expression", "cleaners", "new-step", "delete", "append-row", "profile", "row-details", "undo")
}
