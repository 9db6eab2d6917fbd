package grid

// Shift keeps the cursor and the view on the same rows, after some were put before them.
func (g *Grid) Shift(rows int) {
	g.Row += rows
	g.top += rows
}

// Jump moves the cursor to a row, which it brings to the middle unless it is in view.
func (g *Grid) Jump(row int) {
	g.Row = row
	if first, end := g.Visible(); row < first || row >= end {
		g.top = row - g.page/2
	}
}
