package form

import (
	"slices"

	"weft/model"
	"weft/tui/internal/action"
	"weft/tui/internal/grid"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// Tab shows two panels side by side, as the mapper shows its two grids.
type Tab struct {
	title  string
	panels [2]*Panel
	side   int
	inUse  func() bool
}

// Tabs is a set of tabs that share the actions on fields.
type Tabs struct {
	s   *session.Session
	All []session.Tab
}

// NewTabs returns an empty set.
func NewTabs(s *session.Session) *Tabs { return &Tabs{s: s} }

// Add appends a tab. If inUse is set, it says when the title is marked.
func (t *Tabs) Add(title string, inUse func() bool, left, right *Panel) {
	tab := &Tab{title: title, panels: [2]*Panel{left, right}, inUse: inUse}
	left.list.Clicked, right.list.Clicked = func() { tab.side = 0 }, func() { tab.side = 1 }
	t.All = append(t.All, tab)
	t.s.Watch(func(event session.Event) {
		if event == session.Switched {
			tab.side, left.list.Row, right.list.Row = 0, 0, 0
		}
	})
}

// panel returns the one with the focus, or an empty one while that is elsewhere.
func (t *Tabs) panel() *Panel {
	if tab, ok := t.s.Focused().(*Tab); ok {
		return tab.panel()
	}
	return NewPanel(t.s, "", func() []Field { return nil })
}

// Actions lists what can be done to a field.
func (t *Tabs) Actions() []action.Action {
	forms := []action.Scope{action.Form}
	move := func(name, title, way string, by int) action.Action {
		return action.Action{
			Name: name, Title: title, Hint: way, Help: "move a table, a route or an argument " + way,
			Group: action.Shaping, Scopes: forms, Menu: true,
			Disabled: func() string { return action.Unless(t.panel().current().Move != nil, "this setting has no order") },
			Run:      func() { t.panel().shift(by) },
		}
	}
	return []action.Action{
		{
			Name: "edit-setting", Title: "Change Setting", Hint: "change", Help: "change the setting under the cursor",
			Group: action.Shaping, Scopes: forms, Menu: true, Run: func() { t.panel().Edit() },
		},
		{
			Name: "clear-setting", Title: "Clear Setting", Hint: "clear", Help: "unset the setting, or remove the entry",
			Group: action.Shaping, Scopes: forms, Menu: true,
			Disabled: func() string {
				return action.Unless(t.panel().current().Clear != nil, "there is nothing here to clear")
			},
			Run: func() { t.panel().Clear() },
		},
		{
			Name: "rename-setting", Title: "Rename Variable", Hint: "rename", Help: "rename the variable, also wherever it is used",
			Group: action.Shaping, Scopes: forms, Menu: true,
			Disabled: func() string { return action.Unless(t.panel().current().Rename != nil, "this setting is no variable") },
			Run:      func() { t.panel().current().Rename() },
		},
		move("setting-up", "Move Entry Up", "up", -1),
		move("setting-down", "Move Entry Down", "down", 1),
	}
}

func (t *Tab) panel() *Panel { return t.panels[t.side] }

// Title names the tab.
func (t *Tab) Title() string { return t.title }

// InUse reports whether the title is to be marked.
func (t *Tab) InUse() bool { return t.inUse != nil && t.inUse() }

// Scope is that of all the settings tabs.
func (*Tab) Scope() action.Scope { return action.Form }

// Move moves the cursor. Sideways, it crosses to the other panel.
func (t *Tab) Move(motion grid.Motion) {
	switch motion {
	case grid.Left, grid.Leftmost:
		t.side = 0
	case grid.Right, grid.Rightmost:
		t.side = 1
	default:
		t.panel().Move(motion)
	}
}

// Cycle moves the focus to the next or previous panel, and reports whether there is one.
func (t *Tab) Cycle(by int) bool {
	t.side = 1 - t.side
	return (t.side == 1) == (by > 0)
}

// Status explains the field under the cursor.
func (t *Tab) Status() screen.Line { return t.panel().Status() }

// Hints names the actions on fields.
func (*Tab) Hints() []string {
	return []string{"edit-setting", "clear-setting", "rename-setting", "setting-up", "setting-down", "next-pane", "tab-1", "undo"}
}

// Reveal goes to a setting, if the tab has it.
func (t *Tab) Reveal(place model.Place) bool {
	side := slices.IndexFunc(t.panels[:], func(p *Panel) bool { return p.reveal(place) })
	if side >= 0 {
		t.side = side
	}
	return side >= 0
}

// Draw gives the current panel the larger part of a narrow terminal.
func (t *Tab) Draw(c screen.Canvas, focused bool) {
	const roomy = 120
	width := c.W / 2
	if c.W < roomy {
		width = c.W * []int{60, 40}[t.side] / 100
	}
	left, right := c.SplitX(width)
	left.OnClick(func() { t.side = 0 })
	right.OnClick(func() { t.side = 1 })
	t.panels[0].Frame(left, focused && t.side == 0)
	t.panels[1].Frame(right, focused && t.side == 1)
}
