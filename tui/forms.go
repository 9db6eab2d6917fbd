package tui

import (
	"weft/tui/internal/action"
	"weft/tui/internal/session"
)

// forms returns the tabs between the mapper and the SQL, and the actions of the forms and their dialogs.
func forms(*session.Session) ([]session.Tab, []action.Action) { return nil, nil }
