package guide

import (
	"strings"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/dialog"
	"weft/tui/internal/formula"
	"weft/tui/internal/pick"
	"weft/tui/internal/screen"
	"weft/tui/internal/session"
)

// SQL asks for the step's SELECT, and maps its columns.
func SQL(s *session.Session) {
	apply := func(step *model.Step, sql string) {
		*step = edit.ForgetCopies(*step, 0)
		step.SQL, step.SourceColumns = sql, nil
	}
	formula.OpenSQL(s, apply, func(sql string) {
		s.Change("edit the SQL", func(step *model.Step) { apply(step, sql) })
		Reinspect(s, 0)
	})
}

// Procedure asks for the routine to call.
func Procedure(s *session.Session) {
	pick.Routine(s, func(name string) {
		s.Change("call "+name, func(step *model.Step) { step.Procedure = name })
		s.Reveal(model.Place{Step: s.Index() + 1, Key: model.KeyArguments})
	})
}

// Unpivot asks for the columns to turn into rows. It first offers any that are numbered, as groups.
func Unpivot(s *session.Session) {
	var names []string
	for _, offer := range pick.OfTable(s, 0) {
		names = append(names, offer.Source)
	}
	var items []dialog.Item
	for _, group := range edit.Repeats(names) {
		var stems []string
		for _, list := range group {
			stems = append(stems, list.Name)
		}
		items = append(items, dialog.Item{
			Label: strings.Join(stems, ", "), Detail: screen.Count(len(group[0].Values), "occurrence"),
			Pick: func() { s.Edit("unpivot", edit.FollowUnpivot(s.Step(), edit.UnpivotRepeats(s.Step(), group))) },
		})
	}
	if len(items) == 0 {
		unpivotColumns(s)
		return
	}
	items = append(items, dialog.Item{Label: "Other columns…", Detail: "tick them", Pick: func() { unpivotColumns(s) }})
	s.Dialogs.Open(dialog.NewPicker("Group to Turn into Rows", items))
}

func unpivotColumns(s *session.Session) {
	help := "Each of these columns becomes a row, with its name and its value."
	s.Dialogs.Open(pick.Columns("Columns to Turn into Rows", help, pick.OfTable(s, 0), nil, func(columns []string) {
		s.Edit("unpivot", edit.FollowUnpivot(s.Step(), edit.Unpivot(s.Step(), columns)))
	}))
}
