// Package dialog holds the stack of dialogs, and the kinds that the whole editor shares.
package dialog

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
)

// Dialog takes every key while it is on top. It reports its outcome through its own callbacks.
type Dialog interface {
	// Key gets one key at a time, or a whole paste.
	Key(tea.KeyMsg)
	// Draw gets the whole screen.
	Draw(screen.Canvas)
	Closed() bool
	Dismissed() bool
}

// Closer is embedded by a dialog to give it Close and Closed.
type Closer struct {
	// OnClose, if set, is called when the dialog closes, as to cancel its work.
	OnClose           func()
	closed, dismissed bool
}

// Close takes the dialog off the stack.
func (c *Closer) Close() {
	c.closed = true
	if c.OnClose != nil {
		c.OnClose()
	}
}

// Closed reports whether Close was called.
func (c *Closer) Closed() bool { return c.closed }

// Dismiss is Close for a question that was left without an answer. It takes back the wizard that asked it.
func (c *Closer) Dismiss() {
	c.dismissed = true
	c.Close()
}

// Dismissed reports whether Dismiss was called.
func (c *Closer) Dismissed() bool { return c.dismissed }

// Stack holds the open dialogs.
type Stack struct {
	// Dismissed says how the last dialog left the stack.
	Dismissed bool
	open      []Dialog
}

// Open puts a dialog on top.
func (s *Stack) Open(d Dialog) { s.open = append(s.open, d) }

// CloseAll drops every dialog, as when what they were about is gone.
func (s *Stack) CloseAll() { s.open = nil }

// Depth returns the number of open dialogs.
func (s *Stack) Depth() int {
	if first := slices.IndexFunc(s.open, Dialog.Closed); first >= 0 {
		s.Dismissed = s.open[first].Dismissed()
		s.open = slices.DeleteFunc(s.open, Dialog.Closed)
	}
	return len(s.open)
}

// Top returns the dialog that takes keys, or nil.
func (s *Stack) Top() Dialog {
	if s.Depth() == 0 {
		return nil
	}
	return s.open[len(s.open)-1]
}

// Draw draws each dialog over what is below it, which is dimmed and takes no clicks.
func (s *Stack) Draw(c screen.Canvas) {
	s.Top()
	for _, d := range s.open {
		c.Dim(themes.Border)
		c.OnMouse(func(screen.Mouse) {})
		d.Draw(c)
	}
}

// Window clears a centred, framed box with room for w by h cells, or as many as fit, and returns its inside.
// The hints go in its lower border.
func Window(c screen.Canvas, title string, w, h int, hints screen.Line) screen.Canvas {
	w = min(max(w, screen.Width(title), hints.Width()+2)+4, c.W)
	h = min(h+2, c.H)
	return windowAt(c.Sub((c.W-w)/2, (c.H-h)*2/5, w, h), title, hints).Inset(1, 0)
}

func windowAt(box screen.Canvas, title string, hints screen.Line) screen.Canvas {
	box.Fill(themes.Plain)
	box.OnMouse(func(screen.Mouse) {})
	inside := box.Frame(screen.Plain(title), true)
	box.Footer(hints)
	return inside
}

// Hints writes keys and what they do, given in pairs.
func Hints(pairs ...string) screen.Line {
	var line screen.Line
	for i := 0; i+1 < len(pairs); i += 2 {
		if i > 0 {
			line = line.Add("  ", themes.Plain)
		}
		line = line.Add(pairs[i], themes.Accent|themes.Bold).Add(" "+pairs[i+1], themes.Muted)
	}
	return line
}

var motions = map[string]grid.Motion{
	"up": grid.Up, "ctrl+p": grid.Up, "down": grid.Down, "ctrl+n": grid.Down, "pgup": grid.PageUp, "pgdown": grid.PageDown,
}

var letterMotions = map[string]grid.Motion{
	"k": grid.Up, "j": grid.Down, "h": grid.Left, "l": grid.Right, "left": grid.Left, "right": grid.Right,
	"g": grid.Top, "home": grid.Top, "G": grid.Bottom, "end": grid.Bottom,
}

// Motion reads a key as a move in a list. While text is being typed, letters and sideways keys are not moves.
func Motion(key tea.KeyMsg, typing bool) (grid.Motion, bool) {
	motion, ok := motions[key.String()]
	if !ok && !typing {
		motion, ok = letterMotions[key.String()]
	}
	return motion, ok
}
