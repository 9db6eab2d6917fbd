// Package page lays out the dialogs that need the whole window, so that they look like the window itself.
package page

import (
	"weft/themes"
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
