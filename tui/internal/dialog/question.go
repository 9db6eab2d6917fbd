package dialog

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// Button is one answer. Its first letter presses it. Press may be nil.
type Button struct {
	Label string
	Press func()
}

// Cancel is the button that does nothing, as esc does.
var Cancel = Button{Label: "Cancel"}

// Paragraph is text that is wrapped to the dialog. With Choose set, the arrows can pick it.
type Paragraph struct {
	// Mark is a bullet that hangs before the text.
	Mark, Text string
	Style      themes.Style
	Indent     int
	Choose     func()
}

// Question shows paragraphs over a row of buttons.
type Question struct {
	Closer
	title   string
	body    []Paragraph
	buttons []Button
	// choices are the positions in body that can be chosen. focus counts through them, then the buttons.
	choices    []int
	focus, top int
}

// Ask returns a question with the focus on its first choice, or else its first button.
func Ask(title string, body []Paragraph, buttons ...Button) *Question {
	q := &Question{title: title, body: body, buttons: buttons}
	for i, paragraph := range body {
		if paragraph.Choose != nil {
			q.choices = append(q.choices, i)
		}
	}
	return q
}

// Cautious puts the focus on Cancel, for a question whose first button removes something.
func (q *Question) Cautious() *Question {
	q.focus = max(q.cancelStop(), 0)
	return q
}

// cancelStop returns the place of Cancel among the stops of the focus, or -1.
func (q *Question) cancelStop() int {
	at := slices.IndexFunc(q.buttons, func(b Button) bool { return b.Label == Cancel.Label })
	if at < 0 {
		return at
	}
	return len(q.choices) + at
}

// Tell returns a message with one button.
func Tell(title string, body ...Paragraph) *Question { return Ask(title, body, Button{Label: "OK"}) }

// Text returns one plain paragraph.
func Text(text string) []Paragraph { return []Paragraph{{Text: text}} }

// Key moves the focus, scrolls or presses a button.
func (q *Question) Key(key tea.KeyMsg) {
	for i, button := range q.buttons {
		if strings.EqualFold(key.String(), button.Label[:1]) {
			q.press(len(q.choices) + i)
			return
		}
	}
	stops := len(q.choices) + len(q.buttons)
	switch key.String() {
	case "esc", "q":
		q.leave()
	case "enter", " ":
		q.press(q.focus)
	case "tab":
		q.focus = (q.focus + 1) % stops
	case "shift+tab":
		q.focus = (q.focus + stops - 1) % stops
	default:
		if motion, ok := Motion(key, false); ok {
			q.move(motion)
		}
	}
}

func (q *Question) move(motion grid.Motion) {
	first, last := len(q.choices), len(q.choices)+len(q.buttons)-1
	switch {
	case motion == grid.Left:
		q.focus = max(q.focus-1, first)
	case motion == grid.Right:
		q.focus = min(max(q.focus+1, first), last)
	case first == 0:
		q.top += scrolled(motion)
	default:
		q.focus = max(0, min(min(q.focus, first)+scrolled(motion), first))
	}
}

// scrolled returns the number of lines by which a motion moves text.
func scrolled(motion grid.Motion) int {
	const page, all = 10, 1 << 24
	return map[grid.Motion]int{grid.Up: -1, grid.Down: 1, grid.PageUp: -page, grid.PageDown: page, grid.Top: -all, grid.Bottom: all}[motion]
}

// leave closes a message, and dismisses a question that can be cancelled.
func (q *Question) leave() {
	if q.cancelStop() < 0 {
		q.Close()
		return
	}
	q.Dismiss()
}

func (q *Question) press(stop int) {
	if stop == q.cancelStop() {
		q.Dismiss()
		return
	}
	q.Close()
	if stop < len(q.choices) {
		q.body[q.choices[stop]].Choose()
	} else if press := q.buttons[stop-len(q.choices)].Press; press != nil {
		press()
	}
}

// bodyLine is a wrapped line, with the choice that it belongs to or -1.
type bodyLine struct {
	screen.Line
	indent, choice int
	first          bool
}

func (q *Question) wrap(width int) (lines []bodyLine, used int) {
	next := 0
	for _, paragraph := range q.body {
		choice, indent := -1, paragraph.Indent
		if paragraph.Choose != nil {
			choice, next, indent = next, next+1, indent+2
		}
		mark := screen.Styled(screen.Pad(paragraph.Mark, 2*screen.Width(paragraph.Mark)), paragraph.Style)
		for i, line := range screen.Wrap(paragraph.Text, paragraph.Style, width-indent-mark.Width()) {
			line = mark.Join(line)
			mark = screen.Line(nil).Fit(mark.Width())
			lines = append(lines, bodyLine{line, indent, choice, i == 0})
			used = max(used, indent+line.Width())
		}
	}
	return lines, used
}

// Draw shows as much of the body as fits, and the buttons.
func (q *Question) Draw(c screen.Canvas) {
	lines, width := q.wrap(min(c.W-10, 84))
	buttonsWidth := -2
	for _, button := range q.buttons {
		buttonsWidth += screen.Width(button.Label) + 6
	}
	height := max(1, min(len(lines), c.H-8))
	var hints screen.Line
	switch {
	case len(q.choices) > 0:
		hints = Hints("↑↓", "choose", "enter", "go there")
	case height < len(lines):
		hints = Hints("↑↓", "scroll")
	}
	inside := Window(c, q.title, max(width, buttonsWidth, 36)+2, height+4, hints).Inset(1, 0)
	q.drawBody(inside.Sub(0, 1, inside.W, height), lines)
	x := max(0, inside.W-buttonsWidth)
	for i, button := range q.buttons {
		stop, style, left, right := len(q.choices)+i, themes.Raised, "  ", "  "
		if stop == q.focus {
			style, left, right = themes.Cursor|themes.Bold, "[ ", " ]"
		}
		label := screen.Styled(left, style).Add(button.Label[:1], style|themes.Underline).Add(button.Label[1:]+right, style)
		x = inside.Button(x, height+2, label, func() { q.press(stop) }) + 2
	}
}

func (q *Question) drawBody(c screen.Canvas, lines []bodyLine) {
	for i, line := range lines {
		if line.choice == q.focus {
			q.top = min(max(q.top, i-c.H+1), i)
		}
	}
	q.top = max(0, min(q.top, len(lines)-c.H))
	shown := lines[q.top:min(len(lines), q.top+c.H)]
	for y, line := range shown {
		if line.choice == q.focus {
			c.Row(y).Fill(themes.CursorRow)
			if line.first {
				c.Text(line.indent-2, y, "▸", themes.Accent|themes.Bold)
			}
		}
		c.Put(line.indent, y, line.Line)
	}
	c.OnMouse(func(m screen.Mouse) {
		switch {
		case m.Gesture == screen.WheelUp:
			q.move(grid.Up)
		case m.Gesture == screen.WheelDown:
			q.move(grid.Down)
		case m.Gesture == screen.Click && m.Y < len(shown) && shown[m.Y].choice >= 0:
			q.press(shown[m.Y].choice)
		}
	})
}
