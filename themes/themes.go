package themes

import (
	"io"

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

// palette gives each meaning a colour. Plain text on no ground keeps the terminal's own colours.
type palette struct {
	inks     [inkCount]lipgloss.Color
	grounds  map[Style]lipgloss.Color
	onCursor lipgloss.Color
}

var palettes = map[Name]*palette{
	Dark: {
		inks: [inkCount]lipgloss.Color{
			Plain: "#e4e4e4", Muted: "#949494", Border: "#585858", Accent: "#5fafff", Error: "#ff5f5f",
			Warning: "#ffaf5f", Success: "#87d787", Null: "#808080", Number: "#87d7d7", Quoted: "#afd787",
			Keyword: "#d787ff", Function: "#87afff", Type: "#afafd7",
		},
		grounds: map[Style]lipgloss.Color{
			CursorRow: "#303030", Cursor: "#5fafff", Tracked: "#303030", Selected: "#005f87", Raised: "#3a3a3a",
		},
		onCursor: "#080808",
	},
	Light: {
		inks: [inkCount]lipgloss.Color{
			Plain: "#1c1c1c", Muted: "#6c6c6c", Border: "#b2b2b2", Accent: "#005fd7", Error: "#d70000",
			Warning: "#af5f00", Success: "#008700", Null: "#8a8a8a", Number: "#005f87", Quoted: "#5f8700",
			Keyword: "#8700af", Function: "#005faf", Type: "#5f5f87",
		},
		grounds: map[Style]lipgloss.Color{
			CursorRow: "#e4e4e4", Cursor: "#005fd7", Tracked: "#e4e4e4", Selected: "#afd7ff", Raised: "#dadada",
		},
		onCursor: "#ffffff",
	},
}

// Theme paints text. It is not safe for concurrent use.
type Theme struct {
	palette  *palette
	renderer *lipgloss.Renderer
	styles   map[Style]lipgloss.Style
}

// New expands a palette for a terminal. One without colours gets NoColour, whatever the name.
func New(name Name, profile termenv.Profile) *Theme {
	theme := &Theme{palette: palettes[name], renderer: lipgloss.NewRenderer(io.Discard), styles: map[Style]lipgloss.Style{}}
	if profile == termenv.Ascii {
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
		expanded = t.expand(style)
		t.styles[style] = expanded
	}
	return expanded.Render(text)
}

func (t *Theme) expand(style Style) lipgloss.Style {
	ink, ground := style&inkBits, style&groundBits
	look := t.renderer.NewStyle().Bold(style&Bold != 0).Underline(style&Underline != 0).Italic(ink == Null)
	switch {
	case t.palette == nil:
		strong := style&Bold != 0 || ink == Error || ground == CursorRow || ground == Selected
		faint := ink == Muted || ink == Border || ink == Null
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
