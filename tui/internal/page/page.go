// Package page lays out the dialogs that need the whole window, so that they look like the window itself.
package page

import (
	"weft/themes"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// Open covers all but the window's header with a title above and hints below, and returns the room between them.
func Open(c screen.Canvas, title, subject string, hints screen.Line) screen.Canvas {
	_, c = c.SplitY(1)
	c.Fill(themes.Plain)
	c.Put(1, 0, screen.Styled(title, themes.Accent|themes.Bold).Add("  "+subject, themes.Plain))
	c.Put(1, c.H-1, hints)
	return c.Inset(0, 1)
}

// Compare draws rows whose columns are meant to be seen side by side, so wide ones give way to the others.
func Compare(c screen.Canvas, rows *grid.Rows, focused bool) {
	const margin, gap, leastText, leastNumber = 1, 2, 12, 18
	natural, share := rows.Column, (c.W-margin)/max(len(rows.Columns), 1)-gap
	rows.Column = func(i int) grid.Column {
		column, least := natural(i), leastText
		if column.Right {
			least = leastNumber
		}
		column.Width = min(column.Width, max(share, least))
		column.Title = column.Title.Elide(column.Width)
		return column
	}
	rows.Draw(c, focused)
	rows.Column = natural
}
