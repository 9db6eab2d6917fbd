// Package guide sets up a kind or a stage by asking for what it needs, one picker after another.
// The new-step menu and the settings tabs share these questions.
package guide

import (
	"fmt"
	"slices"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/connections"
	"weft/tui/internal/dialog"
	"weft/tui/internal/pick"
	"weft/tui/internal/session"
)

// Reinspect lists a table's columns as part of the last edit, and maps them if nothing else is mapped.
func Reinspect(s *session.Session, table int) {
	step, populate := s.Step(), session.SourceList|session.Amend
	input := edit.InputOf(step, table)
	if edit.Rows(step, input) == nil && !step.ReadsUnlisted(input) && !step.Spec().Matches() {
		populate |= session.TargetRows
	}
	s.Inspect(populate, table)
}

// Source asks for another table in place of one of the step's.
func Source(s *session.Session, table int) {
	pick.Source(s, "Source", s.Index(), func(source edit.Ref) {
		if !source.Is(edit.SourceOf(edit.Table(s.Step(), table))) {
			s.Edit("read "+source.String(), edit.SetSource(s.Step(), table, source))
			Reinspect(s, table)
		}
	})
}

// AddTable asks for one more table, and for a step that has only one, how the two combine.
func AddTable(s *session.Session) { s.Wizard(func() { askHowToAdd(s) }) }

func askHowToAdd(s *session.Session) {
	if step := s.Step(); step.HasSources() {
		addTable(s, step.Kind)
		return
	}
	way := func(key string, kind model.StepKind, label, detail string) dialog.Item {
		return dialog.Item{Key: key, Label: label, Detail: detail, Pick: func() { addTable(s, kind) }}
	}
	s.Dialogs.Open(dialog.NewChoice("Add a Table", []dialog.Item{
		way("1", model.Join, "Join", "pair the rows whose keys match"),
		way("2", model.Lookup, "Lookup", "add its columns, and keep each row once"),
		way("3", model.Union, "Union", "put its rows below these"),
	}))
}

var matchedNames = map[model.StepKind]string{model.Join: "joined", model.Lookup: "looked_up"}

// tableTitle heads the picker of one more table.
func tableTitle(kind model.StepKind) string {
	switch spec := kind.Spec(); {
	case spec.Stacks():
		return "Table to Stack"
	case spec.KeepsRows:
		return "Table to Look In"
	}
	return "Table to Join"
}

func addTable(s *session.Session, kind model.StepKind) {
	pick.Source(s, tableTitle(kind), s.Index(), func(source edit.Ref) {
		if kind.Spec().Matches() && needsNextStep(s) {
			next := model.Step{Name: matchedNames[kind], Kind: kind}
			continueIn(s, edit.AddTable(edit.AddTable(next, edit.Ref{Name: s.StepName()}), source))
			inspectAndMatch(s, " in a new step, which sees the cleaned values")
			return
		}
		s.Edit("add "+source.String(), edit.AddTable(edit.SetKind(s.Step(), kind), source))
		inspectAndMatch(s, "")
	})
}

// inspectAndMatch inspects the tables that are not listed yet, and asks how the last one matches the others.
// where completes the news that it was added.
func inspectAndMatch(s *session.Session, where string) {
	step := s.Step()
	var unlisted []int
	for table, in := range step.Sources {
		if len(in.SourceColumns) == 0 {
			unlisted = append(unlisted, table)
		}
	}
	last := len(step.Sources) - 1
	if step.Spec().Stacks() {
		s.Inspect(session.Both|session.Amend, unlisted...)
		s.Say("Stacked %s. Columns match by their target names; %s shows each table's, and %s aligns them.",
			edit.SourceOf(step.Sources[last]), s.Key("next-table"), s.Key("match-columns"))
		return
	}
	s.Inspect(session.SourceList|session.Amend, unlisted...)
	if last == 0 {
		return
	}
	whenRead(s, func() {
		askKey(s, last, 0, func(step *model.Step) {
			*step = withColumnsOf(s, *step, last)
			s.Say("Added %s%s. Press %s for another table, or %s for how they match.",
				edit.SourceOf(step.Sources[last]), where, s.Key("add-table"), s.Key("tab-4"))
		})
	})
}

// withColumnsOf maps a table that was just joined, apart from the key that the rows have already.
func withColumnsOf(s *session.Session, step model.Step, table int) model.Step {
	// More columns would change a summary's groups.
	if step.Aggregate {
		return step
	}
	offers := func(table int) []edit.Offer {
		return edit.Mappable(step, table, edit.Offers(step, table, step.Sources[table].SourceColumns, s.Table(table).Keys))
	}
	if step.TargetColumns == nil {
		for earlier := range table {
			step = edit.Propagate(step, 0, offers(earlier))
		}
	}
	return edit.PopulateTarget(step, 0, slices.DeleteFunc(offers(table), func(offer edit.Offer) bool {
		return slices.ContainsFunc(step.Sources[table].JoinMap, func(key model.JoinKey) bool { return key.B == offer.Name })
	}))
}

