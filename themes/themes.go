package themes

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Name picks a palette.
type Name string

// The themes. Auto follows the terminal's background and NO_COLOR.
const (
	Auto     Name = "auto"
	Dark     Name = "dark"
	Light    Name = "light"
	NoColour Name = "none"
)

// Names lists the themes that a person can pick.
var Names = []Name{Auto, Dark, Light, NoColour}

// palette gives each meaning one of xterm's 256 colours. Plain text on no ground keeps the terminal's own colours.
type palette struct {
	inks     [inkCount]lipgloss.Color
	grounds  map[Style]lipgloss.Color
	onCursor lipgloss.Color
	// basic inks are for a terminal of 16 colours, whose shades are the user's own. No ground is safe to put them on.
	basic [inkCount]lipgloss.Color
}

var palettes = map[Name]*palette{
	Dark: {
		inks: [inkCount]lipgloss.Color{
			Plain: "254", Muted: "246", Border: "240", Accent: "75", Error: "203",
			Warning: "215", Success: "114", Null: "244", Number: "116", Quoted: "150",
			Keyword: "177", Function: "111", Type: "146",
		},
		grounds: map[Style]lipgloss.Color{
			CursorRow: "236", Cursor: "75", Tracked: "236", Selected: "24", Raised: "237",
		},
		onCursor: "232",
		basic:    [inkCount]lipgloss.Color{Accent: "6", Error: "1", Warning: "3", Success: "2", Quoted: "2", Keyword: "5", Function: "6"},
	},
	Light: {
		inks: [inkCount]lipgloss.Color{
			Plain: "234", Muted: "242", Border: "249", Accent: "26", Error: "160",
			Warning: "130", Success: "28", Null: "245", Number: "24", Quoted: "64",
			Keyword: "91", Function: "25", Type: "60",
		},
		grounds: map[Style]lipgloss.Color{
			CursorRow: "254", Cursor: "26", Tracked: "254", Selected: "153", Raised: "253",
		},
		onCursor: "231",
		basic:    [inkCount]lipgloss.Color{Accent: "4", Error: "1", Warning: "5", Keyword: "5", Function: "4"},
	},
}

// Theme paints text. It is not safe for concurrent use.
type Theme struct {
	palette *palette
	// inks colour the text where there is no palette, and attributes stand in for grounds.
	inks     [inkCount]lipgloss.Color
	renderer *lipgloss.Renderer
	styles   map[Style]sequences
}

// sequences start and end a style.
type sequences struct{ start, end string }

// New expands a palette for a terminal. One without colours gets NoColour, whatever the name.
func New(name Name, profile termenv.Profile) *Theme {
	theme := &Theme{palette: palettes[name], renderer: lipgloss.NewRenderer(io.Discard), styles: map[Style]sequences{}}
	switch {
	case profile == termenv.ANSI && theme.palette != nil:
		theme.palette, theme.inks = nil, theme.palette.basic
	case profile == termenv.Ascii:
		// That profile would drop bold and reverse too, and with them the cursor.
		theme.palette, profile = nil, termenv.ANSI
	}
	theme.renderer.SetColorProfile(profile)
	return theme
}

// Paint returns text with the escape sequences of a style.
func (t *Theme) Paint(style Style, text string) string {
	if style == Plain {
		return text
	}
	expanded, known := t.styles[style]
	if !known {
		// Rendering each span anew would take most of a frame's time.
		expanded.start, expanded.end, _ = strings.Cut(t.expand(style).Render("x"), "x")
		t.styles[style] = expanded
	}
	return expanded.start + text + expanded.end
}

func (t *Theme) expand(style Style) lipgloss.Style {
	ink, ground := style&inkBits, style&groundBits
	look := t.renderer.NewStyle().Bold(style&Bold != 0).Underline(style&Underline != 0).Italic(ink == Null)
	switch {
	case t.palette == nil:
		strong := style&Bold != 0 || ink == Error || ground == CursorRow || ground == Selected
		faint := ink == Muted || ink == Border || ink == Null
		if t.inks[ink] != "" && ground != Cursor {
			look = look.Foreground(t.inks[ink])
		}
		return look.Bold(strong).Faint(faint && !strong && ground != Cursor).Reverse(ground == Cursor)
	case ground == Cursor:
		return look.Foreground(t.palette.onCursor).Background(t.palette.grounds[ground])
	case ground != 0:
		return look.Foreground(t.palette.inks[ink]).Background(t.palette.grounds[ground])
	case ink != Plain:
		return look.Foreground(t.palette.inks[ink])
	}
	return look
}
