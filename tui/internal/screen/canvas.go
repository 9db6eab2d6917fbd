// Package screen is the surface that every pane and dialog draws on. It clips what is drawn, lines
// up wide characters, keeps control characters from the terminal and remembers what can be clicked.
package screen

import (
	"slices"
	"strings"

	"weft/themes"
)

// cell is one terminal cell. The right half of a wide character has no glyph.
type cell struct {
	glyph string
	style themes.Style
}

var blank = cell{glyph: " "}

// Screen is one frame. The zero value is ready for Reset.
type Screen struct {
	width, height int
	cells         []cell
	regions       []region
}

// Reset starts a blank frame and returns the canvas that covers it.
func (s *Screen) Reset(width, height int) Canvas {
	s.width = max(width, 0)
	s.height = max(height, 0)
	s.regions = s.regions[:0]
	s.cells = slices.Grow(s.cells[:0], s.width*s.height)[:s.width*s.height]
	for i := range s.cells {
		s.cells[i] = blank
	}
	return Canvas{screen: s, W: s.width, H: s.height}
}

// Render returns the frame as text for the terminal.
func (s *Screen) Render(theme *themes.Theme) string {
	var frame, run strings.Builder
	for y := range s.height {
		if y > 0 {
			frame.WriteByte('\n')
		}
		row := s.cells[y*s.width : (y+1)*s.width]
		for x, c := range row {
			run.WriteString(c.glyph)
			if x == len(row)-1 || row[x+1].style != c.style {
				frame.WriteString(theme.Paint(c.style, run.String()))
				run.Reset()
			}
		}
	}
	return frame.String()
}

// set writes a glyph, and blanks the other half of any wide character that it covers.
func (s *Screen) set(x, y int, glyph string, cells int, style themes.Style) {
	row := s.cells[y*s.width : (y+1)*s.width]
	if row[x].glyph == "" {
		row[x-1].glyph = " "
	}
	if end := x + cells; end < len(row) && row[end].glyph == "" {
		row[end].glyph = " "
	}
	row[x] = cell{glyph, style}
	if cells == 2 {
		row[x+1] = cell{"", style}
	}
}

// Canvas is a rectangle of the screen, with its own origin. Nothing is drawn outside it.
type Canvas struct {
	screen *Screen
	x, y   int
	W, H   int
}

// Sub returns the part of a rectangle that lies within the canvas.
func (c Canvas) Sub(x, y, w, h int) Canvas {
	left, top := min(max(x, 0), c.W), min(max(y, 0), c.H)
	right, bottom := min(max(x+w, left), c.W), min(max(y+h, top), c.H)
	return Canvas{screen: c.screen, x: c.x + left, y: c.y + top, W: right - left, H: bottom - top}
}

// Row returns row y.
func (c Canvas) Row(y int) Canvas { return c.Sub(0, y, c.W, 1) }

// Inset returns the canvas less a margin on each side.
func (c Canvas) Inset(x, y int) Canvas { return c.Sub(x, y, c.W-2*x, c.H-2*y) }

// SplitX returns the first w columns and the rest.
func (c Canvas) SplitX(w int) (left, right Canvas) {
	return c.Sub(0, 0, w, c.H), c.Sub(w, 0, c.W-w, c.H)
}

// SplitY returns the first h rows and the rest.
func (c Canvas) SplitY(h int) (top, bottom Canvas) {
	return c.Sub(0, 0, c.W, h), c.Sub(0, h, c.W, c.H-h)
}

// Fill blanks the canvas in a style. Text drawn later keeps that ground unless it has its own.
func (c Canvas) Fill(style themes.Style) { c.Repeat(" ", style) }

// Repeat covers the canvas with a narrow glyph.
func (c Canvas) Repeat(glyph string, style themes.Style) {
	for y := range c.H {
		for x := range c.W {
			c.screen.set(c.x+x, c.y+y, glyph, 1, style)
		}
	}
}

// Dim greys out what has been drawn, to set off what is drawn over it or to mark it as old.
func (c Canvas) Dim(style themes.Style) {
	for y := range c.H {
		for x := range c.W {
			c.screen.cells[(c.y+y)*c.screen.width+c.x+x].style = style
		}
	}
}

// Text draws one span at x, y and returns the x that follows it.
func (c Canvas) Text(x, y int, text string, style themes.Style) int {
	return c.Put(x, y, Line{{text, style}})
}

// Put draws a line at x, y and returns the x that follows it. A line that is cut ends in "…".
// A negative x scrolls the line to the left.
func (c Canvas) Put(x, y int, line Line) int {
	if y < 0 || y >= c.H || x >= c.W || c.W == 0 {
		return x
	}
	under := c.screen.cells[(c.y+y)*c.screen.width+c.x:]
	for _, span := range line {
		cut := false
		eachGlyph(span.Text[:min(len(span.Text), widest)], func(glyph string, cells int) bool {
			cut = x+cells > c.W
			if cut {
				return false
			}
			if x >= 0 {
				c.screen.set(c.x+x, c.y+y, glyph, cells, span.Style.Over(under[x].style.Ground()))
			}
			x += cells
			return true
		})
		if cut {
			c.screen.set(c.x+c.W-1, c.y+y, "…", 1, span.Style.Over(under[c.W-1].style.Ground()))
			return c.W
		}
	}
	return x
}

// PutRight draws a line against the right edge and returns the x at which it starts.
func (c Canvas) PutRight(y int, line Line) int {
	x := max(0, c.W-line.Width())
	c.Put(x, y, line)
	return x
}

// Lines draws lines from the top.
func (c Canvas) Lines(lines []Line) {
	for y, line := range lines[:min(len(lines), c.H)] {
		c.Put(0, y, line)
	}
}

// Notice draws a wrapped message in the middle, as for a pane with nothing to show.
func (c Canvas) Notice(text string, style themes.Style) {
	lines := Wrap(text, style, min(c.W-2, 76))
	top := max(0, (c.H-len(lines))/2)
	for i, line := range lines {
		c.Put(max(0, (c.W-line.Width())/2), top+i, line)
	}
}

// Frame draws a titled border and returns the inside. The focused pane has a heavier title and border.
func (c Canvas) Frame(title Line, focused bool) Canvas {
	border, heading, glyphs := themes.Border, themes.Plain, []string{"─", "│", "╭", "╮", "╰", "╯"}
	if focused {
		border, heading, glyphs = themes.Accent, themes.Accent|themes.Bold, []string{"━", "┃", "┏", "┓", "┗", "┛"}
	}
	for _, edge := range []Canvas{c.Row(0), c.Row(c.H - 1)} {
		edge.Repeat(glyphs[0], border)
	}
	for _, edge := range []Canvas{c.Sub(0, 0, 1, c.H), c.Sub(c.W-1, 0, 1, c.H)} {
		edge.Repeat(glyphs[1], border)
	}
	for i, corner := range glyphs[2:] {
		c.Text(i%2*(c.W-1), i/2*(c.H-1), corner, border)
	}
	if len(title) > 0 {
		padded := Plain(" ")
		for _, span := range title {
			padded = padded.Add(span.Text, span.Style.Over(heading))
		}
		c.Inset(1, 0).Put(0, 0, padded.Add(" ", themes.Plain))
	}
	return c.Inset(1, 1)
}

// Footer writes a line into the right end of a frame's lower border.
func (c Canvas) Footer(line Line) {
	if len(line) > 0 {
		c.Inset(2, 0).PutRight(c.H-1, Plain(" ").Join(line).Add(" ", themes.Plain))
	}
}