// Key asks for a pair of columns to match, in place of one of a table's keys or after the last.
func Key(s *session.Session, table, position int) { askKey(s, table, position, func(*model.Step) {}) }

// DescribeKey writes a key as its condition.
func DescribeKey(key model.JoinKey) string { return key.A + " = " + key.B }

func askKey(s *session.Session, table, position int, also func(*model.Step)) {
	step := s.Step()
	name, listed := edit.TableName(step, table), edit.List(step)
	change := func(how func(*model.Input)) {
		s.Change("match "+name, func(step *model.Step) {
			how(&step.Sources[table])
			also(step)
		})
	}
	set := func(key model.JoinKey) {
		change(func(in *model.Input) {
			in.JoinMap = slices.Replace(in.JoinMap, position, min(position+1, len(in.JoinMap)), key)
			if in.JoinType == "cross" {
				in.JoinType = ""
			}
		})
	}
	var items []dialog.Item
	for _, key := range edit.SuggestKeys(step, table) {
		items = append(items, dialog.Item{Label: DescribeKey(key), Detail: listed.DType(0, key.A), Pick: func() { set(key) }})
	}
	items = append(items, dialog.Item{Label: "Other columns…", Detail: "pick one on each side", Pick: func() { askColumns(s, table, set) }})
	if !step.Spec().KeepsRows && len(step.Sources[table].JoinMap) == 0 {
		items = append(items, dialog.Item{Label: "No key", Detail: "pair all rows", Pick: func() {
			change(func(in *model.Input) { in.JoinType = "cross" })
		}})
	}
	if len(step.Sources[table].JoinMap) == 0 {
		items = append(items, dialog.Item{Label: "Decide later", Detail: "as for a range of dates", Pick: func() {
			change(func(*model.Input) {})
		}})
	}
	s.Dialogs.Open(dialog.NewPicker("Match "+name+" By", items))
}

// askColumns lists the columns that can be compared with the first choice before those that cannot.
func askColumns(s *session.Session, table int, set func(model.JoinKey)) {
	name := edit.TableName(s.Step(), table)
	s.Dialogs.Open(pick.Column("Key of the Tables Before "+name, pick.OfTables(s, table), func(a edit.Offer) {
		var fitting, others []edit.Offer
		for _, b := range pick.Bare(pick.OfTable(s, table)) {
			if edit.Comparable(a.DType, b.DType) {
				fitting = append(fitting, b)
			} else {
				b.DType += ", which does not match " + a.DType
				others = append(others, b)
			}
		}
		title := fmt.Sprintf("Column of %s That Equals %s", name, a.Source)
		s.Dialogs.Open(pick.Column(title, append(fitting, others...), func(b edit.Offer) { set(model.JoinKey{A: a.Source, B: b.Source}) }))
	}))
}

// Declare asks for a table that the step's SQL or subqueries can read, and names it after its source.
func Declare(s *session.Session) {
	Declarable(s, "Table to Declare", func(source string, table edit.Ref) {
		alias := edit.FreeAlias(s.Step(), table.Name)
		s.Change("declare "+alias, func(step *model.Step) { step.Tables = step.Tables.With(model.Pair{Name: alias, Value: source}) })
	})
}

// Declarable asks for a table that the step on show can declare. One on a connection gets a step before it, whose name is the source.
func Declarable(s *session.Session, title string, set func(source string, table edit.Ref)) {
	s.Wizard(func() {
		pick.Source(s, title, s.Index(), func(table edit.Ref) {
			source := table.Name
			if table.Connection != "" {
				reader := extractOf(table)
				reader.Name = edit.FreeStepName(s.Workflow(), reader.Name)
				source = reader.Name
				s.EditWorkflow("declare "+table.String(), edit.InsertStep(s.Workflow(), s.Index(), reader), s.Index()+1)
				s.Say("Added the step %s before this one, to read %s.", source, table)
			}
			set(source, table)
		})
	})
}

// RunOn asks for the connection on which the step's SQL runs.
func RunOn(s *session.Session) {
	connections.Choose(s, "Run the Query On", func(name string) { SetQueryConnection(s, name) })
}

// SetQueryConnection moves the step's SQL to another database, whose columns may differ.
func SetQueryConnection(s *session.Session, name string) {
	if name != s.Step().Connection {
		s.Edit("set the connection", edit.SetSource(s.Step(), 0, edit.Ref{Connection: name}))
		Reinspect(s, 0)
	}
}
