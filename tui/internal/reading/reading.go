// Package reading shows how a data file is read, and asks where the file leaves that in doubt.
package reading

import (
	"slices"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/action"
	"weft/tui/internal/dialog"
	"weft/tui/internal/session"
)

// Reader opens the reading options, by itself too for a new source that needs them.
type Reader struct {
	s    *session.Session
	open *options
	// asked holds what has been brought up unasked, so that it is not brought up twice.
	asked map[questionKey]bool
}

// questionKey names a question, so that it is put only once. Without a column, it is that the file cannot be read.
type questionKey struct{ source, column string }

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
				return action.Unless(datafile.IsFile(edit.Table(s.Step(), s.Cursor().Table).Source), "the source is not a file")
			},
			Run: func() { r.Open(s.Cursor().Table) },
		},
		{
			Name: "doubts", Title: "Settle Doubts", Hint: "settle doubts",
			Help:     "say how the dates or numbers are meant that can be read two ways",
			Group:    action.Shaping,
			Disabled: func() string { return action.Unless(len(r.ambiguities()) > 0, "no column is in doubt") },
			Run:      func() { r.ask(r.ambiguities()) },
		},
	}
}

// ambiguity is a question about a column of one of the step's tables.
type ambiguity struct {
	datafile.Ambiguity
	table int
}

// ambiguities lists those about the listed columns that are still text by no one's choice.
func (r *Reader) ambiguities() []ambiguity {
	var open []ambiguity
	for table, in := range r.s.Step().Inputs() {
		for _, found := range r.s.Table(table).Ambiguities {
			stillText := func(c model.SourceColumn) bool { return c.Source == found.Column && c.DType == "text" && !c.TypeChosen }
			if slices.ContainsFunc(in.SourceColumns, stillText) {
				open = append(open, ambiguity{found, table})
			}
		}
	}
	return open
}

// askUnprompted opens the reading options or a question for a newly added source that needs them.
func (r *Reader) askUnprompted() {
	s := r.s
	if s.Dialogs.Top() != nil {
		return
	}
	fresh := func(table int, column string) bool {
		key := questionKey{edit.Table(s.Step(), table).Source, column}
		saved := s.Path != "" && slices.ContainsFunc(s.Document.Workflow.Steps, func(step model.Step) bool {
			return slices.Contains(edit.Reads(step), key.source)
		})
		first := !r.asked[key] && !saved
		r.asked[key] = true
		return first
	}
	for table := range s.Step().Inputs() {
		if live := s.Table(table); live.Err != nil && len(live.RawLines)+len(live.Sheets) > 0 && fresh(table, "") {
			r.Open(table)
			return
		}
	}
	// The rest of a large file may yet settle what its start leaves in doubt.
	r.ask(slices.DeleteFunc(r.ambiguities(), func(d ambiguity) bool { return s.Table(d.table).Partial || !fresh(d.table, d.Column) }))
}

// ask puts the questions one after another, until one is cancelled.
func (r *Reader) ask(ambiguities []ambiguity) {
	if len(ambiguities) == 0 {
		return
	}
	s, d := r.s, ambiguities[0]
	answer := func(column model.SourceColumn) func() {
		return func() {
			s.Change("say how to read "+d.Column, func(step *model.Step) { *step = edit.ReadColumn(*step, d.table, column) })
			r.ask(ambiguities[1:])
		}
	}
	var items []dialog.Item
	asText := datafile.Reading{Label: "Keep it as text", Column: model.SourceColumn{Source: d.Column, DType: "text"}}
	for _, reading := range append(slices.Clip(d.Readings), asText) {
		items = append(items, dialog.Item{Label: reading.Label, Key: string(rune('1' + len(items))), Pick: answer(reading.Column)})
	}
	question := dialog.NewChoice(d.Question, items)
	question.Cancelled = func() { s.Warn("%s stays text for now. Press %s to answer later.", d.Column, s.Key("doubts")) }
	s.Dialogs.Open(question)
}
