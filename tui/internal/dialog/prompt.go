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
	offers      completions
}

// NewPrompt offers text, with help below it. An error from accept is shown, and keeps the prompt open.
func NewPrompt(title, help, text string, accept func(string) error) *Prompt {
	return &Prompt{title: title, help: help, field: NewField(text), accept: accept}
}

// Completing lists items below the field, whose labels complete what is typed.
func (p *Prompt) Completing(items []Item) *Prompt {
	p.offers = completions{all: items, shown: items}
	return p
}

// Masking shows what is typed as a function gives it.
func (p *Prompt) Masking(mask func(text string) string) *Prompt {
	p.field.Mask = mask
	return p
}

func (p *Prompt) submit(text string) {
	p.refusal = p.accept(text)
	if p.refusal == nil {
		p.Close()
	}
}

// Key edits, completes, accepts or cancels.
func (p *Prompt) Key(key tea.KeyMsg) {
	p.refusal = nil
	offers := &p.offers
	switch {
	case key.Type == tea.KeyEsc:
		p.Dismiss()
	case key.Type == tea.KeyEnter && offers.chosen > 0:
		p.submit(offers.shown[offers.chosen-1].Label)
	case key.Type == tea.KeyEnter:
		p.submit(p.field.Text())
	case key.Type == tea.KeyTab && len(offers.shown) > 0:
		p.field = NewField(offers.shown[max(offers.chosen, 1)-1].Label)
		offers.narrow(p.field.Text())
	case key.Type == tea.KeyDown && len(offers.shown) > 0:
		offers.move(1)
	case key.Type == tea.KeyUp && len(offers.shown) > 0:
		offers.move(-1)
	default:
		p.field.Key(key)
		offers.narrow(p.field.Text())
	}
}

// Draw shows the field and the help or refusal.
func (p *Prompt) Draw(c screen.Canvas) {
	width := min(60, c.W-4)
	below := screen.Wrap(p.help, themes.Muted, width)
	if p.refusal != nil {
		below = screen.Wrap("✗ "+p.refusal.Error(), themes.Error, width)
	}
	hints := Hints("enter", "accept", "esc", "cancel")
	if len(p.offers.all) > 0 {
		hints = Hints("tab", "complete", "↓", "choose", "enter", "accept", "esc", "cancel")
	}
	inside := Window(c, p.title, width, 3+len(below)+p.offers.height(), hints)
	p.offers.draw(inside.Sub(0, 2+len(below), inside.W, p.offers.height()), p.submit)
	inside.Text(0, 1, "›", themes.Accent|themes.Bold)
	p.field.Draw(inside.Sub(2, 1, inside.W, 1), true)
	inside.Sub(0, 2, inside.W, inside.H).Lines(below)
}
