package dialog

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/screen"
)

// Field is one line of text being typed.
type Field struct {
	Placeholder string
	// Mask, if set, gives what is shown in the text's place, letter for letter.
	Mask  func(text string) string
	input textinput.Model
	// offered is the starting text for as long as it is selected: typing replaces it, and an arrow keeps it.
	offered string
}

// NewField returns a field that holds text, selected.
func NewField(text string) *Field {
	f := &Field{input: textinput.New(), offered: text}
	f.input.Cursor.SetMode(cursor.CursorStatic)
	f.input.Focus()
	f.input.SetValue(text)
	return f
}

// Text returns what the field holds.
func (f *Field) Text() string {
	if f.offered != "" {
		return f.offered
	}
	return f.input.Value()
}

func (f *Field) shown() string {
	if f.Mask == nil {
		return f.input.Value()
	}
	return f.Mask(f.input.Value())
}

// Key edits the text.
func (f *Field) Key(key tea.KeyMsg) {
	switch key.Type {
	case tea.KeyRunes, tea.KeySpace, tea.KeyBackspace, tea.KeyDelete:
		if f.offered != "" {
			f.input.SetValue("")
		}
	}
	f.offered = ""
	f.input, _ = f.input.Update(key)
}

// Draw shows the text on the canvas's first row, scrolled so that the cursor is in view.
func (f *Field) Draw(c screen.Canvas, focused bool) {
	text, at := []rune(f.shown()+" "), f.input.Position()
	style := themes.Plain
	if f.offered != "" && focused {
		style = themes.Selected | themes.Underline
	}
	before := screen.Styled(string(text[max(0, at-c.W):at]), style)
	under := screen.Plain(string(text[at]))
	if focused {
		under[0].Style = themes.Cursor
	}
	after := screen.Plain(string(text[at+1:]))
	if len(text) == 1 {
		after = screen.Styled(f.Placeholder, themes.Muted)
	}
	c.Put(min(0, c.W-before.Width()-under.Width()-1), 0, before.Join(under).Join(after))
}
