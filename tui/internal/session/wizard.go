package session

import (
	"weft/model"
	"weft/tui/internal/action"
)

// wizard is a series of questions whose edits stand or fall together.
type wizard struct {
	// depth is the number of dialogs below the wizard's own.
	depth int
	// cursor is the target row that had the cursor, if the target grid had the focus.
	cursor model.Place
}

// Wizard runs ask, which opens the first of some dialogs. All edits until the last of them closes are one entry of the
// undo history, and if that one is dismissed, there is none. Between two questions a dialog must stay open.
func (s *Session) Wizard(ask func()) {
	if s.wizard == nil {
		s.wizard = &wizard{depth: s.Dialogs.Depth()}
		if s.Scope() == action.Target {
			s.wizard.cursor = s.Cursor().Place
		}
		s.Dialogs.Dismissed = false
		s.history.begin()
	}
	ask()
}

// EndWizard keeps or takes back the edits of a wizard that has no question left. It follows every key and click.
func (s *Session) EndWizard() {
	ended := s.wizard
	if ended == nil || s.Dialogs.Depth() > ended.depth {
		return
	}
	s.wizard = nil
	if !s.Dialogs.Dismissed {
		s.history.commit()
		return
	}
	dropped, edited := s.history.rollBack()
	if !edited {
		return
	}
	s.Jobs.Cancel(inspectJob)
	s.showAfterEdit(dropped.from, dropped.workflow)
	s.Message = nil
	if ended.cursor.Row > 0 {
		s.Reveal(ended.cursor)
	}
}
