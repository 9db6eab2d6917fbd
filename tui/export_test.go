package tui

import "weft/tui/internal/action"

// Actions returns the table that the key reference is made from.
func (m *Model) Actions() *action.Table { return m.s.Actions }

// DefaultKeys are the bindings before any override.
var DefaultKeys = defaultKeys
