package themes_test

import (
	"testing"

	"github.com/muesli/termenv"

	"weft/themes"
)

func TestTheCursorStandsOutOnEveryTerminal(t *testing.T) {
	for _, c := range []struct {
		name          themes.Name
		profile       termenv.Profile
		cursor, wrong string
	}{
		{themes.Dark, termenv.TrueColor, "\x1b[38;5;232;48;5;75m", "\x1b[38;5;203m"},
		{themes.Light, termenv.ANSI256, "\x1b[38;5;231;48;5;26m", "\x1b[38;5;160m"},
		{themes.Dark, termenv.ANSI, "\x1b[7m", "\x1b[1;31m"},
		{themes.Dark, termenv.Ascii, "\x1b[7m", "\x1b[1m"},
		{themes.NoColour, termenv.ANSI, "\x1b[7m", "\x1b[1m"},
	} {
		theme := themes.New(c.name, c.profile)
		for style, start := range map[themes.Style]string{themes.Cursor: c.cursor, themes.Error: c.wrong} {
			if got, want := theme.Paint(style, "text"), start+"text\x1b[0m"; got != want {
				t.Errorf("%s on %s: got %q, want %q", c.name, c.profile.Name(), got, want)
			}
		}
	}
}
