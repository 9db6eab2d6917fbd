package guide

import (
	"cmp"
	"fmt"
	"strings"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/dialog"
	"weft/tui/internal/session"
)

// PlaceTarget gives one of the step's slots a target, and then calls then. It first asks where other tables would move with it.
// also, if set, changes more of the step as it was.
func PlaceTarget(s *session.Session, slot edit.Slot, target edit.Ref, also func(*model.Step), then func()) {
	if target.Connection != "" && datafile.IsFile(target.Name) {
		s.Warn("%s is a file's name, and only a table is on a connection.", target.Name)
		return
	}
	change := func(step *model.Step) (moved []edit.Ref) {
		if also != nil {
			also(step)
		}
		*step, moved = edit.SetTarget(*step, slot, target)
		return moved
	}
	place := func() {
		s.Change("set the target", func(step *model.Step) { change(step) })
		then()
	}
	moved := change(new(s.Step().Clone()))
	if len(moved) == 0 {
		place()
		return
	}
	var names []string
	for _, table := range moved {
		names = append(names, table.String())
	}
	text := fmt.Sprintf("The step also writes %s. That would go to %s too, since the two cannot be in different databases.",
		strings.Join(names, " and "), cmp.Or(target.Connection, s.Home()))
	s.Dialogs.Open(dialog.Ask("Move the Other Tables?", dialog.Text(text), dialog.Button{Label: "Move", Press: place}, dialog.Cancel).Cautious())
}
