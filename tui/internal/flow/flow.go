// Package flow is the workflow view: the steps with the tables between them, and where each column comes from.
package flow

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/form"
	"weft/tui/internal/grid"
	"weft/tui/internal/session"
)

// The parts of the view, in the order of the focus.
const (
	inSteps = iota
	inColumns
	inLineage
	parts
)

// view keeps its cursor on the session's step, so that closing it leaves that step on show.
type view struct {
	dialog.Closer
	s       *session.Session
	focus   int
	top     int
	columns grid.Grid
	lineage dialog.Scroller
}

// Actions lists the ways into the view, and what it does to a step.
func Actions(s *session.Session) []action.Action {
	return []action.Action{
		{
			Name: "workflow", Title: "Workflow View", Hint: "workflow", Help: "see all the steps; add, rename, move and delete them",
			Group: action.Steps, Run: func() { open(s) },
		},
		{
			Name: "lineage", Title: "Trace Column", Hint: "trace",
			Help:  "follow the column back to the files and tables that it comes from",
			Group: action.Steps, Scopes: []action.Scope{action.Target, action.Preview}, Menu: true, Disabled: s.NeedsRow,
			Run: func() {
				row, _ := s.Row()
				v := open(s)
				v.focus = inColumns
				v.columns.Row = slices.Index(model.ColumnNames(s.Outline().Columns), row.Target)
			},
		},
		{
			Name: "rename-step", Title: "Rename Step", Help: "rename the step on show, also where later steps read it",
			Group: action.Steps, Run: func() { rename(s) },
		},
		{
			Name: "copy-step", Title: "Duplicate Step", Help: "add a copy of the step on show, without its targets",
			Group: action.Steps, Disabled: s.NeedsSource, Run: func() { duplicate(s) },
		},
		{Name: "delete-step", Title: "Delete Step", Help: "remove the step on show", Group: action.Steps, Run: func() { remove(s) }},
	}
}

func open(s *session.Session) *view {
	v := &view{s: s}
	v.columns = grid.Grid{
		Size: func() (int, int) { return len(v.stepColumns()), 1 }, Cell: v.columnLine, Clicked: func() { v.focus = inColumns },
	}
	s.Dialogs.Open(v)
	return v
}

// Key answers to the mapper's keys, with a step in place of a row.
func (v *view) Key(key tea.KeyMsg) {
	s := v.s
	if motion, moves := dialog.Motion(key, false); moves {
		v.move(motion)
		return
	}
	switch a, _ := s.Actions.Bound(dialog.KeyName(key), action.Target); a.Name {
	case "cancel", "quit", "workflow", "edit-cell":
		v.Close()
	case "next-pane":
		v.focus = (v.focus + 1) % parts
	case "previous-pane":
		v.focus = (v.focus + parts - 1) % parts
	case "rename":
		rename(s)
	case "delete":
		remove(s)
	case "move-up":
		shift(s, -1)
	case "move-down":
		shift(s, 1)
	case "undo", "redo", "variables", "copy-step", "previous-step", "next-step":
		s.Do(a.Name)
	case "new-step", "problems", "save", "run", "run-step":
		v.Close()
		s.Do(a.Name)
	}
}

func (v *view) move(motion grid.Motion) {
	switch v.focus {
	case inColumns:
		v.columns.Move(motion)
		v.lineage = dialog.Scroller{}
	case inLineage:
		v.lineage.Move(motion)
	default:
		steps := grid.Grid{Row: v.s.Index(), Size: func() (int, int) { return len(v.s.Workflow().Steps), 1 }}
		steps.Move(motion)
		v.s.Show(steps.Row)
	}
}

func (v *view) outline(step int) runner.Outline {
	if steps := v.s.Report.Steps; step < len(steps) {
		return steps[step]
	}
	return runner.Outline{}
}

// stepColumns lists the current step's columns, and then what each pivot's are made from.
func (v *view) stepColumns() []model.Column {
	columns := slices.Clip(v.s.Outline().Columns)
	for _, pivot := range v.s.Step().DynamicColumns {
		for _, row := range pivot.Target {
			t, _ := model.ParseType(row.DType)
			columns = append(columns, model.Column{Name: row.Target, Type: t})
		}
	}
	return columns
}

func rename(s *session.Session) {
	check := func(name string) error { return edit.CheckStepName(s.Workflow(), s.Index(), name) }
	form.AskName(s, "Rename "+s.StepName(), "The steps that read it follow.", s.StepName(), s.StepName(), check, func(name string) {
		s.EditWorkflow("rename the step "+s.StepName(), edit.RenameStep(s.Workflow(), s.Index(), name), s.Index())
	})
}

func duplicate(s *session.Session) {
	s.EditWorkflow("duplicate "+s.StepName(), edit.DuplicateStep(s.Workflow(), s.Index()), s.Index()+1)
}

func shift(s *session.Session, by int) {
	to := s.Index() + by
	if to < 0 || to >= len(s.Workflow().Steps) {
		return
	}
	workflow, err := edit.SwapSteps(s.Workflow(), min(to, s.Index()))
	if err != nil {
		s.Warn("%s", err)
		return
	}
	s.EditWorkflow("move the step "+s.StepName(), workflow, to)
}

// remove asks first only where later steps would lose their source.
func remove(s *session.Session) {
	name, source := s.StepName(), edit.SourceOf(edit.Table(s.Step(), 0))
	by := func(how func(model.Workflow, int) model.Workflow) func() {
		return func() {
			s.EditWorkflow("delete the step "+name, how(s.Workflow(), s.Index()), s.Index())
			s.Say("Deleted %s. Press %s to undo.", name, s.Key("undo"))
		}
	}
	var readers []string
	for _, reader := range edit.Readers(s.Workflow(), s.Index()) {
		readers = append(readers, s.Workflow().StepName(reader))
	}
	if len(readers) == 0 {
		by(edit.RemoveStep)()
		return
	}
	text := fmt.Sprintf("%s is read by %s.", name, strings.Join(readers, ", "))
	buttons := []dialog.Button{{Label: "Delete Anyway", Press: by(edit.RemoveStep)}, dialog.Cancel}
	if edit.CanBypass(s.Workflow(), s.Index()) {
		text += fmt.Sprintf("\nReconnect deletes it, and puts %s in its place.", source)
		buttons = slices.Insert(buttons, 0, dialog.Button{Label: "Reconnect", Press: by(edit.BypassStep)})
	}
	s.Dialogs.Open(dialog.Ask("Delete "+name+"?", dialog.Text(text), buttons...).Cautious())
}
