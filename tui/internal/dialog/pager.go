package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// Scroller shows the part of some lines that fits.
type Scroller struct{ top, left int }

// Move scrolls.
func (s *Scroller) Move(motion grid.Motion) {
	const stride, far = 8, 1 << 24
	s.top += scrolled(motion)
	s.left += map[grid.Motion]int{grid.Left: -stride, grid.Right: stride, grid.Leftmost: -far, grid.Rightmost: far}[motion]
}

// Draw shows the lines, takes the wheel, and returns the position for a footer if some are out of view.
func (s *Scroller) Draw(c screen.Canvas, lines []screen.Line) screen.Line {
	s.top = max(0, min(s.top, len(lines)-c.H))
	shown, width := lines[s.top:min(len(lines), s.top+c.H)], 0
	for _, line := range shown {
		width = max(width, line.Width())
	}
	s.left = max(0, min(s.left, width-c.W))
	for y, line := range shown {
		c.Put(-s.left, y, line)
	}
	c.OnMouse(func(m screen.Mouse) {
		s.top += map[screen.Gesture]int{screen.WheelUp: -3, screen.WheelDown: 3}[m.Gesture]
		s.left += map[screen.Gesture]int{screen.WheelLeft: -8, screen.WheelRight: 8}[m.Gesture]
	})
	if len(shown) == len(lines) {
		return nil
	}
	return screen.Styled(screen.Number(s.top+len(shown))+"/"+screen.Number(len(lines)), themes.Muted)
}

// Pager shows text to read.
type Pager struct {
	Closer
	title    string
	layout   func(width int) []screen.Line
	lines    []screen.Line
	room     int
	scroller Scroller
	// offerKey, if set, closes the pager and calls offered. offerHint says what for.
	offerKey, offerHint string
	offered             func()
}

// NewPager returns a pager whose lines are laid out for the width at hand.
func NewPager(title string, layout func(width int) []screen.Line) *Pager {
	return &Pager{title: title, layout: layout}
}

// SetLayout replaces the text, as when it arrives from the database.
func (p *Pager) SetLayout(layout func(width int) []screen.Line) { p.layout, p.lines = layout, nil }

// Offer adds a key that leads on from the text.
func (p *Pager) Offer(key, hint string, then func()) {
	p.offerKey = key
	p.offerHint = hint
	p.offered = then
}

// Key scrolls or closes.
func (p *Pager) Key(key tea.KeyMsg) {
	if p.offerKey != "" && KeyName(key) == p.offerKey {
		p.Close()
		p.offered()
		return
	}
	switch key.String() {
	case "esc", "enter", "q", "?":
		p.Close()
	case " ":
		p.scroller.Move(grid.PageDown)
	default:
		if motion, ok := Motion(key, false); ok {
			p.scroller.Move(motion)
		}
	}
}

// Draw shows the text in a window that fits it.
func (p *Pager) Draw(c screen.Canvas) {
	c.OnClick(p.Close)
	if room := min(c.W-4, 156); p.lines == nil || room != p.room {
		p.lines = p.layout(room)
		p.room = room
	}
	width, height := 30, min(len(p.lines), c.H-4)
	for _, line := range p.lines {
		width = max(width, line.Width())
	}
	var pairs []string
	if height < len(p.lines) {
		pairs = append(pairs, "↑↓", "scroll")
	}
	if p.offerKey != "" {
		pairs = append(pairs, p.offerKey, p.offerHint)
	}
	hints := Hints(append(pairs, "esc", "close")...)
	p.scroller.Draw(Window(c, p.title, min(width, p.room), height, hints), p.lines)
}
