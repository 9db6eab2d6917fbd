package tui

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"weft/tui/internal/dialog"
	"weft/tui/internal/help"
	"weft/tui/internal/screen"
)

// keys takes apart the keys that were typed fast enough to arrive as one message.
func (m *Model) keys(message tea.KeyMsg) {
	if message.Alt && !m.isBound(message) && (m.s.Dialogs.Top() == nil || !editsWords(message)) {
		// An esc with another key close behind it looks like alt and that key.
		m.key(tea.KeyMsg{Type: tea.KeyEsc})
		message.Alt = false
	}
	if message.Type != tea.KeyRunes || message.Paste || message.Alt {
		m.key(message)
		return
	}
	for _, r := range message.Runes {
		if r == ' ' {
			m.key(tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{r}})
		} else {
			m.key(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	}
}

func (m *Model) isBound(key tea.KeyMsg) bool {
	_, bound := m.s.Actions.Bound(key.String(), m.Scope())
	return bound
}

// editsWords reports whether a text field has a use for a key with alt.
func editsWords(key tea.KeyMsg) bool {
	switch key.String() {
	case "alt+left", "alt+right", "alt+backspace", "alt+delete", "alt+b", "alt+f", "alt+d", "alt+enter", "alt+up", "alt+down":
		return true
	}
	return false
}

func (m *Model) key(key tea.KeyMsg) {
	if m.quitting {
		return
	}
	defer m.sync()
	defer m.s.EndWizard()
	m.s.Message, m.lastClick = nil, click{}
	if top := m.s.Dialogs.Top(); top != nil {
		if key.Type == tea.KeyCtrlC {
			key.Type = tea.KeyEsc
		}
		top.Key(key)
		return
	}
	switch a, bound := m.s.Actions.Bound(dialog.KeyName(key), m.Scope()); {
	case key.Paste || !bound:
	case a.In(m.Scope()):
		m.s.Do(a.Name)
	default:
		m.s.Warn("%s works in the %s.", a.Title, help.Where(a))
	}
}

type click struct {
	x, y int
	at   time.Time
	on   dialog.Dialog
}

const doubleClickTime = 400 * time.Millisecond

var gestures = map[tea.MouseButton]screen.Gesture{
	tea.MouseButtonLeft: screen.Click, tea.MouseButtonRight: screen.RightClick,
	tea.MouseButtonWheelUp: screen.WheelUp, tea.MouseButtonWheelDown: screen.WheelDown,
	tea.MouseButtonWheelLeft: screen.WheelLeft, tea.MouseButtonWheelRight: screen.WheelRight,
}

func (m *Model) mouse(message tea.MouseMsg) {
	gesture, known := gestures[message.Button]
	if !known || message.Action != tea.MouseActionPress {
		return
	}
	mouse := screen.Mouse{Gesture: gesture, X: message.X, Y: message.Y}
	if last := m.lastClick; gesture == screen.Click {
		m.lastClick = click{mouse.X, mouse.Y, time.Now(), m.s.Dialogs.Top()}
		if last.x == mouse.X && last.y == mouse.Y && time.Since(last.at) < doubleClickTime {
			// Where the first click opened or closed a dialog, the second was not meant for what is there now.
			mouse.Gesture, m.lastClick = screen.DoubleClick, (click{})
			if last.on != m.s.Dialogs.Top() {
				return
			}
		}
	}
	inPreview := m.previewArea.Contains(mouse.X, mouse.Y)
	onPane := m.s.Dialogs.Top() == nil && !mouse.IsWheel() && (inPreview || m.tabArea.Contains(mouse.X, mouse.Y))
	if onPane {
		m.inPreview, m.s.Message = inPreview, nil
	}
	m.screen.Send(mouse)
	m.s.EndWizard()
	if onPane && gesture == screen.RightClick {
		m.sync()
		m.s.Dialogs.Open(help.Menu(m.s, mouse.X, mouse.Y))
	}
}
