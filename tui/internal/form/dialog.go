package form

import (
	tea "github.com/charmbracelet/bubbletea"

	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// Dialog is a panel in a window.
type Dialog struct {
	dialog.Closer
	*Panel
	// Width is that of the window, where there is room.
	Width int
}

// NewDialog returns a window of the fields that build makes.
func NewDialog(s *session.Session, title string, build func() []Field) *Dialog {
	return &Dialog{Panel: NewPanel(s, title, build), Width: 64}
}

// Key answers to the keys of the settings tabs.
func (d *Dialog) Key(key tea.KeyMsg) {
	if motion, ok := dialog.Motion(key, false); ok {
		d.Move(motion)
		return
	}
	switch a, _ := d.s.Actions.Bound(dialog.KeyName(key), action.Form); a.Name {
	case "edit-setting":
		d.Edit()
	case "clear-setting":
		d.Clear()
	case "rename-setting":
		if rename := d.current().Rename; rename != nil {
			rename()
		}
	case "cancel", "quit":
		d.Close()
	}
}

// Hints writes the keys that apply to the field under the cursor.
func (d *Dialog) Hints() screen.Line {
	pairs := []string{d.s.Key("edit-setting"), "change"}
	if d.current().Clear != nil {
		pairs = append(pairs, d.s.Key("clear-setting"), "clear")
	}
	if d.current().Rename != nil {
		pairs = append(pairs, d.s.Key("rename-setting"), "rename")
	}
	return dialog.Hints(append(pairs, d.s.Key("cancel"), "done")...)
}

// DrawStatus explains the field under the cursor, in as many lines as fit.
func (d *Dialog) DrawStatus(c screen.Canvas) {
	var text string
	status := d.Status()
	for _, span := range status {
		text += span.Text
	}
	c.Lines(screen.Wrap(text, status[0].Style, c.W))
}

// Draw shows the fields over the explanation of the current one.
func (d *Dialog) Draw(c screen.Canvas) {
	const statusHeight = 2
	c.OnClick(d.Close)
	hints := d.Hints()
	inside := dialog.Window(c.Inset(0, 1), d.title, d.Width, len(d.fields)+1+statusHeight, hints)
	list, below := inside.SplitY(inside.H - 1 - statusHeight)
	d.Panel.Draw(list, true)
	rule, status := below.SplitY(1)
	rule.Repeat("─", themes.Border)
	rule.PutRight(0, d.list.Position())
	d.DrawStatus(status)
}
