// Package help makes the help, the palette, the context menu and the hint line from the table of actions.
package help

import (
	"cmp"
	"slices"
	"strings"

	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// Keys returns the help: every action with its keys, in two columns where they fit.
func Keys(table *action.Table) dialog.Dialog {
	const keyWidth, columnWidth, gap = 14, 76, 4
	return dialog.NewPager("Help", func(width int) []screen.Line {
		var lines []screen.Line
		var starts []int
		heading := func(text string) {
			starts = append(starts, len(lines))
			lines = append(lines, nil, screen.Styled(text, themes.Bold))
		}
		entry := func(keys, text string) {
			for _, line := range screen.Wrap(text, themes.Plain, min(width, columnWidth)-keyWidth-1) {
				lines = append(lines, screen.Styled(screen.Pad(keys, keyWidth)+" ", themes.Accent).Join(line))
				keys = ""
			}
		}
		var group action.Group
		for _, a := range table.All() {
			if a.Group != group {
				group = a.Group
				heading(string(group))
			}
			entry(cmp.Or(strings.Join(table.Keys(a.Name), " "), "(palette)"), a.Help)
		}
		heading("Marks")
		for _, mark := range marks {
			entry(mark[0], mark[1])
		}
		if width < 2*columnWidth+gap {
			return lines[1:]
		}
		middle := slices.MinFunc(starts, func(a, b int) int { return max(a, len(lines)-a) - max(b, len(lines)-b) })
		return screen.Beside(lines[1:middle], lines[middle+1:], columnWidth, gap)
	})
}

var marks = [][2]string{
	{"●", "the workflow has unsaved edits"},
	{"✓", "a target row reads this source column"},
	{"⚠", "a stale row, a missing column or another warning"},
	{"✗", "an error"},
	{"*", "the target requires this column"},
	{"(3 lost)", "three values are lost in conversion"},
	{"↑1 ↓2", "the first and second sort keys"},
	{"(name)", "a variable row, which is not written"},
	{"∅", "NULL"},
}

func item(s *session.Session, a action.Action) dialog.Item {
	why := a.WhyNot
	if !a.In(s.Scope()) {
		why = func() string { return "works in the " + Where(a) }
	}
	return dialog.Item{Label: a.Title, Detail: a.Help, Aliases: a.Aliases, Key: s.Key(a.Name), Disabled: why(), Pick: a.Run}
}

// Where names the panes in which an action applies.
func Where(a action.Action) string {
	names := make([]string, len(a.Scopes))
	for i, scope := range a.Scopes {
		names[i] = string(scope)
	}
	return strings.Join(names, ", ")
}

// items lists actions, with those that cannot run last.
func items(s *session.Session, actions []action.Action) []dialog.Item {
	var possible, impossible []dialog.Item
	for _, a := range actions {
		if it := item(s, a); it.Disabled == "" {
			possible = append(possible, it)
		} else {
			impossible = append(impossible, it)
		}
	}
	return append(possible, impossible...)
}

// Palette returns the searchable list of actions.
func Palette(s *session.Session) dialog.Dialog {
	return dialog.NewPicker("Commands", items(s, s.Actions.All()))
}

// menuOrder starts with what acts on the cursor's place.
var menuOrder = []action.Group{
	action.Columns, action.Reshaping, action.Exploring, action.Copying, action.Previewing, action.Rows, action.Shaping, action.Steps, action.General,
}

// Menu returns the context menu of the pane with the focus.
func Menu(s *session.Session, x, y int) dialog.Dialog {
	actions := slices.DeleteFunc(s.Actions.All(), func(a action.Action) bool { return !a.Menu || !a.In(s.Scope()) })
	slices.SortStableFunc(actions, func(a, b action.Action) int {
		return slices.Index(menuOrder, a.Group) - slices.Index(menuOrder, b.Group)
	})
	return dialog.NewMenu("Menu", items(s, actions), x, y)
}

// GroupMenu returns the menu of a group's actions, which answers to their letters.
func GroupMenu(s *session.Session, group action.Group) dialog.Dialog {
	var lettered []dialog.Item
	for _, a := range s.Actions.All() {
		if a.Group == group && a.Letter != "" {
			it := item(s, a)
			it.Key = a.Letter
			lettered = append(lettered, it)
		}
	}
	return dialog.NewChoice(string(group), lettered)
}

// DrawHints draws as many of the named actions as can run and fit, and at the right those for everywhere.
func DrawHints(c screen.Canvas, s *session.Session, names []string) {
	const gap = 2
	hint := func(name string) screen.Line {
		a, ok := s.Actions.Named(name)
		if !ok || s.Key(name) == "" || a.WhyNot() != "" {
			return nil
		}
		if a.Hint == "" {
			a.Hint = strings.ToLower(a.Title)
		}
		return dialog.Hints(s.Key(name), a.Hint)
	}
	always := []string{"help", "run"}
	if c.W >= 110 {
		always = []string{"help", "quit", "palette", "run"}
	}
	if s.Unsaved() {
		always = append(always, "save")
	}
	end := c.W
	for _, name := range always {
		if line := hint(name); line != nil {
			c.Button(end-line.Width(), 0, line, func() { s.Do(name) })
			end -= line.Width() + gap
		}
	}
	x := 0
	for i, name := range names {
		if slices.Index(names, name) < i {
			continue
		}
		if line := hint(name); line != nil && x+line.Width() < end {
			x = c.Button(x, 0, line, func() { s.Do(name) }) + gap
		} else if line != nil {
			return
		}
	}
}
