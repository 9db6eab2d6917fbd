package grid

import (
	"weft/model"
	"weft/tui/internal/screen"
)

const (
	widestColumn = 32
	measuredRows = 100
)

// Rows is a grid over the rows of a result. Columns are measured when they are first shown.
type Rows struct {
	Grid
	Columns []model.Column
	Data    []model.Row
	// Mark, if set, adds to a column's title.
	Mark   func(column model.Column) screen.Line
	widths map[int]int
	// room is the width last drawn in.
	room int
}

// NewRows returns an empty grid with a header and a cell cursor.
func NewRows() *Rows {
	r := &Rows{widths: map[int]int{}}
	r.Grid = Grid{
		Header: true, Cells: true, Column: r.describe,
		Size: func() (int, int) { return len(r.Data), len(r.Columns) },
		Cell: func(row, column int) screen.Line { return screen.Value(r.Data[row][column], r.Columns[column].Type) },
	}
	return r
}

// Show replaces the content and keeps the cursor where it can.
func (r *Rows) Show(columns []model.Column, rows []model.Row) {
	r.Columns, r.Data = columns, rows
	clear(r.widths)
	r.Clamp()
}

// Draw shows the rows that fit.
func (r *Rows) Draw(c screen.Canvas, focused bool) {
	r.room = c.W
	r.Grid.Draw(c, focused)
}

func (r *Rows) describe(i int) Column {
	column := r.Columns[i]
	width, measured := r.widths[i]
	// Rows that scroll into view may widen a column, so that no number is cut short.
	first, end := r.Visible()
	if !measured {
		first, end = 0, measuredRows
	}
	for _, row := range r.Data[min(first, len(r.Data)):min(end, len(r.Data))] {
		width = max(width, screen.Width(row[i].Text))
	}
	// Long text and titles get more of a wide pane, or of one with few columns.
	most := max(widestColumn, 3*r.room/(2*len(r.Columns)+1))
	r.widths[i] = width
	if !column.Type.IsNumber() {
		width = min(width, most)
	}
	title := screen.Plain(column.Name)
	if r.Mark != nil {
		title = r.Mark(column).Join(title)
	}
	width = max(width, min(title.Width(), most), 1)
	return Column{Title: title.Elide(width), Width: width, Right: column.Type.IsNumber()}
}
