package screen

import "slices"

// Gesture is what the mouse did.
type Gesture int

// The gestures. The second click of a DoubleClick is not also a Click.
const (
	Click Gesture = iota
	DoubleClick
	RightClick
	WheelUp
	WheelDown
	WheelLeft
	WheelRight
)

// Mouse is a gesture at a position within the canvas that handles it.
type Mouse struct {
	Gesture Gesture
	X, Y    int
}

// IsWheel reports whether the gesture scrolls.
func (m Mouse) IsWheel() bool { return m.Gesture >= WheelUp }

type region struct {
	Canvas
	handle func(Mouse)
}

// OnMouse gives the canvas's gestures to handle, until the next frame. Later regions cover earlier ones.
func (c Canvas) OnMouse(handle func(Mouse)) {
	c.screen.regions = append(c.screen.regions, region{c, handle})
}

// OnClick calls press when the canvas is clicked.
func (c Canvas) OnClick(press func()) {
	c.OnMouse(func(m Mouse) {
		if m.Gesture == Click || m.Gesture == DoubleClick {
			press()
		}
	})
}

// Button draws a line that can be clicked, and returns the x that follows it.
func (c Canvas) Button(x, y int, line Line, press func()) int {
	end := c.Put(x, y, line)
	c.Sub(x, y, end-x, 1).OnClick(press)
	return end
}

// Contains reports whether a position on the screen lies within the canvas.
func (c Canvas) Contains(x, y int) bool { return x >= c.x && x < c.x+c.W && y >= c.y && y < c.y+c.H }

// Send gives a gesture to the topmost region under it.
func (s *Screen) Send(m Mouse) {
	for _, r := range slices.Backward(s.regions) {
		if r.Contains(m.X, m.Y) {
			r.handle(Mouse{m.Gesture, m.X - r.x, m.Y - r.y})
			return
		}
	}
}
