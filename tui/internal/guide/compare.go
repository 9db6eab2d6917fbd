package guide

import (
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/pick"
	"weft/tui/internal/session"
)

// ComparedTitles names the two tables of a comparison.
var ComparedTitles = [model.ComparedTables]string{"Before", "After"}

// Compare asks for what a compare step lacks: its tables, and then its keys.
func Compare(s *session.Session) { s.Wizard(func() { completeComparison(s) }) }

func completeComparison(s *session.Session) {
	if count := len(s.Step().Sources); count < model.ComparedTables {
		pick.Source(s, "Compare: "+ComparedTitles[count], s.Index(), func(source edit.Ref) {
			s.Edit("compare "+source.String(), edit.AddTable(s.Step(), source))
			completeComparison(s)
		})
		return
	}
	// Without rows of its own, a table also brings the columns that it gains later.
	s.Inspect(session.SourceList | session.Amend)
	if len(s.Step().Keys) > 0 {
		return
	}
	whenRead(s, func() {
		s.Dialogs.Open(pick.Columns("Keys", "The columns that identify a row in both tables.", ComparedColumns(s), nil, func(keys []string) {
			s.Change("set the keys", func(step *model.Step) { step.Keys = keys })
			s.Say("Each row is a changed cell, or a key that was added or removed. Press %s for the tables and keys.", s.Key("tab-4"))
		}))
		reveal(s, 0, model.KeyTargetColumns)
	})
}

// ComparedSource asks for another table in place of one that is compared.
func ComparedSource(s *session.Session, table int) {
	pick.Source(s, "Compare: "+ComparedTitles[min(table, model.ComparedTables-1)], s.Index(), func(source edit.Ref) {
		if !source.Is(edit.SourceOf(edit.Table(s.Step(), table))) {
			s.Edit("read "+source.String(), edit.SetSource(s.Step(), table, source))
			s.Inspect(session.SourceList|session.Amend, table)
		}
	})
}

// ComparedColumns lists the columns that both tables of a comparison have.
func ComparedColumns(s *session.Session) []edit.Offer {
	columnsOf := func(table int) []edit.Offer {
		step := s.Step()
		if table >= len(step.Sources) || step.Sources[table].TargetColumns == nil {
			return pick.OfTable(s, table)
		}
		var offers []edit.Offer
		for _, row := range step.Sources[table].TargetColumns {
			offers = append(offers, edit.Offer{Source: row.Target, Name: row.Target, DType: row.DType})
		}
		return offers
	}
	var after model.Names
	for _, offer := range columnsOf(1) {
		after.Add(offer.Name)
	}
	return slices.DeleteFunc(columnsOf(0), func(offer edit.Offer) bool { return !after.Taken(offer.Name) })
}
