// Package themes names the editor's looks by meaning, and expands them into terminal styles.
package themes

// Style is a look by meaning: at most one ink, one ground and any attributes, joined with |.
type Style uint16

// The inks.
const (
	Plain Style = iota
	Muted
	Border
	Accent
	Error
	Warning
	Success
	Null
	Number
	Quoted
	Keyword
	Function
	Type
	inkCount
)

// The grounds.
const (
	// CursorRow is the focused pane's current row, and Cursor the cell or button that keys act on.
	CursorRow Style = (iota + 1) << groundShift
	Cursor
	// Tracked is the cursor of a pane that is not focused.
	Tracked
	Selected
	Raised
)

// The attributes.
const (
	Bold Style = 1 << (iota + 8)
	Underline
)

const (
	groundShift       = 4
	inkBits     Style = 0x0f
	groundBits  Style = 0xf0
)

// Over returns s, with the ink and ground that it leaves unset taken from base.
func (s Style) Over(base Style) Style {
	if s&inkBits != 0 {
		base &^= inkBits
	}
	if s&groundBits != 0 {
		base &^= groundBits
	}
	return s | base
}

// Ground returns the style's ground alone.
func (s Style) Ground() Style { return s & groundBits }
