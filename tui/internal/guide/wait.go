package guide

import (
	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// pause stands between two questions while a table is read. It keeps the keys that are typed ahead for
// the next question, since the mapper would take them as commands.
type pause struct {
	dialog.Closer
	typed []tea.KeyMsg
}

func (p *pause) Key(key tea.KeyMsg) {
	p.typed = append(p.typed, key)
	if key.Type == tea.KeyEsc {
		p.Dismiss()
	}
}

func (p *pause) Draw(c screen.Canvas) {
	dialog.Window(c, "", 30, 3, dialog.Hints("esc", "cancel")).Notice("Reading the columns…", themes.Muted)
}

// whenRead asks the next question once the step's tables have been inspected.
func whenRead(s *session.Session, ask func()) { Await(s, s.WhenInspected, ask) }

// Await keeps a wizard open until when calls back, and then asks its next question.
func Await(s *session.Session, when func(then func()), ask func()) {
	p := &pause{}
	s.Dialogs.Open(p)
	when(func() {
		waited := s.Dialogs.Top() == p
		p.Close()
		if !waited {
			return
		}
		ask()
		for _, key := range p.typed {
			if next := s.Dialogs.Top(); next != nil {
				next.Key(key)
			}
		}
		s.EndWizard()
	})
}
