// Package record is the dialog that shows one row, with a line for each column.
package record

import (
	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// View shows the row under a grid's cursor, and moves that cursor.
type View struct {
	dialog.Closer
	s    *session.Session
	rows *grid.Rows
	// position says which row the cursor is on.
	position             func() string
	list                 grid.Grid
	nameWidth, typeWidth int
}

// New returns the view, with its cursor on the grid's column.
func New(s *session.Session, rows *grid.Rows, position func() string) *View {
	v := &View{s: s, rows: rows, position: position}
	v.list = grid.Grid{
		Size: v.size, Cell: v.cell, Column: v.column,
		Clicked: func() { rows.Col = v.list.Row },
		Opened:  func() { s.Do("open-cell") },
		Markers: []grid.Marker{v.mark},
	}
	v.list.Row = rows.Col
	for _, column := range rows.Columns {
		v.nameWidth = max(v.nameWidth, screen.Width(column.Name))
		v.typeWidth = max(v.typeWidth, len(column.Type.String()))
	}
	return v
}

// The fields of a line.
const (
	nameField = iota
	typeField
	valueField
	fieldCount
)

func (v *View) size() (lines, fields int) {
	if len(v.rows.Data) == 0 {
		return 0, fieldCount
	}
	return len(v.rows.Columns), fieldCount
}

func (v *View) column(field int) grid.Column {
	const widestName, widestType = 26, 14
	switch field {
	case nameField:
		return grid.Column{Width: max(min(v.nameWidth, widestName), 1)}
	case typeField:
		return grid.Column{Width: min(v.typeWidth, widestType)}
	}
	return grid.Column{}
}

func (v *View) cell(line, field int) screen.Line {
	switch column := v.rows.Columns[line]; field {
	case nameField:
		return screen.Styled(column.Name, themes.Bold).Elide(v.column(nameField).Width)
	case typeField:
		return screen.Styled(column.Type.String(), themes.Type)
	}
	return screen.Spelling(v.rows.Data[v.rows.Row][line])
}

// mark gives a value the mark that it has in the grid.
func (v *View) mark(line, field int) grid.Mark {
	if field != valueField {
		return grid.Mark{}
	}
	for _, marker := range v.rows.Markers {
		if mark := marker(v.rows.Row, line); mark != (grid.Mark{}) {
			return mark
		}
	}
	return grid.Mark{}
}

// Key moves among the columns or the rows, opens or copies a value, or closes.
func (v *View) Key(key tea.KeyMsg) {
	v.rows.Col = v.list.Row
	switch key.String() {
	case "esc", "q":
		v.Close()
	case "enter":
		v.s.Do("open-cell")
	case "y":
		v.s.Do("copy-cell")
	case "right", "l", "n":
		v.rows.Move(grid.Down)
	case "left", "h", "p":
		v.rows.Move(grid.Up)
	default:
		if motion, ok := dialog.Motion(key, false); ok {
			v.list.Move(motion)
			v.rows.Col = v.list.Row
		}
	}
}

// Draw shows the columns that fit.
func (v *View) Draw(c screen.Canvas) {
	c.OnClick(v.Close)
	v.rows.Clamp()
	hints := dialog.Hints("←→", "record", "enter", "open", "y", "copy", "esc", "close")
	inside := dialog.Window(c.Inset(0, 1), "Record "+v.position(), min(c.W-4, 110), len(v.rows.Columns)+1, hints)
	list, below := inside.SplitY(inside.H - 1)
	v.list.Draw(list, true)
	below.Sub(0, 0, below.PutRight(0, v.list.Position()), 1).Put(0, 0, v.s.Message)
}
