package tui

import (
	"slices"

	"weft/model/edit"
	"weft/tui/internal/action"
	"weft/tui/internal/checks"
	"weft/tui/internal/connections"
	"weft/tui/internal/flow"
	"weft/tui/internal/guide"
	"weft/tui/internal/reading"
	"weft/tui/internal/session"
	"weft/tui/internal/settings"
)

// forms returns the tabs between the mapper and the SQL, and the actions of the forms and their dialogs.
func forms(s *session.Session, rules *checks.Checks) ([]session.Tab, []action.Action) {
	reader := reading.New(s)
	tabs, actions := settings.New(s, reader, rules)
	databases := connections.Actions(s, func(table edit.Ref) { guide.Extract(s, table) })
	return tabs, slices.Concat(guide.Actions(s), actions, rules.Actions(), reader.Actions(), flow.Actions(s), databases)
}
