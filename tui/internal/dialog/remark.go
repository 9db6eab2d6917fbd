package dialog

import (
	"weft/themes"
	"weft/tui/internal/screen"
)

// DrawRemark draws a line under a rule at the foot of a dialog that hides the status line, and returns what is left above.
// A long one is wrapped.
func DrawRemark(c screen.Canvas, remark screen.Line) screen.Canvas {
	const mostLines = 3
	lines := []screen.Line{remark}
	if remark.Width() > c.W {
		var text string
		for _, span := range remark {
			text += span.Text
		}
		lines = screen.Wrap(text[:min(len(text), mostLines*c.W)], remark[len(remark)-1].Style, c.W)
	}
	above, foot := c.SplitY(c.H - 1 - min(len(lines), mostLines))
	rule, text := foot.SplitY(1)
	rule.Repeat("─", themes.Border)
	text.Lines(lines)
	return above
}
