package session

import (
	"slices"

	"weft/model"
)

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
	// grouping is true while edits gather in one snapshot, and grouped once the present one is theirs.
	// What can be redone is kept until they are committed.
	grouping, grouped bool
}

func (h *history) present() *snapshot { return &h.snapshots[h.at] }

func (h *history) push(next snapshot) {
	h.revisions++
	next.revision = h.revisions
	if h.grouped {
		next.label, next.from = h.present().label, h.present().from
		*h.present() = next
		return
	}
	h.at++
	h.snapshots = slices.Insert(h.snapshots, h.at, next)
	h.grouped = true
	if !h.grouping {
		h.commit()
	}
}

func (h *history) begin() { h.grouping = true }

func (h *history) commit() {
	if h.grouped {
		h.snapshots = h.snapshots[:h.at+1]
	}
	h.grouping, h.grouped = false, false
}

// rollBack drops the edits since begin, and returns their snapshot if there were any.
func (h *history) rollBack() (dropped snapshot, edited bool) {
	if h.grouped {
		dropped, edited = *h.present(), true
		h.snapshots = slices.Delete(h.snapshots, h.at, h.at+1)
		h.at--
	}
	h.grouping, h.grouped = false, false
	return dropped, edited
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
