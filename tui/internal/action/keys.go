package action

import (
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
)

// Keys binds action names to keys, spelled as "P", "ctrl+s", "space" or "pgdown".
type Keys map[string][]string

// ParseKey returns the message for a key as Keys spells it, if a terminal can send that key.
func ParseKey(name string) (tea.KeyMsg, bool) {
	name, alt := strings.CutPrefix(name, "alt+")
	switch {
	case name == "space":
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}, Alt: alt}, true
	case name == "", name == " ":
		return tea.KeyMsg{}, false
	case utf8.RuneCountInString(name) == 1:
		return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name), Alt: alt}, true
	}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		if key != tea.KeyRunes && key.String() == name {
			return tea.KeyMsg{Type: key, Alt: alt}, true
		}
	}
	return tea.KeyMsg{}, false
}
