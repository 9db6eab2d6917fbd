package session

import "weft/model"

// snapshot is the workflow after one edit. Snapshots share all that the edit left alone.
type snapshot struct {
	workflow model.Workflow
	// label and step say what the edit was and where; from is the step on show before it.
	label      string
	step, from int
	revision   int
	// basis is the step as it was when its types were last inferred. It is nil once they are up to date.
	basis *model.Step
}

// history is the undo stack. Snapshots after the present one can be redone.
type history struct {
	snapshots []snapshot
	at        int
	revisions int
}

func (h *history) present() *snapshot { return &h.snapshots[h.at] }

func (h *history) push(next snapshot) {
	h.revisions++
	next.revision = h.revisions
	h.snapshots = append(h.snapshots[:h.at+1], next)
	h.at++
}

// rewrite changes every step of every snapshot, for a fact that undo must not take back.
func (h *history) rewrite(change func(model.Step) model.Step) {
	for i := range h.snapshots {
		steps := make([]model.Step, len(h.snapshots[i].workflow.Steps))
		for n, step := range h.snapshots[i].workflow.Steps {
			steps[n] = change(step)
		}
		h.snapshots[i].workflow.Steps = steps
	}
}
