package saving

import (
	"context"
	"fmt"
	"sync"
	"time"

	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/memory"
	"weft/tui/internal/session"
)

const draftJob = "draft"

// Recovery keeps a draft of the unsaved edits on disk, and offers one that an earlier start left.
type Recovery struct {
	s      *session.Session
	folder memory.Folder
	// kept names the draft that this start has written or restored, which is its own to remove.
	kept *memory.Draft
	// writing guards the draft's file, so that a replaced job cannot write after the one that replaced it.
	writing sync.Mutex
}

// NewRecovery starts to follow a session's edits.
func NewRecovery(s *session.Session, folder memory.Folder) *Recovery {
	r := &Recovery{s: s, folder: folder}
	s.Watch(func(event session.Event) {
		if event != session.Checked && event != session.Inspected {
			r.update()
		}
	})
	return r
}

func draftOf(file session.File) memory.Draft {
	return memory.Draft{Path: file.Path, Dir: file.Dir, Origin: file.Origin.Name, Connection: file.Origin.Connection}
}

// store returns the work that makes the disk match the session.
func (r *Recovery) store() func() error {
	old := r.kept
	workflow := r.s.Workflow()
	draft := draftOf(r.s.File)
	base := r.s.Document.Bytes()
	unsaved := r.s.Unsaved()
	if unsaved {
		r.kept = new(draft)
	}
	return func() (err error) {
		if old != nil && (!unsaved || old.Path != draft.Path || old.Origin != draft.Origin || old.Connection != draft.Connection) {
			err = r.folder.Forget(*old)
		}
		if !unsaved || err != nil {
			return err
		}
		draft.Base = memory.Digest(base)
		draft.Written = time.Now()
		if draft.Workflow, err = workflow.MarshalJSON(); err != nil {
			return err
		}
		return r.folder.Keep(draft)
	}
}

func (r *Recovery) update() {
	if r.kept == nil && !r.s.Unsaved() {
		return
	}
	store := r.store()
	jobs.Soon(r.s.Jobs, draftJob, func(ctx context.Context) (struct{}, error) {
		r.writing.Lock()
		defer r.writing.Unlock()
		if ctx.Err() != nil {
			return struct{}{}, ctx.Err()
		}
		return struct{}{}, store()
	}, func(_ struct{}, err error) {
		if err != nil {
			r.s.Warn("Unsaved edits would not survive a crash: %s", err)
		}
	})
}

// Flush brings the draft up to date once the editor has stopped.
func (r *Recovery) Flush() error { return r.store()() }

// Offer asks whether to restore the draft of the workflow that has just been opened, if there is one.
func (r *Recovery) Offer() {
	file := r.s.File
	jobs.Start(r.s.Jobs, "recall", func(context.Context) (draft memory.Draft, _ error) {
		draft, _ = r.folder.Recall(draftOf(file))
		return draft, nil
	}, func(draft memory.Draft, _ error) {
		recovered, err := model.Parse(draft.Workflow)
		if err == nil && len(recovered.Workflow.Steps) > 0 && !recovered.Workflow.Equal(r.s.Workflow()) {
			r.ask(draft, recovered.Workflow)
		}
	})
}

func (r *Recovery) ask(draft memory.Draft, recovered model.Workflow) {
	question := fmt.Sprintf("%s has edits from %s that were never saved.", r.s.Name(), draft.Written.Local().Format("2 Jan 2006, 15:04"))
	if draft.Base != memory.Digest(r.s.Document.Bytes()) {
		question += " The file has changed since then, and restoring them sets those changes aside."
	}
	r.s.Dialogs.Open(dialog.Ask("Unsaved Edits Found", dialog.Text(question),
		dialog.Button{Label: "Restore", Press: func() {
			for i, step := range recovered.Steps {
				recovered.Steps[i] = edit.RecallTargetTypes(step)
			}
			r.s.WhenInspected(func() {
				r.s.EditWorkflow("restore the unsaved edits", recovered, r.s.Index())
				r.s.Say("Restored the edits. Press %s to save them.", r.s.Key("save"))
			})
		}},
		dialog.Button{Label: "Discard", Press: func() {
			r.kept = &draft
			r.update()
		}},
		dialog.Cancel))
}
