package tui

import (
	"fmt"

	"weft/model"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/grid"
	"weft/tui/internal/help"
	"weft/tui/internal/saving"
	"weft/tui/internal/session"
)

// actions lists those of the window itself.
func (m *Model) actions() []action.Action {
	s := m.s
	actions := []action.Action{
		{
			Name: "undo", Title: "Undo", Help: "take back the last edit",
			Group: action.General, Menu: true,
			Disabled: func() string { return action.Unless(s.CanUndo(), "there is nothing to undo") },
			Run:      s.Undo,
		},
		{
			Name: "redo", Title: "Redo", Help: "make the last undone edit again",
			Group:    action.General,
			Disabled: func() string { return action.Unless(s.CanRedo(), "there is nothing to redo") },
			Run:      s.Redo,
		},
		{
			Name: "problems", Title: "List Problems", Hint: "problems", Help: "list the errors and warnings, and go to one",
			Group:    action.General,
			Disabled: func() string { return action.Unless(len(m.problems()) > 0, "there are none") },
			Run:      m.listProblems,
		},
		{
			Name: "palette", Title: "Command Palette", Hint: "commands", Help: "search for any action by name",
			Group: action.General, Run: func() { s.Dialogs.Open(help.Palette(s)) },
		},
		{
			Name: "menu", Title: "Context Menu", Hint: "menu", Help: "list the actions for the cursor's place",
			Group: action.General, Run: func() { s.Dialogs.Open(help.Menu(s, m.width/2-14, 2)) },
		},
		{
			Name: "help", Title: "Help", Help: "list the keys and marks",
			Group: action.General, Run: func() { s.Dialogs.Open(help.Keys(s.Actions)) },
		},
		{
			Name: "open", Title: "Open", Help: "open another workflow, data file or table",
			Group: action.General, Run: func() { saving.Leave(s, m.pickFile) },
		},
		{Name: "refresh", Title: "Refresh", Help: "read the tables again", Group: action.General, Run: s.Refresh},
		{Name: "theme", Title: "Choose Theme", Help: "switch between dark, light and no colour", Group: action.General, Run: m.pickTheme},
		{
			Name: "cancel", Title: "Cancel", Hint: "unselect", Help: "close a dialog, stop a search, clear the selection or leave the zoom",
			Group: action.General, Run: m.cancel,
		},
		{
			Name: "quit", Title: "Quit", Help: "quit, after asking about unsaved edits",
			Group: action.General, Run: func() { saving.Leave(s, func() { m.quitting = true }) },
		},

		{
			Name: "previous-step", Title: "Previous Step", Help: "show the step before",
			Group:    action.Steps,
			Disabled: func() string { return action.Unless(s.Index() > 0, "this is the first") },
			Run:      func() { s.Show(s.Index() - 1) },
		},
		{
			Name: "next-step", Title: "Next Step", Help: "show the step after",
			Group:    action.Steps,
			Disabled: func() string { return action.Unless(s.Index() < len(s.Workflow().Steps)-1, "this is the last") },
			Run:      func() { s.Show(s.Index() + 1) },
		},

		{
			Name: "next-pane", Title: "Next Pane", Hint: "pane", Help: "move the focus to the next pane",
			Group: action.Moving, Run: func() { m.cycleFocus(1) },
		},
		{
			Name: "previous-pane", Title: "Previous Pane", Help: "move the focus to the previous pane",
			Group: action.Moving, Run: func() { m.cycleFocus(-1) },
		},
		{
			Name: "zoom", Title: "Zoom", Help: "give the whole window to this pane, or take it back",
			Group: action.Moving, Run: func() { m.zoomed = !m.zoomed },
		},
		{Name: "find", Title: "Find Column", Hint: "find", Help: "go to a column by name", Group: action.Moving, Run: m.find},
	}
	for _, menu := range groupMenus {
		menu.OpensMenu = true
		menu.Menu = true
		menu.Run = func() { s.Dialogs.Open(help.GroupMenu(s, menu.Group)) }
		actions = append(actions, menu)
	}
	for i, tab := range m.tabs {
		actions = append(actions, action.Action{
			Name: fmt.Sprint("tab-", i+1), Title: tab.Title() + " Tab", Hint: tab.Title(), Help: "show the " + tab.Title() + " tab",
			Group: action.Moving, Run: func() { m.tab, m.inPreview = i, false },
		})
	}
	for motion, named := range motions {
		actions = append(actions, action.Action{
			Name: named.name, Title: named.title, Help: named.help,
			Group: action.Moving, Run: func() { m.Focused().Move(grid.Motion(motion)) },
		})
	}
	return actions
}

var groupMenus = []action.Action{
	{Name: "reshape-menu", Title: "Reshape…", Hint: "reshape", Help: "list the ways to fill, split, merge, expand and bin", Group: action.Reshaping},
	{Name: "explore-menu", Title: "Explore…", Hint: "explore", Help: "list the ways to count, search and chart the values", Group: action.Exploring},
	{Name: "copy-menu", Title: "Copy…", Hint: "copy", Help: "list what can go to the clipboard", Group: action.Copying},
}

var motions = [...]struct{ name, title, help string }{
	grid.Up:        {"up", "Cursor Up", "go up a row"},
	grid.Down:      {"down", "Cursor Down", "go down a row"},
	grid.Left:      {"left", "Cursor Left", "go left, or across to the source grid"},
	grid.Right:     {"right", "Cursor Right", "go right, or across to the target grid"},
	grid.PageUp:    {"page-up", "Page Up", "go up a page"},
	grid.PageDown:  {"page-down", "Page Down", "go down a page"},
	grid.Top:       {"top", "First Row", "go to the first row"},
	grid.Bottom:    {"bottom", "Last Row", "go to the last row; the preview then fetches more"},
	grid.Leftmost:  {"leftmost", "First Column", "go to the first column"},
	grid.Rightmost: {"rightmost", "Last Column", "go to the last column"},
}

// cycleFocus goes through the source grid, the target grid and the preview, or another tab and the preview.
func (m *Model) cycleFocus(by int) {
	if m.tabs[m.tab] != m.mapper {
		if panels, ok := m.Focused().(session.Panels); !ok || !panels.Cycle(by) {
			m.inPreview = !m.inPreview
		}
		return
	}
	order := []action.Scope{action.Source, action.Target, action.Preview}
	for i, scope := range order {
		if scope == m.Scope() {
			next := order[(i+by+len(order))%len(order)]
			m.inPreview = next == action.Preview
			m.mapper.Focus(next)
			return
		}
	}
}

func (m *Model) cancel() {
	m.preview.Cancel()
	m.mapper.Unselect()
	m.zoomed = false
}

func (m *Model) find() {
	columns := m.preview.Columns
	if !m.inPreview {
		m.tab, columns = 0, m.mapper.Columns
	}
	picker := dialog.NewPicker("Find Column", columns())
	picker.Typed = m.preview.OfferSearch
	picker.TypedLast = true
	m.s.Dialogs.Open(picker)
}

func (m *Model) problems() []model.Problem { return m.preview.WithOwnErrors(m.s.AllProblems()) }

func (m *Model) listProblems() {
	m.s.Dialogs.Open(dialog.Ask("Problems", m.s.List(m.problems()), dialog.Cancel))
}

func (m *Model) pickTheme() {
	var items []dialog.Item
	for _, name := range themes.Names {
		items = append(items, dialog.Item{Label: string(name), Key: string(name[:1]), Pick: func() { m.setTheme(name) }})
	}
	m.s.Dialogs.Open(dialog.NewChoice("Theme", items).StartAt(string(m.options.Theme)))
}
