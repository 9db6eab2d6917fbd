package dialog

import (
	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/screen"
)

// Prompt asks for one line of text.
type Prompt struct {
	Closer
	title, help string
	field       *Field
	accept      func(string) error
	refusal     error
}

// NewPrompt offers text, with help below it. An error from accept is shown, and keeps the prompt open.
func NewPrompt(title, help, text string, accept func(string) error) *Prompt {
	return &Prompt{title: title, help: help, field: NewField(text), accept: accept}
}

// Key edits, accepts or cancels.
func (p *Prompt) Key(key tea.KeyMsg) {
	p.refusal = nil
	switch key.Type {
	case tea.KeyEsc:
		p.Close()
	case tea.KeyEnter:
		p.refusal = p.accept(p.field.Text())
		if p.refusal == nil {
			p.Close()
		}
	default:
		p.field.Key(key)
	}
}

// Draw shows the field and the help or refusal.
func (p *Prompt) Draw(c screen.Canvas) {
	width := min(60, c.W-4)
	below := screen.Wrap(p.help, themes.Muted, width)
	if p.refusal != nil {
		below = screen.Wrap("✗ "+p.refusal.Error(), themes.Error, width)
	}
	inside := Window(c, p.title, width, 3+len(below), Hints("enter", "accept", "esc", "cancel"))
	inside.Text(0, 1, "›", themes.Accent|themes.Bold)
	p.field.Draw(inside.Sub(2, 1, inside.W, 1), true)
	inside.Sub(0, 2, inside.W, inside.H).Lines(below)
}
