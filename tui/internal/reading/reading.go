// Package reading shows how a data file is read, and asks where the file leaves that in doubt.
package reading

import (
	"slices"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/runner"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/session"
)

// Reader opens the reading options, by itself too for a new source that needs them.
type Reader struct {
	s    *session.Session
	open *options
	// raised holds what has been brought up unasked, so that it is not brought up twice.
	raised map[concern]bool
}

// concern is a doubt about a column of a file, or with no column that the file cannot be read.
type concern struct{ source, column string }

// New returns a reader that watches the session.
func New(s *session.Session) *Reader {
	r := &Reader{s: s, raised: map[concern]bool{}}
	s.Watch(func(event session.Event) {
		if r.open != nil && event == session.Edited {
			r.open.refresh()
		}
		if event == session.Checked || event == session.Inspected {
			s.WhenInspected(r.raise)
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
				return action.Unless(datafile.IsFile(edit.Table(s.Step(), s.Cursor().Table).Source), "the source is not a file")
			},
			Run: func() { r.Open(s.Cursor().Table) },
		},
		{
			Name: "doubts", Title: "Settle Doubts", Hint: "settle doubts",
			Help:     "say how the dates or numbers are meant that can be read two ways",
			Group:    action.Shaping,
			Disabled: func() string { return action.Unless(len(r.doubts()) > 0, "no column is in doubt") },
			Run:      func() { r.ask(r.doubts()) },
		},
	}
}

// doubt is a question about a column of one of the step's tables.
type doubt struct {
	runner.Doubt
	table int
}

// doubts lists those about the listed columns that are still text by no one's choice.
func (r *Reader) doubts() []doubt {
	var open []doubt
	for table, in := range r.s.Step().Inputs() {
		for _, found := range r.s.Table(table).Doubts {
			if slices.ContainsFunc(in.SourceColumns, func(c model.SourceColumn) bool { return c.Source == found.Column && c.DType == "text" && !c.TypeChosen }) {
				open = append(open, doubt{found, table})
			}
		}
	}
	return open
}

// raise brings up what stands in the way of a source that the saved workflow does not have yet.
func (r *Reader) raise() {
	s := r.s
	if s.Dialogs.Top() != nil {
		return
	}
	fresh := func(table int, column string) bool {
		key := concern{edit.Table(s.Step(), table).Source, column}
		saved := s.Path != "" && slices.ContainsFunc(s.Document.Workflow.Steps, func(step model.Step) bool { return slices.Contains(edit.Reads(step), key.source) })
		first := !r.raised[key] && !saved
		r.raised[key] = true
		return first
	}
	for table := range s.Step().Inputs() {
		if live := s.Table(table); live.Err != nil && len(live.RawLines)+len(live.Sheets) > 0 && fresh(table, "") {
			r.Open(table)
			return
		}
	}
	// The rest of a large file may yet settle what its start leaves in doubt.
	r.ask(slices.DeleteFunc(r.doubts(), func(d doubt) bool { return s.Table(d.table).Partial || !fresh(d.table, d.Column) }))
}

// ask puts the questions one after another, until one is cancelled.
func (r *Reader) ask(doubts []doubt) {
	if len(doubts) == 0 {
		return
	}
	s, d := r.s, doubts[0]
	answer := func(column model.SourceColumn) func() {
		return func() {
			s.Change("say how to read "+d.Column, func(step *model.Step) { *step = edit.ReadColumn(*step, d.table, column) })
			r.ask(doubts[1:])
		}
	}
	var items []dialog.Item
	for _, reading := range append(slices.Clip(d.Readings), runner.Reading{Label: "Keep it as text", Column: model.SourceColumn{Source: d.Column, DType: "text"}}) {
		items = append(items, dialog.Item{Label: reading.Label, Key: string(rune('1' + len(items))), Pick: answer(reading.Column)})
	}
	question := dialog.NewChoice(d.Question, items)
	question.Cancelled = func() { s.Warn("%s stays text for now. Press %s to answer later.", d.Column, s.Key("doubts")) }
	s.Dialogs.Open(question)
}
