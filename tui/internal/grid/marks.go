package grid

import (
	"weft/themes"
	"weft/tui/internal/screen"
)

// WholeRow stands for a column where a Marker is asked about the row itself.
const WholeRow = -1

// Mark sets a cell or a row apart. The zero Mark is none.
type Mark struct {
	// Symbol is one cell wide, and stands before the cell or row, so that the mark shows without colours too.
	Symbol string
	// Style replaces that of the text.
	Style themes.Style
	// Note explains the mark on the status line.
	Note string
}

// Marker gives the marks of one kind. It is asked only about what is on show.
type Marker func(row, column int) Mark

// markAt returns the first marker's mark on a cell, or on the WholeRow.
func (g *Grid) markAt(row, column int) Mark {
	for _, marker := range g.Markers {
		if mark := marker(row, column); mark != (Mark{}) {
			return mark
		}
	}
	return Mark{}
}

// CursorMark returns the mark on the cell under the cursor, or else on its row.
func (g *Grid) CursorMark() Mark {
	if mark := g.markAt(g.Row, g.Col); mark != (Mark{}) {
		return mark
	}
	return g.markAt(g.Row, WholeRow)
}

// paint gives a line the mark's style, if it has one.
func (m Mark) paint(line screen.Line) screen.Line {
	if m.Style == themes.Plain {
		return line
	}
	painted := make(screen.Line, len(line))
	for i, span := range line {
		painted[i] = screen.Span{Text: span.Text, Style: m.Style.Over(span.Style)}
	}
	return painted
}

// putMarked draws a cell with its own mark, or else in the style of its row's.
func (p placed) putMarked(row screen.Canvas, line screen.Line, own, ofRow Mark) {
	if own == (Mark{}) {
		p.put(row, ofRow.paint(line))
		return
	}
	p.put(row, own.paint(line))
	x := p.x - 1
	if p.Right {
		x += max(p.Width-line.Width(), 0)
	}
	row.Text(x, 0, own.Symbol, own.Style&^themes.Underline)
}
