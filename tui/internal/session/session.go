// Package session holds the open workflow, with its undo history and what is known about it. Panes
// and dialogs share one Session, and change the workflow only through it.
package session

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/runner/addresses"
	"weft/themes"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/jobs"
	"weft/tui/internal/screen"
	"weft/tui/internal/wording"
)

// Event is something that watchers hear of.
type Event int

// The events.
const (
	// Edited follows every change to the workflow, undo and redo too, while the same step stays on show.
	Edited Event = iota
	// Switched follows a move to another step or workflow.
	Switched
	// Checked follows a new Report, and Inspected new facts about a table.
	Checked
	Inspected
	// Saved follows a save, or the decision to do without one.
	Saved
)

// File is where a workflow comes from.
type File struct {
	// Path is empty until the first save. Dir is the folder that the workflow's file names start from.
	Path, Dir string
	// Origin is the data file or table that an unsaved workflow was started on.
	Origin   edit.Ref
	Document *model.Document
}

// Name returns the workflow's file name, or the one that its first save will offer.
func (f File) Name() string {
	if f.Path != "" {
		return filepath.Base(f.Path)
	}
	return edit.Stem(f.Origin.Name, "workflow") + ".weft.yaml"
}

// Session is the open workflow. It always has at least one step.
type Session struct {
	// ZeroTimings makes Took answer 0.
	ZeroTimings bool
	// Addresses has the connections. Database names that of --db, unless the engine's own name says enough.
	Addresses addresses.Book
	Database  string

	Shell
	File
	Runner  *runner.Runner
	Jobs    *jobs.Jobs
	Actions *action.Table
	Dialogs dialog.Stack
	// Message answers the last key. The next key clears it.
	Message screen.Line
	// Report is the latest check, which may be one edit behind.
	Report runner.Report
	// Losses are the values that the step on show would lose.
	Losses []model.Loss
	// LastRuns are those of the workflow's steps, in the editor or by a command.
	LastRuns StepRuns

	history  history
	wizard   *wizard
	wording  *wording.Editor
	step     int
	saved    int
	watchers []func(Event)
	tables   map[int]*liveTable
	target   liveTarget
	// inspected holds each source's last inspection, whose notes a later look with its options saved would not repeat.
	inspected map[edit.Ref]runner.Inspection
	// uncorrected are the sampled files that are being read in full.
	uncorrected []finding
}

// Load replaces the workflow and forgets the history.
func (s *Session) Load(file File, r *runner.Runner) {
	workflow := file.Document.Workflow
	if len(workflow.Steps) == 0 {
		workflow.Steps = []model.Step{{}}
	}
	s.uncorrected, s.inspected = nil, map[edit.Ref]runner.Inspection{}
	s.Jobs.Reset()
	s.wizard = nil
	s.wording = wording.New(s.Key)
	s.Jobs.Reword = s.Reword
	s.File, s.Runner, s.Report = file, r, runner.Report{}
	s.history, s.step, s.saved = history{snapshots: []snapshot{{workflow: workflow}}}, 0, 0
	s.history.rewrite(edit.RecallTargetTypes)
	s.changed(Switched)
}

// Workflow returns the workflow as it stands. It must not be modified, and so is safe to give to a job.
func (s *Session) Workflow() model.Workflow { return s.history.present().workflow }

// Index returns the position, from 0, of the step on show.
func (s *Session) Index() int { return s.step }

// Step returns the step on show.
func (s *Session) Step() model.Step { return s.Workflow().Steps[s.step] }

// StepName returns the name by which the runner knows the step on show.
func (s *Session) StepName() string { return s.Workflow().StepName(s.step) }

// Show goes to a step.
func (s *Session) Show(step int) {
	if step != s.step && step >= 0 && step < len(s.Workflow().Steps) {
		s.step = step
		s.changed(Switched)
	}
}

// Watch calls hear after every event.
func (s *Session) Watch(hear func(Event)) { s.watchers = append(s.watchers, hear) }

func (s *Session) announce(event Event) {
	for _, hear := range s.watchers {
		hear(event)
	}
}

func (s *Session) changed(event Event) {
	if event == Switched {
		s.tables, s.Losses = map[int]*liveTable{}, nil
		s.target = liveTarget{}
	}
	s.check()
	s.lookAtTables()
	s.lookAtTarget()
	s.announce(event)
}

// Refresh reads the tables again, as after they have changed outside the editor.
func (s *Session) Refresh() {
	clear(s.tables)
	s.target.current = false
	s.changed(Edited)
}

// MarkSaved records that a revision is now the file at path.
func (s *Session) MarkSaved(path string, document *model.Document, revision int) {
	s.Path, s.Document, s.saved = path, document, revision
	s.announce(Saved)
}

// Do runs an action by name, or says why it cannot.
func (s *Session) Do(name string) {
	a, ok := s.Actions.Named(name)
	if !ok {
		return
	}
	if why := a.WhyNot(); why != "" {
		s.Warn("%s: %s.", a.Title, why)
		return
	}
	a.Run()
}

// Key returns the key to name in a message for an action.
func (s *Session) Key(name string) string { return s.Actions.Key(name) }

// Say puts a remark on the status line.
func (s *Session) Say(format string, args ...any) {
	s.Message = screen.Styled("✓ ", themes.Success).Add(fmt.Sprintf(format, args...), themes.Plain)
}

// Warn puts a warning on the status line.
func (s *Session) Warn(format string, args ...any) {
	s.Message = screen.Styled("⚠ "+fmt.Sprintf(format, args...), themes.Warning)
}

// Fail shows an error in full.
func (s *Session) Fail(title string, err error) {
	s.Dialogs.Open(dialog.Tell(title, dialog.Paragraph{Text: err.Error()}))
}

// Row returns the target row under the mapper's cursor.
func (s *Session) Row() (model.TargetColumn, bool) {
	place := s.Cursor().Place
	rows := edit.Rows(s.Step(), place.Input)
	if place.Row < 1 || place.Row > len(rows) {
		return model.TargetColumn{}, false
	}
	return rows[place.Row-1], true
}

// NeedsRow is the Disabled of an action on the target row under the cursor.
func (s *Session) NeedsRow() string {
	if _, ok := s.Row(); !ok {
		return "there is no target row"
	}
	return ""
}

// NeedsSource is the Disabled of an action that reads the step's rows.
func (s *Session) NeedsSource() string {
	step := s.Step()
	if step.SQL == "" && step.Procedure == "" && !slices.ContainsFunc(step.Inputs(), func(in model.Input) bool { return in.Source != "" }) {
		return "the step has no source yet"
	}
	return ""
}

// Took returns the time to show for a piece of work.
func (s *Session) Took(elapsed time.Duration) time.Duration {
	if s.ZeroTimings {
		return 0
	}
	return elapsed
}
