package session

import "weft/model"

// Previous is the workflow as it was before the last edit.
type Previous struct {
	Workflow model.Workflow
	// Step is the name that the step on show had in it.
	Step string
}

// Previous returns false when there has been no edit, or the last one added the step on show.
func (s *Session) Previous() (Previous, bool) {
	if !s.CanUndo() {
		return Previous{}, false
	}
	previous := Previous{Workflow: s.history.snapshots[s.history.at-1].workflow}
	for i := range previous.Workflow.Steps {
		if previous.Workflow.StepName(i) == s.StepName() {
			previous.Step = s.StepName()
			return previous, true
		}
	}
	if len(previous.Workflow.Steps) != len(s.history.present().workflow.Steps) {
		return Previous{}, false
	}
	// The edit renamed it.
	previous.Step = previous.Workflow.StepName(s.step)
	return previous, true
}
