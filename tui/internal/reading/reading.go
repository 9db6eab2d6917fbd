// Package reading shows how a data file is read, and asks where the file leaves that in doubt.
package reading

import (
	"errors"
	"slices"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/action"
	"weft/tui/internal/guide"
	"weft/tui/internal/session"
)

// Reader opens the reading options, by itself too for a new source that needs them.
type Reader struct {
	s    *session.Session
	open *options
	// asked holds what has been brought up unasked, so that it is not brought up twice.
	asked map[questionKey]bool
	// unseen is a source whose ruler or fields are to be shown once it can be read.
	unseen string
}

// questionKey names a question, so that it is put only once. Without a text, it is that the file cannot be read.
type questionKey struct{ source, text string }

// New returns a reader that watches the session.
func New(s *session.Session) *Reader {
	r := &Reader{s: s, asked: map[questionKey]bool{}}
	s.Watch(func(event session.Event) {
		if r.open != nil && event == session.Edited {
			r.open.refresh()
		}
		if event == session.Checked || event == session.Inspected {
			s.WhenInspected(r.askUnprompted)
		}
	})
	return r
}

// Actions lists the ways to say how a file is read.
func (r *Reader) Actions() []action.Action {
	s := r.s
	return []action.Action{
		{
			Name: "reading-options", Title: "Reading Options", Hint: "file options",
			Help:  "set the file's separator, header, encoding, numbers and dates",
			Group: action.Shaping, Menu: true,
			Disabled: func() string {
				in, live := edit.Table(s.Step(), s.Cursor().Table), s.Table(s.Cursor().Table)
				// A name that means no table may be that of a file whose format has to be given.
				mayBeFile := datafile.IsFile(in.Source) || in.SourceOptions.NamesFormat() || live.Err != nil
				return action.Unless(mayBeFile && in.Connection == "", "the source is not a file")
			},
			Run: func() { r.Open(s.Cursor().Table) },
		},
		{
			Name: "doubts", Title: "Settle Doubts", Hint: "settle doubts",
			Help:     "answer what a file leaves open, such as a total row or the order of day and month",
			Group:    action.Shaping,
			Disabled: func() string { return action.Unless(len(r.questions()) > 0 || r.sampled(), "nothing is in doubt") },
			Run:      func() { r.askAboutAll(0) },
		},
		{
			Name: "ruler", Title: "Cut Fixed-Width Columns", Hint: "ruler", Help: "add, move and remove the cuts in a fixed-width file",
			Aliases: []string{"ruler", "column breaks", "fixed width"}, Group: action.Shaping,
			Disabled: func() string {
				return action.Unless(r.optionsAtCursor().CutsLines(), "the source's format is not fixed")
			},
			Run: func() { r.openRuler(s.Cursor().Table) },
		},
		{
			Name: "record-fields", Title: "Record Fields", Hint: "record fields", Help: "see a COBOL record's bytes, and tie its REDEFINES",
			Aliases: []string{"copybook", "cobol", "vsam", "redefines", "hex"}, Group: action.Shaping,
			Disabled: func() string { return action.Unless(r.optionsAtCursor().Copybook != "", "the source has no copybook") },
			Run:      func() { r.openFields(s.Cursor().Table) },
		},
		r.stackAction(),
	}
}

func (r *Reader) optionsAtCursor() model.SourceOptions {
	return edit.Table(r.s.Step(), r.s.Cursor().Table).SourceOptions
}

// sampled reports whether only the start of some table has been looked at.
func (r *Reader) sampled() bool {
	for table := range r.s.Step().Inputs() {
		if live := r.s.Table(table); live.IsFile && live.Partial {
			return true
		}
	}
	return false
}

// askAboutAll reads the tables from one on to their ends, and then puts every question.
func (r *Reader) askAboutAll(table int) {
	r.s.Say("Reading all of the source…")
	if table < len(r.s.Step().Inputs()) {
		r.s.LookAtAll(table, func() { r.askAboutAll(table + 1) })
		return
	}
	r.s.Message = nil
	if questions := r.questions(); len(questions) == 0 {
		r.s.Say("Nothing is in doubt.")
	} else if _, isAsking := r.s.Dialogs.Top().(*asking); !isAsking {
		r.ask(questions)
	}
}

// askUnprompted opens a question or the reading options for a newly added source that needs them.
func (r *Reader) askUnprompted() {
	s := r.s
	if s.Dialogs.Top() != nil || s.Jobs.Running(neighboursJob) || r.showLayout() {
		return
	}
	fresh := func(table int, text string) bool {
		key := questionKey{edit.Table(s.Step(), table).Source, text}
		saved := s.Path != "" && slices.ContainsFunc(s.Document.Workflow.Steps, func(step model.Step) bool {
			return slices.Contains(edit.Reads(step), edit.Ref{Name: key.source})
		})
		first := !r.asked[key] && !saved
		r.asked[key] = true
		return first
	}
	for table, in := range s.Step().Inputs() {
		live := s.Table(table)
		mayHoldRecords := datafile.MayHoldRecords(in.Source) && !in.SourceOptions.NamesFormat() && in.Connection == "" && !live.Loading
		if mayHoldRecords && fresh(table, neighboursJob) {
			r.offerLayouts(table, r.askUnprompted)
			return
		}
		_, isQuestion := errors.AsType[*datafile.Question](live.Err)
		if live.Err != nil && !isQuestion && (len(live.RawLines)+len(live.Sheets) > 0 || in.SourceOptions.Copybook != "") && fresh(table, "") {
			r.Open(table)
			return
		}
	}
	r.ask(slices.DeleteFunc(r.questions(), func(q question) bool { return !q.pressing || !fresh(q.table, q.reason) }))
}

// setOptions edits a table's options, and lists its columns again as part of the same edit.
func (r *Reader) setOptions(table int, how func(*model.SourceOptions)) {
	step := edit.ForgetCopies(r.s.Step(), table)
	in := edit.Table(step, table)
	how(&in.SourceOptions)
	r.s.Edit("set a reading option", edit.WithTable(step, table, in))
	guide.Reinspect(r.s, table)
}
