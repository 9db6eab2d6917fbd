// Package grid is the one scrolling table. It asks only for the cells that it shows.
package grid

import (
	"weft/themes"
	"weft/tui/internal/screen"
)

// Motion moves a cursor.
type Motion int

// The motions.
const (
	Up Motion = iota
	Down
	Left
	Right
	PageUp
	PageDown
	Top
	Bottom
	Leftmost
	Rightmost
)

// Column describes one column. A Width of 0 takes the rest of the row.
type Column struct {
	Title screen.Line
	Width int
	Right bool
}

// Grid shows rows that its owner holds. Size and Cell are required.
type Grid struct {
	Size func() (rows, columns int)
	Cell func(row, column int) screen.Line
	// Column may be nil for a list of one column.
	Column func(column int) Column
	// Selected, if set, says which rows carry the selection mark.
	Selected func(row int) bool
	// Markers set cells and rows apart. Where several have a mark, the first one's shows.
	Markers []Marker
	// Clicked is called when a click has moved the cursor, and Opened after that on a double click.
	Clicked, Opened func()
	// Header shows the columns' titles. Cells gives a cursor on one cell rather than on a whole row.
	Header, Cells bool

	// Row and Col are the cursor.
	Row, Col        int
	top, left, page int
}

const (
	gutter    = 2
	gap       = 2
	wheelRows = 3
)

// Clamp brings the cursor back within the content.
func (g *Grid) Clamp() {
	rows, columns := g.Size()
	g.Row = max(0, min(g.Row, rows-1))
	g.Col = max(0, min(g.Col, columns-1))
}

// Move moves the cursor.
func (g *Grid) Move(motion Motion) {
	g.Clamp()
	rows, columns := g.Size()
	page := max(g.page-1, 1)
	g.Row += map[Motion]int{Up: -1, Down: 1, PageUp: -page, PageDown: page, Top: -rows, Bottom: rows}[motion]
	if g.Cells {
		g.Col += map[Motion]int{Left: -1, Right: 1, Leftmost: -columns, Rightmost: columns}[motion]
	}
	g.Clamp()
}

// Visible returns the first row on show and the one after the last.
func (g *Grid) Visible() (first, end int) { return g.top, g.top + g.page }

// placed is a column on show.
type placed struct {
	Column
	index, x int
}

// Draw scrolls the cursor into view, draws what fits and takes the canvas's mouse gestures.
func (g *Grid) Draw(c screen.Canvas, focused bool) {
	g.Clamp()
	rows, columns := g.Size()
	header, body := c.SplitY(0)
	if g.Header {
		header, body = c.SplitY(1)
	}
	g.page = body.H
	g.top = max(0, min(max(g.top, g.Row-body.H+1), g.Row, rows-body.H))
	shown := g.place(c.W, columns)
	for _, column := range shown {
		title := make(screen.Line, len(column.Title))
		for i, span := range column.Title {
			title[i] = screen.Span{Text: span.Text, Style: span.Style.Over(g.titleStyle(column.index))}
		}
		column.put(header, title)
	}
	if len(shown) > 0 {
		if g.left > 0 {
			header.Text(0, 0, "‹", themes.Accent)
		}
		if last := shown[len(shown)-1]; last.index < columns-1 {
			header.Text(c.W-1, 0, "›", themes.Accent)
		}
	}
	for y := range min(body.H, rows-g.top) {
		g.drawRow(body.Row(y), g.top+y, shown, focused)
	}
	top := g.top - header.H
	c.OnMouse(func(m screen.Mouse) { g.mouse(m, top, m.Y >= header.H, shown) })
}

func (g *Grid) titleStyle(column int) themes.Style {
	if g.Cells && column == g.Col {
		return themes.Accent | themes.Bold
	}
	return themes.Muted | themes.Bold
}

func (g *Grid) column(i int) Column {
	if g.Column == nil {
		return Column{}
	}
	return g.Column(i)
}

// place scrolls sideways until the cursor's column fits, and lays out the columns from there.
func (g *Grid) place(width, columns int) []placed {
	if columns == 0 {
		return nil
	}
	room := width - gutter - 1
	// earliest returns the first column from which the given one still fits.
	earliest := func(last int) int {
		used := g.column(last).Width
		for last > 0 && used+gap+g.column(last-1).Width <= room {
			last--
			used += gap + g.column(last).Width
		}
		return last
	}
	g.left = max(min(g.left, g.Col, earliest(columns-1)), earliest(g.Col))
	var shown []placed
	for i, x := g.left, gutter; i < columns && x < width-1; i++ {
		column, rest := g.column(i), width-1-x
		if column.Width > rest && i > g.left && (column.Right || rest < min(max(column.Title.Width(), 6), 12)) {
			break
		}
		if column.Width == 0 || column.Width > rest {
			column.Width = rest
		}
		shown = append(shown, placed{column, i, x})
		x += column.Width + gap
	}
	return shown
}

func (p placed) put(row screen.Canvas, line screen.Line) {
	if box := row.Sub(p.x, 0, p.Width, 1); p.Right {
		box.PutRight(0, line)
	} else {
		box.Put(0, 0, line)
	}
}

func (g *Grid) drawRow(c screen.Canvas, row int, shown []placed, focused bool) {
	current, selected := row == g.Row, g.Selected != nil && g.Selected(row)
	switch {
	case selected:
		c.Fill(themes.Selected)
	case current && focused:
		c.Fill(themes.CursorRow)
	}
	if selected {
		c.Text(1, 0, "•", themes.Accent|themes.Bold)
	}
	ofRow := g.markAt(row, WholeRow)
	for _, column := range shown {
		if current && focused && g.Cells && column.index == g.Col {
			margin := 1
			if selected && column.x == gutter {
				margin = 0
			}
			c.Sub(column.x-margin, 0, column.Width+margin+1, 1).Fill(themes.Cursor)
		}
		column.putMarked(c, g.Cell(row, column.index), g.markAt(row, column.index), ofRow)
	}
	if ofRow.Symbol != "" && g.markAt(row, g.left).Symbol == "" {
		c.Text(1, 0, ofRow.Symbol, ofRow.Style)
	}
	switch {
	case current && focused:
		c.Text(0, 0, "▸", themes.Accent|themes.Bold)
	case current:
		c.Text(0, 0, "▹", themes.Muted)
	}
}

func (g *Grid) mouse(m screen.Mouse, top int, inBody bool, shown []placed) {
	rows, _ := g.Size()
	switch m.Gesture {
	case screen.WheelUp, screen.WheelDown:
		by := wheelRows
		if m.Gesture == screen.WheelUp {
			by = -by
		}
		g.top, g.Row = g.top+by, g.Row+by
		g.Clamp()
		return
	case screen.WheelLeft:
		g.Move(Left)
		return
	case screen.WheelRight:
		g.Move(Right)
		return
	}
	for _, column := range shown {
		// The first click of two has picked the column, and may have scrolled it from under the pointer.
		if g.Cells && m.X >= column.x-1 && m.Gesture != screen.DoubleClick {
			g.Col = column.index
		}
	}
	if !inBody || top+m.Y >= rows {
		return
	}
	g.Row = top + m.Y
	if g.Clicked != nil {
		g.Clicked()
	}
	if m.Gesture == screen.DoubleClick && g.Opened != nil {
		g.Opened()
	}
}

// Position says where the cursor is, as "3/40", for a frame's footer. It is empty while all rows fit.
func (g *Grid) Position() screen.Line {
	if rows, _ := g.Size(); rows > g.page {
		return screen.Styled(screen.Number(g.Row+1)+"/"+screen.Number(rows), themes.Muted)
	}
	return nil
}
