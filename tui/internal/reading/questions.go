package reading

import (
	"errors"
	"slices"

	"weft/engine/datafile"
	"weft/model"
	"weft/model/edit"
	"weft/tui/internal/dialog"
)

// question is something that one of the step's files leaves open.
type question struct {
	table        int
	text, reason string
	// pressing is true for one that is put without waiting for a step to depend on it.
	pressing bool
	answers  []dialog.Item
	// later says what holds while there is no answer.
	later string
	line  int64
	lines []model.RawLine
}

// questions lists those that the step does not answer yet.
func (r *Reader) questions() (open []question) {
	for table, in := range r.s.Step().Inputs() {
		live := r.s.Table(table)
		if stopped, isQuestion := errors.AsType[*datafile.Question](live.Err); isQuestion {
			open = append(open, r.aboutRow(table, stopped, live.Err.Error()))
			continue
		}
		for _, ambiguity := range live.Ambiguities {
			saved := model.SourceColumn{Source: ambiguity.Column}
			if i := slices.IndexFunc(in.SourceColumns, func(c model.SourceColumn) bool { return c.Source == ambiguity.Column }); i >= 0 {
				saved = in.SourceColumns[i]
			}
			if isOpen(ambiguity, saved) {
				open = append(open, r.aboutColumn(table, ambiguity, saved))
			}
		}
	}
	return open
}

// isOpen reports whether a column has no type, or one that cannot be read without a key that it lacks.
func isOpen(ambiguity datafile.Ambiguity, saved model.SourceColumn) bool {
	if saved.DType == "" || saved.DType == "text" {
		return saved.DType == ""
	}
	return slices.ContainsFunc(ambiguity.Readings, func(reading datafile.Reading) bool {
		answer := reading.Column
		return answer.DateFormat != "" && saved.DateFormat == "" || answer.Decimal != "" && saved.Decimal == "" ||
			answer.FirstYear != 0 && saved.FirstYear == 0 || answer.Percent != "" && saved.Percent == ""
	})
}

func (r *Reader) aboutRow(table int, stopped *datafile.Question, reason string) question {
	q := question{
		table: table, text: stopped.Ask, reason: reason, pressing: true, line: stopped.Line, lines: stopped.Lines,
		later: "The source cannot be read for now.",
	}
	for _, answer := range stopped.Answers {
		q.answers = append(q.answers, dialog.Item{Label: answer.Label, Pick: func() { r.setOptions(table, answer.Set) }})
	}
	return q
}

func (r *Reader) aboutColumn(table int, ambiguity datafile.Ambiguity, saved model.SourceColumn) question {
	s := r.s
	q := question{
		table: table, text: ambiguity.Question, reason: s.Reword(ambiguity.Reason), line: ambiguity.Line, lines: ambiguity.Lines,
		// The rest of a large file may yet settle what its start leaves in doubt.
		pressing: ambiguity.Pressing && !s.Table(table).Partial,
		later:    ambiguity.Column + " stays in doubt for now.",
	}
	asText := datafile.Reading{Label: "Keep it as text", Column: saved.Answers()}
	asText.Column.DType = "text"
	for _, reading := range append(slices.Clip(ambiguity.Readings), asText) {
		q.answers = append(q.answers, dialog.Item{Label: reading.Label, Pick: func() {
			s.Change("say how to read "+ambiguity.Column, func(step *model.Step) {
				*step = edit.ReadColumn(edit.WithListed(*step, table, s.Table(table).SourceColumns), table, reading.Column)
			})
		}})
	}
	return q
}
