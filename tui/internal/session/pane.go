package session

import (
	"weft/model"
	"weft/tui/internal/action"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// Pane is a part of the screen that can have the focus. Keys reach it as actions of its scope.
type Pane interface {
	Scope() action.Scope
	// Draw fills the canvas, frame included.
	Draw(c screen.Canvas, focused bool)
	Move(grid.Motion)
	// Status is what the status line says about the cursor's place, or nil.
	Status() screen.Line
	// Hints names the actions for the hint line, the most useful first.
	Hints() []string
}

// Tab is a pane above the preview.
type Tab interface {
	Pane
	Title() string
	// Reveal puts the cursor on a setting of the current step, and reports whether the tab has it.
	Reveal(model.Place) bool
}

// Optional is a tab whose settings a step may do without.
type Optional interface {
	// InUse reports whether the step on show has any of them.
	InUse() bool
}

// Panels is a tab with several parts that take the focus in turn.
type Panels interface {
	// Cycle moves the focus forward or back, and returns false when it leaves the tab.
	Cycle(by int) bool
}

// Cursor is where the mapper stands.
type Cursor struct {
	// Place is the target row. Its Row is 0 when there is none.
	Place model.Place
	// Table is the position, from 0, of the table in the source grid.
	Table int
	// Source is the column under the source grid's cursor, named as a row's source would name it.
	Source string
	// InSource is true while the source grid, not the target grid, is the mapper's active half.
	InSource bool
}

// Shell is what the window does for its panes and dialogs.
type Shell interface {
	// Cursor returns where the mapper stands.
	Cursor() Cursor
	// Reveal goes to a setting's step, tab and cell.
	Reveal(model.Place)
	// Focused returns the pane with the focus.
	Focused() Pane
	// Scope returns the scope of the pane with the focus.
	Scope() action.Scope
}
