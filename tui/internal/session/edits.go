package session

import (
	"reflect"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
)

// Edit replaces the step on show, as one entry of the undo history. The label completes "Undid: …".
func (s *Session) Edit(label string, step model.Step) {
	s.EditWorkflow(label, edit.WithStep(s.Workflow(), s.step, step), s.step)
}

// Change is Edit for a function that modifies a deep copy of the step. A change of nothing is no edit.
func (s *Session) Change(label string, change func(*model.Step)) {
	old := s.Step()
	step := old.Clone()
	change(&step)
	if reflect.DeepEqual(step, old) {
		return
	}
	shareIfEqual(&step.SourceColumns, old.SourceColumns)
	shareIfEqual(&step.TargetColumns, old.TargetColumns)
	shareIfEqual(&step.Sources, old.Sources)
	s.Edit(label, edit.FollowTypes(old, step))
}

func shareIfEqual[T any](list *[]T, old []T) {
	if reflect.DeepEqual(*list, old) {
		*list = old
	}
}

// EditWorkflow replaces the whole workflow, as one entry of the undo history, and shows one of its steps.
func (s *Session) EditWorkflow(label string, workflow model.Workflow, show int) {
	if len(workflow.Steps) == 0 {
		workflow.Steps = []model.Step{{}}
	}
	next := snapshot{workflow: workflow, label: label, step: max(0, min(show, len(workflow.Steps)-1)), from: s.step}
	before := *s.history.present()
	if next.step == s.step && len(workflow.Steps) == len(before.workflow.Steps) {
		next.basis = before.basis
		if next.basis == nil || before.step != s.step {
			next.basis = &before.workflow.Steps[s.step]
		}
	}
	s.history.push(next)
	s.showAfterEdit(next.step, before.workflow)
}

// Amend replaces the workflow as part of the last edit, or of opening it.
func (s *Session) Amend(workflow model.Workflow) {
	s.history.present().workflow = workflow
	s.changed(Edited)
}

// showAfterEdit shows a step after the workflow has changed from before.
func (s *Session) showAfterEdit(step int, before model.Workflow) {
	event := Edited
	if step != s.step || len(before.Steps) != len(s.Workflow().Steps) {
		event, s.Report = Switched, runner.Report{}
	}
	s.step = step
	s.changed(event)
}

// CanUndo reports whether there is an edit to take back.
func (s *Session) CanUndo() bool { return s.history.at > 0 }

// CanRedo reports whether there is an undone edit to make again.
func (s *Session) CanRedo() bool { return s.history.at < len(s.history.snapshots)-1 }

// Undo takes back the last edit.
func (s *Session) Undo() {
	undone := *s.history.present()
	s.history.at--
	s.showAfterEdit(undone.from, undone.workflow)
	s.Say("Undid: %s", undone.label)
}

// Redo makes the last undone edit again.
func (s *Session) Redo() {
	before := s.Workflow()
	s.history.at++
	s.showAfterEdit(s.history.present().step, before)
	s.Say("Redid: %s", s.history.present().label)
}

// Revision identifies the workflow's state within the history.
func (s *Session) Revision() int { return s.history.present().revision }

// Unsaved reports whether there are edits that the file lacks.
func (s *Session) Unsaved() bool { return s.Revision() != s.saved }
